"""An estimate for a game that hides. It is given only what the seat to move sees, and imagines the rest."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dicewright import Action, Dice, Game, InvalidState

from .._budget import Budget, Clock
from .._evaluation import Candidates, Estimate, Evaluator, plays_for_score
from .._general.estimate import HURRIED, guess_at
from .._general.moves import distinct, likely_moves, name_of
from .._solution_cache import Values
from .means import Means
from .worlds import FEW_PLAYOUTS, Worlds

HINT_WORK = 80_000  # about half the time that there is, so that a busy machine gives the same answer
PLAYING_SHARE = 0.9  # of the time that is left
MOST_WORLDS = 3000
FINALISTS = 6  # moves, beside the usual one and any that was made
HEATS_SHARE = 0.5  # of the work, in which every move is tried. The rest is for the finalists
SURE = 1.5  # standard errors, by which a move must lead the usual one
FEW_WORLDS = 64  # with fewer, even the noise is hard to tell, and the lead must be larger

METHOD = "imagined_playouts"
IMAGINED = (
    "Each move is tried in many positions that the game imagines from what the seat sees. From there every seat plays"
    " like the normal level, on what it sees itself. A lead over that level's own move that is within the noise is"
    " ignored. The margin covers the sampling, and not other ways of playing or a poor guess at what is hidden."
)


class Valuation(NamedTuple):
    values: Values  # by seat and move
    gap_margins: Values  # by move, to the best one
    estimate: Estimate


class ImaginingEstimator(Evaluator):
    """For the one position `seen`. A review gives the move that was `made` in it."""

    horizon = 0

    def __init__(
        self, game: Game[Any], seen: Any, moves_left: int, work: int, clock: Clock, made: Sequence[Action] = ()
    ) -> None:
        self.game, self.seen, self.moves_left, self.work, self.clock = game, seen, moves_left, work, clock
        self.listed = distinct(game, [*likely_moves(game, seen), *made])
        self.numbers = {name_of(game, move): at for at, move in enumerate(self.listed)}
        self.kept = {0, *(self.numbers[name_of(game, move)] for move in made)}

    def candidates(self, position: Any) -> Candidates:
        return list(zip(deepcopy(self.listed), self._valuation.values[position.seat].tolist(), strict=True))

    def move_value(self, position: Any, action: Action) -> float:
        return float(self._valuation.values[position.seat, self.numbers[name_of(self.game, action)]])

    def seat_values(self, position: Any) -> list[float]:
        values = self._valuation.values
        return list(map(float, values[:, values[position.seat].argmax()]))

    def estimate(self, position: Any) -> Estimate:
        return self._valuation.estimate

    def gap_margins(self, position: Any, actions: Sequence[Action]) -> list[float]:
        return [float(self._valuation.gap_margins[self.numbers[name_of(self.game, action)]]) for action in actions]

    @cached_property
    def _valuation(self) -> Valuation:
        worlds = Worlds(self.game, self._imagine, self.listed, self.moves_left)
        return value_moves(worlds, self.seen, self.work, self.clock, self._finalists)

    def _imagine(self, dice: Dice) -> Any:
        game, seen = self.game, self.seen
        if game.seen_by(world := game.imagine(seen, seen.seat, dice), seen.seat) != seen:
            fault = f"is not all that seat {seen.seat} sees, or else {game.id}'s imagine does not keep what it sees"
            raise InvalidState(fault, "/state/position")
        return world

    def _finalists(self, means: Means) -> list[int]:
        return sorted({*self.kept, *np.argsort(-means.values[self.seen.seat], kind="stable")[:FINALISTS].tolist()})


def value_moves(
    worlds: Worlds, position: Any, work: int, clock: Clock, finalists: Callable[[Means], list[int]] | None = None
) -> Valuation:
    """The first move is the usual one. With too little work or time to tell, the values are a guess."""
    game, every, stops = worlds.game, range(len(worlds.moves)), clock.stops

    def sample(budget: Budget) -> None:
        tried: Sequence[int] = every
        while len(worlds.found) < MOST_WORLDS:
            if len(worlds.found) < FEW_PLAYOUTS:
                tried = every
            elif finalists and tried is every and _is_half_done(worlds, budget, work):
                tried = finalists(Means(worlds))
            worlds.add(tried, budget)

    clock.attempt(sample, work, PLAYING_SHARE)
    if len(worlds.found) < FEW_PLAYOUTS:
        values, estimate = guess_at(game, position, len(every))
        return Valuation(values, np.full(len(every), estimate.margin), estimate)
    return _valuation(game, Means(worlds), position.seat, hurried=clock.stops > stops)


def _is_half_done(worlds: Worlds, budget: Budget, work: int) -> bool:
    return budget.work < work * (1 - HEATS_SHARE) or len(worlds.found) > MOST_WORLDS * HEATS_SHARE


def _valuation(game: Game[Any], means: Means, seat: int, *, hurried: bool) -> Valuation:
    # Picking the highest of many noisy means would play worse than the usual move does.
    values, leads = means.values.copy(), means.values[seat] - means.values[seat, 0]
    sure = SURE * max(1, FEW_WORLDS / means.tries.min()) ** 2
    values[:, (leads > 0) & (leads < sure * means.noise(seat, 0))] = values[:, :1]
    shifts, best = np.abs(values - means.values), int(values[seat].argmax())
    margin = max(float((means.margins(each) + shifts[each]).max()) for each in range(game.players))
    gaps = means.margins(seat, best) + shifts[seat]
    margin = margin if plays_for_score(game) else min(1, margin)
    description = " ".join([IMAGINED, *[HURRIED] * hurried])
    estimate = Estimate(METHOD, description, "normal", int(means.tries.min()), margin, margin - float(gaps.max()))
    return Valuation(values, gaps, estimate)
