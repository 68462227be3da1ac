"""Where sessions are kept. A store holds bytes, and knows nothing of games."""

from .contract import Admission, Answer, Store, Stored, StoreUnavailable
from .memory import MemoryStore
from .redis import RedisStore

__all__ = ["Admission", "Answer", "MemoryStore", "RedisStore", "Store", "StoreUnavailable", "Stored"]
