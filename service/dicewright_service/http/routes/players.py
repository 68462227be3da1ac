"""Players: their tokens, names, tables and seats."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dicewright import InvalidRequest
from dicewright.host import Document

from ...apps.player import Player
from ...sessions.errors import NoSeat
from ...sessions.idempotency import Retry
from ...sessions.views import present
from ...stores.lists import Filter
from ..context import NO_SUCH_APP, app_named, caller, calling_app, calling_player, hosted_apps, hosted_sessions
from ..examples import example
from ..guards.access import Who
from ..problems import Problem
from ..request import current_request
from ..route import Function, Routes
from ..schemas.apps import Deletion, SessionPage
from ..schemas.players import CreatePlayerRequest, NewPlayer, PlayerProfile, PlayerSessionQuery, RenamePlayerRequest
from ..schemas.sessions import JoinedSession
from .apps import APP_ERRORS, refuse_other_filters
from .sessions import RETRY_ERRORS, SECRET_KEY, STORE_ERRORS

routes = Routes("players", "People who come back: a token of their own, a name, ratings and past games.")

ME = "/v1/players/me"


def _mine(method: Callable[..., Any], path: str, operation: str, **details: Any) -> Callable[[Function], Function]:
    details = {"by": (Who.USER,), "errors": APP_ERRORS, "example": partial(example, operation), **details}
    declare: Callable[[Function], Function] = method(path, operation, **details)
    return declare


def _profile(player: Player) -> Document:
    return present(user=player.user, name=player.name, ratings=hosted_apps().ratings.of_user(player.app, player.user))


@routes.post(
    "/v1/players",
    "createPlayer",
    by=(Who.STRANGER, Who.APP),
    body=CreatePlayerRequest,
    answer=NewPlayer,
    status=201,
    errors=(*APP_ERRORS, "busy"),
    makes_guest=True,
    example=partial(example, "createPlayer"),
)
def create_player(body: Document) -> Document:
    """Become a guest, or get a token for a user of an app.

    Keep the token: it is all that a guest has, and it is how a player moves to another device. A guest who has not
    played within 30 days, or who has been away for a year, is erased.

    With an app's key and `user`, the token is that user's, and their last one stops working.
    """
    players, name, own = hosted_apps().players, body.get("name"), caller().app
    if own and body.get("app", own.name) != own.name:
        raise InvalidRequest("must be left out, or be the app whose key this is", "/app")
    if "user" in body:
        return players.new_token(calling_app("`user`").name, body["user"], name, caller())
    app = own or app_named(body.get("app"))
    if own and not app.guests:
        raise InvalidRequest("is required, since the app does not have `guests = true`", "/user")
    if not app.guests:
        raise Problem("not_found", NO_SUCH_APP)
    return players.new_guest(app.name, name, caller())


@_mine(routes.get, ME, "getPlayer", answer=PlayerProfile)
def get_player() -> Document:
    """Get the player's name and ratings.

    A game that has ended is already counted.
    """
    return _profile(calling_player())


_RENAMING = {"body": RenamePlayerRequest, "answer": PlayerProfile, "costly": lambda: True}


@_mine(routes.patch, ME, "renamePlayer", **_RENAMING)
def rename_player(body: Document) -> Document:
    """Change the player's name, at every table and on every board.

    A player may do so five times a day. It is safe to repeat.
    """
    return _profile(hosted_apps().players.rename_self(calling_player(), body["name"] or None, caller()))


@_mine(routes.put, ME, "setPlayerName", **_RENAMING, example=partial(example, "renamePlayer"))
def set_player_name(body: Document) -> Document:
    """Change the player's name, from an HTTP library that has no PATCH."""
    return rename_player(body)


@_mine(routes.delete, ME, "deletePlayer", answer=Deletion)
def delete_player() -> Document:
    """Erase the player, as an app's deletion of a user does.

    The token stops working at once. If the request fails midway it can be sent again, and the service finishes the job
    by itself if it is not.
    """
    player = calling_player(even_if_erasing=True)
    hosted_apps().players.forget(player.app, player.user, by_player=True)
    return {"deleted": player.user}


@_mine(routes.get, f"{ME}/sessions", "listPlayerSessions", query=PlayerSessionQuery, answer=SessionPage)
def list_player_sessions(query: Document) -> Document:
    """List the tables at which the player has a seat, newest first.

    They are as the app's list gives them, without `metadata` and `tag`. The list may be a moment behind a change, so a
    page can be short: go on until there is no `next_cursor`.
    """
    player = calling_player()
    refuse_other_filters(PlayerSessionQuery._declared_fields)
    filter = Filter(query.get("status", ""), player.user)
    return hosted_apps().lists.page(player.app, filter, query.get("cursor", ""), query["limit"], for_app=False)


@_mine(
    routes.post,
    "/v1/sessions/{id}/reclaim",
    "reclaimSeat",
    answer=JoinedSession,
    errors=(*STORE_ERRORS, *RETRY_ERRORS, "cannot_reclaim", "not_started", "session_over"),
    extra=SECRET_KEY,
    tag="sessions",
)
def reclaim_seat(id: str) -> bytes:
    """Take the player's seat over on another device.

    The seat gets a new token, and its old one stops working. It keeps its first player seed, so its proof says that
    it began late. No clock is reset. A lockstep seat cannot move, since its next share stayed behind.
    """
    player, sessions, request = calling_player(), hosted_sessions(), current_request()
    table = sessions.repository.load(id)
    # An app may give a deleted user's id to somebody else.
    if not table.owner or table.owner.app != player.app or player.user in hosted_apps().lists.deleted_from(table):
        raise NoSeat
    retry = Retry.read(request.idempotency_key, f"reclaim {request.token}", None, secret=True)
    return sessions.commands.reclaim(id, player.user, caller(), retry)
