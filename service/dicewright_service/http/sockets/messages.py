"""The JSON of a socket's messages."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from flask import Response

from dicewright.host import whole

from ...sessions.repository import SHORT_BYTES
from .. import json_text
from ..api import Answer, Short
from ..errors import as_problem
from ..problems import Problem
from ..schemas.fields import load
from ..schemas.sockets import KINDS, MOST_ID, SocketRequest
from .wire import Long

RECONNECT = b'{"reconnect":true}'

_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class Message(NamedTuple):
    id: int | None
    kind: str  # one of `KINDS`, unless it has a problem
    fields: dict[str, Any]
    body: bytes = b""  # as it came, for its route to read as it would over HTTP
    problem: Exception | None = None


def read(data: bytes | None) -> Message:
    if data is None:
        return Message(None, "", {}, problem=Problem("malformed_request", "a message must be text, and not binary"))
    try:
        members = _members(data)
        body = bytes(members.pop("body", b"null"))
        given = {name: msgspec.json.decode(value) for name, value in members.items()}
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return _unusable(data)
    try:
        fields = load(SocketRequest, given)
        return Message(fields["id"], _kind_of(fields, body), fields, b"" if body == b"null" else body)
    except Problem as problem:
        return Message(_id_in(given), "", {}, problem=problem)


def _unusable(data: bytes) -> Message:
    """With its id, if a lenient reader finds one: it may only hold NaN, or half of a character."""
    id, cause = None, ""
    with suppress(ValueError, RecursionError, AttributeError):
        id = _id_in(json.loads(data))
    try:
        json_text.parse(data)
    except json_text.MalformedJson as error:
        cause = f": {error}"
    return Message(id, "", {}, problem=Problem("malformed_json", f"the message is not a JSON object{cause}"))


def _id_in(message: dict[str, Any]) -> int | None:
    id = whole(message.get("id"))
    return id if id is not None and abs(id) <= MOST_ID else None


def _kind_of(fields: dict[str, Any], body: bytes) -> str:
    names = fields.keys() if body == b"null" else {*fields, "body"}
    for kind, allowed in KINDS.items():
        if kind in fields:
            if others := names - allowed:
                raise Problem.in_body("invalid_request", [(f"/{min(others)}", f"does not go with `{kind}`")])
            if kind == "path" and "method" not in fields:
                raise Problem.in_body("invalid_request", [("/method", "is required")])
            return kind
    raise Problem("invalid_request", f"a message needs one of {', '.join(f'`{kind}`' for kind in KINDS)}")


def answer(id: int | None, answered: Answer | None, request_id: str) -> bytes | Long:
    head = b"{" if id is None else b'{"id":%d,' % id
    if answered is None:
        return head + b'"status":200}'
    if isinstance(answered, Short):
        return b'%b"status":%d,"body":%b}' % (head, answered.status_code, answered.data)
    head += b'"status":%d,' % answered.status_code
    if answered.status_code >= 400:
        head += b'"request_id":"%b",' % request_id.encode()
        if seconds := answered.headers.get("Retry-After"):
            head += b'"retry_after":%d,' % int(seconds)
    before = head + b'"body":'
    if not answered.is_streamed:
        return b"%b%b}" % (before, answered.get_data())
    return Long(_Closing(before, answered), answered.content_length or SHORT_BYTES)


def heading(session: str, follow_id: int | None) -> bytes:
    """How each push of a follow begins, and its ending."""
    return b'{"session":"%b",%b' % (session.encode(), b"" if follow_id is None else b'"follow_id":%d,' % follow_id)


def push(heading: bytes, view: bytes | Iterator[bytes]) -> bytes | Long:
    before = heading + b'"view":'
    return b"%b%b}" % (before, view) if isinstance(view, bytes) else Long(_Closing(before, Response(view)), SHORT_BYTES)


def ending(heading: bytes, error: Exception) -> bytes:
    return b'%b"problem":%b}' % (heading, msgspec.json.encode(as_problem(error).to_dict()))


class _Closing:
    """A response's pieces within a message. It must be closed even if it is never begun, to give back its places."""

    def __init__(self, before: bytes, response: Response) -> None:
        self._before = before
        self._response = response
        self.close = response.close

    def __iter__(self) -> Iterator[bytes]:
        yield self._before
        yield from self._response.iter_encoded()
        self.close()
        yield b"}"
