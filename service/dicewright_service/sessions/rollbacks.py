"""Noticing that the store has gone back, and which tables cannot go on when it has.

A table that goes back is worse than one that is lost, since its dice or its seed have been seen. Nobody knows all
that was lost: the worker that showed it may be dead. So any proof of a loss begins a new era, and voids the tables
that were opened in an earlier one. The proof is a table that is older than a worker has seen it, or the clock's.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from ..stores import Stored, Stores, StoreUnavailable
from ..stores.clock import Reading
from .table import Table

log = logging.getLogger("dicewright")

MOST_SEEN = 10_000
# A store loses its latest changes first. This many tables are likely to include some on each node of a cluster.
LOOKED_AT = 64
# After reaching the store anew, a worker changes nothing until the others have had time to tell what it has lost.
HOLD_SECONDS = 1
PATIENCE_SECONDS = 1.5


class Seen(NamedTuple):
    """A table as this worker last had it from the store."""

    era: int
    commitment: str  # an id can come again, once its table has expired
    revision: int
    digest: int


def is_void(table: Table, clock: Reading) -> bool:
    if table.result or table.era >= clock.era:
        return False
    return table.era < clock.restored or not _is_held_to_its_moves(table)


def _is_held_to_its_moves(table: Table) -> bool:
    """In lockstep each person refuses any course but the one that was lost. That protects them, and nobody else."""
    people = sum(not seat.computer for seat in table.seats)
    return table.lockstep and not (table.owner and (table.owner.board or people == 1))


class Rollbacks:
    def __init__(self, stores: Stores) -> None:
        self._sessions = stores.sessions
        self._alarms = stores.alarms
        self._clock = stores.clock
        self._seen: dict[str, Seen] = {}
        self._swept_era: int | None = None

    def seen(self, id: str) -> Seen | None:
        """Take it before asking the store, whose answer may be overtaken by a later one."""
        return self._seen.get(id)

    def note(self, table: Table, stored: Stored, before: Seen | None = None) -> None:
        now = Seen(self._clock.reading.era, table.commitment, stored.revision, hash(stored.record))
        if before and before[:2] == now[:2] and now.revision <= before.revision and now != before:
            if (reading := self._clock.tick()).era == before.era:  # or another worker has found out first
                self._clock.set(went_back=reading.next_era(self._clock.now()))
                self._clock.tick()
            return
        last = self._seen.get(table.id)
        if not last or last[:2] != now[:2] or last.revision < now.revision:
            self._seen.pop(table.id, None)
            self._seen[table.id] = now
            if len(self._seen) > MOST_SEEN:
                del self._seen[next(iter(self._seen))]

    def wait_until_settled(self) -> None:
        """Before any change."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._sessions.in_doubt_since() is not None:
            if time.monotonic() > deadline:
                raise StoreUnavailable
            time.sleep(0.05)

    def settle(self, load: Callable[[str], object]) -> None:
        """After a tick: if the store may have come back with less, find out."""
        if (since := self._sessions.in_doubt_since()) is None:
            return
        with ThreadPoolExecutor(LOOKED_AT) as threads:  # together, to share a round trip
            loads = [threads.submit(load, id) for id in list(islice(reversed(self._seen), LOOKED_AT))]
        if self._sessions.in_doubt_since() == since and not any(
            isinstance(it.exception(), StoreUnavailable) for it in loads
        ):
            time.sleep(max(0, since + HOLD_SECONDS - time.monotonic()))
            self._clock.tick()
            self._sessions.lift_doubt(since)

    def sweep(self) -> bool:
        """If a new era has begun, make every alarm due, and say so. Each worker does, since any may die first."""
        era = self._clock.reading.era
        if is_new := self._swept_era not in (None, era):
            log.error("the store has gone back, so the tables that were open are being abandoned")
            self._alarms.hasten()
        self._swept_era = era
        return is_new
