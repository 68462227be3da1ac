"""The two ways to value moves: a solver, which is exact, and an estimate."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, NamedTuple

from dicewright import Action, Game
from dicewright._games.pool import Challenge

from .tables import Table, Values, fetch

Candidates = list[tuple[Action, float]]

# Values this close are equal: the tables are solved to a hundredth of it.
TIE = 1e-10

# Estimates draw from fixed streams, so that the same request gets the same answer.
PLAYOUT_SEED = 1


def objective(game: Game[Any]) -> str:
    """A lone player with no record to beat all but always wins, and so plays for the score."""
    for_score = type(game) is Challenge and game.players == 1 and game.record == 0
    return "expected_score" if for_score else "win_probability"


def final_values(game: Game[Any], position: Any) -> list[float]:
    """What a game that has stopped is worth to each seat. A shared win is split evenly."""
    if objective(game) == "expected_score":
        return [float(score) for score in game.scores(position)]
    winners = game.winners(position) or ()
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(game.players)]


class Solver(ABC):
    """Exact values, for the seat to move, in one position and all that can follow it.

    They leave the move limit out, and so hold only while `horizon` moves remain, which best play all but never needs.
    """

    game: Game[Any]
    table: Table | None
    horizon: int

    @cached_property
    def values(self) -> Values:
        assert self.table
        return fetch(self.table)

    @abstractmethod
    def move_value(self, position: Any, action: Action) -> float:
        """The worth of any legal action, with best play after it."""

    def moves(self, position: Any) -> list[Action]:
        """The actions worth listing. A best one is among them."""
        return self.game.legal_moves(position)

    def value(self, position: Any) -> float:
        return max(self.move_value(position, action) for action in self.moves(position))

    def candidates(self, position: Any) -> Candidates:
        return [(action, self.move_value(position, action)) for action in self.moves(position)]

    def effort(self, dice: int) -> float:
        """Roughly the milliseconds that valuing a throw of so many dice takes, where that is more than a look-up."""
        return 0


class Estimate(NamedTuple):
    candidates: Candidates
    method: str
    description: str
    playouts: int
    standard_error: float


def ranked(game: Game[Any], position: Any, candidates: Candidates) -> Candidates:
    """Best first. Among equals the built-in player's move leads, so that a won or lost game still moves on."""
    top, usual = max(value for _, value in candidates), game.suggest(position)
    levelled = [(action, top if top - value < TIE else value) for action, value in candidates]
    return sorted(levelled, key=lambda pair: (-pair[1], pair[0] != usual, -len(pair[0].get("faces", ()))))


def tidy(value: float) -> float:
    """Without the last digits, which are rounding error, and without the sign of a zero."""
    return round(value, 12) + 0.0
