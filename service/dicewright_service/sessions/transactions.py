"""Changing a stored table: load it, work out the change, save it unless another got in first, and run its effects."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from dicewright import RulesError

from ..runtime.callers import Caller
from ..stores import ClockStore
from . import views
from .alarms import Alarm
from .change import Change
from .computers import Computers
from .effects import Effects
from .errors import Damaged, NoRoom, NoSuchSession, Refused
from .idempotency import Retry
from .lockstep import begin_change
from .quotas import Quotas
from .repository import Repository, Snapshot
from .rollbacks import Rollbacks, is_void
from .sight import Log, Viewer, sight_of, watcher
from .signer import Signer
from .table import Table

log = logging.getLogger("dicewright")

# Returns the caller's seat, if the answer should name it.
Alter = Callable[[Change], int | None]
# Has the last word on a new table, and raises to refuse it.
Admit = Callable[[Table], None]
# Hears of a commit: the table with its new updates, and its revision.
Tell = Callable[[views.Views, int], None]


def as_shown(table: Table, clock: ClockStore) -> Table:
    """With its move's deadline put off for an outage that no change has yet allowed for."""
    return _excused(table, clock).table if table.move_deadline else table


def _excused(table: Table, clock: ClockStore) -> Change:
    clock.require_open()
    reading, change = clock.reading, begin_change(table, clock.now())
    change.excuse(reading.downtime, reading.resumed_at)
    return change


