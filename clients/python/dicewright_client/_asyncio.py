"""Carries out the driver's steps on an asyncio loop. It decides nothing."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, cast

import httpx

from ._driver.steps import Claim, Done, Listen, Pause, Request, Save, ServerEvent, T, Task, Tell, Wait, go_on
from ._errors import DicewrightError, PlayerClosed, Unreachable
from ._events import EventReader
from ._lanes import Lane, Lanes
from ._link import Link, document_of, error_of
from ._sockets.looped import AsyncSocket
from ._stores import checked, keep

#: A chunk's events, the error that ended the stream, or `None` for a 204.
Heard = list[ServerEvent] | Exception | None

# The loop holds a task only weakly, and these may outlive their callers.
_background: set[asyncio.Task[Any]] = set()
# The task that is taking a store's steps, as seen from its `save` or `claim` and from whatever they start.
_storing: ContextVar[asyncio.Task[Any] | None] = ContextVar("storing", default=None)


class _Errand:
    """What one of the driver's tasks has open."""

    #: While it waits. Making this expire ends the wait, and cancels nothing else that the caller does.
    wait: asyncio.Timeout | None = None
    #: A task reads the stream. Generators that did so would be closed in any order when the loop ends, and complain.
    stream: tuple[asyncio.Task[None], asyncio.Queue[Heard]] | None = None

    def hang_up(self) -> None:
        if self.stream:
            self.stream[0].cancel()
            self.stream = None


class AsyncRunner:
    """The tasks of one player."""

    def __init__(self, link: Link, lanes: Lanes[httpx.AsyncClient], socket: AsyncSocket) -> None:
        self._link = link
        self._lanes = lanes
        self._socket = socket
        # Held from each outcome to the next step that is not the store's, so no ticket overwrites a newer one.
        self._turn = asyncio.Lock()
        self._store: asyncio.Task[Any] | None = None
        self._is_closed = False
        self._errands: set[_Errand] = set()

    async def run(self, task: Task[T], hear: Callable[[Any], object] | None = None) -> T:
        self._errands.add(errand := _Errand())
        try:
            while isinstance(step := await self._until_told(task, errand), Tell):
                if hear and inspect.isawaitable(heard := hear(step.value)):
                    await heard
            return cast(T, step.value)
        finally:
            self._errands.discard(errand)

    async def iterate(self, task: Task[None]) -> AsyncGenerator[Any, None]:
        """All that the task tells. Closing ends it quietly."""
        self._require_open()
        self._errands.add(errand := _Errand())
        try:
            while isinstance(step := await self._until_told(task, errand), Tell):
                yield step.value
        except PlayerClosed:
            return
        finally:
            self._errands.discard(errand)
            errand.hang_up()

    async def close(self) -> None:
        """Returns once no save is under way, but for one that is calling this. None begins after that."""
        self._is_closed = True
        for errand in list(self._errands):
            errand.hang_up()
            if errand.wait and not errand.wait.expired():
                errand.wait.reschedule(0)
        if not (self._store and self._store is _storing.get()):
            async with self._turn:
                return

    async def _until_told(self, task: Task[Any], errand: _Errand) -> Tell | Done:
        outcome: object = None
        while not isinstance(step := await self._advance(task, outcome), Tell | Done):
            self._require_open()
            try:
                async with asyncio.timeout(None) as errand.wait:
                    outcome = await self._wait(step, errand)
            except DicewrightError as error:
                outcome = error
            except TimeoutError:
                self._require_open()
                raise
            finally:
                errand.wait = None
        return step

    async def _wait(self, step: Wait, errand: _Errand) -> object:
        if isinstance(step, Request):
            return await self._attempt(step)
        if isinstance(step, Listen):
            return await self._listen(step, errand)
        if isinstance(step, Pause):
            await asyncio.sleep(step.seconds)
        else:
            errand.hang_up()
        return None

    async def _advance(self, task: Task[Any], outcome: object) -> Wait | Tell | Done:
        await self._turn.acquire()
        storing = None
        try:
            self._require_open()
            if not isinstance(step := go_on(task, outcome), Save | Claim):
                return step
            # A store goes on writing when its caller is cancelled. So it keeps the turn, and a lie is still saved.
            storing = start(self._take_stores_steps(task, step))
            storing.add_done_callback(lambda _: self._turn.release())
            return await asyncio.shield(storing)
        finally:
            if not storing:
                self._turn.release()

    async def _take_stores_steps(self, task: Task[Any], first: Save | Claim) -> Wait | Tell | Done:
        """Up to the first step of another kind. A plain function may block, so it gets a thread."""
        self._store = asyncio.current_task()
        _storing.set(self._store)
        step: Wait | Tell | Done | Save | Claim = first
        while isinstance(step, Save | Claim):
            may_block = step.function and not inspect.iscoroutinefunction(step.function)
            outcome = await asyncio.to_thread(keep, step) if may_block else keep(step)
            step = go_on(task, checked(step, await outcome if inspect.isawaitable(outcome) else outcome))
        return step

    def _require_open(self) -> None:
        if self._is_closed:
            raise PlayerClosed

    async def _attempt(self, request: Request) -> Any:
        self._link.check(request)
        if outcome := await self._socket.attempt(request):
            return self._link.document_in(outcome, request)
        async with self._lane() as lane:
            with self._link.attempting(request) as arguments:
                response = await lane.http.request(**arguments, extensions={"trace": lane.trace_on_a_loop})
        return document_of(response)

    async def _listen(self, step: Listen, errand: _Errand) -> list[ServerEvent] | None:
        if not errand.stream:
            queue: asyncio.Queue[Heard] = asyncio.Queue()
            errand.stream = start(self._read_stream(step, queue)), queue
        if isinstance(heard := await errand.stream[1].get(), Exception):
            raise heard
        return heard

    async def _read_stream(self, step: Listen, queue: asyncio.Queue[Heard]) -> None:
        try:
            async with self._lane() as lane:
                with self._link.listening(step) as arguments:
                    async with lane.http.stream(**arguments, extensions={"trace": lane.trace_on_a_loop}) as response:
                        if not response.is_success:
                            await response.aread()
                            raise error_of(response)
                        reader = EventReader()
                        async for chunk in response.aiter_bytes():
                            queue.put_nowait(reader.read(chunk))
            queue.put_nowait(None if response.status_code == 204 else Unreachable("the stream keeps closing"))
        except Exception as error:
            queue.put_nowait(error)

    @asynccontextmanager
    async def _lane(self) -> AsyncIterator[Lane[httpx.AsyncClient]]:
        lane, is_sound = self._lanes.take(), False
        try:
            yield lane
            is_sound = True
        finally:
            for http in self._lanes.give_back(lane, is_sound=is_sound):
                await http.aclose()


class OneCallRunner(AsyncRunner):
    """One task of a client's."""

    async def run(self, task: Task[T], hear: Callable[[Any], object] | None = None) -> T:
        try:
            return await super().run(task, hear)
        except asyncio.CancelledError:
            # A join leaves no player to close, and a save of its own that came late would overwrite the next join's.
            await self.close()
            raise


def start(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    _background.add(task := asyncio.create_task(work))
    task.add_done_callback(_background.discard)
    return task
