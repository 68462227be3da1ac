"""What one caller may hold of a worker at a time."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from ...runtime import offload
from ...runtime.callers import Caller
from ..problems import Problem

# Half of the child processes, so that one caller's slow questions leave room for everybody else's.
HEAVY_AT_ONCE = offload.MOST_CHILDREN // 2
LATER = "5"


class Streams:
    """Open streams, long-polls and sockets."""

    def __init__(self, most: int, report: Callable[[int], None]) -> None:
        self._most = most
        self._report = report
        self._total = 0
        self._by_caller: Counter[str] = Counter()

    def enter(self, caller: Caller, most_for_caller: int | None) -> Callable[[], None]:
        """Take a place, and return the function that gives it back."""
        if most_for_caller is not None and self._by_caller[caller.name] >= most_for_caller:
            detail = f"you have {most_for_caller} streams open, which is {caller.source('max_streams_per_caller')}"
            raise Problem("rate_limited", detail, {"Retry-After": LATER})
        if self._total >= self._most:
            raise Problem("busy", "this worker has all the streams that it can hold", {"Retry-After": LATER})
        self._count(caller.name, 1)
        return lambda: self._count(caller.name, -1)

    def _count(self, caller: str, change: int) -> None:
        self._total += change
        self._report(self._total)
        self._by_caller[caller] += change
        if not self._by_caller[caller]:
            del self._by_caller[caller]


class Turns:
    """A caller's heavy requests queue behind one another."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    @contextmanager
    def of(self, caller: str) -> Iterator[None]:
        queue = self._queues.setdefault(caller, threading.Semaphore(HEAVY_AT_ONCE))
        if not queue.acquire(timeout=offload.PATIENCE):
            raise Problem("rate_limited", "too many of your heavy requests are waiting", {"Retry-After": LATER})
        try:
            yield
        finally:
            queue.release()
