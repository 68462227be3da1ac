"""The messages of the socket."""

import re

from marshmallow import ValidationError

from .fields import Boolean, Choice, FrequentRequest, Integer, Nested, Object, Schema, Text
from .labels import Label
from .service import Problem
from .sessions import LOOKING_USER, MOST_VERSION, View

MOST_ID = 2**53 - 1
# As long as HTTP's request line may be.
MOST_TEXT = 4094
# The field that makes a message of each kind, and all the fields that it may have.
KINDS = {
    "path": {"id", "method", "path", "body", "token", "key"},
    "follow": {"id", "follow", "after", "token", "user"},
    "unfollow": {"id", "unfollow", "token", "user"},
    "api_key": {"id", "api_key"},
}

_SESSION = re.compile(r"[\w-]{1,64}", re.ASCII)


class Line(Text):
    """What would be in a header, or in the request line."""

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        text = super()._deserialize(value)
        if not (text.isascii() and text.isprintable()):
            raise ValidationError("must be printable ASCII")
        if len(text) > MOST_TEXT:
            raise ValidationError(f"is over {MOST_TEXT} characters")
        return text


class SessionId(Text):
    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if not _SESSION.fullmatch(text := super()._deserialize(value)):
            raise ValidationError("must be a session's id")
        return text


class SocketRequest(FrequentRequest):
    """What a caller sends on the socket. It has an `id`, and one of `path`, `follow`, `unfollow` and `api_key`."""

    id = Integer(
        "Any whole number. The answer has the same.", -MOST_ID, MOST_ID, required=True, metadata={"format": "int64"}
    )
    method = Choice("With `path`: the request's method.", "method", ("GET", "POST", "PUT", "PATCH", "DELETE"))
    path = Line("A request to any route under `/v1/sessions`, with its query, as in HTTP.")
    body = Object("With `path`: the request's body.")
    token = Line("With `path` or `follow`: the bearer token. With `unfollow`: the one that the follow gave.")
    user = Label(f"With `follow` or `unfollow`, in place of a token. {LOOKING_USER}")
    key = Line("With `path`: the idempotency key.")
    follow = SessionId("A session whose changes are to be pushed from now on. The answer is its view.")
    after = Integer("With `follow`: the last version that the caller has.", 0, MOST_VERSION)
    unfollow = SessionId("A session whose changes are no longer wanted.")
    api_key = Line("The API key for every later message.")


class SocketMessage(Schema):
    """What the service sends on the socket: an answer, a push, the end of a follow, or a call to reconnect."""

    id = Integer("In an answer: the request's, unless that could not be read.", metadata={"format": "int64"})
    status = Integer("In an answer: the HTTP status.")
    body = Object("In an answer: what the route gives, or a `Problem`.")
    request_id = Text("In an answer that is a problem: its name in the service's log.")
    retry_after = Integer("In an answer that is a problem: the seconds to wait before trying again.")
    session = Text("With `view` or `problem`: the followed session's id.")
    follow_id = Integer(
        "With `session`, if the follow gave a token or a user: the `id` of its message.", metadata={"format": "int64"}
    )
    view = Nested("", View)
    problem = Nested("", Problem)
    reconnect = Boolean("True if the caller should open another socket. What it has sent is still answered.")
