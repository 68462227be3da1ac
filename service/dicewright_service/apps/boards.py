"""Making, reading and removing an app's leaderboards."""

import secrets
import time
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dicewright.host import Document, shows_nothing

from ..runtime.apps import App
from ..sessions.errors import Refused
from ..sessions.table import Table
from ..sessions.views import present
from ..stores.boards import ID_LENGTH, BoardStore, Ranked, StoredBoard, Swap
from .board import Board, Record

# A cursor is a place, with this before it if it leads up the board.
UP = "up-"
CURSOR = f"({UP})?" + r"[0-9]{19}-[0-9]{16}-[0-9a-f]{24}"

# How many records one page of a search looks through, and how many of them are read without a pause for others.
SEARCHED = 5000
SEARCHED_AT_ONCE = 500


class Page(NamedTuple):
    ranked: list[Ranked]
    previous_cursor: str | None
    next_cursor: str | None


class Boards:
    def __init__(self, store: BoardStore) -> None:
        self._store = store

    def put(self, app: App, name: str, request: Document) -> Document:
        board, old = Board.from_request(request), self._store.get(app.name, name)
        if not old and shows_nothing(name):  # one that a release made can still be changed
            raise Refused("invalid_request", "the board's name must hold something visible")
        while True:
            id = old.id if old else secrets.token_hex(ID_LENGTH // 2)
            new = StoredBoard(app.name, name, id, msgspec.json.encode(board))
            is_another = old is not None and Board.read(old.definition).setup != board.setup
            if self._store.define(old, new, app.max_boards, if_empty=is_another):
                return board.shown(name)
            tried, old = old, self._store.get(app.name, name)
            if old == tried and old:
                raise Refused("board_in_use", "the board has a game, so its set-up cannot change; make another")
            if old == tried:
                raise Refused("too_many_boards", f"the app has {app.max_boards} boards, which is its max_boards")

    def all(self, app: str) -> Document:
        boards = sorted(self._store.all(app), key=lambda stored: stored.name)
        return {"boards": [Board.read(stored.definition).shown(stored.name) for stored in boards]}

    def page(self, app: str, name: str, query: Document, *, if_public: bool = False) -> Document:
        stored = self._store.get(app, name)
        board = stored and Board.read(stored.definition)
        if not stored or not board or (if_public and not board.public):
            raise Refused("not_found", "there is no such public board" if if_public else "the app has no such board")
        find = self._search if "search" in query else self._find
        ranked, previous, following = find(stored, query)
        entries = [Record.read(each.record).shown(each.rank) for each in ranked]
        return present(**board.shown(name), entries=entries, previous_cursor=previous, next_cursor=following)

    def delete(self, app: str, name: str) -> None:
        if stored := self._store.get(app, name):
            self._store.delete(stored)
        self.purge()

    def purge(self) -> None:
        while self._store.purge():
            pass

    def forget(self, app: str, user: str) -> int:
        """Returns on how many boards the user was, as `rename` does."""
        return sum(self._alter(stored, user, lambda _: Record(user=user)) for stored in self._store.all(app))

    def rename(self, app: str, user: str, name: str | None) -> int:
        return sum(self._alter(stored, user, lambda it: replace(it, name=name)) for stored in self._store.all(app))

    def drop_scores_of(self, table: Table) -> None:
        """A record that rests on a table's transcript goes with it. The try stays spent."""

        def without(record: Record) -> Record:
            return record.with_score_of(Record(user=record.user)) if record.session == table.id else record

        if table.owner and table.owner.board:
            for user in table.users:
                self._alter(self._store.get(table.owner.app, table.owner.board), user, without)

    def _alter(self, stored: StoredBoard | None, user: str, alter: Callable[[Record], Record]) -> bool:
        """False if the user has no record there."""
        while stored and (text := self._store.records(stored, [user])[0]):
            new = alter(old := Record.read(text))
            dropped = {old.session: b""} if old.session and not new.session else None
            if self._store.swap(stored, [Swap(user, text, new.stored, new.place)], dropped):
                return True
            stored = self._store.get(stored.app, stored.name)
        return False

    def transcript(self, session: str) -> bytes | None:
        """That of a record which still stands."""
        return self._store.transcript(session)

    def _find(self, board: StoredBoard, query: Document) -> Page:
        limit, cursor, user = query["limit"], query.get("cursor", ""), query.get("user")
        if cursor.startswith(UP):
            found = self._store.page(board, limit + 1, before=cursor.removeprefix(UP))
            ranked, has_above = found[-limit:], len(found) > limit
            has_below = bool(found and self._store.page(board, 1, found[-1].place))
        else:
            found = self._store.page(board, limit + 1, cursor, None if cursor else user)
            ranked, has_below = found[:limit], len(found) > limit
            has_above = bool(found and (cursor or user) and self._store.page(board, 1, before=found[0].place))
        return Page(ranked, UP + ranked[0].place if has_above else None, ranked[-1].place if has_below else None)

    def _search(self, board: StoredBoard, query: Document) -> Page:
        after, wanted = query.get("cursor", ""), _plain(query["search"])
        if "user" in query or after.startswith(UP):
            raise Refused("invalid_request", "a search goes down the board, so it takes no user or previous_cursor")
        ranked: list[Ranked] = []
        for _ in range(SEARCHED // SEARCHED_AT_ONCE):
            found = self._store.page(board, SEARCHED_AT_ONCE, after)
            for each in found:
                record = Record.read(each.record)
                if wanted in _plain(record.name or "") or wanted in _plain(record.user):
                    if len(ranked) == query["limit"]:
                        return Page(ranked, None, after)
                    ranked.append(each)
                after = each.place
            if len(found) < SEARCHED_AT_ONCE:
                return Page(ranked, None, None)
            time.sleep(0)  # a turn for other requests
        return Page(ranked, None, after)


def _plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    ).casefold()
