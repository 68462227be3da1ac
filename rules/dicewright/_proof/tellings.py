"""Each move and position, in every way that a seat was told it."""

from collections.abc import Iterable
from typing import Any

from .._documents import Document
from .facts import same
from .sightings import events_as_seen, move_as_seen


class Tellings:
    def __init__(self, kept: Iterable[Document]) -> None:
        self._by_subject: dict[str, list[Document]] = {}
        self.disagree = False
        for telling in kept:
            self.add(telling)

    def has(self, telling: Document) -> bool:
        return any(same(telling, known) for known in self._by_subject.get(_subject(telling), ()))

    def add(self, telling: Document) -> str | None:
        """The lie, if it was told otherwise before."""
        told = self._by_subject.setdefault(subject := _subject(telling), [])
        agrees = all(_is_part(known, telling) or _is_part(telling, known) for known in told)
        told.append(telling)
        self.disagree |= not agrees
        return None if agrees else f"the server has told {subject} in two different ways"

    def move(self, number: int) -> Document | None:
        """As it was first told whole, or else as it was first told."""
        told = self._by_subject.get(f"move {number}")
        return next((it for it in told if "seen_as" not in it), told[0]) if told else None


def _subject(telling: Document) -> str:
    if "moves_made" in telling:
        return f"the position after move {telling['moves_made']}"
    return f"move {telling['move']}"


def _is_part(part: Document, whole: Any) -> bool:
    """A move that was told to one seat is told again after the end, with nothing hidden."""
    if (seen_as := part.get("seen_as")) and "rolls" in whole and "seen_as" not in whole:
        events = events_as_seen(whole.get("events", []), seen_as)
        whole = {**move_as_seen(whole, seen_as), "events": events, "seen_as": seen_as}
    return same(part, whole)
