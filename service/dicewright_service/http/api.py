"""The one way to a route: a door makes a `Request`, finds its route here, and sends the answer that it gets."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from flask import Flask, Response
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter

from .errors import answer_error
from .request import CURRENT, Request, Services

MOST_PATHS = 4096


class Short(NamedTuple):
    """An answer that is sent in one write. To make a `Response` for it would cost as much as a move's rules."""

    status_code: int
    content_type: str
    data: bytes


Answer = Short | Response
# Takes the request, and the parameters in its path.
View = Callable[[Request, Mapping[str, Any]], Answer]


class Match(NamedTuple):
    operation: str
    arguments: Mapping[str, Any]


class _AnyText(BaseConverter):
    """The rest of a path, for a board or a user. The server has decoded its `%2F` before we see it."""

    regex = "(?s:.+)"
    part_isolating = False


class Api:
    """The routes' paths are in Flask's map, so Flask can answer a preflight or a wrong method for them."""

    def __init__(self, app: Flask, services: Services) -> None:
        app.url_map.merge_slashes = False  # its redirect would be HTML
        app.url_map.converters["text"] = _AnyText
        self._app = app
        self._services = services
        self._views: dict[str, View] = {}
        self.find = lru_cache(MOST_PATHS)(self._find)

    def add(self, method: str, path: str, operation: str, view: View) -> None:
        rule = re.sub(r"{(board|user|queue)}", r"{text:\1}", path)
        self._app.add_url_rule(rule.replace("{", "<").replace("}", ">"), operation, methods=[method])
        self._views[operation] = view

    def answer(self, request: Request, match: Match) -> Answer:
        """Never raises: whatever goes wrong is answered as a problem."""
        request.operation, request.services = match.operation, self._services
        before = CURRENT.set(request)
        try:
            return self._views[match.operation](request, match.arguments)
        except Exception as error:
            return answer_error(request, error)
        finally:
            CURRENT.reset(before)

    def match(self, method: str, path: bytes) -> Match:
        """Raises Werkzeug's error if there is no such path, or it does not take that method."""
        return Match(*self._app.url_map.bind("").match(path.decode(errors="replace"), method))

    def _find(self, method: str, path: bytes) -> Match | None:
        try:
            match = self.match(method, path)
        except HTTPException:
            return None
        return match if match.operation in self._views and method != "OPTIONS" else None
