"""The three computer players. Only `best` does heavy work, and none reads the seed or another seat's secret."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from dicewright import Action, Game, State
from dicewright.host import hides, imagines, movers_view

LEVELS = ("easy", "normal", "best")

Player = str | Callable[[State], Mapping[str, Any]]  # a level, or a function that gives a move


def can_advise(game: Game[Any]) -> bool:
    """Whether the game has advice. One that hides things needs `imagine`, or else `best` plays as `normal`."""
    return imagines(game) or not hides(game)


def choose(state: State, level: str, rng: random.Random) -> Action:
    """The move of a computer player. Raises `GameOver` if there is none to make."""
    if level not in LEVELS:
        raise ValueError(f"a level is one of {', '.join(LEVELS)}, not {level!r}")
    state = movers_view(state)
    if level == "best" and can_advise(state.game):
        from ._selection import best_move  # here, so that the other levels do not load NumPy

        return best_move(state.game, state.position, state.moves_made)
    sensible = state.game.suggest(state.position)
    # Easy moves at random half the time. The sensible half is what brings any game to its end.
    return rng.choice(state.legal_moves) if level == "easy" and rng.random() < 0.5 else sensible
