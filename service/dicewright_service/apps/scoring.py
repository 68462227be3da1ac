"""Counting tables on their boards. A table holds one of each user's tries from before it is stored."""

import logging
from collections.abc import Callable
from functools import partial

from dicewright import InvalidRequest

from ..sessions import views
from ..sessions.errors import Damaged, NoSuchSession, Refused
from ..sessions.repository import Repository
from ..sessions.table import Table
from ..stores.boards import BoardStore, StoredBoard, Swap
from .board import Board, Record

log = logging.getLogger("dicewright")

# A table that is not there so long after it took a try was never stored.
UNSTORED_SECONDS = 60


class Scoring:
    def __init__(self, store: BoardStore, repository: Repository) -> None:
        self._store = store
        self._repository = repository

    def enter(self, table: Table) -> None:
        """Hold a try for each user of a new table, or refuse it."""

        def hold(board: Board, record: Record) -> Record:
            most = board.max_games_per_user
            if most and record.tries_beside(table.id) >= most:
                record = self._without_stale_holds(record, table.active_at)
            if most and record.tries_beside(table.id) >= most:
                seat = [each.user for each in table.seats].index(record.user)
                detail = f"the user of seat {seat} has had all {most} games on this board, or has a table waiting"
                raise Refused("no_games_left", detail, seat=seat)
            return record.holding(table.id, table.active_at)

        while table.owner and table.owner.board:
            if not (stored := self._store.get(table.owner.app, table.owner.board)):
                raise InvalidRequest("the app has no such board; make it with PUT /v1/boards/{board}", "/board")
            board = Board.read(stored.definition)
            board.refuse_unless_fit(table)
            if self._swap(stored, table, partial(hold, board)):
                return

    def count(self, table: Table) -> None:
        """Count a table's start or end, unless that has been done."""
        while table.owner and table.owner.board and (table.started or table.result):
            stored = self._store.get(table.owner.app, table.owner.board)
            if not stored or self._swap(stored, table, lambda record: record.after(table)):
                return

    def _swap(self, board: StoredBoard, table: Table, alter: Callable[[Record], Record]) -> bool:
        swaps, transcripts = [], {}
        for user, stored in zip(table.users, self._store.records(board, table.users), strict=True):
            old = Record.read(stored, user)
            new = alter(old)
            if new.session != old.session:
                if transcript := self._transcript(table):
                    transcripts = {table.id: transcript} | ({old.session: b""} if old.session else {})
                else:
                    new = new.with_score_of(old)
            swaps.append(Swap(user, stored, new.stored, new.place))
        return all(swap.old == swap.new for swap in swaps) or self._store.swap(board, swaps, transcripts)

    def _transcript(self, table: Table) -> bytes | None:
        try:
            return views.transcript(table, self._repository.log(table.id, 0, table.version))
        except (NoSuchSession, Damaged):
            log.error("session %s has lost its log, so it sets no record", table.id[:8])
            return None

    def _without_stale_holds(self, record: Record, now: float) -> Record:
        """Give back the tries of tables that have just ended unplayed or void, that a crash kept from being stored, or
        that the store has lost."""
        for id, since in (dict.fromkeys(record.playing, 0.0) | record.waiting).items():
            try:
                table = self._repository.load(id)
                is_stale = table.voided or (bool(table.result) and not table.started)
            except (NoSuchSession, Damaged):
                is_stale = now - since > UNSTORED_SECONDS
            record = record.without(id) if is_stale else record
        return record
