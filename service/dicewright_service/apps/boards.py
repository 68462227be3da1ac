"""Making, reading and removing an app's leaderboards."""

import secrets
import sys
import time
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dicewright.host import Document, shows_nothing, unknown

from ..runtime.apps import HOUSE, App
from ..sessions.errors import Refused
from ..sessions.table import Table
from ..sessions.views import present
from ..stores.boards import ID_LENGTH, BoardStore, Ranked, StoredBoard, Swap
from . import house
from .board import Board, Record
from .rated import RatedRecord

# A cursor is a place, with this before it if it leads up the board.
UP = "up-"
CURSOR = f"({UP})?" + r"[0-9]{19}-[0-9]{16}-[0-9a-f]{24}"

# How many records one page of a search looks through, and how many of them are read without a pause for others.
SEARCHED = 5000
SEARCHED_AT_ONCE = 500

AnyRecord = Record | RatedRecord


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
            new = _stored(app.name, name, old.id if old else _new_id(), board)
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

    def queues(self, app: str) -> list[tuple[str, Board, str]]:
        """Each rated board's name, definition and id. One of the house's has no id until it is stored."""
        found = {name: (name, board, "") for name, board in _built_in(app).items()}
        found |= {it.name: (it.name, Board.read(it.definition), it.id) for it in sorted(self._store.all(app))}
        return [each for each in found.values() if each[1].queue]

    def queue(self, app: str, name: str) -> StoredBoard:
        """The board of a queue that is to be sought in. One of the house's is stored the first time."""
        while (stored := self._get(app, name)) and not stored.id:
            self._store.define(None, stored._replace(id=_new_id()), sys.maxsize)
        if stored and Board.read(stored.definition).queue:
            return stored
        names = [name for name, _, _ in self.queues(app)]
        none = 'the app has no queue; a board with "ranking": "rating" is one'
        raise Refused("not_found", unknown("queue", name, names) if names else none)

    def page(self, app: str, name: str, query: Document, *, if_public: bool = False) -> Document:
        stored = self._get(app, name)
        board = stored and Board.read(stored.definition)
        if not stored or not board or (if_public and not board.public):
            raise Refused("not_found", "there is no such public board" if if_public else "the app has no such board")
        find = self._search if "search" in query else self._find
        ranked, previous, following = find(stored, query)
        entries = [_kind(board).read(each.record).shown(each.rank) for each in ranked]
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
        return sum(self._alter(stored, user, lambda it: type(it)(user=user)) for stored in self._store.all(app))

    def rename(self, app: str, user: str, name: str | None) -> int:
        return sum(self._alter(stored, user, lambda it: replace(it, name=name)) for stored in self._store.all(app))

    def drop_scores_of(self, table: Table) -> None:
        """A record that rests on a table's transcript goes with it. The try stays spent."""

        def without(record: AnyRecord) -> AnyRecord:
            if isinstance(record, Record) and record.session == table.id:
                return record.with_score_of(Record(user=record.user))
            return record

        if table.owner and table.owner.board:
            for user in table.users:
                self._alter(self._store.get(table.owner.app, table.owner.board), user, without)

    def _get(self, app: str, name: str) -> StoredBoard | None:
        """With no id, if it is the house's and is not stored yet. No record is found under that."""
        board = _built_in(app).get(name)
        return self._store.get(app, name) or (_stored(app, name, "", board) if board else None)

    def _alter(self, stored: StoredBoard | None, user: str, alter: Callable[[AnyRecord], AnyRecord]) -> bool:
        """False if the user has no record there."""
        while stored and (text := self._store.records(stored, [user])[0]):
            new = alter(old := _kind(Board.read(stored.definition)).read(text))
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
        kind = _kind(Board.read(board.definition))
        ranked: list[Ranked] = []
        for _ in range(SEARCHED // SEARCHED_AT_ONCE):
            found = self._store.page(board, SEARCHED_AT_ONCE, after)
            for each in found:
                record = kind.read(each.record)
                if wanted in _plain(record.name or "") or wanted in _plain(record.user):
                    if len(ranked) == query["limit"]:
                        return Page(ranked, None, after)
                    ranked.append(each)
                after = each.place
            if len(found) < SEARCHED_AT_ONCE:
                return Page(ranked, None, None)
            time.sleep(0)  # a turn for other requests
        return Page(ranked, None, after)


def _built_in(app: str) -> dict[str, Board]:
    return house.boards() if app == HOUSE else {}


def _kind(board: Board) -> type[AnyRecord]:
    return RatedRecord if board.ranking else Record


def _new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def _stored(app: str, name: str, id: str, board: Board) -> StoredBoard:
    return StoredBoard(app, name, id, msgspec.json.encode(board))


def _plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    ).casefold()
