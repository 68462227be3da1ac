"""Keeping room in the store: who may open a table, and how much one caller's tables may write."""

from ..guards.callers import Caller
from ..settings import Settings
from ..stores import Admission, Store
from ..wire.problems import Problem
from .session import Session

# Updates are counted this many at a time and at the end, so that nearly no move pays for it.
INSTALMENT = 500
LATER = {"Retry-After": "60"}


class Room:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    def admit(self, session: Session, caller: Caller) -> None:
        """Count a new session as the caller's, or raise the problem that says why there is no room."""
        mine, everybodys, session.budget = (
            self._settings.limit(name, local=caller.local)
            for name in ("max_sessions_per_caller", "max_sessions", "max_updates_per_caller")
        )
        if self._store.is_crowded():
            raise Problem("busy", "the store has no room for another session", LATER)
        if session.budget and self._store.spent(caller.name) >= session.budget:
            detail = f"your tables have had {session.budget} updates today, which is --max-updates-per-caller"
            raise Problem("rate_limited", detail, {"Retry-After": "3600"})
        admission = self._store.admit(session.id, caller.name, mine, everybodys)
        if admission is Admission.CALLER_FULL:
            detail = f"you have {mine} sessions open, which is --max-sessions-per-caller; finish or cancel one"
            raise Problem("rate_limited", detail, LATER)
        if admission is Admission.ALL_FULL:
            raise Problem("busy", "the service has all the open sessions that it takes", LATER)

    def is_overspent(self, session: Session) -> bool:
        """Count a session's new updates, and say whether it is a long one that must end for its opener's limit."""
        if not session.budget or session.receipt:
            return False
        counted = (session.version - len(session.updates)) // INSTALMENT * INSTALMENT
        if session.result:
            self._store.spend(session.id, session.version - counted)
            return False
        return session.version >= counted + INSTALMENT and self._store.spend(session.id, INSTALMENT) > session.budget
