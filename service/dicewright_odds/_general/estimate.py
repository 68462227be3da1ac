"""An estimate for any game at all: solve the rest of the turn, or sample it, for what its ends are worth."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from dicewright import Action, Game, Move

from .._budget import Clock
from .._evaluation import SPREAD, Candidates, Estimate, Evaluator, chosen_in, plays_for_score, sign_of, usual_move
from .._solution_cache import Values
from .ends import Worths, bias_of, scale_of, value_ends
from .moves import distinct, is_forced, likely_moves, listed_moves, listed_names, name_of
from .playouts import Stop
from .turns import Lookup, SampledTurn, Turn, sample_turn, solve_turn

TURN_WORK = 60_000  # the most for solving one turn
SUMS_SECONDS = 0.2  # for the last step, which runs no rules, and without which the rest is wasted
SAMPLING = 0.4  # of the playouts' work, where the turn is not solved
MOST_LISTED = 48  # of a solved turn's moves, beside those that the game lists
FEW_PLAYOUTS = 200  # with fewer, even the noise is hard to tell
GAP_BIAS = 0.2  # how much of the bias, and of the gap itself, may be error in the gap between two moves
LEAST_MARGIN = 0.001  # since the short cuts in solving a turn are only spot-checked

TURNS = {
    True: "The rest of this turn is solved, by trying every move and every throw.",
    False: "Each move is tried many times, and the rest of the turn is played like the normal level.",
}
FORECAST = "Where the turn ends, the values and their margin are the game's own forecast."
PLAYED = (
    "From the turn's end the game is played out, with all playing like the normal level. A lead over that level's own"
    " move that is within the noise is ignored."
)
HURRIED = "The rules were too slow to finish this work in time, so asking again may give other figures."
GUESS = "The game is too long or too slow to play out within the budget, so these values are only a guess."


class Work(NamedTuple):
    """What an estimator may spend."""

    solving: int  # in all, on solving turns
    turn: int  # on the playouts after each solved turn
    move: int  # on each position of a turn that is not solved


HINT = Work(TURN_WORK, 60_000, 60_000)


class Valuation(NamedTuple):
    moves: list[Action]
    values: Values  # by seat and move
    estimate: Estimate


class Known(NamedTuple):
    """The last turn that was worked out."""

    turn: Turn
    worths: Worths
    lookup: Lookup
    hurried: bool


class TurnEstimator(Evaluator):
    """For positions with about `moves_left` before the limit. A review gives the moves that were made in them."""

    horizon = 0

    def __init__(
        self,
        game: Game[Any],
        moves_left: int,
        work: Work,
        clock: Clock,
        positions: Sequence[Any] = (),
        moves: Sequence[Move] = (),
    ) -> None:
        self.game, self.moves_left, self.work, self.clock = game, moves_left, work, clock
        self.made: dict[Any, list[Action]] = {}
        for position, move in zip(positions, moves, strict=False):
            self.made.setdefault(position, []).append(chosen_in(move))
        self.known: Known | None = None
        self.latest: tuple[Any, Valuation] | None = None

    def valuation(self, position: Any) -> Valuation:
        if not self.latest or self.latest[0] != position:
            self.latest = position, self._valuation(position)
        return self.latest[1]

    def candidates(self, position: Any) -> Candidates:
        moves, values, _ = self.valuation(position)
        own, listed = values[position.seat], listed_names(self.game, position)
        best = {0, *np.argsort(-own, kind="stable")[:MOST_LISTED]}
        shown = (at for at, move in enumerate(moves) if at in best or name_of(self.game, move) in listed)
        return [(deepcopy(moves[at]), float(own[at])) for at in shown]

    def move_value(self, position: Any, action: Action) -> float:
        names = [name_of(self.game, move) for move in self.valuation(position).moves]
        if (name := name_of(self.game, action)) in names:
            return float(self.valuation(position).values[position.seat, names.index(name)])
        self.made.setdefault(position, []).append(action)
        self.known = self.latest = None
        return self.move_value(position, action)

    def seat_values(self, position: Any) -> list[float]:
        values = self.valuation(position).values
        return list(map(float, values[:, values[position.seat].argmax()]))

    def estimate(self, position: Any) -> Estimate:
        return self.valuation(position).estimate

    def _valuation(self, position: Any) -> Valuation:
        if self.known and (found := self._from_known(self.known, position)):
            return found
        game, start, stops = self.game, Stop(position, self.moves_left), self.clock.stops
        moves = distinct(game, [*likely_moves(game, position), *self.made.get(position, ())])
        spent, work = self.clock.spent, self.work.turn
        turn: Turn | None = solve_turn(game, start, self.clock, min(TURN_WORK, self.work.solving))
        # After a turn that is too large, the next is hardly worth trying.
        solving = self.work.solving - (self.clock.spent - spent)
        self.work = self.work._replace(solving=max(0, solving if turn else solving // 4))
        if not turn:
            turn = sample_turn(game, start, moves, self.clock, int(self.work.move * SAMPLING))
            work = int(self.work.move * (1 - SAMPLING))
        worths = turn and value_ends(game, turn.ends, position.seat, self.clock, work)
        if turn and worths and (lookup := Clock(SUMS_SECONDS).attempt(partial(turn.valued, worths.values), TURN_WORK)):
            self.known = Known(turn, worths, lookup, self.clock.stops > stops)
            if found := self._from_known(self.known, position):
                return found
        return Valuation(moves, *guess_at(game, position, len(moves)))

    def _from_known(self, known: Known, position: Any) -> Valuation | None:
        game, seat, seats = self.game, position.seat, self.game.players
        if found := known.lookup(position):
            usual = name_of(game, usual_move(game, position))
            order = sorted(range(len(found[0])), key=lambda at: name_of(game, found[0][at]) != usual)
            moves, rows = [found[0][at] for at in order], found[1][:, order]
        elif (end := Stop(position, self.moves_left)) in known.turn.ends:
            # With no choice to make, the next turn's start is worth what it was as this one's end.
            if not is_forced(game, moves := listed_moves(game, position)):
                return None
            rows = known.worths.values[:, [known.turn.ends.index(end)]]
        else:
            return None
        values, draws = rows[:seats].copy(), rows[seats:]
        # Picking the highest of several noisy means would play worse than the usual move does.
        sure = 1 if known.worths.forecast else _caution(known.worths.playouts)
        leads = values[seat] - values[seat, 0]
        values[:, (leads > 0) & (leads < sure * _noise(draws - draws[:, :1]))] = values[:, :1]
        return Valuation(moves, values, self._estimate(known, position, values[seat], draws))

    def _estimate(self, known: Known, position: Any, own: Values, draws: Values) -> Estimate:
        game, (turn, worths, _, hurried) = self.game, known
        scale, solved = scale_of(game, own), not isinstance(turn, SampledTurn)
        played = bool(worths.playouts) and not worths.forecast
        words = [TURNS[solved], *[FORECAST] * worths.forecast, *[PLAYED] * played, *[HURRIED] * hurried]
        method, playouts = "turn_playouts" if played else "turn_forecast", worths.playouts
        floor, bias = max(worths.margin, LEAST_MARGIN * scale), bias_of(game, position, own) if played else 0
        if isinstance(turn, SampledTurn):
            method, playouts, bias = "playouts", playouts or len(turn.rows), bias_of(game, position, own)
            floor += scale / len(turn.rows)  # a few samples may have missed a rare end
        margin = floor + bias + SPREAD * float(_noise(draws).max())
        margin = margin if plays_for_score(game) else min(1, margin)
        gap = floor + SPREAD * _caution(playouts) ** 0.5 * float(_noise(draws - draws[:, [own.argmax()]]).max())
        gap += GAP_BIAS * (bias + float(np.ptp(own))) if bias else 0
        assumes = "best" if solved and not played else "normal"
        return Estimate(method, " ".join(words), assumes, playouts, margin, max(0, margin - gap))


def guess_at(game: Game[Any], position: Any, moves: int) -> tuple[Values, Estimate]:
    """For want of anything better. The values are by seat and move."""
    worth = sign_of(game) * game.scores(position)[0] if plays_for_score(game) else 1 / max(2, game.players)
    values = np.full((game.players, moves), float(worth))
    return values, Estimate("playouts", GUESS, "normal", 0, scale_of(game, values))


def _caution(playouts: int) -> float:
    """What to multiply the noise by."""
    return 1 + FEW_PLAYOUTS / (playouts or FEW_PLAYOUTS)


def _noise(draws: Values) -> Values:
    errors: Values = draws.std(axis=0, ddof=1).round(12)
    return errors
