"""What a worker holds for callers who have not yet read it. Past a bound, it drops those who keep it waiting."""

import logging
import socket
import time
from collections import defaultdict
from collections.abc import Generator, Iterable
from contextlib import suppress

from .request import Request

log = logging.getLogger("dicewright")

MOST_HELD_BYTES = 64 * 1024 * 1024
# Each write has the stall time to itself, so a slow reader is not taken for one that has stopped.
WRITE_BYTES = 64 * 1024


class Reader:
    """The caller of one request. It can be used after the view has returned."""

    __slots__ = ("connection", "name", "read_at", "weight")

    def __init__(self, request: Request) -> None:
        self.name = request.caller.name if request.caller else ""
        self.connection = request.connection
        self.weight = 0
        self.read_at = 0.0

    def send(self, data: bytes) -> Generator[bytes, None, None]:
        return self.send_all((data[at : at + WRITE_BYTES] for at in range(0, len(data), WRITE_BYTES)), len(data))

    def send_all(self, writes: Iterable[bytes], held: int) -> Generator[bytes, None, None]:
        """`held` bytes stay in memory until the last write is done."""
        self.read_at = time.monotonic()
        try:
            self.hold(held + 2 * min(held, WRITE_BYTES))  # we copy a write, and so does gunicorn
            for data in writes:
                yield data
                self.read_at = time.monotonic()
                if len(data) == WRITE_BYTES:
                    time.sleep(0)  # a write to a fast reader never waits, and so would let nobody else run
        finally:
            self.release()
        yield b""  # gunicorn keeps the last write until it gets another

    def hold(self, weight: int) -> None:
        """So many bytes now wait for this reader. Others may be dropped to make room."""
        self.release()
        self.weight = weight
        _backlog.add(self)

    def release(self) -> None:
        _backlog.remove(self)


class _Backlog:
    """A write that does not wait is over before anything else runs, so only readers who are behind stay in here."""

    def __init__(self) -> None:
        self._readers: dict[Reader, socket.socket] = {}
        self._bytes = 0

    def add(self, reader: Reader) -> None:
        if reader.connection is None:  # not under gunicorn
            return
        while self._readers and self._bytes + reader.weight > MOST_HELD_BYTES:
            self._drop(self._worst())
        self._readers[reader] = reader.connection
        self._bytes += reader.weight

    def remove(self, reader: Reader) -> None:
        if self._readers.pop(reader, None):
            self._bytes -= reader.weight

    def _worst(self) -> Reader:
        """Of the caller who has kept the most bytes waiting for longest, the one that has been silent longest."""
        now, blame = time.monotonic(), defaultdict[str, float](float)
        for reader in self._readers:
            blame[reader.name] += reader.weight * (now - reader.read_at)
        caller = max(blame, key=blame.__getitem__)
        return min((reader for reader in self._readers if reader.name == caller), key=lambda reader: reader.read_at)

    def _drop(self, reader: Reader) -> None:
        log.info("dropped a caller that was not reading, to make room")
        with suppress(OSError):
            self._readers[reader].shutdown(socket.SHUT_RDWR)  # which fails its write
        self.remove(reader)


_backlog = _Backlog()
