"""Drawing a game's description in a terminal."""

from dicewright.host import Document

from .moves import words
from .terminal import say

MOST_COLUMNS = 4  # with more rows than this, the table stands upright, like a score card


def show_board(description: Document, names: list[str], mover: int) -> None:
    rows, seats = description["rows"], [f"Seat {seat} ({name})" for seat, name in enumerate(names)]
    hands = {seat: f"holds {faces}" for seat, faces in hands_of(description["dice"]).items()}
    say()
    if len(rows) > MOST_COLUMNS or any("action" in row for row in rows):
        _show_card(rows, names, mover)
        _show_columns([[seats[seat], hand] for seat, hand in hands.items()])
    else:
        cells = [[f"{row['name']} {row['cells'][at]}" for row in rows] for at in range(len(seats))]
        _show_columns([[name, *cells[at], hands.get(at, "")] for at, name in enumerate(seats)])
    loose = [die for die in description["dice"] if "seat" not in die]
    total = "" if any(die.get("hidden") for die in loose) else f" (sum {sum(die['face'] for die in loose)})"
    if shared := [*[f"dice {faces_of(loose)}{total}"] * bool(loose), *description["notes"]]:
        say("  " + "   ".join(shared), bold=True)


def faces_of(dice: list[Document]) -> str:
    """A die that lies face down is a question mark."""
    return " ".join("?" if die.get("hidden") else str(die["face"]) for die in dice)


def hands_of(dice: list[Document]) -> dict[int, str]:
    """The faces of each seat that holds any dice."""
    seats = sorted({die["seat"] for die in dice if "seat" in die})
    return {seat: faces_of([die for die in dice if die.get("seat") == seat]) for seat in seats}


def _show_card(rows: list[Document], names: list[str], mover: int) -> None:
    """What a move would score is in brackets, and beside it is what to type."""
    lines = [["", *(f"Seat {seat}" for seat in range(len(names))), ""]]
    for row in rows:
        cells = [cell or "." for cell in row["cells"]]
        if "offer" in row:
            cells[mover] = f"[{row['offer']}]"
        typed = words(row["action"]) if "action" in row else ""
        lines.append([row["name"], *(cell.rjust(len(lines[0][1])) for cell in cells), typed])
    _show_columns(lines)


def _show_columns(lines: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  " + "   ".join(map(str.ljust, line, widths)).rstrip())
