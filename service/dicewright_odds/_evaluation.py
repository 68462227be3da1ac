"""What a move is worth: what the values measure, and the contract that every solver and estimate keeps."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, cast

from dicewright import Action, Dice, Game, Move
from dicewright.host import Challenge, Document, Race

from ._budget import Budget, Clock
from ._solution_cache import Recipe, Values, fetch

Candidates = list[tuple[Action, float]]

# Values this close are equal: games are solved to a hundredth of it.
TIE = 1e-10

# Estimates draw from fixed streams, so that the same request gets the same answer.
PLAYOUT_SEED = 1

# How many standard errors of sampling a margin allows for.
SPREAD = 3

TRIAL_GAMES = 40
TRIAL_MOVES = 20_000
TRIAL_SECONDS = 0.4


class PlayoutDice(Dice):
    """Each size of die has its own stream, so that the moves being compared meet much the same luck."""

    def __init__(self, playout: int) -> None:
        super().__init__()
        self.playout, self.thrown = playout, 0
        self.streams: dict[int, random.Random] = {}

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        if sides not in self.streams:
            self.streams[sides] = random.Random(PLAYOUT_SEED << 48 | self.playout << 16 | sides)
        face = 1 + int(self.streams[sides].random() * sides)
        self.thrown += 1
        self.rolls.append({"sides": sides, "face": face})
        return face


def objective(game: Game[Any]) -> Document:
    """The fields of a document that say what its values measure."""
    name = "expected_score" if plays_for_score(game) else "win_probability"
    return {"objective": name, "low_wins": True} if sign_of(game) < 0 else {"objective": name}


def sign_of(game: Game[Any]) -> int:
    """More is always better to an evaluator, so a score that should be low is negated until it is shown."""
    return -1 if game.low_wins and plays_for_score(game) else 1


def plays_for_score(game: Game[Any]) -> bool:
    """A lone player plays for the score, if the game says which scores are good or winning is hardly in doubt.

    Our race ends at much the same score however it is played.
    """
    if game.players > 1 or type(game) is Race:
        return False
    return game.record == 0 if type(game) is Challenge else game.low_wins is not None or _is_foregone(game)


@lru_cache(maxsize=64)
def _is_foregone(game: Game[Any]) -> bool:
    """Whether the built-in player, alone, wins nearly all of some trial games, or none of them."""
    wins: list[bool] = []

    def play(budget: Budget) -> None:
        for trial in range(TRIAL_GAMES):
            position, dice = game.start(), PlayoutDice(trial)
            while (winners := game.winners(position)) is None:
                budget.spend()
                position = game.apply(position, move_on_sight(game, position), dice, [])
            wins.append(bool(winners))

    Clock(TRIAL_SECONDS).attempt(play, TRIAL_MOVES)
    return not 0 < sum(wins) < 0.95 * len(wins)


def move_on_sight(game: Game[Any], position: Any) -> Action:
    """The built-in player's move in a whole position, of which it is shown only what its seat sees."""
    return game.suggest(game.seen_by(position, position.seat))


@lru_cache(maxsize=1)
def usual_move(game: Game[Any], position: Any) -> Action:
    """The built-in player's move, asked for once, since the rules may be slow. It is shared, so do not change it."""
    return game.suggest(position)


def final_values(game: Game[Any], position: Any) -> list[float]:
    """What a game that has stopped is worth to each seat. A shared win is split evenly."""
    if plays_for_score(game):
        return [float(sign_of(game) * score) for score in game.scores(position)]
    winners = game.winners(position) or ()
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(game.players)]


class Estimate(NamedTuple):
    """How values that are not exact were made. The `margin` covers both sampling and the method's bias."""

    method: str
    description: str
    assumes: str  # the level whose play the values stand for
    playouts: int
    margin: float
    shared: float = 0  # the part of the margin that all moves share, and that so cancels when two are compared

    @property
    def gap_margin(self) -> float:
        """How far the gap between the best move and another may be wrong."""
        return self.margin - self.shared

    def to_dict(self) -> Document:
        told = {name: value for name, value in self._asdict().items() if name != "shared"}
        return {**told, "margin": round(self.margin, 6), "standard_error": round(self.margin / 2, 6)}


class Evaluator(ABC):
    """Values for the seat to move, in one position and all that can follow it.

    Most leave the move limit out, and so hold only while `horizon` moves remain, which best play all but never needs.
    """

    game: Game[Any]
    horizon: int
    recipe: Recipe | None = None
    first_effort: float = 0  # beside the recipe's, once for each game and its options

    @cached_property
    def solution(self) -> Values:
        assert self.recipe
        return fetch(self.recipe)

    @abstractmethod
    def move_value(self, position: Any, action: Action) -> float:
        """The worth of any legal action."""

    def moves(self, position: Any) -> list[Action]:
        """The actions worth listing. A best one is among them."""
        return self.game.legal_moves(position)

    def value(self, position: Any) -> float:
        return max(self.move_value(position, action) for action in self.moves(position))

    def candidates(self, position: Any) -> Candidates:
        return [(action, self.move_value(position, action)) for action in self.moves(position)]

    def seat_values(self, position: Any) -> list[float]:
        """The position's worth to each seat. This will do for one seat, and for two of whom one must win."""
        value = self.value(position)
        return [value if seat == position.seat else 1 - value for seat in range(self.game.players)]

    def estimate(self, position: Any) -> Estimate | None:
        """`None` where the values are exact."""
        return None

    def gap_margins(self, position: Any, actions: Sequence[Action]) -> list[float]:
        """How far the gap between the best move and each of these may be wrong."""
        estimate = self.estimate(position)
        return [estimate.gap_margin if estimate else 0] * len(actions)

    def effort(self, moves: Sequence[Move]) -> float:
        """Roughly the milliseconds that valuing these moves takes, where that is more than look-ups."""
        return 0


def chosen_in(move: Move) -> Action:
    """Its action as the legal moves have it, without the faces of any table dice."""
    return cast(Action, {name: value for name, value in move["action"].items() if name != "thrown"})


def turns_in(moves: Sequence[Move]) -> int:
    return sum(at == 0 or move["seat"] != moves[at - 1]["seat"] for at, move in enumerate(moves))


def with_shares(payoffs: Values, seat: int, slope: float) -> Values:
    """Each seat's payoffs, on the last axis, made ready to be solved as one turn of `seat`.

    NumPy orders complex numbers by their real parts. So with the mover's payoff there and a seat's in the imaginary
    part, solving a turn makes the mover's choices, and leaves in the imaginary part what they are worth to that seat.
    The `slope` by the score, which is the first axis, settles ties alike for all seats.
    """
    return payoffs[:, [seat]] + [[slope * score] for score in range(len(payoffs))] + 1j * payoffs


def ranked(game: Game[Any], position: Any, candidates: Candidates) -> Candidates:
    """Best first. Among equals the built-in player's move leads, so that a won or lost game still moves on."""
    top, usual = max(value for _, value in candidates), usual_move(game, position)
    levelled = [(action, top if top - value < TIE else value) for action, value in candidates]
    return sorted(levelled, key=lambda pair: (-pair[1], pair[0] != usual, -len(pair[0].get("faces", ()))))


def tidy(value: float) -> float:
    """Without the last digits, which are rounding error, and without the sign of a zero."""
    return round(value, 12) + 0.0
