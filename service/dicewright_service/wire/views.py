"""A request's way through a route: bytes, JSON, schema, the route's function, JSON."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from flask import Response, request

from dicewright import RulesError

from .. import offload
from . import json_text
from .fields import RequestSchema, load
from .problems import Problem
from .route import Route

# On a route for long bodies, this much is a few milliseconds of work. More would hold up the worker's other requests.
INLINE_BYTES = 4096
MOST_LONG_BODIES = 8
_PIECE = 128 * 1024

_long_bodies = threading.BoundedSemaphore(MOST_LONG_BODIES)


def view_of(route: Route) -> Callable[..., Response]:
    def view(**arguments: Any) -> Response:
        if route.query:
            arguments["query"] = _read_query(route.query)
        if route.context:
            arguments |= route.context()
        if route.limit > json_text.SMALL_BODY or route.heavy:
            answer = _answer_aside(route, arguments)
        else:
            answer = call(route.function, route.body, _read_body(route.limit) if route.body else b"", arguments)
        if isinstance(answer, Response):
            return answer
        return Response(answer, route.status, content_type=route.media_type)

    return view


def call(
    function: Callable[..., Any], schema: type[RequestSchema] | None, data: bytes, arguments: dict[str, Any]
) -> bytes | Response:
    try:
        if schema:
            arguments["body"] = load(schema, json_text.parse(data))
        answer = function(**arguments)
    except json_text.MalformedJson as error:
        raise Problem("malformed_json", f"the body is not usable JSON: {error}") from None
    except RulesError as error:
        raise Problem.from_rules(error) from None
    return answer if isinstance(answer, (bytes, Response)) else orjson.dumps(answer)


def _answer_aside(route: Route, arguments: dict[str, Any]) -> bytes | Response:
    with _room_for_body(route.limit):
        data = _read_body(route.limit) if route.body else b""
        if route.heavy or len(data) > INLINE_BYTES:
            return offload.run(call, route.function, route.body, data, arguments)
        return call(route.function, route.body, data, arguments)


@contextmanager
def _room_for_body(limit: int) -> Iterator[None]:
    """Bounds the memory that long bodies take while they wait for a child process."""
    length = request.content_length
    if limit <= json_text.SMALL_BODY or (length is not None and not json_text.SMALL_BODY < length <= limit):
        yield
        return
    if not _long_bodies.acquire(timeout=offload.PATIENCE):
        raise Problem("busy", "too many long bodies are waiting")
    try:
        yield
    finally:
        _long_bodies.release()


def _read_body(limit: int) -> bytes:
    environ = request.environ
    length = request.content_length
    if length is None and not environ.get("wsgi.input_terminated"):
        return b""
    pieces, size = [], 0
    wanted = limit + 1 if length is None else length  # one more, to see a chunked body go over
    if length is None or length <= limit:
        try:
            while size < wanted and (piece := environ["wsgi.input"].read(min(_PIECE, wanted - size))):
                pieces.append(piece)
                size += len(piece)
                if size < wanted:
                    time.sleep(0)  # under gevent, lets other requests run
        except Exception as error:  # each server has its own errors for broken chunks
            raise Problem("malformed_request", "the body is cut short, or its chunks are malformed") from error
    if max(size, length or 0) > limit:
        raise Problem("too_large", f"the body is over this route's limit of {limit:,} bytes")
    return b"".join(pieces)


def _read_query(schema: type[RequestSchema]) -> dict[str, Any]:
    """Every query parameter that we have is a whole number. Others, such as cache-busters, are ignored."""
    given: dict[str, object] = {}
    for name in schema._declared_fields:
        if values := request.args.getlist(name):
            digits = len(values) == 1 and values[0].isascii() and values[0].removeprefix("-").isdigit()
            given[name] = int(values[0]) if digits and len(values[0]) < 18 else values[0]
    try:
        return load(schema, given)
    except Problem as problem:
        raise Problem("invalid_request", f"the query parameter {problem.detail.removeprefix('/')}") from None