@dataclass
class Transactions:
    repository: Repository
    effects: Effects
    quotas: Quotas
    computers: Computers
    signer: Signer
    keep_seconds: float
    clock: ClockStore
    rollbacks: Rollbacks
    tell: Tell

    def now(self) -> float:
        self.clock.require_open()
        return self.clock.now()

    def look(self, id: str) -> Table:
        table = self.repository.load(id)
        if self._is_void(table):
            return self.change(id, lambda _: None)[0]
        return as_shown(table, self.clock)

    def ended_if_overdue(self, table: Table) -> Table:
        """For a caller who must know whether it has lapsed, though its alarm may be late."""
        is_overdue = not table.result and self.now() >= table.abandoned_at
        return self.change(table.id, lambda _: None)[0] if is_overdue else table

    def create(self, table: Table, caller: Caller, retry: Retry | None, admit: Admit | None = None) -> bytes | None:
        """Store a new table, if there is room. Returns its view, or `None` if one with its id is there already."""
        self.rollbacks.wait_until_settled()
        change, reading = (
            Change(table, table.active_at),
            self.clock.tick(),
        )  # or it might be born in an era that is over
        change.set(downtime=reading.downtime, era=reading.era)
        # The alarm goes first, so that it frees the place if the table is never stored.
        self.effects.prepare(change, 1)
        try:
            self.quotas.admit(change.table, caller)
            if admit:
                admit(change.table)
        except (Refused, RulesError) as refusal:
            self.effects.retire(table.id, change.table.alarm or "", still_open=isinstance(refusal, NoRoom))
            raise
        change.set(promise=self.signer.promise(change.table, change.now))
        return self._commit(Snapshot(table), change, retry)

    def change(
        self, id: str, alter: Alter, retry: Retry | None = None, viewer: Viewer = watcher
    ) -> tuple[Table, bytes]:
        """Apply `alter`, again if another request got in first. Returns the table and its view."""
        while True:
            old = self.repository.snapshot(id, retry.name if retry else "")
            if retry and old.stored.answer:
                return old.table, retry.recall(old.stored.answer, old.table, self.repository, viewer)
            change = self._begin(old.table)
            if self._enforce(change):  # it was due before this request came, whether or not an alarm has noticed
                self._commit(old, change)
            elif answer := self._commit(old, change, retry, alter(change), viewer):
                return change.table, answer

    def move(self, id: str, moves_made: int, alter: Alter, retry: Retry | None, viewer: Viewer = watcher) -> bytes:
        """As `change`, but first on the table as we last saved it, which spares most moves a round trip."""
        if (old := self.repository.remembered(id)) and old.table.state.moves_made == moves_made:
            change = self._begin(old.table)
            with suppress(Refused, RulesError):  # only the store's copy may refuse
                if not self._enforce(change) and (answer := self._commit(old, change, retry, alter(change), viewer)):
                    return answer
        return self.change(id, alter, retry, viewer)[1]

    def wake(self, alarm: str) -> None:
        """Do what an alarm was set for. It may ring twice, or on two replicas at once: one commit wins."""
        (id, revision, due_at), table = Alarm.named(alarm), None
        try:
            while table is None:
                old = self.repository.snapshot(id)
                if old.table.alarm == alarm or self._is_void(old.table):
                    if self._commit(old, self._when_due(old.table)):
                        return
                # The alarm is a spare one, unless the commit that names it is on its way. Then ours beats that.
                elif old.stored.revision >= revision or self._commit(old, self._begin(old.table)):
                    table = old.table
        except Damaged:
            log.error("session %s has lost a part in the store, and is given up", id[:8])
            self.repository.discard(id, self.now() + self.keep_seconds)
        except NoSuchSession:
            if due_at > self.now():  # it was hastened, and its table may be on its way
                self.effects.put_back(alarm)
                return
        self.effects.retire(id, alarm, still_open=table is not None and not table.result)

    def _begin(self, table: Table) -> Change:
        self.rollbacks.wait_until_settled()
        change = _excused(table, self.clock)
        # An outage may have ended only this instant, so nobody runs out of time before the store has been asked.
        if change.is_time_up():
            self.clock.tick()
            change = _excused(table, self.clock)
        self.quotas.adopt(change)
        return change

    def _is_void(self, table: Table) -> bool:
        return is_void(table, self.clock.reading)

    def _enforce(self, change: Change) -> bool:
        """Do what is due with nobody asking, and say whether anything was."""
        if self._is_void(change.table):
            change.void()
            return True
        if not change.is_time_up():
            return False
        # A clock that moves for the players would write without end. One that resigns for them cannot.
        if (clock := change.table.clock) and clock.on_timeout == "move" and self.quotas.is_unpaid(change):
            change.abandon()
            return True
        return change.enforce_time()

    def _when_due(self, table: Table) -> Change:
        change = self._begin(table)
        if not self._enforce(change) and table.computer_to_move:
            if not table.people_playing and self.quotas.is_unpaid(change):
                change.abandon()
            elif table.computer_to_move == "best":
                choice = self.computers.think(table, self.quotas.opener_of(table), change.now)
                change.now = self.clock.now()
                change.throw(choice)
        change.set(alarm=None)
        return change

    def _commit(
        self,
        old: Snapshot,
        change: Change,
        retry: Retry | None = None,
        seat: int | None = None,
        viewer: Viewer = watcher,
    ) -> bytes | None:
        """Returns the view, or `None` if the session had moved on."""
        self._complete(change)
        self.effects.prepare(change, old.stored.revision + 1)
        outbox_entry = self.effects.outbox_entry(change, old.stored.revision + 1)
        updates = Log([msgspec.json.encode(views.dated(update, change.now)) for update in change.updates])
        shown = views.Views(change.table, updates)
        answer = shown.seen_with(sight_of(change.table, viewer), seat)
        # A share may be sent again after the end, when nobody is left to pay for keeping its answer.
        kept = retry.keep(change, answer, seat) if retry and not change.before.result else None
        entries = updates.packed()
        bills = self.quotas.measure(change, old.stored, updates, entries, kept)
        if not self.repository.save(old.stored, change.table, entries, kept, outbox_entry):
            return None
        self.tell(shown, old.stored.revision + 1)
        self.effects.settle(change, outbox_entry, bills)
        return answer

    def _complete(self, change: Change) -> None:
        """Add what follows at once from any change."""
        self.computers.answer(change)
        if change.table.result and not change.table.receipt:
            change.set(keep_until=change.now + self.keep_seconds, receipt=self.signer.receipt(change.table, change.now))
