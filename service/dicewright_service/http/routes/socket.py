"""Opening the socket."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from flask import Response
from websockets import http11
from websockets.datastructures import Headers
from websockets.server import ServerProtocol

from ..context import session_service
from ..guards.access import Who
from ..problems import Problem
from ..request import current_request
from ..route import Routes
from ..schemas.sockets import SocketMessage, SocketRequest
from .sessions import routes as session_routes

routes = Routes(session_routes.tag, session_routes.description)


class _Upgrade(Response):
    """Sends its head, and then gives the connection to `serve`."""

    def __init__(self, headers: dict[str, str], serve: Callable[[], None]) -> None:
        super().__init__(self._run(serve), 101, headers)
        del self.headers["Content-Type"]

    def get_app_iter(self, environ: Any) -> Iterable[bytes]:
        return self  # Werkzeug would run nothing after a 101

    def __iter__(self) -> Iterator[bytes]:
        return self.iter_encoded()

    @staticmethod
    def _run(serve: Callable[[], None]) -> Iterator[bytes]:
        yield b""
        serve()
        raise ConnectionAbortedError  # or gunicorn would wait for another request


@routes.get(
    "/v1/socket",
    "openSocket",
    by=(Who.ANYBODY,),
    status=101,
    waits=lambda: True,
    sends=SocketRequest,
    answer=SocketMessage,
    errors=("not_found",),
    example=lambda: {"answer": {"id": 1, "status": 200}},
)
def open_socket() -> Response:
    """Open a WebSocket that carries the session routes.

    The caller sends `SocketRequest`s and gets `SocketMessage`s, each as one JSON text. One socket carries any number of
    tables and seats, and pushes each change at a table that it follows. Every guard applies to each message, as it
    does to a request. The socket counts as a stream, and so does each follow beyond its first.
    """
    request, settings = current_request(), session_service().settings
    if not settings.sessions:
        raise Problem("not_found", "this service hosts no sessions")
    headers, request.upgrade = request.upgrade or {}, None
    answer = ServerProtocol().accept(http11.Request("/", Headers(headers)))
    if answer.status_code != 101 or request.method != "GET" or not request.connection:
        cause = (
            "its handshake is not that of RFC 6455"
            if headers
            else "it has no `Upgrade`, which a proxy may have removed"
        )
        raise Problem("malformed_request", f"this route opens a WebSocket, and {cause}")
    # A browser asks no leave before it opens a socket, so CORS is for us to enforce.
    origin = headers.get("Origin")
    if origin and settings.cors_origins and origin not in settings.cors_origins and not _is_own(origin, headers):
        raise Problem("unauthorized", "pages of that origin may not call this service; see --cors-origin")
    accepted = {name: answer.headers[name] for name in ("Upgrade", "Connection", "Sec-WebSocket-Accept")}
    return _Upgrade(accepted, lambda: request.services.serve_socket(request))


def _is_own(origin: str, headers: dict[str, str]) -> bool:
    return origin.partition("://")[2].lower() == headers.get("Host", "").lower()
