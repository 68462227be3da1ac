"""CORS. No route uses cookies, so by default any origin may call.

It is written out because an extension's work on every answer would use up much of a step's CPU budget.
"""

from collections.abc import Callable

from flask import Response, request

PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, X-API-Key, *",
    "Access-Control-Max-Age": "86400",
}
EXPOSED = "Date, Location, Retry-After, X-Request-ID"


def allow(origins: tuple[str, ...]) -> Callable[[Response], Response]:
    """An `after_request` hook for these origins, or for all if there are none."""

    def add_headers(response: Response) -> Response:
        environ, headers = request.environ, response.headers
        origin = environ.get("HTTP_ORIGIN")
        if not origins:
            headers.add("Access-Control-Allow-Origin", "*")
        else:
            headers.add("Vary", "Origin")
            if origin in origins:
                headers.add("Access-Control-Allow-Origin", origin)
        if origin is not None:
            headers.add("Access-Control-Expose-Headers", EXPOSED)
            if environ["REQUEST_METHOD"] == "OPTIONS":
                headers.extend(PREFLIGHT)
        return response

    return add_headers
