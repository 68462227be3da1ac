"""A task that runs behind a worker's requests, looking for jobs and doing a few at a time."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ..runtime.offload import Busy
from ..stores import StoreUnavailable
from .errors import Refused

log = logging.getLogger("dicewright")

Job = TypeVar("Job")

RETRY_SECONDS = 0.5


class Timer:
    """When a task next looks for work. Anybody may bring that forward."""

    def __init__(self) -> None:
        self._due_at = math.inf
        self._moved = threading.Event()

    def set(self, seconds: float = 0) -> None:
        """In that long at the latest."""
        if (due_at := time.monotonic() + seconds) < self._due_at:
            self._due_at = due_at
            self._moved.set()

    def wait(self) -> None:
        while (left := self._due_at - time.monotonic()) > 0:
            self._moved.wait(left)
            self._moved.clear()
        self._due_at = math.inf


class Background:
    """Each job is held in the store until it is done, so one that fails comes round again, here or elsewhere.

    Some hosts bill for each command. So a task is woken for its own worker's jobs, and polls only for those of a
    worker that has died.
    """

    def __init__(
        self,
        look_for_work: Callable[[], object],
        poll_seconds: float,
        most_at_once: int = 0,
        timer: Timer | None = None,
    ) -> None:
        self.timer = timer or Timer()
        self._look_for_work = look_for_work
        self._poll_seconds = poll_seconds
        self._most_at_once = most_at_once
        self._running: set[object] = set()
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._threads = 0
        self._stopped = False

    @property
    def room(self) -> int:
        return self._most_at_once - len(self._running)

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    def begin(self, do: Callable[[Job], bool], job: Job) -> None:
        """Unless that job is running. `do` says whether to look for more work at once."""

        def run() -> None:
            with self._surviving():
                if do(job):
                    self.timer.set()
            self._running.discard(job)

        if job in self._running:
            return
        self._running.add(job)
        self._jobs.put(run)
        if self._threads < len(self._running):  # they are kept, since starting one costs as much as a small job
            self._threads += 1
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            self._jobs.get()()

    def _run(self) -> None:
        while not self._stopped:
            self.timer.set(self._poll_seconds)
            with self._surviving():
                self._look_for_work()
            self.timer.wait()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except (StoreUnavailable, Busy, Refused):  # the store has logged its fault, or the table is for a newer replica
            self.timer.set(RETRY_SECONDS)
        except Exception:
            log.exception("a background task failed, and will try again")
