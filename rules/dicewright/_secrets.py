"""Who sees a roll or an event. Nothing else masks them."""

from collections.abc import Iterable, Sequence
from typing import Any

from ._documents import MOST_SEATS, Document, Event, Roll
from ._fields import Fields

SEEN_BY_FIELDS = ("seen_by", "seen_by_nobody")


def marks_for(seats: Iterable[int]) -> Document:
    """The fields of a roll or an event that only those seats see.

    Nobody has a mark of its own, since Firebase drops an empty list, and Unity writes one for a list that is left out.

    >>> marks_for([2, 0]), marks_for(())
    ({'seen_by': [0, 2]}, {'seen_by': [], 'seen_by_nobody': True})
    """
    listed = list(seats) if isinstance(seats, Iterable) else None
    if listed is None or not all(type(seat) is int and 0 <= seat < MOST_SEATS for seat in listed):
        raise TypeError(f"seen_by takes some seats, as in seen_by=[seat], and not {seats!r}")
    return {"seen_by": sorted(set(listed))} if listed else {"seen_by": [], "seen_by_nobody": True}


def read_marks(fields: Fields) -> Document:
    """Those of a roll or an event, in their usual form. One that everybody sees has none."""
    if not (fields.has("seen_by") or fields.has("seen_by_nobody")):
        return {}
    seats = fields.integers("seen_by", 0, MOST_SEATS - 1, most=MOST_SEATS)
    nobody = fields.has("seen_by_nobody") and fields.boolean("seen_by_nobody")
    fields.require(not (seats and nobody), "seen_by_nobody", "must be left out when seen_by has seats")
    return marks_for(seats) if seats or nobody else {}


def read_roll(fields: Fields) -> Roll:
    fields.only(("sides", "face", *SEEN_BY_FIELDS))
    roll: Any = {"sides": fields.integer("sides"), "face": fields.integer("face"), **read_marks(fields)}
    return roll  # type: ignore[no-any-return]


def rolls_seen_by(rolls: Sequence[Roll], seat: int | None) -> list[Roll]:
    """With the face 0 for each that the seat may not see. `None` is a watcher."""
    return [it if "seen_by" not in it or seat in it["seen_by"] else {"sides": it["sides"], "face": 0} for it in rolls]


def events_seen_by(events: Sequence[Event], seat: int | None) -> list[Event]:
    return [it for it in events if "seen_by" not in it or seat in it["seen_by"]]
