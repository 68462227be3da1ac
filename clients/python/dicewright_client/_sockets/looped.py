"""The asyncio client's socket."""

import asyncio
import time
import weakref
from contextlib import suppress
from typing import Any, cast

from .._driver.multiplexer import Multiplexer
from .._driver.steps import Request
from .._link import Outcome
from .address import Address
from .frames import CHUNK_BYTES, Frames

Call = asyncio.Future[Outcome]


class AsyncSocket:
    """What a client and its players hold. Once they are all gone, the connection goes too."""

    def __init__(self, address: Address | None, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._port: _Port | None = None

    def is_usable(self) -> bool:
        return self._port.multiplexer.is_usable if self._port else bool(self._address)

    async def attempt(self, request: Request) -> Outcome:
        if not self._address:
            return None
        if not (self._port and self._port.loop is asyncio.get_running_loop()):
            self._port = _Port(self._address, self._timeout)
            weakref.finalize(self, self._port.stop_soon).atexit = False
        return await self._port.attempt(request)

    async def close(self) -> None:
        port, self._port, self._address = self._port, None, None
        if port and port.loop is asyncio.get_running_loop():
            await asyncio.gather(*port.stop(), asyncio.sleep(0), return_exceptions=True)


class _Wire(asyncio.BufferedProtocol):
    def __init__(self, address: Address, frames: Frames) -> None:
        self.frames = frames
        self.connecting = asyncio.create_task(self._connect(address))
        self._transport: asyncio.Transport | None = None
        self._buffer = memoryview(bytearray(CHUNK_BYTES))

    async def _connect(self, address: Address) -> None:
        uri, tls, _ = address
        try:
            await asyncio.get_running_loop().create_connection(lambda: self, uri.host, uri.port, ssl=tls)
        except (OSError, ValueError, OverflowError):  # HTTP will say what is wrong
            self.frames.receive(b"")

    def close(self) -> None:
        self.connecting.cancel()
        self.frames.close()
        self.flush()
        if self._transport:
            self._transport.abort()  # the other end may be dead, so its farewell is not waited for

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.flush()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.frames.receive(bytes(self._buffer[:nbytes]))
        self.flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self.frames.receive(b"")

    def flush(self) -> None:
        if self._transport and not self._transport.is_closing() and (data := self.frames.outgoing()):
            self._transport.write(data)


class _Port:
    """The multiplexer's port, on one loop."""

    now = staticmethod(time.monotonic)

    def __init__(self, address: Address, timeout: float) -> None:
        self.loop = asyncio.get_running_loop()
        self.multiplexer = Multiplexer(self, timeout)
        self._address = address
        self._calls: set[Call] = set()
        self._wires: dict[int, _Wire] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def attempt(self, request: Request) -> Outcome:
        self._calls.add(call := self.loop.create_future())
        try:
            self.multiplexer.ask(call, request)
            return cast(Outcome, await call)
        finally:
            self._calls.discard(call)
            self.multiplexer.forget(call)

    def stop(self) -> list[asyncio.Task[None]]:
        """The calls are left to HTTP. It gives the tasks that were connecting."""
        tasks = [wire.connecting for wire in self._wires.values()]
        for call in self._calls:
            self.multiplexer.forget(call)
            self.divert(call)
        for number in list(self._wires):
            self.close(number)
        if self._timer:
            self._timer.cancel()
        return tasks

    def stop_soon(self) -> None:
        with suppress(RuntimeError):  # the loop has ended
            self.loop.call_soon_threadsafe(self.stop)

    def open(self, socket: int) -> None:
        self._wires[socket] = _Wire(self._address, Frames(self._address, self.multiplexer, socket))

    def send(self, socket: int, text: str) -> None:
        if wire := self._wires.get(socket):
            wire.frames.send(text)
            wire.flush()

    def close(self, socket: int) -> None:
        if wire := self._wires.pop(socket, None):
            wire.close()

    def wake(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(seconds, self.multiplexer.tick)

    def answer(self, call: Call, message: dict[str, Any]) -> None:
        _end(call, message)

    def fail(self, call: Call, code: str) -> None:
        _end(call, code)

    def divert(self, call: Call) -> None:
        _end(call, None)


def _end(call: Call, outcome: Outcome) -> None:
    if not call.done():  # its task may have been cancelled, and not have run since
        call.set_result(outcome)
