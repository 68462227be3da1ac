"""CORS. No route uses cookies, so by default any origin may call.

It is written out because an extension's work on every answer would use up much of a step's CPU budget.
"""

from typing import Any

ANYBODY = [("Access-Control-Allow-Origin", "*")]
EXPOSED = [("Access-Control-Expose-Headers", "Date, Retry-After, X-Request-ID")]
PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, X-API-Key, *"),
    ("Access-Control-Max-Age", "86400"),
]


def headers(environ: dict[str, Any], origins: tuple[str, ...]) -> list[tuple[str, str]]:
    """The headers that let pages from these origins call, or from any if there are none."""
    origin = environ.get("HTTP_ORIGIN")
    allowed = ANYBODY
    if origins:
        allowed = [("Vary", "Origin"), *([("Access-Control-Allow-Origin", origin)] if origin in origins else [])]
    if origin is None:
        return allowed
    return allowed + EXPOSED + (PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else [])
