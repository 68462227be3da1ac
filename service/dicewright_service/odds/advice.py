"""The Advice document."""

from typing import Any

from dicewright import Game, GameOver
from dicewright._documents import MOVE_LIMIT, Document

from .solvers import estimate, is_ready, solver_for
from .valuing import objective, ranked, tidy


def advice_on(game: Game[Any], position: Any, moves_made: int) -> Document:
    moves_left = MOVE_LIMIT - moves_made
    if not moves_left or game.winners(position) is not None:
        raise GameOver("the game is over", "/state")
    solver = solver_for(game, position)
    if solver and solver.horizon <= moves_left and is_ready(solver):
        candidates, how = solver.candidates(position), {}
    else:
        candidates, method, description, playouts, error = estimate(game, position, moves_left)
        # Playouts that all agree do not show that the other result cannot happen.
        error = max(error, 1 / playouts) if playouts else error
        made = {"method": method, "description": description, "playouts": playouts, "standard_error": round(error, 6)}
        how = {"estimate": made}
    candidates = ranked(game, position, candidates)
    return {
        "objective": objective(game),
        "exact": not how,
        "seat": position.seat,
        "value": tidy(candidates[0][1]),
        "best": candidates[0][0],
        "candidates": [{"action": action, "value": tidy(value)} for action, value in candidates],
        **how,
    }
