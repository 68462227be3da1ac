"""Rating the games that a queue makes between people.

Whether a table counts, and against whom, is settled before it is stored, and held in each of its users' records.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from dicewright.host import Document

from ..sessions.errors import Damaged, NoSuchSession
from ..sessions.repository import Repository
from ..sessions.table import Table
from ..stores.boards import BoardStore, StoredBoard, Swap
from .board import Board
from .rated import Held, RatedRecord, entered
from .scoring import UNSTORED_SECONDS
from .skill import START, Model


class Ratings:
    def __init__(
        self, store: BoardStore, repository: Repository, empty_outbox: Callable[[str], None], entry_bytes: int
    ) -> None:
        self._store = store
        self._repository = repository
        self._empty_outbox = empty_outbox
        self._entry_bytes = entry_bytes

    def rating_of(self, board: StoredBoard, user: str) -> int:
        skill = self._current(user, [board])[0].skill
        return round(skill.rating) if skill else START

    def of_user(self, app: str, user: str) -> Document:
        """By queue, where a game has counted."""
        boards = sorted(stored for stored in self._store.all(app) if Board.read(stored.definition).ranking)
        records = dict(zip((it.name for it in boards), self._current(user, boards), strict=True))
        return {
            name: it.figures | {"session": it.session, "change": it.change} for name, it in records.items() if it.games
        }

    def enter(self, table: Table, addresses: Mapping[str, str]) -> Table:
        """Hold a queue's new table in its users' records, or take it off its board. It is safe to repeat."""
        assert table.owner
        off_the_board = replace(table, owner=replace(table.owner, board=None))
        while (stored := self._board_of(table)) and Board.read(stored.definition).fits(table):
            texts, records = self._read(stored, table.users)
            # Only after the records are read, so that a game which is counted meanwhile fails the swap.
            if first := self._stored(table.id):
                return table if first.owner and first.owner.board else off_the_board
            if any(table.id in record.playing for record in records):
                return table
            tidied = [self._without_stale_holds(record, table) for record in records]
            new = entered(tidied, addresses, table.id, Model.of(table.state.game.id), table.active_at)
            if self._swap(stored, texts, new or tidied):
                return table if new else off_the_board
        return off_the_board

    def count(self, table: Table) -> int:
        """Count a table's end, unless that has been done. Returns the bytes that this adds to the store."""
        while table.result and (stored := self._board_of(table)):
            texts, records = self._read(stored, table.users)
            new = [record.after(table, Model.of(table.state.game.id)) for record in records]
            if self._swap(stored, texts, new):
                return sum(self._growth(old.without(table.id), it) for old, it in zip(records, new, strict=True))
        return 0

    def _board_of(self, table: Table) -> StoredBoard | None:
        stored = self._store.get(table.owner.app, table.owner.board) if table.owner and table.owner.board else None
        return stored if stored and Board.read(stored.definition).ranking else None

    def _current(self, user: str, boards: Sequence[StoredBoard]) -> list[RatedRecord]:
        """With every game counted that has ended, though the relay may not have come to it yet."""

        def read() -> list[RatedRecord]:
            return [RatedRecord.read(text, user) for text in self._store.records_of(user, boards)]

        records = read()
        held = [id for record in records for id in record.playing]
        for id in held:
            self._empty_outbox(id)
        return read() if held else records

    def _read(self, board: StoredBoard, users: Sequence[str]) -> tuple[list[bytes], list[RatedRecord]]:
        texts = self._store.records(board, users)
        return texts, list(map(RatedRecord.read, texts, users))

    def _swap(self, board: StoredBoard, texts: list[bytes], records: list[RatedRecord]) -> bool:
        swaps = [Swap(it.user, text, it.stored, it.place) for text, it in zip(texts, records, strict=True)]
        return all(swap.old == swap.new for swap in swaps) or self._store.swap(board, swaps)

    def _growth(self, old: RatedRecord, new: RatedRecord) -> int:
        return max(0, len(new.stored) - len(old.stored)) + (self._entry_bytes if new.place and not old.place else 0)

    def _stored(self, id: str) -> Table | None:
        try:
            return self._repository.load(id)
        except (NoSuchSession, Damaged):
            return None

    def _without_stale_holds(self, record: RatedRecord, new: Table) -> RatedRecord:
        """Let go of tables that have just ended with no winner, that a crash kept from being stored, or that the store
        has lost."""

        def is_stale(id: str, held: Held) -> bool:
            if table := self._stored(id):
                return not (table.owner and table.owner.board) or bool(table.result and not table.standings)
            return new.active_at - held.at > UNSTORED_SECONDS + (new.start_seconds or 0)

        return replace(record, playing={id: held for id, held in record.playing.items() if not is_stale(id, held)})
