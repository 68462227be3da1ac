"""What was on the table when a mistake was made."""

from dicewright import State, describe
from dicewright.host import Document, movers_view

from ._selection import is_known

MOST_ROWS = 4  # more are a score card, of which the open boxes are told

# Notes of our own games that say nothing about the choice.
_BOOKKEEPING = ("phase ", "leader ", "holder ")


def situation(state: State, decision: Document) -> Document:
    """The fields of a Decision that let a reader judge it, given the state before the move."""
    state = movers_view(state)
    game, position, description = state.game, state.position, describe(state)
    seat, rows = position.seat, description["rows"]
    if not 0 < len(rows) <= MOST_ROWS:
        unfilled = [row["name"] for row in rows if not row["cells"][seat]]
        parts = [_against("score", description["scores"], seat), *[f"open: {', '.join(unfilled)}"] * bool(unfilled)]
    else:
        parts = [_against(row["name"], row["cells"], seat) for row in rows]
    parts += [note for note in description["notes"] if not (is_known(game) and note.startswith(_BOOKKEEPING))]
    return {
        "label": game.label_of(position, {name: it for name, it in decision["action"].items() if name != "thrown"}),  # type: ignore[arg-type]
        "best_label": game.label_of(position, decision["best"]),
        "dice": description["dice"],
        "situation": "; ".join(parts),
    }


def _against(name: str, cells: list[object], seat: int) -> str:
    others = ["none" if cell == "" else str(cell) for cell in cells]
    own = others.pop(seat)
    return f"{name} {own}" + (f" against {', '.join(others)}" if others else "")
