"""Running short jobs at once, on greenlets that are kept: a new one costs a tenth of a move."""

import logging
from collections import deque
from collections.abc import Callable
from typing import Any

import gevent

log = logging.getLogger("dicewright")

MOST_IDLE = 64


class Greenlets:
    """Past `most` at once, jobs wait their turn."""

    def __init__(self, most: int) -> None:
        self._room = most
        self._jobs: deque[Callable[[], object]] = deque()
        self._idle: list[Any] = []

    def start(self, job: Callable[[], object]) -> None:
        """It never waits, so gevent's loop itself may call it."""
        self._jobs.append(job)
        if self._idle:
            waiter = self._idle.pop()
            waiter.hub.loop.run_callback(waiter.switch, None)
        elif self._room:
            self._room -= 1
            gevent.spawn_raw(self._work)

    def _work(self) -> None:
        waiter: Any = gevent.hub.Waiter()
        while True:
            while self._jobs:
                try:
                    self._jobs.popleft()()
                except Exception:
                    log.exception("a job failed")
            if len(self._idle) >= MOST_IDLE:
                self._room += 1
                return
            waiter.clear()
            self._idle.append(waiter)
            waiter.get()
