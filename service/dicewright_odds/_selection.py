"""Which solver or estimate a position gets.

It goes by the game's own class, since somebody's subclass may have changed any rule. A game that is not named here is
searched or played out on its own rules. One that hides is never searched, and its position is what the mover sees.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from dicewright import Action, Game, Move
from dicewright.host import MOVE_LIMIT, Advanced, Challenge, Quick, Race, Sevens, Traditional, Tray, hides

from ._budget import Clock
from ._duel.estimate import BoostEstimator
from ._duel.values import QuickSolver, TurnSolver, has_boosts
from ._evaluation import Evaluator, plays_for_score, ranked, usual_move
from ._general.estimate import HINT, TurnEstimator, Work
from ._general.moves import is_forced, listed_moves
from ._general.search import search_from
from ._hidden.estimate import HINT_WORK, ImaginingEstimator
from ._pool import race, solo
from ._pool.challenge import ChallengeEstimator
from ._pool.race_estimate import RaceEstimator
from ._sevens.estimate import SevensEstimator
from ._sevens.values import SevensSolver
from ._solution_cache import promptly
from ._tray import TrayEvaluator

_KNOWN = (Challenge, Race, Sevens, Quick, Traditional, Advanced, Tray)


# Of the processor, for one hint. The rest of two seconds is for loading NumPy, and for writing the answer.
HINT_SECONDS = 1.5
SEARCH_SHARE = 0.5

# For all of a built-in game's moves that are too near the limit for its solver. A review of so long a game then still
# costs in step with its length.
LIMIT_WORK = 20_000


def evaluator_for(game: Game[Any], position: Any, moves_made: int) -> Evaluator:
    return _evaluator(game, position, MOVE_LIMIT - moves_made, Clock(HINT_SECONDS))


def best_move(game: Game[Any], position: Any, moves_made: int) -> Action:
    """The first move of the advice, or the only one there is."""
    clock, legal = Clock(HINT_SECONDS), listed_moves(game, position)
    if is_forced(game, legal):
        return deepcopy(usual_move(game, position))
    evaluator = _evaluator(game, position, MOVE_LIMIT - moves_made, clock)
    return ranked(game, position, evaluator.candidates(position))[0][0]


def _evaluator(game: Game[Any], position: Any, moves_left: int, clock: Clock) -> Evaluator:
    # No answer can do without these, so they come first, and the rest gets the time that they leave.
    listed_moves(game, position), usual_move(game, position), plays_for_score(game)
    if hides(game):
        return ImaginingEstimator(game, position, moves_left, HINT_WORK, clock)
    exact = _known_evaluator(game, position, 1) if is_known(game) else search_from(game, position, clock, SEARCH_SHARE)
    if exact and exact.horizon <= moves_left:
        return exact
    return TurnEstimator(game, moves_left, HINT._replace(solving=0) if is_known(game) else HINT, clock)


def evaluators_for(game: Game[Any], positions: Sequence[Any], moves: Sequence[Move], thrift: float) -> list[Evaluator]:
    """One for each running position of a built-in game. Estimates do the share `thrift` of their usual work."""
    evaluator = _known_evaluator(game, positions[0], thrift)
    evaluators, too_near = [], []
    for at, position in enumerate(positions):
        if evaluator.horizon > MOVE_LIMIT - at:  # with less of the game to go, fewer moves may do
            evaluator = _known_evaluator(game, position, thrift)
            too_near += [at] * (evaluator.horizon > MOVE_LIMIT - at)
        evaluators.append(evaluator)
    lengths = {at: MOVE_LIMIT - at + 5 for at in too_near}  # of a playout, with the making of its dice
    all_lengths = sum(lengths.values())
    for at, length in lengths.items():
        work = Work(0, 0, LIMIT_WORK * length // all_lengths)
        evaluators[at] = TurnEstimator(game, MOVE_LIMIT - at, work, Clock(HINT_SECONDS), [positions[at]], moves[at:])
    return evaluators


def is_known(game: Game[Any]) -> bool:
    return type(game) in _KNOWN


def solver_for(game: Game[Any], position: Any) -> Evaluator | None:
    """A built-in game's solver for this position, whether or not its solution is at hand. Nothing is solved yet."""
    if type(game) is Tray:
        return TrayEvaluator(game)
    if type(game) is Quick:
        return QuickSolver(game)
    if type(game) is Traditional or type(game) is Advanced:
        return TurnSolver(game, has_boosts(position))
    if type(game) is Sevens and game.players == 2:
        return SevensSolver(game, position)
    if type(game) is Race:
        return race.solver_for(game, position)
    return solo.solver_for(game, position) if type(game) is Challenge and game.players == 1 else None


def _known_evaluator(game: Game[Any], position: Any, thrift: float) -> Evaluator:
    if (solver := solver_for(game, position)) and _is_ready(solver):
        return solver
    if isinstance(game, Race):
        return RaceEstimator(game, position, thrift)
    if isinstance(game, Challenge):
        return ChallengeEstimator(game, thrift)
    if isinstance(game, Sevens):
        return SevensEstimator(game, position, thrift)
    assert isinstance(game, Advanced)
    return BoostEstimator(game, thrift)


def _is_ready(solver: Evaluator) -> bool:
    """Whether it can answer within a request. One that can keeps hold of a solution that is slow to make."""
    if not solver.recipe or solver.recipe.is_quick:
        return True
    if (solution := promptly(solver.recipe)) is not None:
        solver.solution = solution
    return solution is not None
