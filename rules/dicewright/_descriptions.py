"""A state in a form that a frontend can draw without knowing the game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ._actions import action_words
from ._documents import Action, Document
from ._engine import StateLike
from ._errors import InvalidRequest, RulesError
from ._fields import Fields
from ._game import hides
from ._pictures import Picture, Row, plain_label
from ._state import State, movers_view, partial_state_error, read_state
from ._transcripts import read_move, retrace

MOST_MOVES = 100


def describe(state: StateLike, moves: Sequence[Mapping[str, Any]] | None = None, *, revealed: bool = False) -> Document:
    """The Description of a state, which need not have its seed, or of where some recorded `moves` led from it.

    A whole state of a game that hides is described as the seat to move sees it, unless it is to be `revealed`.

    >>> import dicewright
    >>> description = describe(dicewright.start("sevens", players=2, seed="demo").play("throw").state)
    >>> [move["label"] for move in description["labels"]]
    ['Throw', 'Throw, rethrow pairs 1', 'Stop']
    >>> description["rows"], description["low_wins"]
    ([{'name': 'score', 'cells': ['0', '0']}], True)
    """
    state = _after(read_state(state), moves)
    revealed = Fields({"revealed": revealed or False}).boolean("revealed")
    if revealed and state.is_partial:
        raise InvalidRequest("needs the whole state, and this is only what one seat or a watcher sees", "/revealed")
    seen = state if state.is_partial or state.to_move is None else movers_view(state)
    game, position, legal = state.game, (state if revealed else seen).position, seen.legal_moves
    picture = game.picture_of(position)
    parts = {kind.type for kind in game.actions if kind.any_part}
    whole: Counter[int] = Counter()
    for move in legal:
        whole |= Counter(move.get("faces") if move["type"] in parts else ())
    description: Document = {
        "labels": [{"action": move, "label": game.label_of(seen.position, move)} for move in legal],
        "dice": _dice(picture, sorted(whole.elements()), hiding=hides(game)),
        "rows": [_row(row, legal) for row in picture.rows],
        "notes": list(picture.notes),
        "scores": list(game.scores(position)),
    }
    if pickers := _pickers(legal):
        description["pickers"] = pickers
    return description if game.low_wins is None else {**description, "low_wins": game.low_wins}


def _after(state: State, moves: object) -> State:
    for fields in Fields({"moves": moves}).objects("moves", MOST_MOVES):
        if state.is_partial:
            raise partial_state_error(state)
        move = read_move(fields, state.game)
        try:
            state = retrace(state, move).state
        except RulesError as error:
            raise InvalidRequest(f"breaks the rules: {error.detail}", fields._pointer) from None
    return state


def _dice(picture: Picture, whole: list[int], *, hiding: bool) -> list[Document]:
    """The first dice that show the faces of `whole` can be picked. Any that the picture lacks are added."""
    sides = picture.sides if isinstance(picture.sides, Sequence) else [picture.sides] * len(picture.dice)
    dice, unmatched = [], list(whole)
    holders = [None] * len(picture.dice) if picture.holders is None else picture.holders
    for face, its_sides, holder in zip(picture.dice, sides, holders, strict=True):
        if pickable := face in unmatched:
            unmatched.remove(face)
        marks = {"sides": its_sides or None, "seat": holder, "hidden": (hiding and face == 0) or None}
        dice.append({"face": face, "pickable": pickable} | {name: it for name, it in marks.items() if it is not None})
    return dice + [{"face": face, "pickable": True} for face in unmatched]


def _pickers(legal: list[Action]) -> list[Document]:
    """One for each set of moves that differ only in the values of their numbers."""
    alike: dict[str, list[Action]] = {}
    for move in legal:
        if numbers := move.get("numbers"):
            alike.setdefault(" ".join(action_words({**move, "numbers": dict.fromkeys(numbers, 0)})), []).append(move)
    return [_picker(moves) for moves in alike.values()]


def _picker(moves: list[Action]) -> Document:
    action = {name: value for name, value in moves[0].items() if name != "numbers"}
    numbers = [
        {"name": name, "values": sorted({move["numbers"][name] for move in moves})}
        for name in sorted(moves[0]["numbers"])
    ]
    return {"action": action, "label": plain_label(action), "numbers": numbers}


def _row(row: Row, legal: list[Action]) -> Document:
    # Cells are text, since generated clients cannot read a list with nulls in it.
    written: Document = {"name": row.name, "cells": ["" if cell is None else str(cell) for cell in row.cells]}
    if row.action in legal:
        written["action"] = row.action
        if row.offer is not None:
            written["offer"] = str(row.offer)
    return written
