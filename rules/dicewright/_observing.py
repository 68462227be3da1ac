"""A step as one seat sees it."""

from collections.abc import Mapping
from typing import Any

from ._dice import MOST_DICE
from ._documents import Event
from ._engine import Step
from ._fields import Fields
from ._game import hides
from ._secrets import SEEN_BY_FIELDS, events_seen_by, read_marks, read_roll, rolls_seen_by
from ._state import read_state

MOST_EVENTS = 1000
_STEP_FIELDS = ("state", "to_move", "legal_moves", "rolls", "events", "result", "commitment", "transcript")


class _SeenStep(Step):
    """It has no seed to work its commitment out from."""

    __slots__ = ("_commitment",)
    _commitment: str | None

    @property
    def commitment(self) -> str | None:
        return self._commitment


def observe(step: Step | Mapping[str, Any], seat: int | None = None) -> Step:
    """A step, or its document, as that seat sees it, without the seed. With no seat, it is what a watcher sees.

    >>> import dicewright
    >>> seen = observe(dicewright.start("pool-challenge", seed="demo").play("roll"), 0)
    >>> seen.state.seed, seen.state.position.dice
    (None, (2, 2, 3, 3, 3, 3, 4, 5, 5, 6))
    """
    whole = step if isinstance(step, Step) else _read_step(step)
    state = whole.state.seen_by(seat)
    seen = _SeenStep(state, whole.rolls, whole.events)
    if state.is_partial:
        seen.rolls, seen.events = rolls_seen_by(whole.rolls, state.viewer), events_seen_by(whole.events, state.viewer)
    seen._commitment = whole.commitment
    return seen


def _read_step(document: object) -> Step:
    """What follows from its state is worked out again."""
    fields = Fields(document, "/step")
    fields.only(_STEP_FIELDS)
    state = read_state(fields._get("state"), "/step/state")
    rolls = [read_roll(roll) for roll in fields.objects("rolls", MOST_DICE)]
    step = _SeenStep(state, rolls, [_read_event(event) for event in fields.objects("events", MOST_EVENTS)])
    for name, told in (("rolls", step.rolls), ("events", step.events)):
        is_open = hides(state.game) or not any("seen_by" in it for it in told)
        fields.require(is_open, name, "must have no seen_by, since this game hides nothing")
    step._commitment = state.commitment or (fields.text("commitment") if fields._says("commitment") else None)
    return step


def _read_event(fields: Fields) -> Event:
    told = {"type": fields.text("type"), "seat": fields.integer("seat"), "text": fields.text("text")}
    figures = {name: it for name, it in fields._document.items() if it is not None and name not in SEEN_BY_FIELDS}
    return {**figures, **told, **read_marks(fields)}
