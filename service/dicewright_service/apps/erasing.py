"""Replacing names, and erasing users and tables, for an app or for the operator. Each is whole once it returns."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec

from dicewright import InvalidRequest

from ..sessions.change import Change
from ..sessions.errors import Damaged, NoSuchSession
from ..sessions.outbox import renames_a_user
from ..sessions.service import SessionService
from ..sessions.table import Accounts, Seat, Table
from .boards import Boards
from .lists import Lists


class Erasing:
    def __init__(
        self, sessions: SessionService, lists: Lists, boards: Boards, empty_outbox: Callable[[str], None]
    ) -> None:
        self._transactions = sessions.transactions
        self._repository = sessions.repository
        self._name_rewriter = sessions.name_rewriter
        self._webhooks = sessions.stores.webhooks
        self._lists = lists
        self._boards = boards
        self._empty_outbox = empty_outbox

    def rename_seat(self, id: str, seat: int, name: str | None) -> None:
        seats = self._repository.load(id).seats
        if seat >= len(seats):
            raise InvalidRequest(f"the table has seats 0 to {len(seats) - 1}")
        if seats[seat].computer or (name and not (seats[seat].taken or seats[seat].user)):
            raise InvalidRequest(f"no person sits at seat {seat}")
        self._rename(id, name, lambda number, _: number == seat)

    def rename_user(self, app: str, user: str, name: str | None, payer: Accounts = ()) -> tuple[int, int]:
        """Returns at how many tables and on how many boards the user was found."""
        ids = self._lists.tables_of(app, user)
        self._rename_at(ids, user, name, payer)
        return len(ids), self._boards.rename(app, user, name)

    def forget(self, app: str, user: str) -> tuple[int, int]:
        """The names go first, since the lists are how a retry finds their tables. Returns as `rename_user` does."""
        ids = self._lists.tables_of(app, user)
        self._rename_at(ids, user, None)
        self._rename_at(self._lists.forget(app, user), user, None)  # any that were listed or renamed meanwhile
        return len(ids), self._boards.forget(app, user)

    def catch_up(self, table: Table) -> None:
        """For a table that was listed, or given a name, only after one of its users was deleted."""
        if any(seat.user and seat.name for seat in table.seats) and (gone := self._lists.deleted_from(table)):
            with suppress(NoSuchSession, Damaged):
                self._change_names(table.id, None, lambda _, seat: seat.user in gone)

    def end(self, id: str) -> Table:
        table, _ = self._transactions.change(id, Change.abort)
        self._empty_outbox(id)
        return table

    def erase_table(self, id: str) -> None:
        """It ends first, so that its place and its tries are freed, and its app is told."""
        table = self._repository.load(id)
        if not table.result:
            self._transactions.change(id, lambda change: None if change.table.result else change.abort())
        self._rename(id, None, lambda *_: True)
        if table.owner:
            self._webhooks.rewrite(table.owner.app, id, _without_updates)
            self._boards.drop_scores_of(table)
        while not self._repository.discard(id, 0):
            pass

    def _rename_at(self, ids: Iterable[str], user: str, name: str | None, payer: Accounts = ()) -> None:
        for id in ids:
            with suppress(NoSuchSession, Damaged):
                if any(seat.user == user and seat.name != name for seat in self._repository.load(id).seats):
                    self._change_names(id, name, lambda _, seat: seat.user == user, payer)
                self._empty_outbox(id)

    def _rename(self, id: str, name: str | None, is_meant: Callable[[int, Seat], bool]) -> None:
        """Even if no name changes: the table may have told of somebody who has left."""
        change = self._change_names(id, name, is_meant)
        self._empty_outbox(id)
        if not renames_a_user(change):  # or its outbox entry has just done this
            self._name_rewriter.rewrite(id)

    def _change_names(
        self, id: str, name: str | None, is_meant: Callable[[int, Seat], bool], payer: Accounts = ()
    ) -> Change:
        tries: list[Change] = []

        def rename(change: Change) -> None:
            tries.append(change)
            for number, seat in enumerate(change.table.seats):
                if is_meant(number, seat) and seat.name != name:
                    change.rename(number, name, payer)

        self._transactions.change(id, rename)
        return tries[-1]


def _without_updates(body: bytes) -> bytes:
    webhook = msgspec.json.decode(body)
    webhook["data"] = {name: value for name, value in webhook["data"].items() if name != "state"} | {"updates": []}
    return msgspec.json.encode(webhook)
