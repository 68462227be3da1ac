"""Sitting down at a table and playing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import request

from dicewright._documents import Document

from ..guards.callers import CALLER
from ..schemas.sessions import ActRequest, CreateSessionRequest, JoinedSession, JoinRequest, OpenedSession, View
from ..sessions.examples import example
from ..sessions.house import open_house
from ..sessions.retries import LEAST_SECRET_LENGTH, MOST_KEY_LENGTH, Retry
from ..wire.route import Function, Routes

routes = Routes("sessions", "Live tables. The server keeps the seed, commits to it first, and reveals it at the end.")

STORE_ERRORS = ("not_found", "store_unavailable")
RETRY_ERRORS = ("invalid_request", "idempotency_key_reused")
PLAYING_ERRORS = ("not_started", "seat_resigned", "session_over")
BY_TOKEN: Document = {"security": [{"token": []}, {"token": [], "apiKey": []}]}


def _key_header(least: int, advice: str) -> Document:
    schema = {"type": "string", "minLength": least, "maxLength": MOST_KEY_LENGTH, "pattern": "^[ -~]+$"}
    description = f"A retry with the same key and body gets the first answer. {advice}"
    return {"parameters": [{"name": "Idempotency-Key", "in": "header", "description": description, "schema": schema}]}


SECRET_KEY = _key_header(LEAST_SECRET_LENGTH, "It guards a token, so make it random, such as a UUID.")
SEAT_KEY = _key_header(1, "Each token has keys of its own.")


def _post(path: str, operation: str, *errors: str, **details: Any) -> Callable[[Function], Function]:
    details = {"answer": View, "extra": BY_TOKEN | SEAT_KEY, "example": partial(example, operation), **details}
    return routes.post(f"/v1/sessions{path}", operation, errors=STORE_ERRORS + errors, **details)


def _token() -> str:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(token).strip() if scheme.lower() == "bearer" else ""


def _retry(operation: str, caller: str, body: Document | None = None, *, secret: bool = False) -> Retry | None:
    return Retry.read(request.environ.get("HTTP_IDEMPOTENCY_KEY"), f"{operation} {caller}", body, secret=secret)


@_post(
    "",
    "createSession",
    *RETRY_ERRORS,
    "busy",
    opens_table=True,
    body=CreateSessionRequest,
    answer=OpenedSession,
    status=201,
    extra=SECRET_KEY,
)
def create_session(body: Document) -> bytes:
    """Open a table.

    The server draws a seed and commits to it before anybody joins. The host takes no seat by this, and joins with
    the invite like anybody else.
    """
    retry = _retry("create", request.environ.get("HTTP_X_API_KEY", ""), body, secret=True)
    return open_house().tables.create(body, request.environ[CALLER], retry)


@_post(
    "/{id}/seats",
    "joinSession",
    *RETRY_ERRORS,
    "table_full",
    "seat_taken",
    "session_over",
    "wrong_commitment",
    body=JoinRequest,
    answer=JoinedSession,
    status=201,
    extra=SECRET_KEY,
)
def join_session(id: str, body: Document) -> bytes:
    """Take a seat.

    The game starts when the last seat is taken. To be able to prove the dice fair, read the commitment first, send
    a fresh `player_seed` with it, and keep both with the `promise` in the answer.
    """
    return open_house().tables.join(id, body, _retry("join", "", body, secret=True))


@_post(
    "/{id}/actions",
    "act",
    *RETRY_ERRORS,
    *PLAYING_ERRORS,
    "stale_move",
    "not_your_turn",
    "illegal_action",
    body=ActRequest,
)
def act(id: str, body: Document) -> bytes:
    """Make a move.

    The move is stored before its dice are shown. `updates` has it, and then the moves of any `easy` and `normal`
    computers that follow, up to 64. The rest come by the stream, as do those of a `best` computer, which thinks first.
    """
    token = _token()
    return open_house().tables.act(id, token, body, _retry("act", token, body))


@_post("/{id}/leave", "leaveSession", *RETRY_ERRORS, "already_started", "session_over")
def leave_session(id: str) -> bytes:
    """Give up a seat before the start.

    The seat is free again, and its token stops working.
    """
    return open_house().tables.leave(id, _token(), _retry("leave", _token()))


@_post("/{id}/resign", "resign", *RETRY_ERRORS, *PLAYING_ERRORS)
def resign(id: str) -> bytes:
    """Resign.

    With two seats the other wins, and with one nobody does. With more, the computer plays the seat out.
    """
    return open_house().tables.resign(id, _token(), _retry("resign", _token()))


@_post("/{id}/cancel", "cancelSession", *RETRY_ERRORS, "already_started", "session_over")
def cancel_session(id: str) -> bytes:
    """Cancel a table that has not started.

    This takes the host token. Like every ending, it reveals the seed.
    """
    return open_house().tables.cancel(id, _token(), _retry("cancel", _token()))


@_post(
    "/{id}/rematch",
    "rematch",
    "not_finished",
    "busy",
    opens_table=True,
    answer=OpenedSession,
    status=201,
    extra=BY_TOKEN,
)
def rematch(id: str) -> bytes:
    """Open a finished table's rematch, or get its invite.

    A rematch is a new session with the same game, clock and computers, a new seed, and no player seated. The first
    call opens it and announces its id on the old stream. Any seat's token, or the host's, gets the same rematch and
    its invite, so a retry is always safe.
    """
    return open_house().tables.rematch(id, _token(), request.environ[CALLER])
