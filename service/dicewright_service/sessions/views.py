"""Views and transcripts. Only what is listed here is shown, and of the state and the log, only a `Sight`."""

import math
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from dicewright import Action, Result
from dicewright.host import HIDDEN_FORMAT, LOCKSTEP_FORMAT, TRANSCRIPT_FORMAT, Document

from .sight import NO_UPDATES, Log, Sight, Viewer, sight_of, watcher, without_seed
from .table import Clock, Table, Update

# Stands for a list's items. No JSON holds it, so no user's text can.
_GAP = b"\0"


class _Move(msgspec.Struct, omit_defaults=True):
    """What a transcript takes from an update, in its order. The rolls are many, and need no reading."""

    move: int | None = None
    seat: int | None = None
    action: Action | None = None
    rolls: msgspec.Raw = msgspec.Raw()
    auto: bool = False
    house_share: str | None = None
    shares: list[str] | None = None


class _Last(msgspec.Struct):
    """What a view takes from its last update."""

    rolls: msgspec.Raw = msgspec.Raw(b"[]")
    events: msgspec.Raw = msgspec.Raw(b"[]")


class _View(msgspec.Struct, omit_defaults=True, kw_only=True):
    id: str
    status: str
    version: int
    state: Document
    to_move: int | None = None
    legal_moves: list[Action]
    rolls: msgspec.Raw
    events: msgspec.Raw
    result: Result | None = None
    standings: list[int] | None = None
    commitment: str
    seats: "list[_ShownSeat]"
    board: str | None = None
    queue: str | None = None
    start_seconds: int | None = None
    clock: Clock | None = None
    hidden: bool = False
    lockstep: bool = False
    lock: Document | None = None
    move_deadline: str | None = None
    expires_at: str | None = None
    updates: list[msgspec.Raw]
    promise: str
    receipt: str | None = None
    rematch: str | None = None
    seat: int | None = None


_read_last = msgspec.json.Decoder(_Last).decode
_read_move = msgspec.json.Decoder(_Move).decode
_NO_LAST = _Last()


class Views:
    """A table with some updates. What its views share is worked out once, and so is each of them."""

    __slots__ = ("_frame", "_made", "table", "updates")

    def __init__(self, table: Table, updates: Log) -> None:
        self.table = table
        self.updates = updates
        self._frame: _View | None = None
        self._made: dict[tuple[Sight, int | None], bytes] = {}

    def seen_with(self, sight: Sight, seat: int | None = None) -> bytes:
        if not (made := self._made.get((sight, seat))):
            self._frame = self._frame or _frame(self.table)
            updates = sight.updates(self.updates)
            last = _read_last(updates[-1]) if updates else _NO_LAST
            made = self._made[sight, seat] = _view(self.table, self._frame, sight, updates, last, seat)
        return made


def view(table: Table, log: Log = NO_UPDATES, viewer: Viewer = watcher, seat: int | None = None) -> bytes:
    """The table as a step, whose rolls and events are those of the last update. `seat` is only named."""
    return Views(table, log).seen_with(sight_of(table, viewer), seat)


def _frame(table: Table) -> _View:
    """What is the same for every caller. The rest is blank."""
    owner = table.owner
    return _View(
        id=table.id,
        status=table.status,
        version=table.version,
        to_move=table.to_move,
        state={},
        legal_moves=[],
        rolls=_NO_LAST.rolls,
        events=_NO_LAST.events,
        result=table.result,
        standings=table.standings,
        commitment=table.commitment,
        seats=seats(table),
        board=owner.board if owner else None,
        queue=owner.queue if owner else None,
        start_seconds=math.ceil(owner.start_seconds) if owner and owner.start_seconds else None,
        clock=table.clock,
        hidden=table.hidden,
        lockstep=table.lockstep,
        lock={**table.lock, "waiting_for": table.waiting_for} if table.lock else None,
        move_deadline=timestamp(table.move_deadline),
        expires_at=timestamp(table.keep_until or table.abandoned_at),
        updates=[],
        promise=table.promise,
        receipt=table.receipt,
        rematch=table.rematch,
    )


def _view(table: Table, frame: _View, sight: Sight, updates: list[bytes], last: _Last, seat: int | None) -> bytes:
    (state, legal_moves), listed = sight.step(table), list(map(msgspec.Raw, updates))
    return msgspec.json.encode(
        replace(
            frame, state=state, legal_moves=legal_moves, rolls=last.rolls, events=last.events, updates=listed, seat=seat
        )
    )


def view_around_updates(table: Table, sight: Sight, last: Log) -> tuple[bytes, bytes]:
    """What comes before its updates, which end with `last`, and what comes after them."""
    return _halves(_view(table, _frame(table), sight, [_GAP], _read_last(sight.updates(last)[-1]), None))


def transcript(table: Table, pieces: Iterable[Log]) -> bytes:
    before, after = transcript_around_moves(table)
    return b"".join((before, b",".join(move for piece in pieces for move in moves(table, piece)), after))


def transcript_around_moves(table: Table) -> tuple[bytes, bytes]:
    setup = without_seed(table, table.state.setup)
    if table.status == "waiting":
        setup["player_seeds"] = table.seeds_for_dice
    shown = present(
        format=HIDDEN_FORMAT if table.hidden else LOCKSTEP_FORMAT if table.lockstep else TRANSCRIPT_FORMAT,
        **setup,
        commitment=table.commitment,
        moves=[msgspec.Raw(_GAP)],
        drops=table.drops or None,
        result=table.result,
        session=table.id,
        promise=table.promise,
        receipt=table.receipt,
    )
    return _halves(msgspec.json.encode(shown))


def moves(table: Table, log: Log) -> list[bytes]:
    """As a transcript has them, which is a watcher's whoever asks."""
    updates = map(_read_move, sight_of(table).updates(log))
    return [msgspec.json.encode(replace(move, move=None)) for move in updates if move.move]


def _halves(shown: bytes) -> tuple[bytes, bytes]:
    before, after = shown.split(_GAP)
    return before, after


class _ShownSeat(msgspec.Struct, omit_defaults=True):
    seat: int
    taken: bool
    name: str | None = None
    player_seed: str | None = None
    computer: str | None = None
    resigned: bool = False
    user: str | None = None
    by_app: bool = False


def seats(table: Table) -> list[_ShownSeat]:
    return [
        _ShownSeat(at, seat.taken, seat.name, seat.player_seed, seat.computer, seat.resigned, seat.user, seat.by_app)
        for at, seat in enumerate(table.seats)
    ]


def dated(update: Update, now: float) -> Update:
    """A roll in dice notation is shared by itself, so it has a time. That would only add to other moves' bytes."""
    return replace(update, rolled_at=timestamp(now)) if update.action and "notation" in update.action else update


def timestamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    whole, microseconds = divmod(round(seconds * 1_000_000), 1_000_000)
    return f"{_to_the_second(whole)}.{microseconds // 1000:03}Z"


@lru_cache(64)  # a busy worker writes the same second many times
def _to_the_second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:19]


def present(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value is not None}
