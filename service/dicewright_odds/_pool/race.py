"""Exact values in a race for one or two."""

from functools import lru_cache

import numpy as np

from dicewright import Action
from dicewright.host import Race, RacePosition

from .._evaluation import Evaluator
from .._solution_cache import Recipe, Values, is_at_hand
from .moves import pool_moves, split
from .race_solving import SIZES, race_recipe
from .turn import DIE_WORTH, Pools, throw_value

MOST_DICE = 20
MOST_EFFORT = 3_600_000


def solver_for(game: Race, position: RacePosition) -> Evaluator | None:
    if game.players == 1:
        return LoneRace(game, position)
    if game.players > 2 or game.dice > MOST_DICE:
        return None
    distance = game.target - min(position.scores)
    recipes = [race_recipe(game.dice, size, game.finish_round) for size in SIZES if size >= distance]
    recipe = next(filter(is_at_hand, recipes), recipes[0])
    return RaceSolver(game, position, recipe) if recipe.effort <= MOST_EFFORT else None


def moves_needed(game: Race, position: RacePosition) -> int:
    rounds = 1 + max(0, game.target - max(position.scores)) / (DIE_WORTH * game.dice)
    return int(200 + rounds * game.players * (2 + game.dice))


class LoneRace(Evaluator):
    """Whatever the player does, the target comes."""

    game: Race

    def __init__(self, game: Race, position: RacePosition) -> None:
        # Banking every roll brings 10/3 for each die. By Hoeffding's bound, so many fall short less than once in 1e10.
        need = max(0, game.target - position.scores[0])
        dice = 0.3 * need + 19 + (11.3 * need + 350) ** 0.5
        self.game, self.horizon = game, 3 + 2 * int(dice / game.dice)

    def moves(self, position: RacePosition) -> list[Action]:
        return pool_moves(self.game, position)

    def move_value(self, position: RacePosition, action: Action) -> float:
        return 1.0


class RaceSolver(Evaluator):
    game: Race

    def __init__(self, game: Race, position: RacePosition, recipe: Recipe) -> None:
        self.game, self.horizon, self.recipe = game, moves_needed(game, position), recipe
        self.turn = lru_cache(maxsize=2)(self._turn)

    def moves(self, position: RacePosition) -> list[Action]:
        return pool_moves(self.game, position)

    def value(self, position: RacePosition) -> float:
        moves = self.moves(position)
        return max(self.move_value(position, moves[0]), self.move_value(position, moves[-1]))

    def move_value(self, position: RacePosition, action: Action) -> float:
        payoff, worth = self.turn(position.seat, position.scores)
        if action["type"] == "bank":
            return float(payoff[sum(position.dice)])
        return throw_value(worth, *split(self.game, position.dice, action))

    def _turn(self, seat: int, scores: tuple[int, ...]) -> tuple[Values, Values]:
        top = 6 * self.game.dice
        mine, theirs = (self.game.target - scores[each] + top for each in (seat, 1 - seat))
        payoff = 1 - self.solution[(1 - seat) * self.game.finish_round, theirs, mine - np.arange(top + 1)]
        return payoff, Pools(self.game.dice).solve(payoff)
