"""Sending an answer of any length, in little memory and without holding up the worker's other requests."""

import logging
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import Response

from ..runtime.fair_queue import FairQueue
from ..runtime.offload import Busy
from ..sessions.errors import Refused
from ..stores import StoreUnavailable
from .api import Answer, Short
from .backpressure import WRITE_BYTES, Reader
from .request import current_request

log = logging.getLogger("dicewright")

JSON = "application/json"
# An answer of this size takes less than its connection does, so it is not counted.
TRIFLE_BYTES = 8 * 1024
# A longer one that is made whole waits for its reader compressed.
PACKED_BYTES = 256 * 1024
# After this much work on long answers, they leave the worker to others for as long again.
REST_SECONDS = 0.001
# Of one caller's long answers. Any more would only take up connections.
MOST_WAITING = 500
# Or nginx would hold events back, and take all of a long answer into its memory for a caller who never reads it.
UNBUFFERED = {"X-Accel-Buffering": "no"}


class Packed(NamedTuple):
    length: int
    writes: list[bytes]


class _Turns:
    """A worker makes one piece of a long answer at a time, and callers take turns."""

    def __init__(self) -> None:
        self._place = FairQueue(1, 1, "long answers are being made")
        self._worked = 0.0
        self.waiting: Counter[str] = Counter()

    @contextmanager
    def of(self, caller: str) -> Iterator[None]:
        self.waiting[caller] += 1
        try:
            time.sleep(0)  # so that whoever has just had a turn does not snatch the next
            with self._place.place(caller):
                if self._worked >= REST_SECONDS:
                    self._worked = 0
                    time.sleep(REST_SECONDS)
                began = time.monotonic()
                yield
                self._worked += time.monotonic() - began
        finally:
            self.waiting[caller] -= 1
            if not self.waiting[caller]:
                del self.waiting[caller]


_turns = _Turns()
turn = _turns.of
_whole_reads = FairQueue(1, 1, "kept transcripts are being read")


def packed(answer: bytes) -> bytes | Packed:
    """For a child process, which has the time."""
    return Packed(len(answer), list(_compressed(answer))) if len(answer) > PACKED_BYTES else answer


def read_whole(read: Callable[[], bytes | None]) -> bytes | Packed | None:
    """For what the store can give only in one piece, however long. A worker holds one such at a time."""
    caller = _admitted().name
    with _whole_reads.place(caller):
        answer = read()
        if answer is None or len(answer) <= PACKED_BYTES:
            return answer
        writes, rest = list[bytes](), _compressed(answer)
        while True:
            with turn(caller):
                if not (write := next(rest, None)):
                    return Packed(len(answer), writes)
                writes.append(write)


def respond(answer: bytes | Packed, status: int = 200, media_type: str = JSON) -> Answer:
    if isinstance(answer, Packed):
        writes = Reader(current_request()).send_all(map(zlib.decompress, answer.writes), sum(map(len, answer.writes)))
        return Response(writes, status, {"Content-Length": str(answer.length), **UNBUFFERED}, content_type=media_type)
    if len(answer) <= TRIFLE_BYTES:
        return Short(status, media_type, answer)
    writes = Reader(current_request()).send(answer)
    return Response(writes, status, {"Content-Length": str(len(answer))}, content_type=media_type)


def respond_in_pieces(pieces: Iterator[bytes]) -> Response:
    """Each piece is made once the last has been read, and `pieces` should keep none.

    If one cannot be made, the connection is broken off. The answer then lacks its last chunk and the end of its JSON.
    """
    reader = _admitted()

    def writes() -> Iterator[bytes]:
        yield b""  # sends the headers, without which a proxy would take a break for a dead replica
        for piece in in_turns(pieces, reader.name):
            yield from reader.send(piece)
            del piece  # the next turn may be a while

    return Response(writes(), 200, UNBUFFERED, content_type=JSON)


def in_turns(pieces: Iterator[bytes], caller: str) -> Iterator[bytes]:
    def make() -> bytes | None:
        try:
            with turn(caller):
                return next(pieces, None)
        except (Busy, Refused, StoreUnavailable) as error:
            log.warning("a long answer was broken off: %s", type(error).__name__)
            raise ConnectionAbortedError from None

    return iter(make, None)


def _admitted() -> Reader:
    reader = Reader(current_request())
    if _turns.waiting[reader.name] >= MOST_WAITING:
        raise Busy("too many of your long answers are waiting")
    return reader


def _compressed(answer: bytes) -> Iterator[bytes]:
    return (zlib.compress(answer[at : at + WRITE_BYTES], 1) for at in range(0, len(answer), WRITE_BYTES))
