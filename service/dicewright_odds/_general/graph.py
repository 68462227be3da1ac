"""All that can follow some positions, to the end of the game or of the turn, and best play through it."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

import numpy as np

from dicewright import Action

from .._budget import Budget, Spent
from .._solution_cache import Values
from .throws import Outcome, Throw, Throws

MOST_SUMS = 60_000_000  # outcomes by rows, over all the sweeps
MOST_SWEEPS = 2000
SETTLED = 1e-12


class Graph:
    """Positions are numbered as they are reached. So are throws, of which several moves may share one."""

    def __init__(self) -> None:
        self.number: dict[Outcome, int] = {}
        self.choices: dict[int, tuple[list[Action], list[int]]] = {}  # for a position, its moves and their throws
        self.outcomes: list[dict[int, float]] = []  # for a throw, the chance of each position

    def explore(self, root: Any, throws: Throws, moves_of: Callable[[Any], list[Action]]) -> None:
        """Raises `Spent` as soon as it is plain that the budget will not do. The graph then needs a `cut_back`."""
        number, game = self.number, throws.game
        waiting: list[tuple[int, Any]] = []
        begun: list[tuple[int, int, Throw]] = []  # the smallest first, which shows soonest how much is to come
        shared: dict[int, int] = {}
        promised = 0

        def reach(outcome: Outcome) -> int:
            if (at := number.get(outcome)) is None:
                at = number[outcome] = len(number)
                if not outcome[1] and game.winners(outcome[0]) is None:
                    waiting.append((at, outcome[0]))
            return at

        def throw_of(position: Any, move: Action) -> int:
            nonlocal promised
            throw, at = throws.begin(position, move), len(self.outcomes)
            if throw.alike is not None and shared.setdefault(throw.alike, at) != at:
                return shared[throw.alike]
            self.outcomes.append({} if throw.sides else {reach(throw.first): 1.0})
            if throw.sides:
                heappush(begun, (throw.ways, at, throw))
                promised += throw.ways - 1
                if promised > throws.budget.work:
                    raise Spent
            return at

        reach((root, False))
        while waiting or begun:
            if waiting:
                at, position = waiting.pop()
                moves = moves_of(position)
                self.choices[at] = moves, [throw_of(position, move) for move in moves]
                continue
            ways, at, throw = heappop(begun)
            promised, chances = promised - ways + 1, self.outcomes[at]
            for outcome, chance in throws.outcomes(throw):
                after = reach(outcome)
                chances[after] = chances.get(after, 0) + chance

    def size(self) -> tuple[int, int]:
        return len(self.number), len(self.outcomes)

    def cut_back(self, size: tuple[int, int]) -> None:
        self.number = {outcome: at for outcome, at in self.number.items() if at < size[0]}
        self.choices = {at: choices for at, choices in self.choices.items() if at < size[0]}
        del self.outcomes[size[1] :]

    def settle(self, values: Values, budget: Budget) -> tuple[Values, int]:
        """What each throw is worth, and how many moves ahead that looks. Raises `Spent` if it does not settle.

        `values` has a row for each seat, with a figure for each position, and ends up with those of best play. Any
        further rows are carried along the same moves.
        """
        thrown = np.repeat(np.arange(len(self.outcomes)), list(map(len, self.outcomes)))
        after = np.array([at for chances in self.outcomes for at in chances])
        chance = np.array([each for chances in self.outcomes for each in chances.values()])
        running, counts = np.array(list(self.choices)), [len(moves) for moves, _ in self.choices.values()]
        chosen = np.array([at for _, throws in self.choices.values() for at in throws])
        chooser, firsts = np.repeat(np.arange(len(running)), counts), np.cumsum([0, *counts[:-1]])
        seats = np.array([position.seat for position, _ in self.number])[running][chooser]
        own_worth, each = seats * len(self.outcomes) + chosen, np.arange(len(chosen))
        for sweep in range(min(MOST_SWEEPS, MOST_SUMS // (len(after) * len(values)))):
            budget.spend(0)
            worth: Values = np.array([np.bincount(thrown, chance * row.take(after)) for row in values], float)
            own = worth.take(own_worth)
            good = own >= np.maximum.reduceat(own, firsts).take(chooser) - SETTLED / 10
            best = worth.take(chosen.take(np.minimum.reduceat(np.where(good, each, len(each)), firsts)), axis=1)
            if np.abs(best - values.take(running, axis=1)).max() < SETTLED * max(1, np.abs(best).max()):
                return worth, sweep + 1
            values[:, running] = best
        raise Spent
