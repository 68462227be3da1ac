"""A finished table's one live rematch: finding it, opening it, and leading each player to a seat there."""

from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from ..runtime.callers import Caller
from ..runtime.settings import Settings
from . import owners, tokens, views
from .change import Change
from .errors import Damaged, NoSuchSession, Refused
from .opening import Opening
from .seating import seats_again
from .table import Accounts, Origin, Owner, Table
from .transactions import Transactions

# Stands for a token when an app opens a rematch by its key. No header can hold it.
APP_AS_HOST = "\napp"
# How long a rematch waits for its players.
LAPSE_SECONDS = 600


class Boards(Protocol):
    """What an app's boards have to say about its tables."""

    def carry_over(self, old: Table, new: Table) -> Table: ...

    def enter(self, table: Table) -> None: ...

    def enter_seat(self, table: Table, seat: int) -> None: ...


class Rematches:
    def __init__(self, transactions: Transactions, opening: Opening, settings: Settings) -> None:
        self._transactions = transactions
        self._load = transactions.repository.load
        self._quotas = transactions.quotas
        self._opening = opening
        self._settings = settings

    def find_or_open(
        self, id: str, token: str, caller: Caller, boards: Boards | None = None, *, rotate: bool = False
    ) -> bytes:
        """Find a finished table's rematch, or open one. Whoever opened it is its host, and decided `rotate`."""
        asked, seat = self._load(id), None
        if caller.app and not token:
            owners.refuse_unless_owner(asked, caller.app.name)
        elif not tokens.matches(token, asked.host_token):
            seat = tokens.seat_of(asked, token)
        if not asked.result:
            raise Refused("not_finished", "a rematch can be opened once this game has ended")
        old = self._played_before(asked) or asked
        payer = self._quotas.accounts(caller, asked, None if seat is None else asked.seats[seat].user)
        # Never shown, or the rematch's seed would give its host token away.
        secret = token or APP_AS_HOST + old.host_token
        new = self._standing_rematch(old)
        if new and not token and _is_in_the_apps_way(old, new):
            new, _ = self._transactions.change(new.id, Change.abort_if_waiting)
            new = None if new.came_to_nothing else new
        if not new:
            new = replace(self._next_table(old, secret, rotate=rotate, by_app=not token), opener=payer)
            new = self._open_rematch(old, new, caller, boards)
        elif asked.rematch != new.id:
            self._quotas.require_room(payer, self._transactions.now())
        if asked is not old and asked.rematch != new.id:
            self._offer(asked, new.id, payer)
        if seat is not None:
            seat = (seat - (_shift(asked) if asked is not old else 0) + _shift(new)) % len(new.seats)
            seat = seat if new.seats[seat].invite or _shift(new) else None
        host_token = tokens.mint_at(new, "host", secret)
        is_owner = caller.app and new.owner and new.owner.app == caller.app.name
        return tokens.with_secrets(
            views.view(new, seat=seat),
            invite=tokens.mint_at(new, "invite", "") if seat is None else owners.invite_to(new, seat, ""),
            host_token=host_token if tokens.matches(host_token, new.host_token) else None,
            invites=owners.invites(new, "") if is_owner else None,
        )

    def _played_before(self, table: Table) -> Table | None:
        """A rematch that came to nothing has none of its own, but shares the next with the table that it followed."""
        if not (table.origin and table.came_to_nothing):
            return None
        try:
            return self._load(table.origin.id)
        except (NoSuchSession, Damaged):
            if table.started:
                return None
            raise Refused("not_found", "this rematch never began, and the game before it is no longer kept") from None

    def _open_rematch(self, old: Table, new: Table, caller: Caller, boards: Boards | None) -> Table:
        """Returns the one that stands, which is another's if that got in first."""
        is_served = self._settings.app(old.owner.app) if old.owner else caller.app or not self._settings.apps_only
        if not is_served:
            raise Refused("unauthorized", "this table belongs to no app that the service has, so it gets no rematch")
        if old.owner:
            new = owners.owned(boards.carry_over(old, new) if boards else new, "")
        name = f"rematch:{old.rematch}:again" if old.rematch else f"rematch:{old.id}"
        new, _ = self._opening.open(new, caller, name, boards.enter if boards else None)
        return self._load(self._offer(old, new.id, new.opener))

    def _standing_rematch(self, old: Table) -> Table | None:
        """The table's rematch, unless it has come to nothing."""
        with suppress(NoSuchSession, Damaged):
            new = self._transactions.ended_if_overdue(self._load(old.rematch or ""))
            return None if new.came_to_nothing else new
        return None

    def _next_table(self, old: Table, host_secret: str, *, rotate: bool, by_app: bool) -> Table:
        # Strangers who play on have chosen each other, so it is no queue's game.
        owner = Owner(app=old.owner.app) if old.owner and old.owner.queue else old.owner
        shift, apps_wait = int(rotate), owner and owner.start_seconds
        wait = apps_wait or self._settings.idle_seconds
        origin = Origin(
            id=old.id,
            start_seconds=wait if by_app and apps_wait else min(wait, LAPSE_SECONDS),
            shift=shift,
            by_app=by_app,
        )
        state, seats = self._opening.start(old.state.setup), seats_again(old.seats, shift)
        # Its invite needs no secret but its seed, so that it can be made again for each of the old players.
        new = self._opening.new_table(
            state, seats, old.clock, lockstep=old.lockstep, invite_secret="", host_secret=host_secret
        )
        return replace(new, origin=origin, owner=owner, turn_began_at=new.active_at)

    def _offer(self, old: Table, id: str, payer: Accounts) -> str:
        """Announce a rematch, unless another has been meanwhile. Returns the one that stands."""

        def offer(change: Change) -> None:
            change.payer = payer
            if change.table.rematch == old.rematch:
                change.offer_rematch(id)

        return self._transactions.change(old.id, offer)[0].rematch or ""


def _is_in_the_apps_way(old: Table, new: Table) -> bool:
    """Whether it is a player's rematch that is off the board, where the app's own would be on it."""
    is_on_a_board = old.owner and old.owner.board and not old.owner.queue
    return bool(is_on_a_board and new.origin and not new.origin.by_app and new.owner and not new.owner.board)


def _shift(table: Table) -> int:
    return table.origin.shift if table.origin else 0
