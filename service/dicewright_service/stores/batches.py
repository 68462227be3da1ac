"""Doing jobs together, one batch at a time: a pipeline on Redis, and a group commit on disk.

A round trip or a sync costs more than a move does. So the jobs that come while a batch is being done make up the next.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from gevent import monkey

from .errors import StoreUnavailable

Job = TypeVar("Job")

QUEUE_SECONDS = 20


class _Batch(Generic[Job]):
    __slots__ = ("done", "fault", "jobs", "results")

    def __init__(self) -> None:
        self.jobs: list[Job] = []
        self.results: list[Any] | None = None
        self.fault: Exception | None = None
        self.done = threading.Event()


class Batches(Generic[Job]):
    """`do` gets the jobs, and when the first came by `time.monotonic`. It gives each one's result or exception."""

    def __init__(self, do: Callable[[list[Job], float], list[Any]]) -> None:
        self._do = do
        self._gathering: _Batch[Job] | None = None
        self._done = threading.Event()  # of the last batch to have had its turn
        self._done.set()
        # Nothing waits while it holds this, so it need not be gevent's, which costs many times as much.
        self._lock = monkey.get_original("threading", "Lock")()

    def submit(self, jobs: Sequence[Job]) -> list[Any]:
        """Their results, in order. Whoever came first does the batch, for all who wait."""
        with self._lock:
            leads = self._gathering is None
            batch = self._gathering = self._gathering or _Batch()
            first = len(batch.jobs)
            batch.jobs += jobs
        if leads:
            self._lead(batch)
        else:
            batch.done.wait()
        if batch.results is None:
            raise batch.fault or StoreUnavailable("the request that was doing this batch was ended")
        results = batch.results[first : first + len(jobs)]
        for result in results:
            if isinstance(result, Exception):
                raise result
        return results

    def _lead(self, batch: _Batch[Job]) -> None:
        began, busy = time.monotonic(), self._done
        try:
            try:
                if not (busy.is_set() or busy.wait(QUEUE_SECONDS)):
                    raise StoreUnavailable(f"the store has been busy for {QUEUE_SECONDS} seconds")
                time.sleep(0)  # lets in the requests that are ready to run, and waits for no other
                self._done = batch.done
            finally:
                with self._lock:
                    self._gathering = None
            batch.results = self._do(batch.jobs, began)
        except Exception as error:
            batch.fault = error
        finally:
            batch.done.set()
