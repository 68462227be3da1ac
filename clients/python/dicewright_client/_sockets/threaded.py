"""The blocking client's socket. Callers write to it themselves, and one thread reads it and keeps the time."""

import math
import os
import selectors
import socket
import ssl
import sys
import threading
import time
import weakref
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from .._driver.multiplexer import Multiplexer
from .._driver.steps import Request
from .._link import Outcome
from .address import Address
from .frames import CHUNK_BYTES, Frames

#: Its caller waits for the first outcome that is put in it. Anybody may put one, even a signal's handler.
Call = SimpleQueue[Outcome]
NOT_YET = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class Socket:
    """What a client and its players hold. Once they are all gone, the connection and the thread go too."""

    def __init__(self, address: Address | None, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._pump: _Pump | None = None
        self._renew()

    def is_usable(self) -> bool:
        return (pump := self._pump) is not None and pump.multiplexer.is_usable

    def attempt(self, call: Call, request: Request) -> Outcome:
        if sys.is_finalizing():  # no other thread runs any more
            return None
        if (pump := self._pump) and (pump.is_stopped or pump.pid != os.getpid()):
            pump = self._renew()
        return pump.attempt(call, request) if pump else None

    def close(self) -> None:
        pump, self._pump, self._address = self._pump, None, None
        if pump:
            pump.stop(wait=not sys.is_finalizing())

    def _renew(self) -> "_Pump | None":
        if address := self._address:
            self._pump = pump = _Pump(address, self._timeout)
            weakref.finalize(self, pump.stop).atexit = False  # the app's own exit handlers may still call
        return self._pump


class _Wire:
    """One connection, which never blocks. It is used only under the pump's mutex, as TLS requires."""

    def __init__(self, frames: Frames) -> None:
        self.frames = frames
        self.socket: socket.socket | None = None
        self.unsent = b""

    def read(self) -> None:
        while self.socket:
            try:
                data = self.socket.recv(CHUNK_BYTES)
            except NOT_YET:
                return
            except OSError:
                data = b""
            self.frames.receive(data)
            if not (data and isinstance(self.socket, ssl.SSLSocket) and self.socket.pending()):
                return

    def flush(self) -> None:
        self.unsent += self.frames.outgoing()
        try:
            while self.socket and self.unsent:
                self.unsent = self.unsent[self.socket.send(self.unsent) :]
        except NOT_YET:
            return
        except OSError:
            self.unsent = b""  # the next read finds it broken

    def close(self) -> None:
        if self.socket:
            self.frames.close()
            self.flush()
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)  # a forked child may have it open too
            self.socket.close()


