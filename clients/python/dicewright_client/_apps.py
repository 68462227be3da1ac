"""The clients of an app: a method for each route that takes an app's key."""

import math
from collections.abc import Awaitable, Mapping, Sequence
from typing import Any

from . import documents as d
from ._client import AsyncClient, Client
from ._driver.follower import Follower
from ._driver.steps import Request, Task, present, segment, session_path
from ._driver.table import Table
from ._link import key_or_fresh
from ._methods import Telling, call, iteration
from ._player import AsyncPlayer, Player
from ._routes import Claimed, Document, Routes, Seat


class AppRoutes(Routes[Seat, Claimed]):
    @call
    def create_session(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Document | None = None,
        clock: Document | None = None,
        computers: Sequence[Document] | None = None,
        lockstep: bool = False,
        idempotency_key: str | None = None,
        metadata: Mapping[str, str] | None = None,
        tag: str | None = None,
        reserved: Sequence[Document] | None = None,
        board: str | None = None,
        start_seconds: int | None = None,
    ) -> Task[d.OpenedSession]:
        """Open a table of the app's. The answer's `invites` are for the `reserved` seats."""
        table = present(game=game, players=players, options=options, clock=clock, computers=computers)
        table |= present(metadata=metadata, tag=tag, reserved=reserved, board=board, start_seconds=start_seconds)
        return self._open(table, lockstep, idempotency_key)

    @call
    def join_for(
        self,
        id: str,
        user: str,
        *,
        name: str | None = None,
        seat: int | None = None,
        idempotency_key: str | None = None,
    ) -> Task[d.JoinedSession]:
        """Take a seat for a user who has no device. Its moves are then the app's word."""
        body = present(user=user, name=name, seat=seat)
        return self._change(id, "/seats", body, idempotency_key)

    @call
    def act_for(
        self, id: str, user: str, action: Document, *, moves_made: int, idempotency_key: str | None = None
    ) -> Task[d.View]:
        body = {"user": user, "action": action, "moves_made": moves_made}
        return self._change(id, "/actions", body, idempotency_key)

    @call
    def resign_for(self, id: str, user: str, *, idempotency_key: str | None = None) -> Task[d.View]:
        return self._change(id, "/resign", {"user": user}, idempotency_key)

    @call
    def get_session_for(self, id: str, user: str, *, after: int | None = None, wait: int | None = None) -> Task[d.View]:
        """The view of a seat that was taken by `join_for`. It may hold that seat's secrets: show it to nobody else."""
        return self._get(session_path(id), user=user, after=after, wait=wait)

    @iteration
    def watch_for(
        self,
        id: str,
        user: str,
        *,
        after: int = 0,
        poll: bool = False,
        until_rematch: bool = False,
        patience: float = math.inf,
    ) -> Telling[d.View]:
        """As `watch`, with the views of `get_session_for`."""
        follower = Follower(Table(self._link, id, user=user), after, patience, poll=poll, until_rematch=until_rematch)
        return Telling(follower.views(self._link.patience))

    @call
    def abort_session(self, id: str, *, idempotency_key: str | None = None) -> Task[d.View]:
        """End a table at any stage, as `abandoned`."""
        return self._change(id, "/abort", None, idempotency_key)

    @call
    def reinvite(self, id: str, user: str, *, idempotency_key: str | None = None) -> Task[d.SeatInvite]:
        """A new invite for a user who has lost their device. The old invite and token stop working."""
        return self._change(id, "/invites", {"user": user}, idempotency_key)

    @call
    def open_rematch(self, id: str, *, rotate: bool = False) -> Task[d.OpenedSession]:
        """Open a finished table's rematch, or find it. The answer has all its `invites`."""
        return self._lobby.rematch(self._link.patience, id, "", rotate)

    @call
    def list_sessions(
        self,
        *,
        status: str | None = None,
        user: str | None = None,
        tag: str | None = None,
        game: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Task[d.SessionPage]:
        """One page of the app's tables, newest first. It may be short even when there are more."""
        return self._get("/v1/sessions", status=status, user=user, tag=tag, game=game, limit=limit, cursor=cursor)

    @iteration
    def sessions(
        self, *, status: str | None = None, user: str | None = None, tag: str | None = None, game: str | None = None
    ) -> Telling[d.SessionSummary]:
        """All those tables, newest first."""
        return Telling(self._items("/v1/sessions", "sessions", status=status, user=user, tag=tag, game=game))

    @call
    def put_board(self, board: str, setup: Document) -> Task[d.Board]:
        """Make a leaderboard, or change one. It is safe to repeat."""
        return self._send(Request("PUT", _board_path(board), setup))

    @call
    def list_boards(self) -> Task[list[d.Board]]:
        listed: d.BoardList = yield from self._get("/v1/boards")
        return listed["boards"]

    @call
    def get_board(
        self,
        board: str,
        *,
        user: str | None = None,
        search: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Task[d.BoardPage]:
        """One page of a leaderboard. With `user`, the entries round that user's.

        A page's `next_cursor` leads down the board, and its `previous_cursor` up. With `search`, the entries
        whose name or user holds that text: a page of those can be short or empty, and still have a `next_cursor`.
        """
        return self._get(_board_path(board), user=user, search=search, limit=limit, cursor=cursor)

    @iteration
    def board_entries(self, board: str) -> Telling[d.BoardEntry]:
        """Every entry, the best first."""
        return Telling(self._items(_board_path(board), "entries"))

    @call
    def delete_board(self, board: str) -> Task[None]:
        yield from self._send(Request("DELETE", _board_path(board)))

    @call
    def delete_user(self, user: str) -> Task[None]:
        """Take a user off every board and list of the app."""
        yield from self._send(Request("DELETE", f"/v1/users/{segment('user', user)}"))

    @call
    def get_webhook_status(self) -> Task[d.WebhookStatus]:
        return self._get("/v1/webhooks")

    @call
    def resume_webhooks(self) -> Task[d.WebhookStatus]:
        """Have webhooks sent again, after the receiver answered 410 or asked for a pause."""
        return self._post("/v1/webhooks/resume", None)

    def _change(self, id: str, route: str, body: Document | None, key: str | None) -> Task[Any]:
        return self._post(session_path(id, route), body, key=key_or_fresh(key))


class AppClient(Client, AppRoutes[Player, str]):
    """A `Client` whose `api_key` is an app's. It belongs on a backend, and never in a phone or a page.

    Where one chat message may reach you twice, make each call's `idempotency_key` from that message and a secret.
    """


class AsyncAppClient(AppRoutes[AsyncPlayer, str | Awaitable[str]], AsyncClient):
    """As `AppClient`, for asyncio."""


def _board_path(board: str) -> str:
    return f"/v1/boards/{segment('board', board)}"
