"""The declaration of a route. Both its view and the OpenAPI operation are made from it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import marshmallow

from .guards.access import Who
from .json_text import SMALL_BODY
from .schemas.fields import RequestSchema

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True, kw_only=True)
class Route:
    """One operation. Its function's docstring is its summary and description.

    The function takes the path's parameters, `body` and `query` by name, as far as the route has them, and returns
    a document, JSON bytes or a Flask response. It finds the rest of its request in `current_request()`.
    To refuse, it raises any error that `errors.py` maps.
    """

    method: str
    path: str
    tag: str
    function: Callable[..., Any]
    operation: str
    answer: type[marshmallow.Schema]
    by: tuple[Who, ...] = (Who.CALLER,)
    status: int = 200
    media_type: str = "application/json"
    body: type[RequestSchema] | None = None
    optional_body: type[RequestSchema] | None = None  # which the function reads for itself, if it needs to
    sends: type[RequestSchema] | None = None  # the messages of a socket
    query: type[RequestSchema] | None = None
    errors: tuple[str, ...] = ()  # the codes beyond those that any route with such a body or query has
    example: Callable[[], dict[str, Any]] | None = None  # the arguments of a real call, whose answer the spec shows
    limit: int = SMALL_BODY
    heavy: bool = False  # always run in a child process; any route does for a long body
    costly: Callable[[], bool] | None = None  # whether this request counts as heavy, though it runs in the worker
    opens_table: bool = False
    makes_guest: bool = False  # unless an app's key asks
    waits: Callable[[], bool] | None = None  # whether this request will hold its connection, as a stream does
    context: Callable[[], dict[str, Any]] | None = None  # further arguments, gathered in the web worker
    extra: Mapping[str, Any] = field(default_factory=dict)  # merged into the OpenAPI operation

    @property
    def may_be_heavy(self) -> bool:
        return self.heavy or self.limit > SMALL_BODY


class Routes:
    """The routes of one module, under one tag."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self._routes: list[Route] = []

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes)

    def get(self, path: str, operation: str, **details: Any) -> Callable[[Function], Function]:
        return self._add("GET", path, operation, details)

    def post(self, path: str, operation: str, **details: Any) -> Callable[[Function], Function]:
        return self._add("POST", path, operation, details)

    def put(self, path: str, operation: str, **details: Any) -> Callable[[Function], Function]:
        return self._add("PUT", path, operation, details)

    def patch(self, path: str, operation: str, **details: Any) -> Callable[[Function], Function]:
        return self._add("PATCH", path, operation, details)

    def delete(self, path: str, operation: str, **details: Any) -> Callable[[Function], Function]:
        return self._add("DELETE", path, operation, details)

    def _add(self, method: str, path: str, operation: str, details: dict[str, Any]) -> Callable[[Function], Function]:
        details = {"tag": self.tag, **details}

        def declare(function: Function) -> Function:
            route = Route(method=method, path=path, function=function, operation=operation, **details)
            self._routes.append(route)
            return function

        return declare
