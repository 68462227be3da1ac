"""Assessing the moves of a game that hides.

A choice is judged by what its seat saw, as the advice would judge it. The game's worth is told with hindsight, from all
that was hidden. So what a seat could not know counts as its luck.
"""

from collections.abc import Sequence

from dicewright import Move, State
from dicewright.host import MOVE_LIMIT, movers_view

from .._budget import Clock
from .._evaluation import Estimate, chosen_in, move_on_sight, plays_for_score, ranked
from .._general.estimate import GUESS
from .._general.moves import is_forced
from .._general.review import OVERTIME, WORK_IN_A_MILLISECOND, TooSlow
from .._luck import Assessment
from .._margins import ROUGH_CHANCE, is_mistake
from .estimate import HINT_WORK, ImaginingEstimator, value_moves
from .worlds import Worlds

HINDSIGHT_SHARE = 0.3  # of each position's work
LEAST_TO_GO = 10  # moves


def assess_hidden(states: Sequence[State], moves: Sequence[Move], effort: float) -> list[Assessment]:
    """One for each running state. Raises `TooSlow`."""
    running, clock = [state for state in states if state.to_move is not None], Clock(OVERTIME * effort / 1000)
    plays_for_score(states[0].game)  # its trial games keep their own time, and so come before any attempt
    # Playouts from early in a game are longer, and so get more of the work. Unfinished, it has as far to go from each.
    to_go = [LEAST_TO_GO + (len(running) - at) * (states[-1].to_move is None) for at in range(len(running))]
    works = [min(HINT_WORK, effort * WORK_IN_A_MILLISECOND * each / sum(to_go)) for each in to_go]
    assessments = []
    for at, (state, work) in enumerate(zip(running, works, strict=True)):
        assessment = _in_hindsight(state, int(work * HINDSIGHT_SHARE), clock)
        if at < len(moves) and not is_forced(state.game, (seen := movers_view(state)).legal_moves):
            assessment = _judged(assessment, seen, moves[at], int(work * (1 - HINDSIGHT_SHARE)), clock)
        assessments.append(assessment)
    return assessments


def _in_hindsight(state: State, work: int, clock: Clock) -> Assessment:
    """The one world is the real one, and all play on in it as the built-in player would."""
    game, position = state.game, state.position
    worlds = Worlds(game, lambda _: position, [move_on_sight(game, position)], MOVE_LIMIT - state.moves_made)
    values, _, estimate = value_moves(worlds, position, work, clock)
    return Assessment(values[:, 0].tolist(), _worked_out(estimate)._replace(shared=estimate.margin))


def _judged(assessment: Assessment, seen: State, move: Move, work: int, clock: Clock) -> Assessment:
    game, position, action = seen.game, seen.position, chosen_in(move)
    advisor = ImaginingEstimator(game, position, MOVE_LIMIT - seen.moves_made, work, clock, [action])
    _worked_out(advisor.estimate(position))
    best, worth = ranked(game, position, advisor.candidates(position))[0]
    cost, (margin,) = worth - advisor.move_value(position, action), advisor.gap_margins(position, [action])
    if margin >= ROUGH_CHANCE and not plays_for_score(game):
        raise TooSlow  # now, since the review would be dropped at its end
    estimate = assessment.estimate
    assert estimate
    assessment = assessment._replace(estimate=estimate._replace(shared=estimate.margin - margin))
    return assessment._replace(cost=cost, best=best) if is_mistake(game, cost, margin) else assessment


def _worked_out(estimate: Estimate) -> Estimate:
    if estimate.description == GUESS:
        raise TooSlow
    return estimate
