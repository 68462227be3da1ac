"""Leaderboards."""

from functools import partial
from typing import Any

from dicewright.host import Document

from ..context import calling_app, hosted_apps, hosted_sessions
from ..examples import example
from ..guards.access import Who
from ..problems import Problem
from ..request import current_request
from ..route import Routes
from ..schemas.apps import Board, BoardList, BoardPage, BoardQuery, BoardRequest, Deletion
from .apps import APP_ERRORS, label, refuse_other_filters
from .apps import routes as app_routes

routes = Routes(app_routes.tag, app_routes.description)

_PAGES: dict[str, Any] = {
    "query": BoardQuery,
    "answer": BoardPage,
    "costly": lambda: "search" in current_request().query,
}


def _details(operation: str, *errors: str, by: Who = Who.APP) -> dict[str, Any]:
    return {"operation": operation, "by": (by,), "errors": APP_ERRORS + errors, "example": partial(example, operation)}


@routes.get("/v1/boards", answer=BoardList, **_details("listBoards", "invalid_request"))
def list_boards() -> Document:
    """List the app's leaderboards.

    Each comes without its entries.
    """
    refuse_other_filters()
    return hosted_apps().boards.all(calling_app().name)


@routes.put(
    "/v1/boards/{board}", body=BoardRequest, answer=Board, **_details("putBoard", "board_in_use", "too_many_boards")
)
def put_board(board: str, body: Document) -> Document:
    """Make a leaderboard, or change one.

    It is safe to repeat. The set-up cannot change once the board has a game, and the other fields always can.
    """
    return hosted_apps().boards.put(calling_app(), label("board", board), body)


@routes.get("/v1/boards/{board}", **_PAGES, **_details("getBoard"))
def get_board(board: str, query: Document) -> Document:
    """Read one of the app's leaderboards.

    It may be a moment behind a game, and is up to date by the time that game's webhook is sent.
    """
    refuse_other_filters(BoardQuery._declared_fields)
    return hosted_apps().boards.page(calling_app().name, label("board", board), query)


@routes.delete("/v1/boards/{board}", answer=Deletion, **_details("deleteBoard", "invalid_request"))
def delete_board(board: str) -> Document:
    """Remove a leaderboard, with the transcripts that it kept.

    Games that are under way go on, and count for no board.
    """
    hosted_apps().boards.delete(calling_app().name, label("board", board))
    return {"deleted": board}


@routes.get("/v1/apps/{app}/boards/{board}", **_PAGES, **_details("getPublicBoard", by=Who.ANYBODY))
def get_public_board(app: str, board: str, query: Document) -> Document:
    """Read a public leaderboard.

    This takes no key. A record's `session` leads to its transcript, which anybody can check.
    """
    refuse_other_filters(BoardQuery._declared_fields)
    if not hosted_sessions().settings.app(app):
        raise Problem("not_found", "there is no such public board")
    return hosted_apps().boards.page(app, label("board", board), query, if_public=True)
