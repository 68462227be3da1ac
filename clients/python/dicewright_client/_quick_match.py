"""Runs a quick match, and leaves the queue however that is cut short."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Generic, NamedTuple, Protocol

from ._asyncio import AsyncRunner, start
from ._blocking import Runner
from ._driver.player import SeatDriver
from ._driver.seeker import LEAVING_SECONDS, Seeker, SeekStatus
from ._driver.steps import T, Task
from ._errors import NoMatch, PlayerClosed

# Between two looks at a `cancel`. A thread cannot wait for that and for the call's own end at once.
GLANCE_SECONDS = 0.05


class Cancel(Protocol):
    """An `Event` of threading's or of asyncio's."""

    def is_set(self) -> bool: ...


class Limit:
    """When a caller stops waiting."""

    def __init__(self, seconds: float | None, cancel: Cancel | None = None) -> None:
        if not (seconds is None or (isinstance(seconds, int | float) and seconds > 0)):
            raise ValueError("give_up_after must be seconds above 0")
        if not (cancel is None or callable(getattr(cancel, "is_set", None))):
            raise TypeError("cancel must be an Event")
        self._seconds = seconds or math.inf
        self._deadline = time.monotonic() + self._seconds
        self._cancel = cancel
        self.is_endless = cancel is None and self._seconds == math.inf

    def error(self) -> NoMatch | None:
        """Once the limit is reached."""
        if self._cancel and self._cancel.is_set():
            return NoMatch("the quick match was cancelled")
        if time.monotonic() >= self._deadline:
            return NoMatch(f"no game had started after {self._seconds:g} seconds")
        return None

    def next_look(self) -> float:
        return GLANCE_SECONDS if self._cancel else min(self._deadline - time.monotonic(), threading.TIMEOUT_MAX)


class QuickMatch(NamedTuple, Generic[T]):
    """A call that gives a seat of this type."""

    seeker: Seeker
    find: Task[SeatDriver]
    limit: Limit
    on_status: Callable[[SeekStatus], object] | None


def run(match: QuickMatch[T], new_runner: Callable[[], Runner]) -> SeatDriver:
    try:
        with _within(match.limit, new_runner()) as runner:
            return runner.run(match.find, match.on_status)
    except NoMatch:
        if started := _briefly(match.seeker.give_up(), new_runner()):
            return started
        raise
    except BaseException:
        _briefly(match.seeker.leave(), new_runner())
        raise


def _briefly(task: Task[T], runner: Runner) -> T | None:
    # The caller has the first error to raise.
    with suppress(Exception), _within(Limit(LEAVING_SECONDS), runner):
        return runner.run(task)
    return None


@contextmanager
def _within(limit: Limit, runner: Runner) -> Iterator[Runner]:
    def watch() -> None:
        while not (limit.error() or is_done.wait(limit.next_look())):
            pass
        runner.close()

    is_done = threading.Event()
    with _reporting(limit):
        if not limit.is_endless:
            threading.Thread(target=watch, name="dicewright-limit", daemon=True).start()
        try:
            yield runner
        finally:
            is_done.set()


async def run_on_a_loop(match: QuickMatch[T], new_runner: Callable[[], AsyncRunner]) -> SeatDriver:
    try:
        return await _run_within(match.limit, new_runner(), match.find, match.on_status)
    except NoMatch:
        if started := await _briefly_on_a_loop(match.seeker.give_up(), new_runner()):
            return started
        raise
    except (Exception, asyncio.CancelledError):
        # A task of its own, since some frameworks cancel each further wait.
        await asyncio.shield(start(_briefly_on_a_loop(match.seeker.leave(), new_runner())))
        raise


async def _briefly_on_a_loop(task: Task[T], runner: AsyncRunner) -> T | None:
    with suppress(Exception):
        return await _run_within(Limit(LEAVING_SECONDS), runner, task)
    return None


async def _run_within(
    limit: Limit, runner: AsyncRunner, task: Task[T], hear: Callable[[SeekStatus], object] | None = None
) -> T:
    async def watch() -> None:
        while not limit.error():
            await asyncio.sleep(limit.next_look())
        await runner.close()

    with _reporting(limit):
        watcher = start(watch())
        try:
            return await runner.run(task, hear)
        finally:
            watcher.cancel()


@contextmanager
def _reporting(limit: Limit) -> Iterator[None]:
    """A runner that was closed at the limit raises the limit's own error."""
    if error := limit.error():
        raise error
    try:
        yield
    except PlayerClosed as closed:
        raise limit.error() or closed from None
