"""Sharing out one review's work over the positions of an added game."""

from collections.abc import Sequence
from typing import Any

from dicewright import Game, Move
from dicewright.host import MOVE_LIMIT

from .._budget import Clock
from .._evaluation import Estimate, Evaluator, plays_for_score, turns_in
from .estimate import GUESS, HINT, TurnEstimator, Work
from .search import MOST_OUTCOMES, Search
from .turns import NEAR_THE_LIMIT

WORK_IN_A_MILLISECOND = 100
MILLISECONDS_FOR_A_MOVE = 200  # so that a short game is quickly reviewed
OVERTIME = 1.5  # how much longer than its effort a review may take, if the rules are slow
SEARCH_SHARE = 0.25  # of the time

# Of the work. Few games use all of both: one with a forecast hardly plays out, and a small turn is soon solved.
SOLVING_SHARE = 0.9
PLAYING_SHARE = 0.5


class TooSlow(Exception):
    """A position could only be guessed at, so there is no use in going on."""


class _ReviewEstimator(TurnEstimator):
    def estimate(self, position: Any) -> Estimate:
        if (estimate := super().estimate(position)).description == GUESS or self.clock.left < 0:
            raise TooSlow
        return estimate


def effort_for(moves: Sequence[Move], milliseconds: float) -> float:
    """How many of these to take."""
    return min(milliseconds, MOST_OUTCOMES / WORK_IN_A_MILLISECOND + (len(moves) + 1) * MILLISECONDS_FOR_A_MOVE)


def evaluators_for_added(
    game: Game[Any], positions: Sequence[Any], moves: Sequence[Move], effort: float
) -> list[Evaluator]:
    """One for each running position. They must be used at once and in order, and may raise `TooSlow`."""
    clock, work = Clock(OVERTIME * effort / 1000), int(effort * WORK_IN_A_MILLISECOND)
    plays_for_score(game)  # its trial games keep their own time, and so come before any attempt
    search = Search(game, reversed(positions), clock, work // 2, SEARCH_SHARE)
    exact = [search.covers(position) and search.horizon <= MOVE_LIMIT - at for at, position in enumerate(positions)]
    work, estimated = max(0, work - clock.spent), max(1, exact.count(False))
    turns = max(1, turns_in(moves[:estimated])) if game.players > 1 else estimated
    playing = int(work * PLAYING_SHARE)
    evaluators: list[Evaluator] = []
    at = 0
    while at < len(positions):
        # Far from the limit, one estimator serves many positions, and so solves each turn once.
        count = max(1, min(NEAR_THE_LIMIT // 2, MOVE_LIMIT - NEAR_THE_LIMIT - at))
        part = slice(at, at + count)
        solving = int(work * SOLVING_SHARE * len(positions[part]) / len(positions))
        shares = Work(solving, min(HINT.turn, playing // turns), min(HINT.move, playing // estimated))
        estimator = _ReviewEstimator(game, MOVE_LIMIT - at, shares, clock, positions[part], moves[part])
        evaluators += [search if is_exact else estimator for is_exact in exact[part]]
        at += count
    return evaluators
