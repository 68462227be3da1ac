"""What a player was shown, and whether it is what they should have seen. A seat and the checks both ask here.

In a game that hides, `seen_as` says whose view a thing was shown in, as a state does. `None` is the whole of it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._documents import MOST_SEATS, Document, Event, Move
from .._engine import Step
from .._fields import Fields
from .._secrets import SEEN_BY_FIELDS, events_seen_by, read_marks, rolls_seen_by
from .._state import State
from .._state import _seen_as as view_of
from .facts import same, tells

_VIEWERS = {view_of(seat): seat for seat in (None, *range(MOST_SEATS))}
WATCHER = view_of(None)


class Sighting(NamedTuple):
    """A move as it was shown. A session's update also has the `events`, and the seat `to_move` after it."""

    number: int
    move: Move
    events: list[Document] | None
    to_move: int | None
    seen_as: str | None


class SeenPosition(NamedTuple):
    made: int
    position: Document
    seen_as: str | None


def viewer_in(seen_as: str) -> int | None:
    return _VIEWERS[seen_as]


def read_seen_as(fields: Fields) -> str | None:
    return fields.text("seen_as", _VIEWERS) if fields._says("seen_as") else None


def read_event(fields: Fields) -> Document:
    """With its `seen_by` in the usual form, whatever a store has made of it."""
    return {name: it for name, it in fields._document.items() if name not in SEEN_BY_FIELDS} | read_marks(fields)


def withholds(move: Mapping[str, Any]) -> bool:
    return any(roll["face"] == 0 for roll in move["rolls"])


def is_only_for(seen_as: str | None, told: Sequence[Any]) -> bool:
    """Whether none of these rolls or events is marked for other eyes."""
    return seen_as is None or len(events_seen_by(told, viewer_in(seen_as))) == len(told)


def move_as_seen(move: Move, seen_as: str | None) -> Move:
    return move if seen_as is None else {**move, "rolls": rolls_seen_by(move["rolls"], viewer_in(seen_as))}


def events_as_seen(events: list[Event], seen_as: str | None) -> list[Event]:
    return events if seen_as is None else events_seen_by(events, viewer_in(seen_as))


def is_true_move(seen: Sighting, move: Move, step: Step | None) -> bool:
    """Without its `step`, which takes the rules, the events can only be held to their own marks."""
    if seen.move != move_as_seen(move, seen.seen_as) or not is_only_for(seen.seen_as, seen.events or []):
        return False
    if step is None:
        return True
    return seen.to_move in (None, step.to_move) and (
        seen.events is None or _are_true(seen.events, step.events, seen.seen_as)
    )


def is_true_position(seen: SeenPosition, state: State) -> bool:
    if seen.seen_as is not None:
        if (viewer_in(seen.seen_as) or 0) >= state.game.players:
            return False
        state = state.seen_by(viewer_in(seen.seen_as))
    due = state.to_dict()["position"]
    # Some writers put a blank for a field that is left out.
    return same(due, {name: it for name, it in seen.position.items() if name in due or it})


def _are_true(shown: list[Document], happened: list[Event], seen_as: str | None) -> bool:
    """`tells` passes over events of other types, as a table's own. None of those may be another seat's secret."""
    due = events_as_seen(happened, seen_as)
    # The clock has the word `timeout` too.
    unseen = list({it["type"] for it in happened} - {it["type"] for it in due} - {"timeout"})
    return tells(shown, due) and _marks(shown) == _marks(due) and not any(it.get("type") in unseen for it in shown)


def _marks(events: list[Event]) -> list[object]:
    return [(it.get("type"), it["seen_by"]) for it in events if "seen_by" in it]
