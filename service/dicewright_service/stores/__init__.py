"""Where sessions are kept. A store holds bytes, and knows nothing of games."""

from .contract import Answer, Store, Stored, StoreUnavailable
from .memory import MemoryStore
from .redis import RedisStore

__all__ = ["Answer", "MemoryStore", "RedisStore", "Store", "StoreUnavailable", "Stored"]
