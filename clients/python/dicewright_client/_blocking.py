"""Carries out the driver's steps in the caller's thread. It decides nothing."""

import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, cast

import httpx

from ._driver.steps import Claim, Done, Listen, Pause, Request, Save, ServerEvent, T, Task, Tell, Wait, go_on
from ._errors import DicewrightError, PlayerClosed, Unreachable
from ._events import EventReader
from ._lanes import Lane, Lanes
from ._link import Link, document_of, error_of
from ._sockets.threaded import Call, Socket
from ._stores import checked, keep

Stream = Generator[list[ServerEvent], None, None]


class Runner:
    """The tasks of one player, or one task of a client's."""

    def __init__(self, link: Link, lanes: Lanes[httpx.Client], socket: Socket) -> None:
        #: Held from each outcome to the next step that is not the store's, so no ticket overwrites a newer one.
        self.turn = threading.RLock()
        self._link = link
        self._lanes = lanes
        self._socket = socket
        self._calls: set[Call] = set()
        self._closed = threading.Event()
        self._busy: set[Lane[httpx.Client]] = set()
        self._busy_mutex = threading.RLock()

    def run(self, task: Task[T], hear: Callable[[Any], object] | None = None) -> T:
        steps = self._carry_out(task)
        while isinstance(step := next(steps), Tell):
            if hear:
                hear(step.value)
        return cast(T, step.value)

    def iterate(self, task: Task[None]) -> Iterator[Any]:
        """All that the task tells. Closing ends it quietly."""
        self._require_open()
        told = self._carry_out(task)
        try:
            while isinstance(step := next(told), Tell):
                yield step.value
        except PlayerClosed:
            return
        finally:
            told.close()

    def close(self) -> None:
        """Returns once no save is under way. None begins after that."""
        with self.turn, self._busy_mutex:
            self._closed.set()
            for lane in self._busy:
                lane.cut()
            for call in self._calls.copy():
                call.put(None)

    def _carry_out(self, task: Task[Any]) -> Generator[Tell | Done, None, None]:
        stream: Stream | None = None
        outcome: object = None
        try:
            while True:
                step, outcome = self._advance(task, outcome), None
                try:
                    if isinstance(step, Request):
                        outcome = self._attempt(step)
                    elif isinstance(step, Tell | Done):
                        yield step
                    elif isinstance(step, Pause):
                        self._closed.wait(step.seconds)
                    elif isinstance(step, Listen):
                        stream = stream or self._stream(step)
                        outcome = next(stream, None)
                    elif stream:
                        stream.close()
                        stream = None
                except DicewrightError as error:
                    outcome = error
        finally:
            if stream:
                stream.close()

    def _advance(self, task: Task[Any], outcome: object) -> Wait | Tell | Done:
        with self.turn:
            self._require_open()
            while isinstance(step := go_on(task, outcome), Save | Claim):
                outcome = checked(step, keep(step))
            return step

    def _require_open(self) -> None:
        if self._closed.is_set():
            raise PlayerClosed

    def _attempt(self, request: Request) -> Any:
        self._link.check(request)
        self._calls.add(call := Call())
        try:
            self._require_open()
            if outcome := self._socket.attempt(call, request):
                return self._link.document_in(outcome, request)
        finally:
            self._calls.discard(call)
        with self._lane() as lane, self._link.attempting(request) as arguments:
            response = lane.http.request(**arguments, extensions={"trace": lane.trace})
        return document_of(response)

    def _stream(self, step: Listen) -> Stream:
        """The events of each chunk of one connection. It ends without an error only for a 204."""
        with (
            self._lane() as lane,
            self._link.listening(step) as arguments,
            lane.http.stream(**arguments, extensions={"trace": lane.trace}) as response,
        ):
            if response.status_code == 204:
                return
            if not response.is_success:
                response.read()
                raise error_of(response)
            yield from map(EventReader().read, response.iter_bytes())
        raise Unreachable("the stream keeps closing")

    @contextmanager
    def _lane(self) -> Iterator[Lane[httpx.Client]]:
        with self._busy_mutex:
            self._require_open()
            self._busy.add(lane := self._lanes.take())
        is_sound = False
        try:
            yield lane
            is_sound = True
        finally:
            with self._busy_mutex:
                self._busy.discard(lane)
            for http in self._lanes.give_back(lane, is_sound=is_sound):
                http.close()
