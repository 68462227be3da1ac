"""Who may open a table, and who pays for the bytes that a change adds to the store.

An account's allowance comes back evenly through the day. So what it owes is kept as a time, and it is refused while
that is over a day away. Nothing that it owes is ever forgiven, so an account that has run over must wait longer.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dicewright import Action, State
from dicewright.host import make_move, shared_document, throws_dice

from ..runtime.callers import Caller
from ..runtime.settings import DAY, Settings
from ..stores import Admission, Answer, Stored, Stores
from ..stores.digests import digest
from ..stores.sessions import RECENT_ANSWERS
from .change import Change
from .errors import NoRoom
from .sight import Log, sight_of
from .table import Account, Accounts, Meter, Table

# A seat's moves are charged in these amounts and at the end, so that nearly no move waits for the accounts.
INSTALMENT = 16_000
# Enough for an ordinary game. A seat may write this much whatever others have spent of its caller's allowance.
ASSURED_BYTES = 64_000
# A user or a seat has one such part of the allowance.
SHARES = 10

APP = "app-"
LIMIT = "max_bytes_per_caller"
USER, SEAT = "user ", "seat "  # no caller's name has a space

_encode = msgspec.json.Encoder(enc_hook=shared_document).encode


class Bill(NamedTuple):
    payer: Accounts
    bytes: int


class Quotas:
    def __init__(self, stores: Stores, settings: Settings) -> None:
        self._sessions = stores.sessions
        self._counts = stores.quotas
        self._settings = settings

    def accounts(self, caller: Caller, table: Table, user: str | None = None, token: str | None = None) -> Accounts:
        """The caller's, and the share of a user or else of a seat, by its hashed token. None that has no limit."""
        if user and table.owner:
            return self.accounts_of_user(caller, table.owner.app, user)
        return self._with_share(caller, f"{SEAT}{token[:16]}" if token else "", caller)

    def accounts_of(self, caller: Caller) -> Accounts:
        return self._with_share(caller, "", caller)

    def accounts_of_user(self, caller: Caller, app: str, user: str) -> Accounts:
        served = self._settings.app(app)
        whole = Caller.of_app(served, local=caller.local) if served else caller
        return self._with_share(caller, f"{USER}{digest(f'{app} {user}')}", whole)

    def admit(self, table: Table, caller: Caller) -> None:
        """Count a new table as the caller's, or say why there is no room."""
        mine, everybodys = (caller.limit(name, self._settings) for name in ("max_sessions_per_caller", "max_sessions"))
        if self._sessions.is_crowded():
            raise NoRoom("busy", "the store has no room for another session")
        if not (table.owner and table.owner.queue):  # each seeker was asked, and none may now stop the others
            self.require_room(table.opener, table.active_at)
        admission = self._counts.admit(table.id, caller.name, mine, everybodys)
        if admission is Admission.CALLER_FULL:
            detail = f"you have {mine} sessions open, which is {caller.source('max_sessions_per_caller')}"
            raise NoRoom("rate_limited", f"{detail}; finish or cancel one")
        if admission is Admission.ALL_FULL:
            raise NoRoom("busy", "the service has all the open sessions that it takes")

    def require_room(self, accounts: Accounts, now: float) -> None:
        if refusal := self._refusal(accounts, now):
            raise refusal

    def require_room_to_move(self, change: Change, seat: int, action: Action) -> None:
        """A move that ends the game with no dice, as a tray's does, is not refused, unless that would tell a secret."""
        table = change.table
        if (refusal := self._renew(change, seat)) and (table.hidden or not _ends_game(table.state, action)):
            raise refusal

    def is_unpaid(self, change: Change) -> bool:
        """Whether the server is to move at a table where nobody who is still playing has room."""
        seats = (_paying_seat(change), *change.table.people_playing)
        return change.table.started and all(self._renew(change, number) for number in seats)

    def adopt(self, change: Change) -> None:
        """Give meters to a table of an earlier release, which does not say who took its seats."""
        table = change.table
        if (table.budget or table.byte_budget) and not table.result:
            opener = Caller(self.opener_of(table) or "unknown", local=False)
            if table.owner and (app := self._settings.app(table.owner.app)):
                opener = Caller.of_app(app, local=False)
            change.set(budget=None, byte_budget=None, written=0, opener=self.accounts(opener, table))
            for number, seat in enumerate(table.seats):
                if seat.token and (accounts := self.accounts(opener, table, seat.user, seat.token)):
                    change.put(number, replace(seat, meter=Meter(accounts)))

    def measure(
        self, change: Change, old: Stored, log: Log, entries: Sequence[bytes], answer: Answer | None
    ) -> list[Bill]:
        """Put a change on its seat's meter. Returns what is to be charged once it is stored."""
        before, bills = change.before, []
        payer, stand_in = payer_of(change), b""
        # A refusal tells what is owed, and a packed size depends on the faces. So what a watcher sees is charged.
        if payer and change.table.has_secrets and change.table.state.moves_made:
            sight = sight_of(change.table)
            entries, stand_in = sight.updates(log), _encode(sight.step(change.table)[0])
            answer = answer and answer._replace(value=stand_in)
        size = self._size_of(change, entries, answer) if payer else 0
        if change.payer is None and before.status == change.table.status == "playing":
            seat = change.table.seats[number := _paying_seat(change)]
            if not (meter := seat.meter):
                return []
            change.put(number, replace(seat, meter=Meter(payer, meter.written + size, meter.allowed)))
            due = (meter.written % INSTALMENT + size) // INSTALMENT * INSTALMENT
            return [Bill(payer, due)] if due else []
        if change.table.result:  # and it no longer says where its players came from
            meters = [seat.meter for seat in change.table.seats if seat.meter]
            bills = [Bill(meter.accounts, meter.written % INSTALMENT) for meter in meters]
            change.set(opener=(), seats=tuple(replace(seat, meter=None) for seat in change.table.seats))
        if payer:
            grown = len(stand_in) or len(_encode(change.table)) - len(old.record)
            bills.append(Bill(payer, size + grown + (0 if old.revision else self._counts.overhead.table)))
        return bills

    def charge(self, bills: Sequence[Bill], now: float) -> None:
        seconds: dict[str, float] = defaultdict(float)
        for payer, size in bills:
            for account in payer if size else ():
                seconds[account.name] += size / account.limit * DAY
        if seconds:
            self._counts.charge(seconds, now)

    def opener_of(self, table: Table) -> str:
        return self._counts.opener(table.id) or ""

    def release(self, id: str) -> None:
        self._counts.release(id)

    def _with_share(self, caller: Caller, name: str, whole: Caller) -> Accounts:
        own, shared = (each.limit(LIMIT, self._settings) for each in (caller, whole))
        found = (Account(caller.name, own),) if own else ()
        return (*found, Account(name, max(shared // SHARES, ASSURED_BYTES))) if name and shared else found

    def _size_of(self, change: Change, updates: Sequence[bytes], answer: Answer | None) -> int:
        overhead = self._counts.overhead
        size = sum(len(update) + overhead.update for update in updates)
        # Past so many, each recent answer takes the place of the oldest.
        if answer and (answer.lasting or change.table.answers < RECENT_ANSWERS):
            change.set(answers=change.table.answers + (not answer.lasting))
            size += overhead.answer_of(len(answer.value))
        return size

    def _renew(self, change: Change, number: int) -> NoRoom | None:
        """Let a seat write its next instalment, or say why not."""
        seat = change.table.seats[number]
        meter = seat.meter
        if not meter or meter.written < max(meter.allowed, INSTALMENT):
            return None
        # An app's other users must not stop this one. An address has to answer for its seats, which cost it nothing.
        asked = tuple(account for account in meter.accounts if not account.name.startswith(APP))
        if meter.written < ASSURED_BYTES:
            # What a user has spent elsewhere stops only a game that nobody else is waiting on.
            is_alone = sum(bool(each.token) for each in change.table.seats) == 1
            asked = tuple(account for account in asked if is_alone and account.name.startswith(USER))
        if refusal := self._refusal(asked, change.now):
            return refusal
        allowed = (meter.written // INSTALMENT + 1) * INSTALMENT
        change.put(number, replace(seat, meter=replace(meter, allowed=allowed)))
        return None

    def _refusal(self, accounts: Accounts, now: float) -> NoRoom | None:
        if not accounts:
            return None
        times = self._counts.paid_up_at([account.name for account in accounts])
        at, account = max(zip(times, accounts, strict=True), key=lambda pair: pair[0])
        if at - now <= DAY:
            return None
        if account.name.startswith((USER, SEAT)):
            who, source = (
                f"this {account.name.split()[0]}",
                "its share of --max-bytes-per-caller or of its app's max_bytes",
            )
        elif account.name.startswith(APP):
            who, source = "this app", "its max_bytes, or else --max-bytes-per-caller"
        else:
            who, source = "this caller", "--max-bytes-per-caller"
        detail = f"{who} has stored more than {account.limit} bytes a day, which is {source}"
        return NoRoom("rate_limited", detail, math.ceil(at - now - DAY))


def payer_of(change: Change) -> Accounts:
    """Whoever caused a change."""
    if change.payer is not None:
        return change.payer
    if change.before.status == "playing":
        meter = change.table.seats[_paying_seat(change)].meter
    elif change.by is not None:
        meter = change.before.seats[change.by].meter
    else:
        return change.table.opener
    return meter.accounts if meter else ()


def _paying_seat(change: Change) -> int:
    """A computer's move is paid for by the person before it."""
    seats = change.before.seats
    number = change.before.state.position.seat if change.by is None else change.by
    while seats[number].computer:
        number = (number - 1) % len(seats)
    return number


def _ends_game(state: State, action: Action) -> bool:
    return not throws_dice(state, action) and make_move(state, action, "/action").state.to_move is None