class _Pump:
    """The multiplexer's port, in one process. Its thread runs while there is a connection."""

    now = staticmethod(time.monotonic)

    def __init__(self, address: Address, timeout: float) -> None:
        self.pid = os.getpid()
        self.is_stopped = False
        self.multiplexer = Multiplexer(self, timeout)
        self._address, self._timeout = address, timeout
        self._mutex = threading.RLock()
        self._calls: set[Call] = set()
        self._callers: set[int] = set()
        self._wires: dict[int, _Wire] = {}
        self._spent: list[_Wire] = []
        self._due = math.inf
        self._thread: threading.Thread | None = None
        self._bell: socket.socket | None = None

    def attempt(self, call: Call, request: Request) -> Outcome:
        # A signal's handler or a finalizer may have interrupted this very thread, with the mutex held.
        if (caller := threading.get_ident()) in self._callers or threading.current_thread() is self._thread:
            return None
        outcome = None
        try:
            self._callers.add(caller)
            self._calls.add(call)
            with self._mutex:
                if self.is_stopped:
                    return None
                self.multiplexer.ask(call, request)
            return (outcome := call.get())
        finally:
            if outcome is None and not self.is_stopped:
                with self._mutex:
                    self.multiplexer.forget(call)
            self._calls.discard(call)
            self._callers.discard(caller)

    def stop(self, *, wait: bool = False) -> None:
        """It takes no mutex, since the collector calls it. The calls are left to HTTP."""
        self.is_stopped = True
        for call in self._calls.copy():
            call.put(None)
        if self.pid == os.getpid():
            self._ring()
            if wait and (thread := self._thread) and thread is not threading.current_thread():
                thread.join(1)

    def open(self, socket: int) -> None:
        self._wires[socket] = _Wire(Frames(self._address, self.multiplexer, socket))
        try:
            self._thread = self._thread or self._start()
            threading.Thread(target=self._connect, args=(socket,), name="dicewright-connect", daemon=True).start()
        except (RuntimeError, OSError):  # no more threads or files are to be had
            self.stop()

    def send(self, socket: int, text: str) -> None:
        if wire := self._wires.get(socket):
            wire.frames.send(text)
            wire.flush()
            if wire.unsent:
                self._ring()

    def close(self, socket: int) -> None:
        if wire := self._wires.pop(socket, None):
            self._spent.append(wire)  # for the thread, which may be waiting on it
            self._ring()

    def wake(self, seconds: float) -> None:
        self._due = self.now() + seconds
        self._ring()

    def answer(self, call: Call, message: dict[str, Any]) -> None:
        call.put(message)

    def fail(self, call: Call, code: str) -> None:
        call.put(code)

    def divert(self, call: Call) -> None:
        call.put(None)

    def _ring(self) -> None:
        if bell := self._bell:
            with suppress(OSError):
                bell.send(b"!")

    def _start(self) -> threading.Thread:
        self._bell, ear = socket.socketpair()
        self._bell.setblocking(False)
        thread = threading.Thread(target=self._run, args=(self._bell, ear), name="dicewright-socket", daemon=True)
        thread.start()
        return thread

    def _connect(self, number: int) -> None:
        uri, tls, _ = self._address
        made = None
        try:
            made = socket.create_connection((uri.host, uri.port), self._timeout)
            made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            made = tls.wrap_socket(made, server_hostname=uri.host) if tls else made
            made.setblocking(False)
            with self._mutex:
                if wire := self._wires.get(number):
                    wire.socket, made = made, None
                    self._ring()
        except (OSError, ValueError, OverflowError):  # HTTP will say what is wrong
            with self._mutex:
                self.multiplexer.lost(number)
        finally:
            if made:
                made.close()

    def _run(self, bell: socket.socket, ear: socket.socket) -> None:
        with bell, ear:
            try:
                while self._watch(ear):
                    pass
            except BaseException:
                self.stop()  # or the callers would wait for ever
                raise

    def _watch(self, ear: socket.socket) -> bool:
        """Serves the connections until what is to be waited for changes. False once there are none."""
        with self._mutex:
            for number in list(self._wires) if self.is_stopped else ():
                self.close(number)
            while self._spent:
                self._spent.pop().close()
            if not self._wires:
                self._thread = self._bell = None
                return False
            wanted = self._wanted()
        with selectors.DefaultSelector() as selector:
            selector.register(ear, selectors.EVENT_READ)
            for connection, events, wire in wanted:
                selector.register(connection, events, wire)
            while True:
                ready = selector.select(min(max(0, self._due - self.now()), 3600))
                with self._mutex:
                    for key, _ in ready:
                        key.data.read() if key.data else ear.recv(CHUNK_BYTES)
                    if self.now() >= self._due:
                        self._due = math.inf
                        self.multiplexer.tick()
                    if self.is_stopped or self._spent or self._wanted() != wanted:
                        return True

    def _wanted(self) -> list[tuple[socket.socket, int, _Wire]]:
        """Writes what it can, and gives what to wait for."""
        for wire in self._wires.values():
            wire.flush()
        return [
            (wire.socket, selectors.EVENT_READ | (selectors.EVENT_WRITE if wire.unsent else 0), wire)
            for wire in self._wires.values()
            if wire.socket
        ]
