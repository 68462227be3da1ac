"""Estimates for the challenges that are not solved: those for several, and lone ones with very many dice."""

from functools import lru_cache

import numpy as np

from dicewright.host import Challenge, ChallengePosition

from .._evaluation import plays_for_score
from .._lookahead import Payoff
from .._solution_cache import Values, fetch
from .estimating import PoolEstimator, Turn
from .plays import best_plays, plays_recipe, pools_for
from .turn import DIE_WORTH

# From picking among a stock of ways to play a turn, and not among all. By whether it is made to measure.
BIAS = {True: 0.01, False: 0.06}

MEASURES = 6
WORK = 8_000_000  # pools by ways of playing
MILLISECONDS = 1500  # that so much takes


class ChallengeEstimator(PoolEstimator):
    method = "turn_choices"
    description = (
        "This turn is solved. Each later turn is played in the best of many ways, for the record then standing."
    )

    def __init__(self, game: Challenge, thrift: float) -> None:
        super().__init__(game, thrift)
        self.horizon = min(15_000, 200 + 3 * game.dice * game.players * game.attempts)
        self.recipe = plays_recipe(game.dice) if game.players > 1 else None
        self.first_effort = min(MILLISECONDS, 8 * game.dice**2) if game.players > 1 else 0

    @staticmethod
    def payoff(game: Challenge, start: ChallengePosition, thrift: float) -> Payoff:
        if game.players == 1:
            return _lone_payoff(game, game.attempts - start.misses[0] - 1)
        records, challengers = _records(game.dice, game.players, game.attempts), []
        position = game.end_turn(start, 0, [])
        while game.winners(position) is None:
            challengers.append(position.seat)
            position = game.end_turn(position, 0, [])
        miss = records.chances(start.record, start.holder, challengers)[0]
        beats = np.arange(6 * game.dice + 1)[:, None] > start.record
        values = np.where(beats, np.roll(records.just_set, start.seat, axis=1), miss)
        return Payoff(values, margin=BIAS[_spacing(game.dice) == 1])


@lru_cache(maxsize=32)
def _lone_payoff(game: Challenge, spare_attempts: int) -> Payoff:
    miss = Turn(game.dice, 0, _lone_payoff(game, spare_attempts - 1)).thrown((), game.dice) if spare_attempts else 0.0
    scores = np.arange(6 * game.dice + 1)[:, None]
    return Payoff(np.where(scores > game.record, scores if plays_for_score(game) else 1.0, miss))


class Records:
    """Each seat's chance in a challenge for several, worked back from the highest record.

    Each try picks from a stock of ways to play a turn. Ways that are made to measure join the stock as it goes: for
    every record if the pool is small, and otherwise for as many as `WORK` allows.
    """

    def __init__(self, dice: int, players: int, attempts: int) -> None:
        self.dice, self.plays = dice, fetch(plays_recipe(dice))
        self.just_set = np.zeros((6 * dice + 1, players))  # by the record, which seat 0 has just set
        challengers, every = [*range(1, players)] * attempts, _spacing(dice)
        for record in reversed(range(6 * dice + 1)):
            # In a large pool, a record far from the usual scores is beaten or missed however the turn is played.
            is_close = abs(record - DIE_WORTH * dice) < 4 * (5.2 * dice) ** 0.5
            for _ in range(2 if every == 1 else int(record % every == 0 and is_close)):
                self._make_to_measure(record, challengers)
            self.just_set[record] = self.chances(record, 0, challengers)[0]

    def chances(self, record: int, holder: int | None, challengers: list[int]) -> list[Values]:
        """With these tries to come, and after each of them has missed."""
        seats = np.arange(self.just_set.shape[1])
        # By the way that seat 0 plays: that it takes the record and each seat then wins, and that it misses.
        taken = self.plays[:, record + 1 :] @ self.just_set[record + 1 :]
        missed = self.plays[:, : record + 1].sum(axis=1)
        chances: list[Values] = [1.0 * (seats == holder)]
        for seat in reversed(challengers):
            play = (taken[:, 0] + missed * chances[0][seat]).argmax()
            chances.insert(0, taken[play][seats - seat] + missed[play] * chances[0])
        return chances

    def _make_to_measure(self, record: int, challengers: list[int]) -> None:
        """For a range of what a miss is worth to the challengers."""
        after = self.chances(record, 0, challengers)[1:]
        misses = np.unique([chances[seat] for seat, chances in zip(challengers, after, strict=True)])
        misses = misses[np.linspace(0, len(misses) - 1, min(len(misses), MEASURES)).round().astype(int)]
        payoffs = np.where(np.arange(len(self.just_set))[:, None] > record, self.just_set[:, :1], misses)
        plays = best_plays(self.dice, np.maximum.accumulate(payoffs))
        # A record that is worth less than a miss is not taken: the pool is thrown away.
        spurned = plays * (payoffs < misses).T
        plays -= spurned
        plays[:, 0] += spurned.sum(axis=1)
        self.plays = np.vstack([self.plays, plays])


def _spacing(dice: int) -> int:
    """Every how many records get ways of playing that are made to measure."""
    return 1 + pools_for(dice).size * MEASURES * 6 * dice // WORK


_records = lru_cache(maxsize=8)(Records)
