"""What a caller sees of a table's state and its log. `sight_of` decides that, and nothing else does.

A log leaves the store sealed in a `Log`, which only a `Sight` opens. So no route can send an update unmasked.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec

from dicewright import Action
from dicewright.host import Document, events_seen_by, rolls_seen_by, shared_document

from .packing import pack
from .table import Table

# Finds a caller's seat, or `None` for a watcher, or refuses. It is asked at every delivery, since tokens die.
Viewer = Callable[[Table], int | None]


def watcher(table: Table) -> None:
    """The viewer who has no seat."""


class Log:
    """Some consecutive updates as they are stored, secrets and all."""

    __slots__ = ("_texts",)

    def __init__(self, texts: list[bytes]) -> None:
        self._texts = texts

    @classmethod
    def first_of(cls, texts: Iterable[bytes], enough: int) -> "Log":
        """Until they have that many bytes."""
        taken = []
        for text in texts:
            taken.append(text)
            if (enough := enough - len(text)) <= 0:
                break
        return cls(taken)

    @classmethod
    def joined(cls, pieces: Iterable["Log"]) -> "Log":
        return cls([text for piece in pieces for text in piece._texts])

    def __len__(self) -> int:
        return len(self._texts)

    @property
    def size(self) -> int:
        return sum(map(len, self._texts))

    def first(self, enough: int) -> "Log":
        return self.first_of(self._texts, enough)

    def last(self, count: int) -> "Log":
        return Log(self._texts[len(self._texts) - count :])

    def packed(self) -> list[bytes]:
        return list(map(pack, self._texts))

    def rewritten(self, alter: Callable[[bytes], bytes], after: int) -> dict[int, bytes]:
        """Those that it changes, packed, by version."""
        return {at: pack(new) for at, old in enumerate(self._texts, after + 1) if (new := alter(old)) != old}


NO_UPDATES = Log([])


class Sight(NamedTuple):
    """Callers whose sights are equal see the same. The seed is in none until the end."""

    is_masked: bool
    seat: int | None = None

    def step(self, table: Table) -> tuple[Document, list[Action]]:
        """The state, and its legal moves."""
        state = table.state.seen_by(self.seat) if self.is_masked else table.state
        return without_seed(table, shared_document(state)), [] if table.to_move is None else state.legal_moves

    def updates(self, log: Log) -> list[bytes]:
        if not self.is_masked:
            return log._texts
        return [_Secret.of(text).seen_by(self.seat) if b'"seen_by"' in text else text for text in log._texts]


class _Secret:
    """An update that hides something. A seat that it does not name sees what a watcher does."""

    def __init__(self, text: bytes) -> None:
        self._update = update = msgspec.json.decode(text)
        self._named = {seat for told in (*update["rolls"], *update["events"]) for seat in told.get("seen_by", ())}
        self._masked: dict[int | None, bytes] = {}

    @staticmethod
    @lru_cache(8)  # each seat is told of it at about the same time
    def of(text: bytes) -> "_Secret":
        return _Secret(text)

    def seen_by(self, seat: int | None) -> bytes:
        seat, update = seat if seat in self._named else None, self._update
        if seat not in self._masked:
            seen = {"rolls": rolls_seen_by(update["rolls"], seat), "events": events_seen_by(update["events"], seat)}
            self._masked[seat] = msgspec.json.encode(update | seen)
        return self._masked[seat]


_WHOLE = Sight(is_masked=False)


def sight_of(table: Table, viewer: Viewer = watcher) -> Sight:
    """Where there is no secret, nobody is asked who they are."""
    return Sight(True, viewer(table)) if table.has_secrets else _WHOLE


def sights_at(table: Table) -> Callable[[Viewer], Sight]:
    """`sight_of` for later. It keeps the table only if it must, since idle watchers are many."""
    return partial(sight_of, table) if table.has_secrets else _whole


def _whole(_: Viewer) -> Sight:
    return _WHOLE


def without_seed(table: Table, document: Document) -> Document:
    if "seed" in document and not table.result:
        document = document.copy()
        del document["seed"]
    return document
