"""Estimates in Dice Pool. Playouts of the later turns say what each score is worth, and this turn plays for that."""

from functools import lru_cache, reduce
from math import hypot
from typing import Any, NamedTuple

import numpy as np

from dicewright._games.pool import Challenge, ChallengePosition, Pool, Race, RacePosition

from .pool import pool_moves, split
from .pool_climbs import BATCH, BATCHES, climb, whole_turns
from .pool_tables import DIE_WORTH, solve_turn, throw_value
from .tables import Values
from .valuing import PLAYOUT_SEED, Candidates, Estimate, objective

MOST_DICE_SOLVED = 16
PLAYOUTS = 4000


class Payoff(NamedTuple):
    """The worth of ending this turn with each score."""

    values: Values
    playouts: int
    error: float


def estimate_race(game: Race, position: RacePosition) -> Estimate:
    later = "the later turns, in which all reroll 2s and 3s, and chase the target once a rival is close to it"
    return _estimate(game, position, later)


def estimate_challenge(game: Challenge, position: ChallengePosition) -> Estimate:
    if game.players == 1:
        return _estimate(game, position, "the later attempts, if there are any")
    return _estimate(
        game, position, "the later turns, in which all reroll 2s and 3s and then chase a sum above the record"
    )


def race_moves_needed(game: Race, position: RacePosition) -> int:
    rounds = 1 + max(0, game.target - max(position.scores)) / (DIE_WORTH * game.dice)
    return int(200 + rounds * game.players * (2 + game.dice))


def challenge_moves_needed(game: Challenge, position: ChallengePosition) -> int:
    return min(15_000, 200 + 3 * game.dice * game.players * game.attempts)


def _estimate(game: Pool[Any], position: Any, later: str) -> Estimate:
    start, solved = position._replace(dice=()), (len(position.dice) or game.dice) <= MOST_DICE_SOLVED
    payoff, errors = _payoff(game, start), [0.0]
    candidates: Candidates = []
    for action in pool_moves(game, position):
        if action["type"] == "bank":
            value = float(payoff.values[sum(position.dice)])
        elif solved:
            value = throw_value(_solved_turn(game, start), *split(game, position.dice, action))
        else:
            value, error = _sampled_throw(payoff.values, *split(game, position.dice, action))
            errors.append(error)
        candidates.append((action, value))
    description = f"This turn is {'solved' if solved else 'played out'} against playouts of {later}."
    return Estimate(candidates, "turn_playouts", description, payoff.playouts, hypot(payoff.error, max(errors)))


@lru_cache(maxsize=64)
def _solved_turn(game: Pool[Any], start: Any) -> Values:
    return solve_turn(min(game.dice, MOST_DICE_SOLVED), _payoff(game, start).values)


def _sampled_throw(payoff: Values, kept: list[int], thrown: int) -> tuple[float, float]:
    """A throw's worth and its standard error, chasing the sum that pays best, and banking when no sum pays more."""
    climbs, payoff = climb(kept, thrown, PLAYOUTS), np.maximum.accumulate(payoff)
    enough = int(payoff.argmax())
    short = climbs.chased.T[int(climbs.plain.min()) :, climbs.early < enough]
    values = np.full(PLAYOUTS, payoff[enough])
    values[: short.shape[1]] = payoff.take(short[payoff.take(short).sum(axis=1).argmax()])
    return float(values.mean()), float(values.std()) / PLAYOUTS**0.5


@lru_cache(maxsize=256)
def _payoff(game: Pool[Any], start: Any) -> Payoff:
    if isinstance(game, Race):
        return _race_payoff(game, start)
    assert isinstance(game, Challenge)
    return _solo_payoff(game, start) if game.players == 1 else _challenge_payoff(game, start)


def _from_batches(batches: Values, playouts: int) -> Payoff:
    return Payoff(batches.mean(axis=0), playouts, float(batches.std(axis=0, ddof=1).max()) / BATCHES**0.5)


def _solo_payoff(game: Challenge, start: ChallengePosition) -> Payoff:
    miss, error = 0.0, 0.0
    after = game.end_turn(start, 0, [])
    if game.winners(after) is None:
        later = _payoff(game, after)
        miss, error = _sampled_throw(later.values, [], game.dice)
        error += later.error
    scores = np.arange(6 * game.dice + 1)
    success = scores if objective(game) == "expected_score" else 1.0
    return Payoff(np.where(scores > game.record, success, miss), PLAYOUTS, error)


def _challenge_payoff(game: Challenge, start: ChallengePosition) -> Payoff:
    records, challengers = _records(game.dice, game.players, game.attempts), []
    position = game.end_turn(start, 0, [])
    while game.winners(position) is None:
        challengers.append(position.seat)
        position = game.end_turn(position, 0, [])
    miss = records.chances(min(start.record, 6 * game.dice), start.holder, challengers)[:, start.seat]
    beats = np.arange(6 * game.dice + 1) > start.record
    return _from_batches(np.where(beats, records.just_set[:, :, 0].T, miss[:, None]), BATCHES * BATCH)


