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
    if level == "best" and state.to_move is not None:
        from ._selection import best_move  # here, so that the other levels do not load NumPy

        return best_move(state.game, state.position, state.moves_made)
    sensible = suggest(state)
    # Easy moves at random half the time. The sensible half is what brings any game to its end.
    return rng.choice(state.legal_moves) if level == "easy" and rng.random() < 0.5 else sensible
