"""A table, its seats and its updates, as values that never change.

Each is stored field by field, leaving out what has its default. So a field that is added must have a default, and
then only the tables that use it are closed to older versions.
"""

import math
from typing import Literal

from msgspec import Struct

from dicewright import Action, Event, Result, Roll, State
from dicewright.host import NO_PLAYER_SEED, Drop, Lock, standings

Status = Literal["waiting", "playing", "finished"]
Level = Literal["easy", "normal", "best"]
# In place of the token of a seat whose player has lost their device. No token hashes to it.
REVOKED = "-"


class Account(Struct, frozen=True, array_like=True):
    """Somebody who pays for bytes: a caller, an app's user, or a seat."""

    name: str
    limit: int  # bytes in a day


Accounts = tuple[Account, ...]


class Meter(Struct, frozen=True, array_like=True):
    """Who pays for a seat, until the table ends."""

    accounts: Accounts
    written: int = 0  # since the start
    allowed: int = 0  # once it has written this much, its next move asks its accounts


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """`Seat()` is a free one."""

    name: str | None = None
    player_seed: str | None = None
    token: str | None = None  # hashed
    computer: Level | None = None
    resigned: bool = False
    share_commitment: str | None = None  # of the next share that it will give
    share: str | None = None  # given for the next move, and secret until that is thrown
    user: str | None = None  # the app's name for its player
    invite: str | None = None  # hashed. A seat that has one of its own is reserved
    by_app: bool = False
    meter: Meter | None = None

    @property
    def taken(self) -> bool:
        return bool(self.token or self.computer)


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: int
    on_timeout: Literal["move", "resign"]


class Owner(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The app that opened a table, and what it asked for. It never changes."""

    app: str
    created_at: float = 0
    metadata: dict[str, str] | None = None
    tag: str | None = None
    board: str | None = None
    start_seconds: float | None = None
    queue: str | None = None  # the one that made the table. It has a `board` too only if it counts for a rating


class Origin(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What makes a table a rematch. It never changes."""

    id: str
    start_seconds: float
    shift: int = 0  # how far each seat has moved on
    by_app: bool = False  # or else a player asked for it, who can commit no other player to it


class Update(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One entry of a table's log. Its only secrets are rolls and events that have `seen_by`."""

    version: int
    rolls: list[Roll]
    move: int | None = None
    seat: int | None = None
    action: Action | None = None
    auto: bool = False
    house_share: str | None = None
    shares: list[str] | None = None
    lock: Lock | None = None
    events: list[Event]
    status: Status
    to_move: int | None = None
    result: Result | None = None
    standings: list[int] | None = None
    rolled_at: str | None = None


class Table(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    format: Literal[1, 2]  # a table of format 1 becomes one of format 2 with its next change

    id: str
    hidden: bool = False  # its game hides. It comes before the state, so that an older version refuses it for this
    state: State
    commitment: str
    seats: tuple[Seat, ...]
    invite: str  # hashed
    host_token: str  # hashed
    clock: Clock | None
    idle_seconds: float
    deadline: float  # by when the seed is promised
    active_at: float  # the last update
    moves_hash: str
    key_id: str
    opener: Accounts = ()  # pays for what no seat causes, until the table ends
    answers: int = 0  # how many recent ones have been paid for
    # From releases in which the opener paid for everything. `Quotas.adopt` replaces them.
    budget: int | None = None
    byte_budget: int | None = None
    written: int = 0
    promise: str = ""
    version: int = 0
    started: bool = False
    turn_began_at: float = 0  # or, while an app's table or a rematch waits, when it began to
    downtime: float = 0  # the store's, as far as this table's times have been put off for it
    ended_at: float | None = None
    keep_until: float | None = None
    result: Result | None = None
    receipt: str | None = None
    rematch: str | None = None
    origin: Origin | None = None
    alarm: str | None = None
    alarm_at: float = 0
    lockstep: bool = False
    lock: Lock | None = None
    drops: tuple[Drop, ...] = ()
    owner: Owner | None = None
    told: int = 0  # the version of its last webhook
    era: int = 0  # the store's, when it was opened
    voided: bool = False  # abandoned because the store may have lost some of its changes

    @property
    def status(self) -> Status:
        return "finished" if self.result else "playing" if self.started else "waiting"

    @property
    def has_secrets(self) -> bool:
        return self.hidden and not self.result

    @property
    def to_move(self) -> int | None:
        return self.state.to_move if self.started and not self.result and not self.lock else None

    @property
    def waiting_for(self) -> list[int]:
        """The seats whose shares the locked move still needs."""
        seats = enumerate(self.seats if self.lock else ())
        return [number for number, seat in seats if not (seat.computer or seat.resigned or seat.share)]

    @property
    def people_playing(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.token and not seat.resigned]

    @property
    def standings(self) -> list[int] | None:
        if not self.result:
            return None
        return standings(self.result, [seat.resigned for seat in self.seats], self.state.game.low_wins)

    @property
    def player_seeds(self) -> list[str]:
        """Each seat's seed so far: empty text for a free seat."""
        return [(seat.player_seed or NO_PLAYER_SEED) if seat.taken else "" for seat in self.seats]

    @property
    def users(self) -> tuple[str, ...]:
        return tuple(seat.user for seat in self.seats if seat.user)

    def seat_of_user(self, user: str | None) -> int:
        return [seat.user for seat in self.seats].index(user)

    @property
    def seeds_for_dice(self) -> list[str]:
        """The player seeds as a state or transcript has them, where a free seat counts as one that gave none."""
        return [seat.player_seed or NO_PLAYER_SEED for seat in self.seats]

    @property
    def computer_to_move(self) -> Level | None:
        """The level at which the server plays the seat to move, if it does."""
        if (number := self.to_move) is None:
            return None
        seat = self.seats[number]
        # Thinking is costly, and is wasted once every person has resigned.
        unopposed = seat.computer == "best" and all(other.computer or other.resigned for other in self.seats)
        return "normal" if seat.resigned or unopposed else seat.computer

    @property
    def move_deadline(self) -> float | None:
        if not self.clock or self.status != "playing" or self.computer_to_move:
            return None
        return self.turn_began_at + self.clock.seconds

    @property
    def came_to_nothing(self) -> bool:
        return self.result is not None and self.result["reason"] in ("cancelled", "abandoned")

    @property
    def start_seconds(self) -> float | None:
        """How long it waits for its players, however many come and go."""
        return self.origin.start_seconds if self.origin else self.owner.start_seconds if self.owner else None

    @property
    def allowed_seconds(self) -> float:
        """From `turn_began_at`: to move, or to come to the table."""
        return (self.clock and self.clock.seconds if self.started else self.start_seconds) or math.inf

    @property
    def idle_at(self) -> float:
        if not self.started and self.start_seconds:
            return self.turn_began_at + self.start_seconds
        return self.active_at + self.idle_seconds

    @property
    def abandoned_at(self) -> float:
        # A table with a running clock is never idle: the clock moves it on.
        return self.deadline if self.move_deadline else min(self.deadline, self.idle_at)

    @property
    def time_up_at(self) -> float:
        """When a seat runs out of time or the table is abandoned, whichever comes first."""
        return min(self.deadline, self.move_deadline or self.idle_at)

    @property
    def due_at(self) -> float | None:
        """When the server must next act with nobody asking."""
        if self.result:
            return None
        return self.active_at if self.computer_to_move else self.time_up_at
