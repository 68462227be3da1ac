"""Estimates for the races that are not solved. A rough solution of the race for two guides the playouts."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from dicewright import Move
from dicewright.host import Race, RacePosition

from .._evaluation import turns_in
from .._lookahead import MILLISECONDS, Chances, Outlook, Payoff, States, from_pairs, look_ahead
from .._solution_cache import Progress, Recipe, Values, fetch
from .estimating import PoolEstimator
from .plays import plays_recipe
from .race import moves_needed
from .race_solving import solve_race
from .turn import DIE_WORTH

# From the playouts' turns being well played, and not perfectly.
BIAS = 0.02
# From counting in units, which makes it harder to beat a total by a little. By the unit, over the root of the dice.
ROUNDING_BIAS = 0.08

# In points for each die: how near the target must be for anybody to play otherwise than for the most points.
IN_SIGHT = 16


class RaceEstimator(PoolEstimator):
    method = "turn_playouts"
    description = (
        "This turn is solved against playouts of the later turns, in which all suit their risks to the totals."
    )

    def __init__(self, game: Race, position: RacePosition, thrift: float) -> None:
        super().__init__(game, thrift)
        self.horizon, self.recipe = moves_needed(game, position), _rough_recipe(game.dice, game.finish_round)

    @staticmethod
    def payoff(game: Race, start: RacePosition, thrift: float) -> Payoff:
        payoff = look_ahead(RaceOutlook(game, start), thrift)
        rounding = ROUNDING_BIAS * (_unit(game.dice) - 1) / game.dice**0.5 * game.finish_round
        return payoff._replace(margin=payoff.margin + BIAS + rounding)

    def effort(self, moves: Sequence[Move]) -> float:
        return super().effort(moves) + turns_in(moves) * (3 * self.game.players + MILLISECONDS * self.thrift)


class RaceOutlook(Outlook):
    """A state is each seat's distance from the target, in units: a point, or with many dice a few points."""

    def __init__(self, game: Race, start: RacePosition) -> None:
        self.game, self.start, self.unit = game, start, _unit(game.dice)
        self.stock = _plays_in_units(game.dice)
        self.rough = fetch(_rough_recipe(game.dice, game.finish_round)).astype(np.float32)
        self.players, self.outcomes, self.top = game.players, 6 * game.dice + 1, self.stock.shape[1] - 1
        rounds = np.clip((game.target - max(start.scores)) / game.dice, 0, IN_SIGHT + 3) / DIE_WORTH
        self.turns = 1 + int((rounds + game.finish_round / 2) * game.players)
        spaced = min(self.outcomes, 40 if rounds < 2 else 9)
        self.played_out = np.linspace(0, self.outcomes - 1, spaced).round().astype(np.intp)

    def starts(self, outcomes: NDArray[np.intp], draws: int, rng: np.random.Generator) -> States:
        game, seat = self.game, self.start.seat
        left = game.target - np.array(self.start.scores)[:, None]
        while (rounds := (left.min(axis=0) - IN_SIGHT * game.dice).clip(0) // (6 * game.dice)).any():
            # Played for the most points, a die ends up lost, or as a 4, 5 or 6.
            left = left - rng.multinomial(rounds * game.dice, [1 / 4] * 4, (game.players, draws)) @ [0, 4, 5, 6]
        states = [row - outcomes[:, None] * (other == seat) for other, row in enumerate(left)]
        if self.unit == 1:
            return states
        # Rounding must not carry a seat over the target, nor level it with one that has already beaten it.
        best, offsets = reduce(np.minimum, states), (np.arange(draws) + 0.5) / draws
        for other, points in enumerate(states):
            units = np.floor((points - 0.5) / self.unit + 0.5 + offsets).astype(int)
            beaten = (best <= 0) & (points > best) & (other <= seat)
            states[other] = np.where(
                beaten, 2 * self.top, np.where(points > 0, units.clip(1), units.clip(-self.top, 0))
            )
        return states

    def mover(self, turn: int) -> int:
        return (self.start.seat + turn) % self.players

    def is_over(self, states: States, turn: int) -> NDArray[np.bool_]:
        reached: NDArray[np.bool_] = reduce(np.minimum, states) <= 0
        return reached & (not self.game.finish_round or self.mover(turn) == 0)

    def guess(self, states: States, turn: int) -> Chances:
        edge, ahead = self.rough.shape[1], {}
        indexes = [np.minimum(left + self.top, edge - 1) for left in states]
        for first, second in combinations([self.mover(turn + later) for later in range(self.players)], 2):
            plane = self.rough[int(self.game.finish_round and first > second)]
            ahead[first, second] = plane.take(indexes[first] * edge + indexes[second])
        return from_pairs(self.players, ahead)

    def plays(self, turn: int) -> Chances:
        return self.stock

    def after(self, states: States, turn: int, outcomes: NDArray[np.intp]) -> States:
        return [left - outcomes if seat == self.mover(turn) else left for seat, left in enumerate(states)]


def _unit(dice: int) -> int:
    """Odd, so that scores round evenly."""
    return 1 if dice <= 20 else 3 if dice <= 40 else 5 if dice <= 70 else 7


@lru_cache(maxsize=8)
def _plays_in_units(dice: int) -> Chances:
    plays, unit = fetch(plays_recipe(dice)), _unit(dice)
    firsts = np.arange(-(unit // 2), plays.shape[1], unit).clip(0)
    in_units = np.add.reduceat(plays, firsts, axis=1)
    return (in_units * (in_units > 1e-15)).astype(np.float32)  # far smaller numbers slow the processor down


def _rough_recipe(dice: int, finish_round: bool) -> Recipe:
    size = ((IN_SIGHT + 9) * dice + 30) // _unit(dice)
    edge = size + (6 * dice + _unit(dice) // 2) // _unit(dice) + 1
    name, shape = f"race-{dice}-rough-{finish_round:d}", (1 + finish_round, edge, edge)
    return Recipe(name, shape, _solve_roughly, (dice, size, finish_round), size**2 // 150 + plays_recipe(dice).effort)


def _solve_roughly(dice: int, size: int, finish_round: bool, progress: Progress) -> Values:
    plays = _plays_in_units(dice)
    backwards = plays[:, ::-1].copy()  # as the payoffs lie in memory

    def best_turns(payoffs: Values) -> Values:
        worth: Values = (backwards @ payoffs[::-1].astype(np.float32)).max(axis=0).astype(float)
        return worth.clip(1e-4, 1 - 1e-4)  # no running game is certain

    return solve_race(best_turns, plays.shape[1] - 1, size, finish_round, 1e-3, progress)
