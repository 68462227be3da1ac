"""Sitting down at a table and playing."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from dicewright import InvalidRequest
from dicewright.host import Document

from ...sessions.idempotency import LEAST_SECRET_LENGTH, MOST_KEY_LENGTH, Retry
from ...sessions.owners import OWNER_FIELDS, ByApp
from ..context import caller, calling_app, for_caller, hosted_apps, hosted_sessions
from ..dispatch import optional_body
from ..examples import example
from ..guards.access import Who
from ..request import current_request
from ..route import Function, Routes
from ..schemas.lockstep import ShareRequest
from ..schemas.sessions import (
    ActRequest,
    CreateSessionRequest,
    JoinedSession,
    JoinRequest,
    OpenedSession,
    ReinviteRequest,
    RematchRequest,
    ResignRequest,
    SeatInvite,
    View,
)

routes = Routes("sessions", "Live tables. The server keeps the seed, commits to it first, and reveals it at the end.")

STORE_ERRORS = ("not_found", "session_damaged", "store_unavailable")
RETRY_ERRORS = ("invalid_request", "idempotency_key_reused")
PLAYING_ERRORS = ("not_started", "seat_resigned", "session_over")
BOARD_ERRORS = ("no_games_left", "board_closed")


def _key_header(least: int, advice: str) -> Document:
    schema = {"type": "string", "minLength": least, "maxLength": MOST_KEY_LENGTH, "pattern": "^[ -~]+$"}
    description = f"A retry with the same key and body gets the first answer. {advice}"
    return {"parameters": [{"name": "Idempotency-Key", "in": "header", "description": description, "schema": schema}]}


SECRET_KEY = _key_header(LEAST_SECRET_LENGTH, "It guards a token, so make it random, such as a UUID.")
SEAT_KEY = _key_header(1, "Each token has keys of its own.")


def _post(path: str, operation: str, *errors: str, **details: Any) -> Callable[[Function], Function]:
    details = {"answer": View, "by": (Who.SEAT,), "extra": SEAT_KEY, "example": partial(example, operation), **details}
    return routes.post(f"/v1/sessions{path}", operation, errors=STORE_ERRORS + errors, **details)


def _token() -> str:
    return current_request().token


def _by_app(body: Document) -> ByApp | None:
    if "user" not in body:
        return None
    current_request().user = body["user"]
    return ByApp(calling_app("`user`").name, body["user"])


def _retry(operation: str, who: str | ByApp, body: Document | None = None, *, secret: bool = False) -> Retry | None:
    # No header holds a line feed, so no token or key can pass for an app.
    scope = f"{operation} {who}" if isinstance(who, str) else f"{operation}\n{who.app}\n{who.user}"
    return Retry.read(current_request().idempotency_key, scope, body, secret=secret)


def _opened(view: bytes) -> bytes:
    return for_caller(msgspec.json.decode(view)["id"], view) if caller().app else view


@_post(
    "",
    "createSession",
    *RETRY_ERRORS,
    *BOARD_ERRORS,
    "busy",
    by=(Who.CALLER, Who.APP),
    opens_table=True,
    body=CreateSessionRequest,
    answer=OpenedSession,
    status=201,
    extra=SECRET_KEY,
)
def create_session(body: Document) -> bytes:
    """Open a table.

    The server draws a seed and commits to it before anybody joins. The host takes no seat by this, and joins with
    the invite like anybody else. A table that is opened with an app's key belongs to that app.
    """
    for name in body.keys() & {*OWNER_FIELDS, "reserved"}:
        calling_app(f"`{name}`")
    app = caller().app
    retry = _retry("create", ByApp(app.name, "") if app else current_request().api_key, body, secret=True)
    return _opened(hosted_sessions().commands.create(body, caller(), retry, hosted_apps().scoring.enter))


@_post(
    "/{id}/seats",
    "joinSession",
    *RETRY_ERRORS,
    "table_full",
    "seat_taken",
    "session_over",
    "wrong_commitment",
    "seeds_changed",
    "no_games_left",
    by=(Who.GUEST, Who.APP),
    body=JoinRequest,
    answer=JoinedSession,
    status=201,
    extra=SECRET_KEY,
)
def join_session(id: str, body: Document) -> bytes:
    """Take a seat.

    The game starts when the last seat is taken. To be able to prove the dice fair, look at the table first. Then draw
    a fresh `player_seed`, send it with the `commitment` and the `player_seeds` that you saw, and keep all three with
    the `promise` in the answer.

    For a player with no device, the table's app sends its key and `user` in place of an invite.
    """
    by_app = _by_app(body)
    if ("invite" in body) == bool(by_app):
        raise InvalidRequest("must be left out when `user` is given" if by_app else "is required", "/invite")
    retry = _retry("join", by_app or "", body, secret=True)
    joined = hosted_sessions().commands.join(id, body, retry, by_app, caller=caller(), boards=hosted_apps().scoring)
    return for_caller(id, joined)


@_post(
    "/{id}/actions",
    "act",
    *RETRY_ERRORS,
    *PLAYING_ERRORS,
    "stale_move",
    "not_your_turn",
    "move_locked",
    "illegal_action",
    by=(Who.SEAT, Who.APP),
    body=ActRequest,
)
def act(id: str, body: Document) -> bytes:
    """Make a move.

    The move is stored before its dice are shown. `updates` has it, and then the moves of any `easy` and `normal`
    computers that follow, up to 64. The rest come by the stream, as do those of a `best` computer, which thinks first.
    At a lockstep table, a move that throws dice is only locked: `updates` has the lock, and the last share makes it.
    """
    actor = _by_app(body) or _token()
    return for_caller(id, hosted_sessions().commands.act(id, actor, body, _retry("act", actor, body)))


@_post("/{id}/shares", "giveShare", *RETRY_ERRORS, *PLAYING_ERRORS, "stale_move", "wrong_share", body=ShareRequest)
def give_share(id: str, body: Document) -> bytes:
    """Give a share of a locked move's dice.

    At a lockstep table each person answers each lock, after checking and saving it. A share makes no update, and is
    shown to nobody before the roll. The last one makes the move. An accepted share can be sent again, even after the
    roll, and its first `next_commitment` stands.
    """
    token = _token()
    return for_caller(id, hosted_sessions().commands.share(id, token, body, _retry("share", token, body)))


@_post("/{id}/leave", "leaveSession", *RETRY_ERRORS, "already_started", "session_over", "table_full")
def leave_session(id: str) -> bytes:
    """Give up a seat before the start.

    The seat is free again, and its token stops working.
    """
    return for_caller(id, hosted_sessions().commands.leave(id, _token(), _retry("leave", _token())))


@_post("/{id}/resign", "resign", *RETRY_ERRORS, *PLAYING_ERRORS, by=(Who.SEAT, Who.APP), optional_body=ResignRequest)
def resign(id: str) -> bytes:
    """Resign.

    With two seats the other wins, and with one nobody does. With more, the computer plays the seat out. A lockstep
    table with no person left is abandoned.
    """
    sessions = hosted_sessions()
    actor = _by_app(optional_body(ResignRequest, sessions.settings.stall_seconds) if caller().app else {}) or _token()
    return for_caller(id, sessions.commands.resign(id, actor, _retry("resign", actor)))


@_post("/{id}/cancel", "cancelSession", *RETRY_ERRORS, "already_started", "session_over", by=(Who.HOST,))
def cancel_session(id: str) -> bytes:
    """Cancel a table that has not started.

    This takes the host token. Like every ending, it reveals the seed.
    """
    return for_caller(id, hosted_sessions().commands.cancel(id, _token(), _retry("cancel", _token())))


@_post("/{id}/abort", "abortSession", *RETRY_ERRORS, "session_over", by=(Who.APP,), tag="apps")
def abort_session(id: str) -> bytes:
    """End an app's table, at any stage.

    It ends as `abandoned`, and its seed is revealed. The host cannot do this, since a host may be losing.
    """
    app = calling_app().name
    return for_caller(id, hosted_sessions().commands.abort(id, app, _retry("abort", ByApp(app, ""))))


@_post(
    "/{id}/invites",
    "reinvite",
    *RETRY_ERRORS,
    "already_started",
    by=(Who.APP,),
    body=ReinviteRequest,
    answer=SeatInvite,
    status=201,
    extra=SECRET_KEY,
    tag="apps",
)
def reinvite(id: str, body: Document) -> Document:
    """Get a new invite for a user who has lost their device.

    The seat's old invite and token stop working at once, and so do the user's tokens at every table that has ended.
    The user joins with the new invite as with any other. In a running game that gives the seat back as it is, with its
    first player seed. A running lockstep game refuses.
    """
    by_app = ByApp(calling_app().name, body["user"])
    commands = hosted_sessions().commands
    invited = commands.reinvite(id, by_app, caller(), _retry("reinvite", by_app, body, secret=True))
    commands.revoke_tokens(by_app.user, hosted_apps().lists.tables_of(*by_app))
    return invited


@_post(
    "/{id}/rematch",
    "rematch",
    "not_finished",
    "invalid_request",
    *BOARD_ERRORS,
    "busy",
    by=(Who.SEAT, Who.HOST, Who.APP),
    opens_table=True,
    optional_body=RematchRequest,
    answer=OpenedSession,
    status=201,
    extra={},
)
def rematch(id: str) -> bytes:
    """Open a finished table's rematch, or get its invite.

    A rematch is a new session with the same set-up, a new seed, and no player seated. The first
    call opens it and announces its id on the old stream. Any seat's token, or the host's, gets the same rematch and
    its invite, so a retry is always safe. It lapses unless it begins within ten minutes. If it is cancelled or
    abandoned, the next call opens a new one.

    At an app's table each user has a reserved seat, and `invite` is the caller's own. The app needs only its key, and
    gets all the `invites`. A player's rematch counts for a board only if that has `max_games_per_user`.
    """
    sessions = hosted_sessions()
    rotate = optional_body(RematchRequest, sessions.settings.stall_seconds).get("rotate", False)
    return _opened(sessions.rematches.find_or_open(id, _token(), caller(), hosted_apps().scoring, rotate=rotate))
