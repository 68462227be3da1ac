"""Reading tables from the store, and writing them to it."""

import logging
import math
import re
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from dicewright import RulesError, State
from dicewright.host import hides, shared_document

from ..stores import Answer, Stored, Stores
from .errors import Damaged, NoSuchSession, Refused
from .outbox import OutboxEntry
from .packing import unpack
from .rollbacks import Rollbacks, Seen
from .sight import NO_UPDATES, Log, sight_of
from .table import Owner, Table, Update

log = logging.getLogger("dicewright")

# Of updates, as JSON. So many are sent as they are, with no more ado;
SHORT_BYTES = 32 * 1024
# so many make one piece of a longer answer;
PIECE_BYTES = 64 * 1024
# and so many are read without a pause by the service itself. Few requests cause more.
BURST_BYTES = 256 * 1024
PAUSE_SECONDS = 0.001
# About how much smaller they are in the store.
PACKING = 4
MOST_REMEMBERED = 2000

_ID = re.compile(r"[0-9a-f]{32}")


class Snapshot(NamedTuple):
    """A table, and what the store must still hold for a change to it to be saved."""

    table: Table
    stored: Stored = Stored()


class Pending(NamedTuple):
    """An entry that is waiting in a table's outbox."""

    entry: OutboxEntry
    table: Table  # as that commit left it
    stored: bytes


class Repository:
    def __init__(self, stores: Stores, rollbacks: Rollbacks) -> None:
        self._store = stores.sessions
        self._clock = stores.clock
        self._rollbacks = rollbacks
        self._remembered: dict[str, Snapshot] = {}

    def load(self, id: str) -> Table:
        return self.snapshot(id).table

    def snapshot(self, id: str, answer: str = "") -> Snapshot:
        seen = self._rollbacks.seen(id)
        return self._snapshot_of(self._store.load(id, answer) if _ID.fullmatch(id) else None, seen)

    def catch_up(self, id: str, after: int, most: int) -> tuple[Snapshot, Log]:
        """With all its updates after that version, or with none if they are long."""
        seen = self._rollbacks.seen(id)
        stored, packed = self._store.catch_up(id, after, most // PACKING)
        found, updates = self._snapshot_of(stored, seen), Log.first_of(map(unpack, packed), most)
        return found, updates if after + len(updates) == found.table.version else NO_UPDATES

    def _snapshot_of(self, stored: Stored | None, seen: Seen | None) -> Snapshot:
        self._clock.require_open()  # afterwards, so that nothing is shown that a last backup could lack
        if stored is None:
            raise NoSuchSession
        table = _read(stored.record) if stored.record else None
        if table is None or table.version != stored.logged:
            raise Damaged
        self._rollbacks.note(table, stored, seen)
        return Snapshot(table, stored)

    def remember(self, snapshot: Snapshot) -> None:
        self._remembered.pop(snapshot.table.id, None)
        if snapshot.table.status == "playing":
            self._remembered[snapshot.table.id] = snapshot
            if len(self._remembered) > MOST_REMEMBERED:
                del self._remembered[next(iter(self._remembered))]

    def remembered(self, id: str) -> Snapshot | None:
        """A running table as this worker last had it. It may be stale, which only a save can tell."""
        return self._remembered.pop(id, None)

    def owner_of(self, id: str) -> Owner | None:
        """It never changes, so a table that we remember need not be loaded."""
        return (self._remembered.get(id) or self.snapshot(id)).table.owner

    def save(
        self,
        old: Stored,
        table: Table,
        updates: Sequence[bytes],
        answer: Answer | None,
        entry: OutboxEntry | None = None,
    ) -> bool:
        """The `updates` are packed. False, with nothing written, if the session has moved on since `old`."""
        record = _encode(table)
        to_outbox = b"%b\n%b" % (_encode(entry), record) if entry else b""
        if not self._store.commit(table.id, old, record, updates, answer, table.keep_until, to_outbox):
            return False
        self._clock.require_open()
        stored = Stored(old.revision + 1, record, table.version)
        self._rollbacks.note(table, stored)
        self.remember(Snapshot(table, stored))
        return True

    def outbox(self, id: str) -> Iterator[Pending]:
        waiting = self._store.outbox(id)
        self._clock.require_open()
        for stored in waiting:
            entry, _, record = stored.partition(b"\n")
            yield Pending(msgspec.json.decode(entry, type=OutboxEntry), _read(record), stored)

    def acknowledge(self, pending: Pending) -> None:
        self._store.acknowledge(pending.table.id, pending.stored)

    def discard(self, id: str, at: float) -> bool:
        """Let what there is of a session expire then. False if it changed meanwhile."""
        stored = self._store.load(id)
        return not stored or self._store.commit(id, stored, stored.record, keep_until=at)

    def log(self, id: str, after: int, last: int) -> Log:
        return Log.joined(self.pieces(id, after, last))

    def pieces(self, id: str, after: int, last: int) -> Iterator[Log]:
        """With pauses, so that a long game holds up neither the store nor the worker."""
        while after < last:
            piece = self.piece(id, after, last, BURST_BYTES)
            yield piece
            if (after := after + len(piece)) < last:
                time.sleep(PAUSE_SECONDS)

    def piece(self, id: str, after: int, last: int, enough: int = PIECE_BYTES) -> Log:
        """The first updates of that stretch of the log, until they have `enough` bytes."""
        packed = math.ceil(enough / PACKING)  # never 0, or a reader would not advance
        stored = self._store.updates(id, after, last, packed)
        if len(stored) < last - after and sum(map(len, stored)) < packed:
            self.snapshot(id)  # says so if it has expired meanwhile
            raise Damaged
        return Log.first_of(map(unpack, stored), enough)

    def if_short(self, id: str, after: int, last: int, most: int = SHORT_BYTES) -> Log | None:
        """All of that stretch, unless it is long."""
        pieces = []
        while most > 0 and after < last:
            pieces.append(piece := self.piece(id, after, last, most))
            after, most = after + len(piece), most - piece.size
        return Log.joined(pieces) if most > 0 else None

    def find_move(self, table: Table, number: int) -> Update | None:
        """The update of that move, if it has been made. Each read about halves the way that is left."""
        version = table.version if 1 <= number <= table.state.moves_made else 0
        while version > 0:
            (text,) = sight_of(table).updates(self.piece(table.id, version - 1, version))
            update = msgspec.json.decode(text, type=Update)
            if update.move == number:
                return update
            version -= max(1, (update.move or 0) - number)
        return None


def _read(record: bytes) -> Table:
    try:
        table = _decode(record)
    except msgspec.ValidationError:
        # To play on would be to ignore whatever we did not understand, and then to write it out of the record.
        raise Refused("store_unavailable", "this session was written by a newer version of the service") from None
    if table.hidden != hides(table.state.game) and not table.result:  # it would be masked by the wrong rules, or not
        raise _not_here(f"this replica has another version of {table.state.game.id} than the session began with")
    return table if table.format == 2 else msgspec.structs.replace(table, format=2)


def _read_state(_: type, document: object) -> State:
    try:
        return State.from_dict(document)
    except RulesError as error:  # our fault or the operator's, and not the caller's
        if error.pointer == "/game":
            raise _not_here("this replica does not have the session's game installed") from None
        raise RuntimeError(f"the stored state cannot be read: {error}") from None


def _not_here(cause: str) -> Refused:
    """Another replica may serve it."""
    log.error(cause)
    return Refused("store_unavailable", cause)


_decode = msgspec.json.Decoder(Table, dec_hook=_read_state).decode
_encode = msgspec.json.Encoder(enc_hook=shared_document).encode
