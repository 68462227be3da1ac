"""Exact values for any game that is small enough, or near enough to its end: try every move and every roll."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import numpy as np

from dicewright import Action, Game

from .._budget import Budget, Clock
from .._evaluation import Evaluator, final_values, usual_move
from .graph import Graph
from .moves import every_move, listed_names, name_of
from .throws import Throws

MOST_OUTCOMES = 120_000
SETTLING_SHARE = 0.4  # of the time

_recent: dict[Game[Any], "Search"] = {}


class Search(Evaluator):
    """Covers the positions given, latest first, and all that can follow them, for as long as its bounds allow."""

    def __init__(self, game: Game[Any], positions: Iterable[Any], clock: Clock, work: int, share: float) -> None:
        self.game, self.horizon, self.graph = game, 0, Graph()
        whole = self.graph.size()

        def explore(budget: Budget) -> None:
            nonlocal whole
            for position in positions:
                self.graph.explore(position, Throws(game, budget, by_turn=False), self._every_move)
                whole = self.graph.size()

        clock.attempt(explore, min(work, MOST_OUTCOMES), share)
        self.graph.cut_back(whole)
        if not self.graph.choices or not clock.attempt(self._settle, MOST_OUTCOMES, SETTLING_SHARE):
            self.graph = Graph()

    def _every_move(self, position: Any) -> list[Action]:
        """The built-in player's comes first, and so wins ties."""
        moves = every_move(self.game, self.game.legal_moves(position))
        if self.game.players > 1 and len(moves) > 1:
            usual = self.game.suggest(position)
            moves.sort(key=lambda move: move != usual)
        return moves

    def _settle(self, budget: Budget) -> bool:
        """After n sweeps the values are those with n moves left, so the sweeps that it takes are the horizon."""
        stopped = []
        for position, _ in self.graph.number:
            budget.spend(0)
            stopped.append(final_values(self.game, position))
        self.values = np.array(stopped).T.copy()
        self.worth, self.horizon = self.graph.settle(self.values, budget)
        return True

    def covers(self, position: Any) -> bool:
        return (position, False) in self.graph.number

    def _values(self, position: Any) -> list[tuple[Action, float]]:
        moves, throws = self.graph.choices[self.graph.number[position, False]]
        return list(zip(moves, self.worth[position.seat, throws].tolist(), strict=True))

    def candidates(self, position: Any) -> list[tuple[Action, float]]:
        """The legal moves as they are listed, with the best part of one and the usual part."""
        game, values = self.game, self._values(position)
        best, usual = max(values, key=lambda pair: pair[1])[0], usual_move(game, position)
        shown = listed_names(game, position) | {name_of(game, best), name_of(game, usual)}
        return deepcopy([(move, value) for move, value in values if name_of(game, move) in shown])

    def move_value(self, position: Any, action: Action) -> float:
        name = name_of(self.game, action)
        return next(value for move, value in self._values(position) if name_of(self.game, move) == name)

    def seat_values(self, position: Any) -> list[float]:
        return list(map(float, self.values[:, self.graph.number[position, False]]))


def search_from(game: Game[Any], position: Any, clock: Clock, share: float) -> Search | None:
    """The last search is kept, since it covers the rest of its game."""
    if (search := _recent.get(game)) and search.covers(position):
        return search
    if not (search := Search(game, [position], clock, MOST_OUTCOMES, share)).covers(position):
        return None
    _recent.clear()
    return _recent.setdefault(game, search)
