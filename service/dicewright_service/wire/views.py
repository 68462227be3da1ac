"""A request's way through a route: bytes, JSON, schema, the route's function, JSON."""

from collections.abc import Callable
from typing import Any

import orjson
from flask import Response, request

from dicewright import RulesError

from .. import offload
from . import bodies, json_text, slips
from .fields import RequestSchema, load
from .problems import Problem
from .route import Route

# On a route for long bodies, this much is a few milliseconds of work. More would hold up the worker's other requests.
INLINE_BYTES = 4096


def view_of(route: Route, stall_seconds: float) -> Callable[..., Response]:
    def view(**arguments: Any) -> Response:
        environ = request.environ
        if route.query:
            arguments["query"] = _read_query(route.query)
        if route.context:
            arguments |= route.context()
        if route.may_be_heavy:
            with bodies.room_for(environ, route.limit):
                data = bodies.read(environ, route.limit, stall_seconds)
                job = (route.function, route.body, data, arguments)
                answer = offload.run(call, *job) if route.heavy or len(data) > INLINE_BYTES else call(*job)
        else:
            data = bodies.read(environ, route.limit, stall_seconds) if route.body else b""
            answer = call(route.function, route.body, data, arguments)
        return answer if isinstance(answer, Response) else bodies.respond(answer, route.status, route.media_type)

    return view


def call(
    function: Callable[..., Any], schema: type[RequestSchema] | None, data: bytes, arguments: dict[str, Any]
) -> bytes | Response:
    try:
        document = json_text.parse(data) if schema else None
    except json_text.MalformedJson as error:
        raise Problem("malformed_json", f"the body is not usable JSON: {error}") from None
    try:
        if schema:
            arguments["body"] = load(schema, document)
        answer = function(**arguments)
    except (Problem, RulesError) as error:
        problem = error if isinstance(error, Problem) else Problem.from_rules(error)
        if errors := problem.members.get("errors"):
            problem.detail += slips.in_document(document, errors[0]["pointer"])
        raise problem from None
    return answer if isinstance(answer, (bytes, Response)) else orjson.dumps(answer)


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
