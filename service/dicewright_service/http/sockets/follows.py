"""What one socket has been sent of one table as one seat or a watcher, and so what it is to be sent next."""

from collections.abc import Iterator

import msgspec

from ...sessions import owners, pieces, views
from ...sessions.errors import Refused
from ...sessions.feeds import News
from ...sessions.repository import Repository
from ...sessions.sight import sight_of
from ...sessions.table import Table
from .. import answers
from ..request import Request
from . import messages

# A token or else a user, as a message gave it. A socket has one follow of a table for each.
Key = tuple[str, str]
NOBODY: Key = ("", "")


def key_of(request: Request) -> Key:
    return ("", request.user) if request.user else (request.token, "")


class _Lock(msgspec.Struct):
    waiting_for: list[int]


class Shown(msgspec.Struct):
    """As much of a view as says whether a later one is news."""

    version: int = -1  # not every answer is a view
    updates: list[msgspec.Raw] = []
    move_deadline: str | None = None
    lock: _Lock | None = None

    @property
    def after(self) -> int:
        return self.version - len(self.updates)


read_shown = msgspec.json.Decoder(Shown).decode


class Follow:
    __slots__ = ("_app", "_caller", "_is_hidden", "_viewer", "_waiting", "heading", "key", "news", "version")

    def __init__(self, request: Request, id: int | None) -> None:
        """The socket is being sent the answer to that look at the table, which a message with that id asked for."""
        table, caller = request.table, request.caller
        assert table
        assert caller
        self._caller, self._app = caller.name, caller.app.name if caller.app else None
        self._viewer, self._is_hidden = request.viewer, table.hidden
        self.key = key_of(request)
        self.heading = messages.heading(table.id, None if self.key == NOBODY else id)
        self.version = table.version
        self.news: News | Refused | None = None  # the latest that has not been looked into
        self._waiting = _waiting(table)

    def takes_answers_to(self, key: Key) -> bool:
        """Whether they show what it would be pushed."""
        return not self._is_hidden if self.key == NOBODY else key == self.key

    def note(self, shown: Shown) -> None:
        """The socket is being sent that view as an answer."""
        if shown.after <= self.version <= shown.version:
            self.version = shown.version
            self._waiting = shown.move_deadline, shown.lock.waiting_for if shown.lock else None

    def refuse_if_shut_out(self, table: Table) -> None:
        if table.has_secrets and table.version >= self.version:  # an older one may not have its token yet
            sight_of(table, self._viewer)

    def is_news(self, table: Table) -> bool:
        return table.version > self.version or (table.version == self.version and _waiting(table) != self._waiting)

    def view_at_hand(self, news: News) -> bytes | None:
        view = news.view_after(self.version, self._viewer)
        return view and self._sending(news.table, view)

    def view_from_the_log(self, table: Table, repository: Repository) -> bytes | Iterator[bytes]:
        after = self.version
        if (updates := repository.if_short(table.id, after, table.version)) is not None:
            return self._sending(table, views.view(table, updates, self._viewer))
        sight = sight_of(table, self._viewer)
        self._sending(table, b"")
        return answers.in_turns(pieces.view(repository, table, sight, after, self._app), self._caller)

    def _sending(self, table: Table, view: bytes) -> bytes:
        self.version, self._waiting = table.version, _waiting(table)
        return owners.with_private(view, table.owner, self._app) if view and self._app else view


def _waiting(table: Table) -> tuple[str | None, list[int] | None]:
    """For what, and until when. Either can change with no update."""
    return views.timestamp(table.move_deadline), table.waiting_for if table.lock else None