class Records:
    """A challenge's chances, worked back from the highest record. The last two axes are the batch and the seat."""

    def __init__(self, dice: int, players: int, attempts: int) -> None:
        scores, chased = 6 * dice + 1, whole_turns(dice).chased
        self.just_set = np.zeros((scores, BATCHES, players))  # by the record, which seat 0 has just set
        # By the sum that seat 0 chases: that it gets there and each seat then wins, and that it misses.
        self.reached, self.missed = np.zeros((scores + 1, BATCHES, players)), np.ones((scores + 1, BATCHES, 1))
        batch = np.repeat(np.arange(BATCHES), BATCH)
        for record in reversed(range(scores)):
            counts = np.bincount(batch * scores + chased[:, record + 1], minlength=BATCHES * scores)
            ends = counts.reshape(BATCHES, scores) / BATCH
            self.reached[record + 1] = np.einsum("bs,sbk->bk", ends, self.just_set)
            self.missed[record + 1] = ends[:, :1]
            self.just_set[record] = self.chances(record, 0, [*range(1, players)] * attempts)

    def chances(self, record: int, holder: int | None, challengers: list[int]) -> Values:
        """Each seat's, with these tries to come. A narrow record seldom stands, so each picks the sum to chase."""
        reached, missed, seats = self.reached[record + 1 :], self.missed[record + 1 :], np.arange(self.reached.shape[2])
        wins, misses = reached[:, :, 0].sum(axis=1), missed[:, :, 0].mean(axis=1)
        chances: Values = np.zeros((BATCHES, 1)) + (seats == holder)
        for seat in reversed(challengers):
            aim = (wins + misses * chances[:, seat].sum()).argmax()
            chances = reached[aim][:, seats - seat] + missed[aim] * chances
        return chances


_records = lru_cache(maxsize=8)(Records)


def _race_payoff(game: Race, start: RacePosition) -> Payoff:
    scores, turns = 6 * game.dice + 1, race_moves_needed(game, start) // (2 + game.dice)
    if game.players == 1:
        return Payoff(np.ones(scores), PLAYOUTS, 0)
    each = min(PLAYOUTS, 500_000 // scores, 6_000_000 // turns) // BATCHES
    shares = _race_shares(game, start, each).reshape(scores, BATCHES, each)
    payoff = _from_batches(shares.mean(axis=2).T, BATCHES * each)
    return payoff._replace(values=np.maximum.accumulate(payoff.values))


def _race_shares(game: Race, start: RacePosition, each: int) -> Values:
    """The mover's share of the win, by the score of this turn and by playout."""
    rng, me = np.random.default_rng(PLAYOUT_SEED), start.seat
    batches = np.repeat(np.arange(BATCHES) * BATCH, each)
    this_turn = np.arange(6 * game.dice + 1, dtype=np.int16)[:, None]
    # The mover's total gains the axis of this turn's score only near the end, where it starts to matter.
    totals = [np.full(len(batches), score, np.int16) for score in start.scores]
    seat, plain = me, whole_turns(game.dice).plain
    while max(total.max() for total in totals) + 12 * game.dice < game.target:
        seat = (seat + 1) % game.players
        totals[seat] += plain[batches + rng.integers(BATCH, size=len(batches))]
    totals[me] = totals[me] + this_turn

    shares, running = np.zeros(totals[me].shape), np.ones(totals[me].shape, bool)
    while True:
        if seat == game.players - 1 or not game.finish_round:
            best = reduce(np.maximum, totals)
            over = running & (best >= game.target)
            won = over & (totals[me] == best)
            shares += won / sum(total == best for total in totals) if game.finish_round else won
            running &= ~over
            if not running.any():
                return shares
        seat = (seat + 1) % game.players
        rows = batches + rng.integers(BATCH, size=len(batches))
        totals[seat] = totals[seat] + _race_turn(game, totals, seat, rows)


def _race_turn(game: Race, totals: list[np.ndarray], seat: int, rows: np.ndarray) -> np.ndarray:
    climbs = whole_turns(game.dice)
    rival = reduce(np.maximum, totals[:seat] + totals[seat + 1 :])
    need = np.clip(np.maximum(rival + 1, game.target) - totals[seat], 0, 6 * game.dice + 1)
    close = rival + int(DIE_WORTH * game.dice) >= game.target
    score: np.ndarray = np.where(close & (need <= 6 * game.dice), climbs.chased[rows, need], climbs.plain[rows])
    settles = not game.finish_round or seat == game.players - 1
    return np.where(climbs.early[rows] >= need, need, score) if settles else score
