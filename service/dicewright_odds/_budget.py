"""Bounds on running a game's own rules, which may be as slow as they like.

Work is counted, so that the same question gets the same answer. The processor's time is watched too, and stops rules
that are too slow to do that much work.
"""

import signal
import threading
from collections.abc import Callable
from time import monotonic, thread_time
from typing import TypeVar

T = TypeVar("T")

# A unit of work is about one move, which takes 3 to 10 microseconds in the games that we know. It may take this long.
UNIT_SECONDS = 20e-6
LEAST_SECONDS = 0.2  # for a little work, which may be what fills the game's own caches
ALARM_SECONDS = 0.02


class Spent(BaseException):
    """Not an `Exception`, since it may be raised inside a game that catches those."""


class Budget:
    """What one attempt has left."""

    def __init__(self, work: int, seconds: float) -> None:
        self.work, self.until = work, thread_time() + seconds
        self._look_at = monotonic() + seconds

    def spend(self, work: int = 1) -> None:
        self.work -= work
        if self.work < 0:
            raise Spent
        # The wall clock is far cheaper to read, and never runs slower.
        if monotonic() >= self._look_at:
            if (seconds := self.until - thread_time()) <= 0:
                raise Spent
            self._look_at = monotonic() + seconds


class Clock:
    """This thread's time for one answer."""

    def __init__(self, seconds: float) -> None:
        self.until = thread_time() + seconds
        self.spent = 0  # work, over all attempts
        self.stops = 0  # attempts that ran out of time, and not of work

    @property
    def left(self) -> float:
        return self.until - thread_time()

    def attempt(self, task: Callable[[Budget], T], work: int, share: float = 1) -> T | None:
        """What the task returns, or `None` if it needs more than this work, or this share of the time that is left."""
        budget = Budget(work, min(share * self.left, LEAST_SECONDS + work * UNIT_SECONDS))
        try:
            budget.spend(0)
            return _under_alarm(task, budget)
        except Spent:
            self.stops += budget.work >= 0 and thread_time() >= budget.until
            return None
        finally:
            self.spent += work - budget.work


_watched: list[Budget] = []


def _under_alarm(task: Callable[[Budget], T], budget: Budget) -> T:
    """Breaks into a single slow call too, where Python allows: on the main thread, if nobody else uses the signal."""
    can_ring = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if not can_ring or _watched or signal.getsignal(signal.SIGVTALRM) not in (signal.SIG_DFL, _ring):
        return task(budget)
    signal.signal(signal.SIGVTALRM, _ring)
    try:
        _watched.append(budget)
        signal.setitimer(signal.ITIMER_VIRTUAL, ALARM_SECONDS, ALARM_SECONDS)
        return task(budget)
    finally:
        _watched.clear()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _ring(*_: object) -> None:
    if _watched and thread_time() >= _watched[0].until:
        _watched.clear()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        raise Spent
