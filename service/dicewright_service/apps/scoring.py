"""Counting tables on their boards.

A table holds one of each user's tries from before it is stored. A player's rematch does so only as that user sits down.
"""

import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from dicewright import InvalidRequest

from ..sessions import views
from ..sessions.errors import Damaged, NoSuchSession, Refused
from ..sessions.repository import Repository
from ..sessions.table import Seat, Table
from ..stores.boards import BoardStore, StoredBoard, Swap
from .board import Board, Record
from .lists import Lists

log = logging.getLogger("dicewright")

# A table that is not there so long after it took a try was never stored.
UNSTORED_SECONDS = 60


class Scoring:
    def __init__(self, store: BoardStore, lists: Lists, repository: Repository, entry_bytes: int) -> None:
        self._store = store
        self._lists = lists
        self._repository = repository
        self._entry_bytes = entry_bytes

    def carry_over(self, old: Table, new: Table) -> Table:
        """A rematch without the users who have been deleted, and off the board unless it may count there."""
        assert new.owner
        gone = self._lists.deleted_from(old)
        stored = self._store.get(new.owner.app, new.owner.board) if new.owner.board else None
        is_limited = stored and Board.read(stored.definition).max_games_per_user
        owner = new.owner if not gone and (is_limited or not _is_a_players(new)) else replace(new.owner, board=None)
        return replace(new, owner=owner, seats=tuple(Seat() if seat.user in gone else seat for seat in new.seats))

    def enter(self, table: Table) -> None:
        """Refuse a new table unless each user has a try left. Hold those, if it is the app that opens it."""

        def hold(board: Board, record: Record) -> Record:
            held = self._holding(board, table, record)
            return record if _is_a_players(table) else held

        while table.owner and table.owner.board:
            if not (stored := self._store.get(table.owner.app, table.owner.board)):
                raise InvalidRequest("the app has no such board; make it with PUT /v1/boards/{board}", "/board")
            board = Board.read(stored.definition)
            if board.ranking:
                raise InvalidRequest("is a rated board, and only its queue opens tables for it", "/board")
            board.refuse_unless_fit(table)
            board.refuse_if_closed_at(table.owner.created_at)
            if self._swap(stored, table, table.users, partial(hold, board)) is not None:
                return

    def enter_seat(self, table: Table, seat: int) -> None:
        """Hold the try of a user who sits down at a player's rematch, or refuse the seat."""
        user = table.seats[seat].user
        while user and table.owner and table.owner.board and _is_a_players(table):
            stored = self._store.get(table.owner.app, table.owner.board)
            board = stored and Board.read(stored.definition)
            if not (stored and board and _takes(board, table)):
                return
            is_gone = user in self._lists.deleted_from(table)
            alter = (lambda record: record.releasing(table.id)) if is_gone else partial(self._holding, board, table)
            is_made = self._swap(stored, table, (user,), alter) is not None
            # A user who is deleted meanwhile may have been cleared from the board just before the try was held.
            if is_made and (is_gone or user not in self._lists.deleted_from(table)):
                return

    def count(self, table: Table) -> int:
        """Count a table's start or end, unless that has been done. Returns the bytes that this adds to the store."""
        while table.owner and table.owner.board and (table.started or table.result):
            stored = self._store.get(table.owner.app, table.owner.board)
            if not stored or Board.read(stored.definition).ranking:  # a rated one may have taken its board's name
                break
            if (grown := self._swap(stored, table, table.users, lambda record: record.after(table))) is not None:
                return grown
        return 0

    def _holding(self, board: Board, table: Table, record: Record) -> Record:
        most = board.max_games_per_user
        if most and record.tries_beside(table.id) >= most:
            record = self._without_stale_holds(record, table.active_at)
        if most and record.tries_beside(table.id) >= most:
            seat = table.seat_of_user(record.user)
            detail = f"the user of seat {seat} has had all {most} games on this board, or has a table waiting"
            raise Refused("no_games_left", detail, seat=seat)
        return record.holding(table.id, table.active_at)

    def _swap(
        self, board: StoredBoard, table: Table, users: tuple[str, ...], alter: Callable[[Record], Record]
    ) -> int | None:
        """Returns the bytes of the new places and transcripts, or `None` if something had changed meanwhile."""
        swaps, transcripts, grown = [], {}, 0
        for user, stored in zip(users, self._store.records(board, users), strict=True):
            old = Record.read(stored, user)
            new = alter(old)
            if new.session != old.session:
                if transcript := self._transcript(table):
                    transcripts = {table.id: transcript} | ({old.session: b""} if old.session else {})
                    grown += len(transcript) + self._entry_bytes
                else:
                    new = new.with_score_of(old)
            if new.place and not old.place:
                grown += len(new.stored) + self._entry_bytes
            swaps.append(Swap(user, stored, new.stored, new.place))
        is_made = all(swap.old == swap.new for swap in swaps) or self._store.swap(board, swaps, transcripts)
        return grown if is_made else None

    def _transcript(self, table: Table) -> bytes | None:
        try:
            return views.transcript(table, self._repository.pieces(table.id, 0, table.version))
        except (NoSuchSession, Damaged):
            log.error("session %s has lost its log, so it sets no record", table.id[:8])
            return None

    def _without_stale_holds(self, record: Record, now: float) -> Record:
        """Give back the tries of tables that have just ended unplayed or void, that a crash kept from being stored, or
        that the store has lost."""
        for id, since in (dict.fromkeys(record.playing, 0.0) | record.waiting).items():
            try:
                table = self._repository.load(id)
                # A player's rematch may have beaten the app's to its id.
                is_on_a_board = table.owner and table.owner.board
                is_stale = table.voided or not is_on_a_board or (bool(table.result) and not table.started)
            except (NoSuchSession, Damaged):
                is_stale = now - since > UNSTORED_SECONDS
            record = record.without(id) if is_stale else record
        return record


def _is_a_players(table: Table) -> bool:
    return table.origin is not None and not table.origin.by_app


def _takes(board: Board, table: Table) -> bool:
    """Whether a board, which may have changed since a player opened this table, still counts it."""
    return bool(board.max_games_per_user) and board.fits(table)
