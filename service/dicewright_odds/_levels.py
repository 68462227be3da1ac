"""The three computer players. Only `best` does heavy work, and none of them reads the seed."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from dicewright import Action, State, suggest

LEVELS = ("easy", "normal", "best")

Player = str | Callable[[State], Mapping[str, Any]]  # a level, or a function that gives a move


def choose(state: State, level: str, rng: random.Random) -> Action:
    """The move of a computer player. Raises `GameOver` if there is none to make."""
    if level not in LEVELS:
        raise ValueError(f"a level is one of {', '.join(LEVELS)}, not {level!r}")
    sensible, legal = suggest(state), state.legal_moves
    # Easy moves at random half the time. The sensible half is what brings any game to its end.
    if level == "easy" and rng.random() < 0.5:
        return rng.choice(legal)
    has_choice = len(legal) > 1 or any(kind.any_part for kind in state.game.actions if kind.type == sensible["type"])
    if level == "best" and has_choice:
        from ._advice import advice_on  # here, so that the other levels do not load NumPy

        best: Action = advice_on(state.game, state.position, state.moves_made)["best"]
        return best
    return sensible
