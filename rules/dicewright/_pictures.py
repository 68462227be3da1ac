"""How a game shows a position and names a move, and how one that does not say is shown."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ._documents import Action


class Row(NamedTuple):
    """A line of the table of scores, with a cell for each seat. `None` is an empty cell.

    While `action` is legal, the cell of the seat to move plays it, and shows `offer`.
    """

    name: str
    cells: Sequence[int | str | None]
    action: Action | None = None
    offer: int | str | None = None


class Picture(NamedTuple):
    """A position as a player sees it: the faces of the `dice` in play, a table of scores, and a few short `notes`.

    `sides` is one number for all the dice, or one for each. `holders` has the seat that holds each die, if seats do.
    In a game that hides, a die whose face is 0 lies face down.
    """

    dice: Sequence[int] = ()
    sides: int | Sequence[int] | None = None
    rows: Sequence[Row] = ()
    notes: Sequence[str] = ()
    holders: Sequence[int | None] | None = None


def plain_label(action: Mapping[str, Any]) -> str:
    """An action in words.

    >>> plain_label({"type": "score", "choice": "full_house"}), plain_label({"type": "throw", "rethrow_pairs": 1})
    ('Score full house', 'Throw, rethrow pairs 1')
    """
    label = _spaced(action["type"]) + (f" {action['notation']}" if "notation" in action else "")
    for name in ("choice", "faces", "rethrow_pairs", "boost", "die"):
        if name in action:
            value = _spaced(_spell(action[name])) if name == "choice" else _spell(action[name])
            label += f" {value}" if name in ("choice", "faces") else f", {_spaced(name)} {value}"
    label += "".join(f", {_spaced(name)} {number}" for name, number in sorted(action.get("numbers", {}).items()))
    return label[:1].upper() + label[1:]


def plain_picture(position: Any, start: Any, players: int) -> Picture:
    """A field that always has a value for each seat is a row, and the other figures are notes."""
    dice, rows, notes = (), [], []
    for name, value, first in zip(position._fields, position, start, strict=True):
        if name == "dice" and type(value) is tuple and all(type(face) is int for face in value):
            dice = value
        elif all(type(it) is tuple and len(it) == players for it in (value, first)):
            rows.append(Row("score" if name == "scores" else _spaced(name), [_spell(own) for own in value]))
        elif name != "seat" and value is not False and _spell(value):
            notes.append(_spaced(name) if value is True else f"{_spaced(name)} {_spell(value)}")
    return Picture(dice, None, rows, notes)


def _spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def _spell(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_spell, value))
    return ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else str(value)
