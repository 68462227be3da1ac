"""One WebSocket's bytes. It is read from gevent's loop itself, and sending never waits."""

import logging
import socket
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

import gevent
import gevent.socket
import websockets.protocol
from gevent.event import Event
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Side, State

from ..backpressure import Reader
from ..json_text import SMALL_BODY

log = logging.getLogger("dicewright")

# A body, and room for the rest of its request.
MOST_MESSAGE_BYTES = SMALL_BODY + 16 * 1024
# At one go. However small the frames, that holds up the worker for only a few milliseconds.
READ_BYTES = 4096
# For the caller's answer to our close.
CLOSE_SECONDS = 2
_READABLE = 1


class Long(NamedTuple):
    """A message that is made a piece at a time. `weight` is the memory that it takes while it waits."""

    pieces: Iterable[bytes]
    weight: int


class Door(Protocol):
    """What a wire tells, from gevent's loop. Neither may wait."""

    def receive(self, message: bytes | None) -> None:
        """`None` stands for one that is not text."""

    def caught_up(self) -> None: ...


class Wire:
    """While the caller is behind in its reading, nothing more is read from it."""

    def __init__(self, connection: socket.socket, reader: Reader, door: Door, stall_seconds: float) -> None:
        self.is_behind = False
        self.is_open = True
        self._has_ended = False
        self._woken = Event()
        self._connection = connection
        self._reader = reader
        self._door = door
        self._stall_seconds = stall_seconds
        self._protocol = websockets.protocol.Protocol(Side.SERVER, max_size=MOST_MESSAGE_BYTES)
        self._readable: Any = gevent.get_hub().loop.io(connection.fileno(), _READABLE)
        self._is_held = False
        self._unsent = b""
        self._queue: deque[bytes | Long] | None = None
        self._queued_bytes = 0
        self._fragments = bytearray()
        self._is_text = True
        self._awaited_since: float | None = None  # a pong, or the rest of a message
        self._is_unfinished = False
        connection.settimeout(0)
        self._listen()

    def send(self, message: bytes | Long) -> None:
        if not self.is_open:
            _discard(message)
        elif self.is_behind or isinstance(message, Long):
            self._fall_behind().append(message)
            self._weigh(_weight(message))
        else:
            self._protocol.send_text(message)
            self._flush()

    def hold(self, is_held: bool) -> None:
        """Read no more for now, or go on."""
        if is_held is not self._is_held:
            self._is_held = is_held
            self._listen()

    def sleep(self, seconds: float) -> bool:
        """Or until woken, and then ping. False once the socket has ended, as it does if its peer has gone silent."""
        if not self._woken.wait(seconds) and self._readable.active:
            now = time.monotonic()
            self._awaited_since = self._awaited_since or now
            if now - self._awaited_since >= self._stall_seconds:
                log.info("dropped a socket that had gone silent")
                self.drop()
            elif self.is_open:
                self._protocol.send_ping(b"")
                self._flush()
        return not self._has_ended

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        """Once all has been sent, unless that takes too long."""
        self._wait_while(lambda: self.is_behind, self._stall_seconds)
        if self.is_open and not self.is_behind:
            self.is_open = False
            self._protocol.send_close(CloseCode.GOING_AWAY)
            self._flush()
            self.hold(False)
            self._wait_while(lambda: not self._has_ended, CLOSE_SECONDS)
        self.drop()
        self._wait_while(lambda: self.is_behind, self._stall_seconds)  # its writer still has the descriptor
        self._readable.close()

    def drop(self) -> None:
        self.is_open, self._unsent = False, b""
        if not self._has_ended:
            self._has_ended = True
            self._readable.stop()
            self.wake()
            if self.is_behind:  # which fails the write that waits
                with suppress(OSError):
                    self._connection.shutdown(socket.SHUT_RDWR)

    @staticmethod
    def _wait_while(condition: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while condition() and time.monotonic() < deadline:
            time.sleep(0.02)

    def _listen(self) -> None:
        if self._has_ended:
            return
        if self.is_behind or self._is_held:
            self._readable.stop()
        elif not self._readable.active:
            self._awaited_since = None
            self._readable.start(self._read)

    def _read(self) -> None:
        try:
            data = self._connection.recv(READ_BYTES)
        except BlockingIOError:
            return None
        except OSError:
            data = b""
        if not data:
            return self.drop()
        protocol = self._protocol
        protocol.receive_data(data)
        if self.is_open and protocol.state is not State.OPEN:  # it has closed, or broken the protocol
            self.is_open = False
            gevent.spawn_later(CLOSE_SECONDS, self.drop)
        self._flush()
        for frame in protocol.events_received():
            assert isinstance(frame, Frame)
            self._take(frame)
        return None

    def _take(self, frame: Frame) -> None:
        opcode, data = frame.opcode, frame.data
        if opcode is Opcode.TEXT or opcode is Opcode.BINARY:
            self._is_text = opcode is Opcode.TEXT
        elif opcode is not Opcode.CONT:
            self._awaited_since = self._awaited_since if self._is_unfinished else None
            return
        self._is_unfinished = not frame.fin
        if self._is_unfinished or self._fragments:
            self._fragments += data
            data = self._fragments
        if frame.fin:
            self._awaited_since = None
            self._fragments = bytearray()
            self._door.receive(bytes(data) if self._is_text else None)

    def _flush(self) -> None:
        self._unsent += b"".join(self._protocol.data_to_send())
        if not self.is_behind and not self._write():
            self._fall_behind()

    def _write(self) -> bool:
        """As much as the kernel takes. True if that was all."""
        try:
            if self._unsent:
                self._unsent = self._unsent[self._connection.send(self._unsent) :]
            if not (self._unsent or self.is_open) and self._protocol.close_expected():
                self._connection.shutdown(socket.SHUT_WR)
        except BlockingIOError:
            return False
        except OSError:
            self.drop()
        return not self._unsent

    def _fall_behind(self) -> deque[bytes | Long]:
        if self._queue is None:
            self.is_behind, self._queue = True, deque()
            self._listen()
            gevent.spawn(self._catch_up, self._queue)
        return self._queue

    def _catch_up(self, queue: deque[bytes | Long]) -> None:
        try:
            self._reader.read_at = time.monotonic()
            self._drain()
            while queue and self.is_open:
                self._send_whole(message := queue[0])
                queue.popleft()
                self._weigh(-_weight(message))
                del message
        except BaseException as error:
            self.drop()
            if isinstance(error, TimeoutError):
                log.info("dropped a caller that stopped reading")
            elif not isinstance(error, OSError):
                log.exception("a socket failed")
        for message in queue:
            _discard(message)
        self.is_behind, self._queue, self._queued_bytes = False, None, 0
        self._reader.release()
        self._listen()
        self._door.caught_up()

    def _send_whole(self, message: bytes | Long) -> None:
        if isinstance(message, Long):
            self._protocol.send_text(b"", fin=False)
            for piece in message.pieces:
                self._protocol.send_continuation(piece, fin=False)
                self._drain()
            self._protocol.send_continuation(b"", fin=True)
        else:
            self._protocol.send_text(message)
        self._drain()

    def _drain(self) -> None:
        self._flush()
        while not self._write():
            self._weigh(0)
            gevent.socket.wait_write(self._connection.fileno(), self._stall_seconds)
            self._reader.read_at = time.monotonic()
        if self._has_ended:
            raise ConnectionAbortedError

    def _weigh(self, more: int) -> None:
        self._queued_bytes += more
        self._reader.hold(self._queued_bytes + len(self._unsent))


def _weight(message: bytes | Long) -> int:
    return message.weight if isinstance(message, Long) else len(message)


def _discard(message: bytes | Long) -> None:
    if close := isinstance(message, Long) and getattr(message.pieces, "close", None):
        close()
