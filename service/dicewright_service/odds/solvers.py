"""Which solver or estimate a position gets. A game that is not named here is played out on its own rules."""

from typing import Any

from dicewright import Game
from dicewright._games.duel import Advanced, Quick, Traditional
from dicewright._games.pool import Challenge, Race
from dicewright._games.sevens import Sevens

from . import pool_estimates, pool_tables, sevens
from .duel import QuickSolver, TurnSolver, has_boosts
from .playouts import estimate_by_playouts
from .pool import RecordSolver, ScoreSolver, spare_attempts
from .tables import stored
from .valuing import Estimate, Solver

# By the game's own class: somebody's subclass may have changed any rule.
_ESTIMATES: dict[type, tuple[Any, Any]] = {
    Challenge: (pool_estimates.estimate_challenge, pool_estimates.challenge_moves_needed),
    Race: (pool_estimates.estimate_race, pool_estimates.race_moves_needed),
    Sevens: (sevens.estimate_sevens, sevens.moves_needed),
}


def solver_for(game: Game[Any], position: Any) -> Solver | None:
    """A solver for this position, whether or not its table is at hand. Nothing is solved yet."""
    if type(game) is Quick:
        return QuickSolver(game)
    if type(game) is Traditional or type(game) is Advanced:
        return TurnSolver(game, has_boosts(position))
    if type(game) is Sevens and game.players == 2:
        return sevens.SevensSolver(game, position)
    if type(game) is not Challenge or game.players > 1:
        return None
    if game.record:
        return RecordSolver(game, position) if game.dice <= pool_tables.MOST_DICE else None
    small = game.dice <= pool_tables.MOST_DICE_FOR_SPARE_ATTEMPTS
    return ScoreSolver(game, position) if small or not spare_attempts(game, position) else None


def is_ready(solver: Solver) -> bool:
    """Whether it can answer within a request. One that can keeps hold of a table that only `solve` writes."""
    if not (solver.table and solver.table.ahead):
        return True
    if (values := stored(solver.table)) is not None:
        solver.values = values
    return values is not None


def estimate(game: Game[Any], position: Any, moves_left: int) -> Estimate:
    if type(game) in _ESTIMATES:
        quick_way, moves_needed = _ESTIMATES[type(game)]
        if moves_needed(game, position) <= moves_left:
            estimated: Estimate = quick_way(game, position)
            return estimated
    if type(game) is Advanced and TurnSolver.horizon <= moves_left:
        plain = TurnSolver(game, boosts=False)
        return estimate_by_playouts(game, position, moves_left, lambda at: None if has_boosts(at) else plain.value(at))
    return estimate_by_playouts(game, position, moves_left)
