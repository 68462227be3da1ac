"""Reading sessions from the store and changing them, one atomic compare-and-append at a time.

A session that is waiting on time has an alarm in the store's index. On a cluster the index cannot change in the same
script as the session, so the order keeps them in step: an alarm is set before the commit that names it, and cleared
only once no commit can name it any more. A crash leaves a spare alarm, and never a session without one.
"""

import random
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import orjson

import dicewright

from .. import offload
from ..guards.callers import Caller
from ..odds import levels
from ..settings import Settings
from ..stores import Store, StoreUnavailable
from ..wire.problems import Problem
from . import views
from .notary import Notary
from .retries import Retry
from .room import Room
from .session import Session

# More than a round of computers needs. A game that they are left to finish goes on in the background.
MOST_MOVES_AT_ONCE = 64
MOST_THINKING = 24
# An alarm that is this late was lost in a failover, and the next change sets another.
LOST_SECONDS = 60
UPDATES_AT_ONCE = 500

_ID = re.compile(r"[0-9a-f]{32}")


class Keeper:
    def __init__(self, store: Store, settings: Settings, now: Callable[[], float] = time.time) -> None:
        self.store = store
        self.settings = settings
        self.now = now
        self.notary = Notary(store, settings)
        self._room = Room(store, settings)
        self.something_due = threading.Event()
        self._random = random.Random()
        self._thinkers = threading.Semaphore(MOST_THINKING)
        self._children = threading.Semaphore(offload.MOST_CHILDREN // 2)  # the rest are for requests

    def load(self, id: str) -> Session:
        return self._load(id, None)[0]

    def log(self, id: str, after: int, last: int) -> Iterator[bytes]:
        """In pieces, so that a long game holds up neither the store nor the worker."""
        for first in range(after, last, UPDATES_AT_ONCE):
            piece = self.store.updates(id, first, min(first + UPDATES_AT_ONCE, last))
            if not piece:
                raise _not_found()
            yield from piece
            time.sleep(0)

    def open(self, session: Session, caller: Caller, retry: Retry | None) -> bytes | None:
        """Store a new session, if there is room. Returns its view, or `None` if one with its id is there already."""
        # The alarm goes first, so that it frees the place if the session is never stored.
        self._arm(session)
        try:
            self._room.admit(session, caller)
        except StoreUnavailable:
            raise
        except Problem:
            self.store.clear_alarm(session.alarm or "")
            raise
        session.promise = self.notary.promise(session, session.active_at)
        return self.commit(session, session.active_at, retry)

    def change(
        self, id: str, alter: Callable[[Session, float], dict[str, int] | None], retry: Retry | None = None
    ) -> tuple[Session, bytes]:
        """Apply `alter`, again if another request got in first. Returns the view, with what `alter` adds to it."""
        while True:
            session, kept = self._load(id, retry)
            if retry and kept:
                return session, retry.recall(kept)
            now = self.now()
            if self._enforce_time(session, now):
                # Time ran out before this request came, whether or not an alarm has noticed.
                self.commit(session, now)
                continue
            added = alter(session, now)
            if answer := self.commit(session, now, retry, added):
                return session, answer

    def commit(
        self, session: Session, now: float, retry: Retry | None = None, added: dict[str, int] | None = None
    ) -> bytes | None:
        """Let the computers answer, then store it all. Returns the view, or `None` if the session had moved on."""
        for _ in range(MOST_MOVES_AT_ONCE):
            if (level := session.computer_to_move) is None or level == "best":
                break
            session.move(levels.choose(session.state.without_seed(), level, self._random), now)
        if self._room.is_overspent(session):
            session.abandon(now)
        if session.result and not session.receipt:
            session.keep_until = now + self.settings.keep_seconds
            session.receipt = self.notary.receipt(session, now)

        old_alarm = session.alarm
        self._arm(session)
        updates = [orjson.dumps(update) for update in session.updates]
        answer = orjson.dumps(views.view(session, updates) | (added or {}))
        kept = retry.keep(answer) if retry else None
        if not self.store.commit(session.id, session.revision, session.to_record(), updates, kept, session.keep_until):
            return None
        if old_alarm and old_alarm != session.alarm:
            with suppress(StoreUnavailable):  # the move is made, and the alarm will tidy up when it rings
                self._tidy(session.id, old_alarm, still_open=not session.result)
        if session.alarm and session.alarm_at <= now:
            self.something_due.set()
        return answer

    def wake(self, alarm: str) -> None:
        """Do what an alarm was set for. It may ring twice, or on two replicas at once: one commit wins."""
        id, revision, _ = alarm.split(":")
        session = None
        while stored := self.store.load(id):
            session = Session.from_record(stored.record, stored.revision)
            if session.alarm == alarm:
                session.alarm = None
                if not self._enforce_time(session, self.now()) and session.computer_to_move == "best":
                    session.move(self._think(session), self.now())
            elif session.revision >= int(revision):
                break
            # If the alarm is not the session's yet, the commit that names it may be on its way. This one beats it.
            if self.commit(session, self.now()):
                break
        self._tidy(id, alarm, still_open=session is not None and not session.result)

    def _think(self, session: Session) -> dicewright.Action:
        # A queue of computers would take the places of alarms for clocks. Turned away, this alarm rings again.
        if not self._thinkers.acquire(blocking=False):
            raise Problem("busy", "too many computers are thinking")
        try:
            with self._children:
                return offload.run(levels.choose, session.state.without_seed(), "best", random.Random())
        finally:
            self._thinkers.release()

    def _arm(self, session: Session) -> None:
        due_at = session.due_at
        # Most moves only put the due time off. Then the old alarm will do: it rings early, and sets the next.
        if due_at is None:
            session.alarm = None
        elif session.alarm is None or not session.active_at - LOST_SECONDS < session.alarm_at <= due_at:
            session.alarm, session.alarm_at = f"{session.id}:{session.revision + 1}:{due_at}", due_at
            self.store.set_alarm(session.alarm, due_at)

    def _tidy(self, id: str, spent_alarm: str, *, still_open: bool) -> None:
        if not still_open:
            self.store.release(id)
        self.store.clear_alarm(spent_alarm)

    def _enforce_time(self, session: Session, now: float) -> bool:
        """Abandon the table or time its player out, if it has come to that."""
        if session.result:
            return False
        if now >= session.abandoned_at:
            session.abandon(now)
        elif not (session.clock and session.move_deadline and now >= session.move_deadline):
            return False
        elif session.clock["on_timeout"] == "resign":
            session.resign(session.state.position.seat, now, timed_out=True)
        else:
            session.move(dicewright.suggest(session.state), now, timed_out=True)
        return True

    def _load(self, id: str, retry: Retry | None) -> tuple[Session, bytes | None]:
        stored = self.store.load(id, retry.name if retry else "") if _ID.fullmatch(id) else None
        if stored is None:
            raise _not_found()
        return Session.from_record(stored.record, stored.revision), stored.answer


def _not_found() -> Problem:
    return Problem("not_found", "there is no such session, or it ended so long ago that it is no longer kept")
