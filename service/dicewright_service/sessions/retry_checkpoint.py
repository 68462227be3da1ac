"""A running table as one change left it, in a few bytes, from which a retry's answer is made again.

A checkpoint holds only what a later table may no longer show. Any field that is not named here is held, so a new one
costs room until it is named, and never makes a wrong answer.
"""

from itertools import compress
from operator import attrgetter, ne
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import fields, replace

from dicewright import State
from dicewright.host import Document, shared_document

from .change import Change
from .table import Seat, Table

# These never change once the game has begun,
SETTLED = {"format", "id", "commitment", "clock", "idle_seconds", "deadline", "promise", "started", "lockstep", "owner"}
SETTLED |= {"hidden"}
SETTLED_IN_A_SEAT = {"name", "player_seed", "token", "computer", "user", "by_app"}
# and no view depends on these.
UNSEEN = {"invite", "host_token", "moves_hash", "key_id", "budget", "byte_budget", "written", "downtime"}
UNSEEN |= {"alarm", "alarm_at", "drops", "told", "era", "voided", "opener", "answers", "origin"}
UNSEEN_IN_A_SEAT = {"share_commitment", "invite", "meter"}


class _Held:
    """The fields of a struct that a checkpoint holds, unless they have their defaults."""

    def __init__(self, struct: type[msgspec.Struct], others: set[str]) -> None:
        self._fields = [field for field in fields(struct) if field.name not in others]
        self._names = [field.name for field in self._fields]
        self._defaults = tuple(field.default for field in self._fields)
        self._values_of = attrgetter(*self._names)

    def of(self, struct: msgspec.Struct) -> Document:
        values = self._values_of(struct)
        return dict(compress(zip(self._names, values, strict=True), map(ne, values, self._defaults)))

    def restored(self, held: Document) -> dict[str, Any]:
        return {
            field.name: msgspec.convert(held[field.name], field.type) if field.name in held else field.default
            for field in self._fields
        }


_TABLE = _Held(Table, SETTLED | UNSEEN | {"state", "seats"})
_SEAT = _Held(Seat, SETTLED_IN_A_SEAT | UNSEEN_IN_A_SEAT)


class RetryCheckpoint(NamedTuple):
    after: int  # the version before the change
    seat: int | None  # the caller's, if the answer named it
    progress: Document  # the state, less its setup
    fields: Document
    seats: list[Document]

    @classmethod
    def of(cls, change: Change, seat: int | None) -> "RetryCheckpoint":
        table = change.table
        progress = {"moves_made": table.state.moves_made, "position": shared_document(table.state)["position"]}
        # A player who comes back is promised their own seat, and the next to come back replaces that promise.
        held = _TABLE.of(table) | ({} if seat is None else {"promise": table.promise})
        return cls(change.before.version, seat, progress, held, [_SEAT.of(each) for each in table.seats])

    def table(self, later: Table) -> Table:
        """The table as it was, as far as a view can tell."""
        state = State.from_dict(later.state.to_dict() | self.progress)
        seats = tuple(replace(seat, **_SEAT.restored(held)) for seat, held in zip(later.seats, self.seats, strict=True))
        promise = self.fields.get("promise", later.promise)
        return replace(later, state=state, seats=seats, promise=promise, **_TABLE.restored(self.fields))
