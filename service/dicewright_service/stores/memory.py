"""Sessions in this process, for development: they end with it."""

import heapq
import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .contract import ANSWER_SECONDS, CROWDED, RECENT_ANSWERS, SPENDING_SECONDS, Admission, Answer, Store, Stored

MOST_BYTES = 512 * 1024 * 1024


@dataclass
class _Session:
    revision: int = 0
    size: int = 0
    record: bytes = b""
    log: list[bytes] = field(default_factory=list)
    answers: dict[str, bytes] = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)


class MemoryStore(Store):
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._bytes = 0
        self._callers: dict[str, str] = {}
        self._open: Counter[str] = Counter()
        self._spent: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._sessions: dict[str, _Session] = {}
        self._reserved: dict[str, bytes] = {}
        self._expiries: list[tuple[float, str, str]] = []
        self._alarms: dict[str, float] = {}
        self._listeners: list[Callable[[str | None], None]] = []

    def load(self, id: str, answer: str = "") -> Stored | None:
        with self._lock:
            self._expire()
            session = self._sessions.get(id)
            return Stored(session.revision, session.record, session.answers.get(answer)) if session else None

    def commit(
        self,
        id: str,
        revision: int,
        record: bytes,
        updates: Sequence[bytes] = (),
        answer: Answer | None = None,
        keep_until: float | None = None,
    ) -> bool:
        with self._lock:
            self._expire()
            session = self._sessions.get(id) or _Session()
            if session.revision != revision:
                return False
            self._sessions[id] = session
            self._resize(session, len(record) - len(session.record) + sum(map(len, updates)))
            session.revision, session.record = revision + 1, record
            session.log += updates
            if answer:
                session.answers[answer.name] = answer.value
                self._resize(session, len(answer.value))
            if answer and not answer.lasting:
                place = revision % RECENT_ANSWERS
                self._resize(session, -len(session.answers.pop(session.places.get(place, ""), b"")))
                session.places[place] = answer.name
            if keep_until is not None:
                heapq.heappush(self._expiries, (keep_until, "session", id))
                heapq.heappush(self._expiries, (min(keep_until, time.time() + ANSWER_SECONDS), "answers", id))
        for changed in self._listeners if updates else ():
            changed(id)
        return True

    def updates(self, id: str, after: int, last: int) -> list[bytes]:
        with self._lock:
            self._expire()
            return self._sessions[id].log[after:last] if id in self._sessions else []

    def reserve(self, name: str, value: bytes, seconds: float | None = None) -> bytes:
        with self._lock:
            self._expire()
            if name not in self._reserved and seconds is not None:
                heapq.heappush(self._expiries, (time.time() + seconds, "reserved", name))
            return self._reserved.setdefault(name, value)

    def reserved(self, name: str) -> bytes | None:
        with self._lock:
            self._expire()
            return self._reserved.get(name)

    def set_alarm(self, alarm: str, at: float) -> None:
        with self._lock:
            self._alarms[alarm] = at

    def claim_alarms(self, now: float, again_at: float, most: int) -> list[str]:
        with self._lock:
            self._expire()
            if min(self._alarms.values(), default=math.inf) > now:
                return []
            due = heapq.nsmallest(most, ((at, alarm) for alarm, at in self._alarms.items() if at <= now))
            self._alarms.update((alarm, again_at) for _, alarm in due)
            return [alarm for _, alarm in due]

    def clear_alarm(self, alarm: str) -> None:
        with self._lock:
            self._alarms.pop(alarm, None)

    def admit(self, id: str, caller: str, most_for_caller: int | None, most: int | None) -> Admission:
        with self._lock:
            if id not in self._callers:
                if self._open[caller] >= (most_for_caller or math.inf):
                    return Admission.CALLER_FULL
                if len(self._callers) >= (most or math.inf):
                    return Admission.ALL_FULL
                self._callers[id] = caller
                self._open[caller] += 1
            return Admission.ADMITTED

    def release(self, id: str) -> None:
        with self._lock:
            if (caller := self._callers.pop(id, None)) is not None:
                self._open -= Counter([caller])

    def spend(self, id: str, updates: int) -> int:
        with self._lock:
            if id not in self._callers:
                return 0
            if not self._spent:
                heapq.heappush(self._expiries, (time.time() + SPENDING_SECONDS, "spent", ""))
            self._spent[self._callers[id]] += updates
            return self._spent[self._callers[id]]

    def spent(self, caller: str) -> int:
        return self._spent[caller]

    def count_open(self) -> int:
        return len(self._callers)

    def is_crowded(self) -> bool:
        return self._bytes > CROWDED * self._most_bytes

    def listen(self, changed: Callable[[str | None], None]) -> None:
        self._listeners.append(changed)
        changed(None)

    def check(self) -> None:
        """Memory is always there."""

    def close(self) -> None:
        self._listeners.clear()

    def _resize(self, session: _Session, growth: int) -> None:
        session.size += growth
        self._bytes += growth

    def _expire(self) -> None:
        while self._expiries and self._expiries[0][0] <= time.time():
            _, what, name = heapq.heappop(self._expiries)
            if what == "reserved":
                del self._reserved[name]
            elif what == "session":
                self._bytes -= self._sessions.pop(name, _Session()).size
            elif what == "spent":
                self._spent.clear()
            elif session := self._sessions.get(name):
                self._resize(session, -sum(map(len, session.answers.values())))
                session.answers.clear()
