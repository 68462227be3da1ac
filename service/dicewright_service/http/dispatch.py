"""A request's way through a route: bytes, JSON, schema, the route's function, JSON."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from dicewright import RulesError

from ..runtime import offload
from . import answers, bodies, hints, json_text
from .api import Answer, View
from .errors import as_problem
from .problems import Problem
from .request import Request, current_request
from .route import Route
from .schemas.fields import Integer, RequestSchema, load

# On a route for long bodies, this much is a few milliseconds of work. More would hold up the worker's other requests.
INLINE_BYTES = 4096


def view_of(route: Route, stall_seconds: float) -> View:
    may_be_heavy = route.may_be_heavy

    def view(request: Request, in_path: Mapping[str, Any]) -> Answer:
        arguments = dict(in_path)
        if route.query:
            arguments["query"] = _read_query(request, route.query)
        if route.context:
            arguments |= route.context()
        if may_be_heavy:
            with bodies.room_for(request, route.limit):
                data = bodies.read(request, route.limit, stall_seconds)
                is_heavy = route.heavy or len(data) > INLINE_BYTES
                job = (route.function, route.body, data, arguments)
                try:
                    answer = offload.run(_call_in_child, *job, expected=(Problem,)) if is_heavy else call(*job)
                except offload.NeedsChild:
                    with request.heavy_turn():
                        answer = offload.run(_call_in_child, *job, expected=(Problem,))
        else:
            data = bodies.read(request, route.limit, stall_seconds) if route.body else b""
            answer = call(route.function, route.body, data, arguments)
        return answer if isinstance(answer, Answer) else answers.respond(answer, route.status, route.media_type)

    return view


def call(
    function: Callable[..., Any], schema: type[RequestSchema] | None, data: bytes, arguments: dict[str, Any]
) -> bytes | Answer:
    document = _parse(data) if schema else None
    try:
        if schema:
            arguments["body"] = load(schema, document)
        answer = function(**arguments)
    except (Problem, RulesError) as error:
        problem = as_problem(error)
        if errors := problem.members.get("errors"):
            problem.detail += hints.for_body(document, errors[0]["pointer"])
        raise problem from None
    return answer if isinstance(answer, bytes | Answer) else msgspec.json.encode(answer)


def _call_in_child(*job: Any) -> bytes | answers.Packed:
    answer = call(*job)
    assert isinstance(answer, bytes)
    return answers.packed(answer)


def optional_body(schema: type[RequestSchema], stall_seconds: float) -> dict[str, Any]:
    """For a route that reads a body from only some callers, who may also send none."""
    return load(schema, _parse(bodies.read(current_request(), json_text.SMALL_BODY, stall_seconds) or b"{}"))


def whole_in(text: str) -> int | None:
    """The whole number in a query or a header. An engine whose numbers are all floats writes 3 as 3.0."""
    found = re.fullmatch(r"(-?[0-9]{1,17})(\.0{1,20})?", text)
    return int(found[1]) if found else None


def _parse(data: bytes) -> Any:
    try:
        return json_text.parse(data)
    except json_text.MalformedJson as error:
        raise Problem("malformed_json", f"the body is not usable JSON: {error}") from None


def _read_query(request: Request, schema: type[RequestSchema]) -> dict[str, Any]:
    """Parameters that the route does not have, such as cache-busters, are ignored."""
    given: dict[str, object] = {}
    for name, field in schema._declared_fields.items():
        if values := request.query.getlist(name):
            if len(values) > 1:
                raise Problem("invalid_request", f"the query parameter {name}: is given more than once")
            number = whole_in(values[0]) if isinstance(field, Integer) else None
            given[name] = values[0] if number is None else number
    try:
        return load(schema, given)
    except Problem as problem:
        raise Problem("invalid_request", f"the query parameter {problem.detail.removeprefix('/')}") from None
