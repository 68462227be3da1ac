"""Damage to documents, and actions that nobody listed."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from .._descriptions import describe
from .._documents import Document
from .._engine import Step, step, suggest
from .._errors import InvalidState, UnsupportedFormat
from .._state import State
from ._playing import random_action, through_json

# Every language reads these alike.
PLAIN_VALUES: list[object] = [
    *(None, True, False, -1, 0, 1, 2, 3, 4, 5, 6, 7, 10, 12, 20, 21, 600, 19_999, 20_000, 2.5, "", "2", "roll"),
    *([], [[]], [0], [2, 2], [6, 4], [None], [[4], []], {}, {"type": "roll"}),
]
ODD_VALUES: list[object] = [
    *PLAIN_VALUES,
    *(2**53, -(10**400), 2.0, 1e308, float("nan"), float("inf"), "damage", "strike", "\x1b[2J", "\ud800"),
]
FIELD_VALUES: list[Document] = [
    {},
    *({"faces": faces} for faces in ([], [1], [2], [6, 2], [3, 3], [5, 4, 4], [7])),
    *({"rethrow_pairs": count} for count in (-1, 1, 2, 3)),
    *({"boost": sides} for sides in (0, 4, 6, 8)),
    *({"die": sides} for sides in (0, 4, 5, 6, 8, 10, 12, 20)),
    *({"choice": name} for name in ("", "no-such-choice")),
    *({"numbers": numbers} for numbers in ({}, {"no-such-number": 1})),
    {"die": 4, "boost": 4},
    {"faces": [2], "die": 6},
]


def odd_actions(state: State) -> list[Document]:
    """Well-formed, and mostly not legal."""
    kinds = [*(kind.type for kind in state.game.actions), "pass"]
    listed = state.legal_moves
    nudged = [
        {**move, "numbers": {**move["numbers"], name: number + by}}
        for move in listed[:1] + listed[-2:]
        for name, number in move.get("numbers", {}).items()
        for by in (-1, 1)
    ]
    return [{"type": kind, **fields} for kind in kinds for fields in FIELD_VALUES] + nudged


def places(document: Any) -> Iterator[tuple[Any, Any]]:
    """Every list or object inside a document, with each of its keys."""
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


def damage(document: Any, choose: Callable[[Sequence[Any]], Any], values: Sequence[object] = ODD_VALUES) -> None:
    """Make one change, in place. `choose` picks one item of a list."""
    if not (found := list(places(document))):
        return
    holder, key = choose(found)
    harm = choose(["replace", "replace", "nudge", "nudge", "nudge", "drop", "repeat", "borrow"])
    if harm == "nudge" and type(holder[key]) in (int, bool):
        holder[key] = not holder[key] if type(holder[key]) is bool else holder[key] + choose([-2, -1, 1, 2])
    elif harm == "drop":
        del holder[key]
    elif harm == "repeat" and isinstance(holder, list):
        holder.insert(key, through_json(holder[key]))
    elif harm == "borrow":
        other, its_key = choose(found)
        holder[key] = through_json(other[its_key])
    else:
        holder[key] = through_json(choose(values))


def is_refused_or_sound(document: object, rng: Random, moves: int = 4) -> bool:
    """Whether a state document is refused. One that is not must play on, and stay acceptable."""
    try:
        state = State.from_dict(document)
    except (InvalidState, UnsupportedFormat) as error:
        if not error.detail.isprintable() or (isinstance(document, dict) and not error.pointer.startswith("/")):
            raise AssertionError(f"a refusal must name a field, in printable words: {error!r}") from None
        return True
    try:
        _play_on(state, rng, moves)
    except Exception as error:
        raise AssertionError(f"read accepts a position that breaks the game, so refuse it: {state.position}") from error
    return False


def _play_on(state: State, rng: Random, moves: int) -> None:
    state = State.from_dict({**state.to_dict(), "seed": state.seed or "any", "table_dice": False})
    for _ in range(moves):
        if State.from_dict(through_json(Step(state).to_dict())["state"]) != state:
            raise AssertionError(f"{state} is not read back as it was written")
        describe(state)
        if state.to_move is None:
            return
        step(state, suggest(state))
        state = step(state, random_action(state, rng)).state
