"""What every store does. Times are Unix seconds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from ..wire.problems import Problem

# How long answers are kept once the session has ended.
ANSWER_SECONDS = 24 * 60 * 60
# An answer is several times the size of its update, and a move retried after so many is refused as stale.
RECENT_ANSWERS = 256
SPENDING_SECONDS = 24 * 60 * 60
# The share of its memory past which a store takes no new session.
CROWDED = 0.8


class StoreUnavailable(Problem):
    """The store did not answer in time. A write may or may not have been made."""

    def __init__(self, detail: str = "the session store is down or slow") -> None:
        super().__init__("store_unavailable", detail)


class Admission(IntEnum):
    ADMITTED = 0
    CALLER_FULL = 1
    ALL_FULL = 2


class Stored(NamedTuple):
    revision: int
    record: bytes
    answer: bytes | None


class Answer(NamedTuple):
    """What to tell a retry of the request that made a change."""

    name: str
    value: bytes
    lasting: bool = False  # or else it is kept for at least the next `RECENT_ANSWERS` revisions


class Store(ABC):
    """Each session is a record, a log of updates that only grows, and the answers that were given."""

    @abstractmethod
    def load(self, id: str, answer: str = "") -> Stored | None:
        """A session's record, with the answer of that name as of the same instant."""

    @abstractmethod
    def commit(
        self,
        id: str,
        revision: int,
        record: bytes,
        updates: Sequence[bytes] = (),
        answer: Answer | None = None,
        keep_until: float | None = None,
    ) -> bool:
        """If the session is still at `revision` (0 for a new one), move it to the next, all at once.

        Otherwise change nothing and return false. A session is kept for ever until `keep_until` is given.
        """

    @abstractmethod
    def updates(self, id: str, after: int, last: int) -> list[bytes]:
        """The updates numbered from `after + 1` to `last`. The first is 1."""

    @abstractmethod
    def reserve(self, name: str, value: bytes, seconds: float | None = None) -> bytes:
        """Keep `value` under `name` unless another is there, and return whichever is."""

    @abstractmethod
    def reserved(self, name: str) -> bytes | None: ...

    @abstractmethod
    def set_alarm(self, alarm: str, at: float) -> None: ...

    @abstractmethod
    def claim_alarms(self, now: float, again_at: float, most: int) -> list[str]:
        """Alarms that are due, earliest first. Each rings again at `again_at` unless it is cleared by then."""

    @abstractmethod
    def clear_alarm(self, alarm: str) -> None: ...

    @abstractmethod
    def admit(self, id: str, caller: str, most_for_caller: int | None, most: int | None) -> Admission:
        """Count a session as open, unless that would pass a cap. Admitting it again changes nothing."""

    @abstractmethod
    def release(self, id: str) -> None:
        """Stop counting a session as open, if it is."""

    @abstractmethod
    def spend(self, id: str, updates: int) -> int:
        """Add to the day's count of whoever opened this session, and return the count; 0 if it is not open."""

    @abstractmethod
    def spent(self, caller: str) -> int: ...

    @abstractmethod
    def count_open(self) -> int: ...

    @abstractmethod
    def is_crowded(self) -> bool:
        """Whether the memory that is left should be saved for the sessions that are already open."""

    @abstractmethod
    def listen(self, changed: Callable[[str | None], None]) -> None:
        """From now on call `changed` with the id of a session that has new updates, or `None` if any may have.

        It is only a hint, which can be lost: read the log.
        """

    @abstractmethod
    def check(self) -> None:
        """Raise `StoreUnavailable` unless a session could be written now."""

    @abstractmethod
    def close(self) -> None: ...
