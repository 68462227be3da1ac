"""The HTTP door: from WSGI to a `Request`, and from its answer back. Nothing else reads WSGI's environ."""

import re
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any

import flask
from flask import Flask, Response
from werkzeug.routing import MapAdapter

from ..runtime import logs
from .access_log import AccessLog
from .api import Api, Short
from .errors import answer_error
from .request import Request, Services, fresh_id

_REQUEST = "dicewright.request"
_ANSWERED = "dicewright.answered"
_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_HANDSHAKE = ("Host", "Origin", "Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")
_STATUS_LINES = {status.value: Response(status=status).status for status in HTTPStatus}


class App(Flask):
    """Hands every route's requests to `api`, without Flask's contexts, which would cost a step half as much again.

    Flask serves what is not a route: the page, the docs, preflights, and the refusal of an unknown path or method.
    Of its hooks a route gets only those for after a request, and only with an `Origin`: the one such hook is CORS's.
    """

    def __init__(self, name: str, services: Services, access_log: AccessLog) -> None:
        super().__init__(name, static_folder=None)
        self.api = Api(self, services)
        self.extensions |= {"sessions": services.sessions, "apps": services.apps}
        self._access_log = access_log
        self.register_error_handler(Exception, lambda error: answer_error(flask.request.environ[_REQUEST], error))

    def wsgi_app(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        request = environ[_REQUEST] = _read(environ)
        logs.request_id.set(request.id)

        def start(status: str, headers: list[tuple[str, str]], *rest: object) -> Any:
            self._access_log.record(request, status[:3])
            # Nearly every answer belongs to a table or depends on a key, so only one that says so may be kept.
            if not any(name == "Cache-Control" for name, _ in headers):
                headers = [*headers, ("Cache-Control", "no-store")]
            return start_response(status, [*headers, ("X-Request-ID", request.id)], *rest)

        if not (match := self.api.find(request.method, request.path)):
            return super().wsgi_app(environ, start)
        answer = self.api.answer(request, match)
        if isinstance(answer, Short):
            if "HTTP_ORIGIN" not in environ and request.method != "HEAD":
                headers = [("Content-Type", answer.content_type), ("Content-Length", str(len(answer.data)))]
                start(_STATUS_LINES[answer.status_code], headers)
                return [answer.data]
            answer = Response(answer.data, answer.status_code, content_type=answer.content_type)
        if "HTTP_ORIGIN" in environ:
            environ[_ANSWERED] = True
            with self.request_context(environ):
                answer = self.process_response(answer)
        return answer(environ, start)

    def create_url_adapter(self, request: flask.Request | None) -> MapAdapter | None:
        """CORS has no use for a second look at the map."""
        return None if request and _ANSWERED in request.environ else super().create_url_adapter(request)


def _read(environ: dict[str, Any]) -> Request:
    get = environ.get
    id, length = get("HTTP_X_REQUEST_ID"), get("CONTENT_LENGTH") or ""
    scheme, _, token = get("HTTP_AUTHORIZATION", "").partition(" ")
    return Request(
        id=id if id and _REQUEST_ID.fullmatch(id) else fresh_id(),
        method=environ["REQUEST_METHOD"],
        path=get("PATH_INFO", "").encode("latin-1"),
        query_string=get("QUERY_STRING", ""),
        body=environ["wsgi.input"],
        length=int(length) if length.isdecimal() else None if get("wsgi.input_terminated") else 0,
        peer=get("REMOTE_ADDR", ""),
        forwarded_for=get("HTTP_X_FORWARDED_FOR", ""),
        api_key=get("HTTP_X_API_KEY", ""),
        token=token.strip() if scheme.lower() == "bearer" else "",
        idempotency_key=get("HTTP_IDEMPOTENCY_KEY"),
        last_event_id=get("HTTP_LAST_EVENT_ID", ""),
        connection=get("gunicorn.socket"),
        upgrade=_handshake(environ) if "HTTP_UPGRADE" in environ else None,
    )


def _handshake(environ: dict[str, Any]) -> dict[str, str]:
    return {name: value for name in _HANDSHAKE if (value := environ.get(f"HTTP_{name.upper().replace('-', '_')}"))}
