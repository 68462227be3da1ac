"""An app's own tables, newest first. The index only finds them: what a page shows is read from each table."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from dicewright.host import Document

from ..runtime.settings import DAY, Settings
from ..sessions.errors import Damaged, NoSuchSession
from ..sessions.owners import without_private
from ..sessions.table import Table
from ..sessions.transactions import Transactions
from ..sessions.views import present
from ..stores.lists import ANY_GAME, Filter, Listing, ListStore
from .summaries import summary
from .webhooks import LAST

CURSOR = r"[0-9]{16}-[0-9a-f]{32}"
# Again and again, since a replica of an earlier release may still be running, or its backup may be restored.
RELIST_SECONDS = 3600
RELISTED_AT_ONCE = 500


class Lists:
    def __init__(self, store: ListStore, transactions: Transactions, settings: Settings) -> None:
        self._store = store
        self._transactions = transactions
        self._settings = settings
        self._relisted_at: dict[str, float] = {}

    def put(self, table: Table) -> int:
        """Returns how many members the lists gained."""
        owner = table.owner
        assert owner
        # A table that has not ended is given a time too, in case the store loses it.
        expires_at = table.keep_until or table.deadline + self._settings.keep_seconds
        found_by = (table.status, table.users, owner.tag or "", table.state.game.id)
        version = LAST if table.result else table.version
        return self._store.put(owner.app, Listing(table.id, version, owner.created_at, expires_at, *found_by))

    def page(self, app: str, filter: Filter, cursor: str, limit: int, *, for_app: bool = True) -> Document:
        indexed = filter if app in self._relisted_at else filter._replace(game="")
        places = self._store.page(app, indexed, cursor, limit + 1)
        tables = [table for table in self._tables(places[:limit]) if _passes(table, filter)]
        tables = tables if for_app else list(map(without_private, tables))
        forgotten = self._forgotten(app, list({user for table in tables for user in table.users}))
        sessions = [summary(_without(_deleted(table, forgotten), table)) for table in tables]
        return present(sessions=sessions, next_cursor=places[limit - 1] if len(places) > limit else None)

    def tables_of(self, app: str, user: str) -> list[str]:
        places: list[str] = []
        while page := self._store.page(app, Filter(user=user), "".join(places[-1:]), RELISTED_AT_ONCE):
            places += page
        return list(map(_id_in, places))

    def forget(self, app: str, user: str) -> list[str]:
        """Returns the tables by which the user was found until now."""
        return list(map(_id_in, self._store.forget(app, user, self._transactions.now())))

    def deleted_from(self, table: Table) -> set[str]:
        """The table's users who have been deleted since it was opened."""
        assert table.owner
        return _deleted(table, self._forgotten(table.owner.app, table.users))

    def prune(self, app: str) -> None:
        now, lifetime = self._transactions.now(), self._settings.session_seconds + self._settings.keep_seconds
        while self._store.prune(app, now, now - lifetime - DAY):
            pass

    def relist(self, app: str) -> None:
        """List by game the tables that an earlier release did not."""
        if time.monotonic() - self._relisted_at.get(app, -math.inf) < RELIST_SECONDS:
            return
        after = ""
        while places := self._store.page(app, Filter(), after, RELISTED_AT_ONCE):
            done = set(self._store.page(app, Filter(game=ANY_GAME), after, RELISTED_AT_ONCE))
            for table in self._tables([place for place in places if place not in done]):
                self.put(table)
            after = places[-1]
            time.sleep(0)
        self._relisted_at[app] = time.monotonic()

    def _forgotten(self, app: str, users: Sequence[str]) -> dict[str, float]:
        """When each was last deleted."""
        return dict(zip(users, self._store.forgotten(app, users), strict=True))

    def _tables(self, places: list[str]) -> Iterator[Table]:
        for place in places:
            with suppress(NoSuchSession, Damaged):
                yield self._transactions.look(_id_in(place))


def _id_in(place: str) -> str:
    return place.rpartition("-")[2]


def _passes(table: Table, filter: Filter) -> bool:
    """The index may be a moment behind."""
    is_of_game = filter.game in ("", table.state.game.id)
    return is_of_game and filter.status in ("", table.status) and filter.user in ("", *table.users)


def _deleted(table: Table, forgotten: dict[str, float]) -> set[str]:
    assert table.owner
    return {user for user in table.users if forgotten[user] >= table.owner.created_at}


def _without(gone: set[str], table: Table) -> Table:
    seats = (replace(seat, user=None, name=None) if seat.user in gone else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))
