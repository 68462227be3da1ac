"""The rest of a turn: where it can end and, given what those ends are worth, what its moves are.

Values come in rows. There is one for each seat, and then come the draws: the mover's values as they might be instead,
for all that the sampling can tell. Their spread is the noise.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from dicewright import Action, Game

from .._budget import Budget, Clock
from .._evaluation import PLAYOUT_SEED
from .._solution_cache import Values
from .graph import Graph
from .moves import every_move
from .playouts import Stop, TurnDice, play_turn
from .throws import QuickThrows, Throws

EVERY_ORDER_WORK = 6000  # a turn that needs more takes the short cuts
SOLVING_SHARE = 0.6  # of the time that is left
SAMPLING_SHARE = 0.4
MOST_SAMPLES = 2000
NEAR_THE_LIMIT = 1000  # moves, within which it matters how many this turn takes
FIRST_SAMPLE = 1 << 20  # so that the turn's dice are not those of the playouts after it

# For a position of the turn, its moves, with their values by row and move. `None` for any other position.
Lookup = Callable[[Any], tuple[list[Action], Values] | None]


class Turn(ABC):
    ends: list[Stop]

    @abstractmethod
    def valued(self, ends: Values, budget: Budget) -> Lookup:
        """Given the values by row and end."""


class SolvedTurn(Turn):
    """Every move and every outcome, with the best move made at each point."""

    def __init__(self, start: Stop, throws: Throws) -> None:
        game, self.graph = throws.game, Graph()
        self.graph.explore(start.position, throws, lambda position: every_move(game, game.legal_moves(position)))
        ends = {at: position for (position, _), at in self.graph.number.items() if at not in self.graph.choices}
        self.ends, self.numbers = [], list(ends)
        for position in ends.values():
            throws.budget.spend(0)
            self.ends.append(Stop(position, start.moves_left if game.winners(position) is None else 0))

    def valued(self, ends: Values, budget: Budget) -> Lookup:
        graph = self.graph
        # From the worst, so that going round in circles is worth no more than that.
        values = np.repeat(ends.min(axis=1, keepdims=True), len(graph.number), axis=1)
        values[:, self.numbers] = ends
        worth, _ = graph.settle(values, budget)

        def lookup(position: Any) -> tuple[list[Action], Values] | None:
            choices = graph.choices.get(graph.number.get((position, False), -1))
            return choices and (choices[0], worth[:, choices[1]])

        return lookup


class SampledTurn(Turn):
    """Some first moves, each followed by the usual ones, many times over."""

    def __init__(self, game: Game[Any], start: Stop, moves: list[Action]) -> None:
        self.game, self.start, self.moves = game, start, moves
        self.rows: list[list[Stop]] = []  # by sample and move

    def sample(self, budget: Budget) -> None:
        certain: dict[int, Stop] = {}  # the ends that no dice stand before
        while len(self.rows) < (2 if len(certain) == len(self.moves) else MOST_SAMPLES):
            row = []
            for at, move in enumerate(self.moves):
                dice = TurnDice(FIRST_SAMPLE + len(self.rows))
                row.append(certain.get(at) or self._rounded(play_turn(self.game, self.start, move, dice, budget)))
                if not dice.thrown:
                    certain[at] = row[-1]
            self.rows.append(row)

    def _rounded(self, end: Stop) -> Stop:
        return Stop(end.position, self.start.moves_left) if end.moves_left > NEAR_THE_LIMIT else end

    def valued(self, ends: Values, budget: Budget) -> Lookup:
        number, seats = {end: at for at, end in enumerate(self.ends)}, self.game.players
        reached = np.array([[number[end] for end in row] for row in self.rows])
        # Each draw weighs the samples afresh, which is the bootstrap.
        weights = np.random.default_rng(PLAYOUT_SEED).exponential(size=(len(ends), len(reached)))
        weights[:seats] = 1
        worth = np.array([each @ row[reached] / each.sum() for each, row in zip(weights, ends, strict=True)])
        return lambda position: (self.moves, worth) if position == self.start.position else None


def solve_turn(game: Game[Any], start: Stop, clock: Clock, work: int) -> SolvedTurn | None:
    def in_every_order(budget: Budget) -> SolvedTurn:
        return SolvedTurn(start, Throws(game, budget, by_turn=True))

    def with_short_cuts(budget: Budget) -> SolvedTurn:
        return SolvedTurn(start, QuickThrows(game, budget))

    if not work or start.moves_left <= NEAR_THE_LIMIT:
        return None
    stops = clock.stops
    turn = clock.attempt(in_every_order, min(work, EVERY_ORDER_WORK), SOLVING_SHARE)
    if not turn and clock.stops == stops:
        turn = clock.attempt(with_short_cuts, work, SOLVING_SHARE)
    return turn if turn and turn.ends else None


def sample_turn(game: Game[Any], start: Stop, moves: list[Action], clock: Clock, work: int) -> SampledTurn | None:
    turn = SampledTurn(game, start, moves)
    clock.attempt(turn.sample, work, SAMPLING_SHARE)
    turn.ends = list(dict.fromkeys(end for row in turn.rows for end in row))
    return turn if len(turn.rows) > 1 else None
