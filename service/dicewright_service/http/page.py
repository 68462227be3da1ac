"""The page where people play, watch and check a game. Its source is in clients/web."""

import hashlib
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, request

blueprint = Blueprint("page", __name__)

_BUILT = Path(str(files("dicewright_web") / "static"))
# Not left to `mimetypes`, which takes the machine's word: with `nosniff`, a wrong type stops the page.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src data:; worker-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
# What a policy can name. The header is the caller's text.
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


@cache
def _built() -> dict[str, tuple[bytes, str]]:
    """Each file's content and ETag. The tag is of the content alone, so that every replica gives the same."""
    found = {path.relative_to(_BUILT).as_posix(): path.read_bytes() for path in _BUILT.rglob("*") if path.is_file()}
    return {name: (content, hashlib.sha256(content).hexdigest()[:32]) for name, content in found.items()}


def _policy() -> str:
    """Older Safaris do not take `'self'` to cover the socket. A proxy may have added TLS."""
    host = request.headers.get("Host", "")
    return f"{_POLICY} ws://{host} wss://{host}" if _HOST.fullmatch(host) else _POLICY


def _send(name: str, caching: str = "no-cache") -> Response:
    content, tag = _built().get(name) or abort(404)
    response = Response(content, mimetype=_TYPES.get(Path(name).suffix, "text/plain"), headers=_HEADERS)
    response.headers["Content-Security-Policy"] = _policy()
    response.headers["Cache-Control"] = caching
    response.set_etag(tag)
    response.make_conditional(request)
    return response


@blueprint.get("/")
def index() -> Response:
    return _send("index.html")


@blueprint.get("/assets/<name>")
def asset(name: str) -> Response:
    # An asset's name holds a hash of its content.
    return _send(f"assets/{name}", "public, max-age=31536000, immutable")


@blueprint.get("/worker.js")
def worker() -> Response:
    return _send("worker.js")


@blueprint.get("/licences.txt")
def licences() -> Response:
    return _send("licences.txt")


@blueprint.get("/checker.html")
def checker() -> Response:
    # A download, since its point is to run from disk, where this server has no say.
    response = _send("checker.html")
    response.headers["Content-Disposition"] = 'attachment; filename="dicewright-checker.html"'
    return response
