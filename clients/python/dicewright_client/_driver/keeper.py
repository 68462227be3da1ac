"""When a seat's ticket is saved. Its store may hold the app's next seat by then, whose only token must not be lost."""

from typing import Any, cast

from dicewright import RulesError
from dicewright.host import Seat

from .._errors import BadTicket, Unfair
from .._ticket import Ticket
from .steps import Claim, Save, Store, Task

# The seats that an app may think it has left. They are of the whole process, since it may go on with another client.
_leavers: set["Keeper"] = set()


def take_over(store: Store, session: str) -> None:
    """Before a join. Two functions may save to one place, so a seat that is leaving the same table gives way too."""
    for leaver in _leavers.copy() if store.save else ():
        if leaver.store.save == store.save:
            leaver.is_retired, leaver.may_come_back = True, False
            _leavers.discard(leaver)
        elif leaver.is_leaving and leaver.session == session:
            leaver.is_retired = leaver.may_come_back = True


class Keeper:
    def __init__(self, session: str, seat: Seat, store: Store) -> None:
        self.session = session
        self.store = store
        #: From the asking until the seat is known to be kept after all. The answer may be lost, and the app go on.
        self.is_leaving = False
        #: The seat was given up, or the app has asked for another in its place.
        self.is_retired = False
        #: It was retired for a seat that may well be another user's, with a store of its own.
        self.may_come_back = False
        self._seat = seat
        self._saved = 0

    @property
    def holds_store(self) -> bool:
        """Whether the store is surely this seat's. If not, a lock could not be saved, and so gets no share."""
        return not (self.is_leaving or self.is_retired or self._seat.has_left)

    def leave(self) -> None:
        self.is_leaving = True
        if self.store.save:
            _leavers.add(self)

    def stay(self) -> None:
        """The app knows how things stand, so it will not take the store for another seat."""
        self.is_leaving = False
        _leavers.discard(self)

    def play_on(self) -> None:
        """The app is making a move, so it knows that it has this seat."""
        if not (self.is_leaving or self._seat.has_left):
            self.is_retired &= not self.may_come_back
            self.stay()

    def settle(self, lie: str | None = None) -> Task[None]:
        """Save the ticket if it has changed, and only then raise the lie."""
        if self.holds_store or (lie and not self.is_leaving):
            yield from self.save()
        if lie:
            raise unfair(lie, self._seat.ticket)

    def save(self) -> Task[None]:
        """Even for a seat that was left. That is only for a call which the app is waiting on, never for a watcher."""
        changes = self._seat.changes
        if self.store.save and self._saved != changes and not self.is_retired:
            needs_no_copy = getattr(self.store.save, "reads_at_once", False) is True
            yield Save(self.store.save, cast(Ticket, self._seat.live_ticket if needs_no_copy else self._seat.ticket))
        self._saved = changes

    def claim(self) -> Task[None]:
        for name, text in self._seat.claims():
            stored = yield Claim(self.store.claim, name, text)
            try:
                lie = self._seat.claimed(name, stored)
            except RulesError as error:
                raise BadTicket(f"`claim` returned a text that it was never given: {error}") from None
            yield from self.settle(lie)


def unfair(lie: str, ticket: dict[str, Any]) -> Unfair:
    error = Unfair(lie)
    error.ticket = cast(Ticket, ticket)
    return error
