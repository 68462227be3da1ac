"""Reading a request's body within its limits."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import gevent

from ..runtime import offload
from .json_text import SMALL_BODY
from .problems import Problem
from .request import Request

MOST_LONG_BODIES = 8
# A body has the stall time, and as long again for each this much of its route's limit.
BYTES_PER_STALL = 4 * 1024 * 1024
_PIECE = 128 * 1024

_long_bodies = threading.BoundedSemaphore(MOST_LONG_BODIES)


def read(request: Request, limit: int, stall_seconds: float) -> bytes:
    body, length = request.body, request.length
    if not isinstance(body, bytes) and (length is None or length <= limit):
        wanted = limit + 1 if length is None else length  # one more, to see a chunked body go over
        body = _take(body, wanted, stall_seconds * (1 + limit // BYTES_PER_STALL))
    if not isinstance(body, bytes) or len(body) > limit:
        raise Problem("too_large", f"the body is over this route's limit of {limit:,} bytes")
    if len(body) < (length or 0):
        raise Problem("malformed_request", "the body is shorter than its Content-Length")
    return body


def _take(body: BinaryIO, wanted: int, seconds: float) -> bytes:
    pieces, size = [], 0
    try:
        with gevent.Timeout(seconds, TimeoutError):
            while size < wanted and (piece := body.read(min(_PIECE, wanted - size))):
                pieces.append(piece)
                size += len(piece)
                if size < wanted:
                    time.sleep(0)  # under gevent, lets other requests run
    except Exception as error:  # each server has its own errors for broken chunks
        raise Problem("malformed_request", "the body came too slowly, or its chunks are malformed") from error
    return b"".join(pieces)


@contextmanager
def room_for(request: Request, limit: int) -> Iterator[None]:
    """Bounds the memory that long bodies take while they wait for a child process."""
    length = request.length
    if limit <= SMALL_BODY or (length is not None and not SMALL_BODY < length <= limit):
        yield
        return
    if not _long_bodies.acquire(timeout=offload.PATIENCE):
        raise Problem("busy", "too many long bodies are waiting")
    try:
        yield
    finally:
        _long_bodies.release()
