"""Solving a turn of Dice Pool for any payoff that grows with the score.

Rerolling the lowest die alone is then as good as any reroll: dice can be rerolled one by one, and a pool that is
higher die for die can copy whatever a lower one does. So each pool has two moves to compare.

A pool is known by five running counts: its 6s, its dice of 5 or more, and so on down to all its dice. Pools are
numbered so that those of up to n dice come first, and the counts of two pools add up to those of their union.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .tables import Progress, Table, Values

Counts = NDArray[np.int8]

MOST_DICE = 36
MOST_DICE_FOR_SPARE_ATTEMPTS = 24
MOST_SPARE_ATTEMPTS = 9
DIE_WORTH = 3.75  # x = (0 + x + x + 4 + 5 + 6) / 6, since only a 2 or a 3 is below it

FACES = (6, 5, 4, 3, 2)
_STEPS = np.array([[comb(count + axis, axis + 1) for count in range(MOST_DICE + 1)] for axis in range(5)], np.int32)


def pools(dice: int) -> int:
    """How many pools have at most so many dice."""
    return comb(dice + 5, 5)


def counts_of(pool: Sequence[int]) -> list[int]:
    return [sum(die >= face for die in pool) for face in FACES]


def _numbers(counts: Counts, added: Sequence[int]) -> NDArray[np.int32]:
    numbers: NDArray[np.int32] = _STEPS[0, added[0] :].take(counts[0])
    for axis in range(1, 5):
        numbers += _STEPS[axis, added[axis] :].take(counts[axis])
    return numbers


@lru_cache(maxsize=MOST_DICE + 1)
def _all_counts(dice: int) -> Counts:
    """The counts of every pool of up to so many dice, in the order of their numbers."""
    counts = np.arange(dice + 1, dtype=np.int8)[None]
    for axis in range(1, 5):
        lengths = [comb(count + axis, axis) for count in range(dice + 1)]
        shorter = np.concatenate([counts[:, :length] for length in lengths], axis=1)
        counts = np.vstack([shorter, np.repeat(np.arange(dice + 1, dtype=np.int8), lengths)])
    return counts


@lru_cache(maxsize=MOST_DICE + 1)
def _chances(thrown: int) -> Values:
    """The chance that a throw leaves each pool."""
    counts, factorials = _all_counts(thrown), np.array([float(factorial(n)) for n in range(thrown + 1)])
    chances = np.full(counts.shape[1], factorials[thrown] / 6.0**thrown)
    for showing in (counts[0], *np.diff(counts, axis=0), thrown - counts[4]):
        chances /= factorials.take(showing)
    return chances


def throw_value(table: Values, kept: Sequence[int], thrown: int) -> float:
    """The worth of keeping some dice and throwing others."""
    outcomes = table.take(_numbers(_all_counts(thrown), counts_of(kept))) if kept else table[: pools(thrown)]
    return float(outcomes @ _chances(thrown))


class _Layer(NamedTuple):
    """Pools that are kept while one more die, no higher than any of theirs, is rerolled."""

    numbers: NDArray[np.int32]
    sums: NDArray[np.int16]  # by the face that the die then shows, from 6 down
    joined: NDArray[np.int32]
    lowest: NDArray[np.bool_]  # whether it is then still the lowest die


@lru_cache(maxsize=16)
def _layers(dice: int) -> list[_Layer]:
    """In an order to solve them: a reroll that changes the kept dice loses one, or raises their sum."""
    counts = _all_counts(dice - 1)
    sums = counts.sum(axis=0, dtype=np.int16) + counts[4]
    rank = 7 * counts[4].astype(np.int16) - sums
    order = np.argsort(rank, kind="stable").astype(np.int32)
    counts, sums = counts[:, order], sums[order] + np.array(FACES, np.int16)[:, None]
    joined = np.array([_numbers(counts, counts_of([face])) for face in FACES])
    cuts = np.flatnonzero(np.diff(rank[order])) + 1
    parts = (np.split(part, cuts, axis=-1) for part in (order, sums, joined, counts == counts[4]))
    return [_Layer(*layer) for layer in zip(*parts, strict=True)]


def solve_turn(dice: int, payoff: Values) -> Values:
    """The worth of every pool of up to so many dice. Any pool can be thrown away, for the payoff of 0."""
    payoff = np.maximum.accumulate(payoff)
    table = np.zeros(pools(dice))
    table[0] = payoff[0]
    layers = _layers(dice) if dice <= 16 else _layers.__wrapped__(dice)  # the large ones are too large to keep
    for numbers, sums, joined, lowest in layers:
        bank, lost = payoff.take(sums), table.take(numbers)
        # The die is rerolled until it is lost or shows enough, and "enough" is whichever face pays best.
        totals = lost + np.where(lowest, bank, table.take(joined)).cumsum(axis=0)
        means = totals / np.arange(2, 7)[:, None]
        means[:-1] *= lowest[1:]
        reroll = np.maximum(means.max(axis=0), lost * lowest[0])
        table[joined[lowest]] = np.maximum(bank, reroll)[lowest]
    return table


def record_table(dice: int, record: int) -> Table:
    record = min(record, 6 * dice)
    return Table(f"pool-{dice}-{record}", (pools(dice),), _solve_record, (dice, record), 5 + pools(dice) / 1500)


def attempts_table(dice: int) -> Table:
    """For the expected score: a row for each number of attempts to spare, from 1."""
    shape = (MOST_SPARE_ATTEMPTS, pools(dice))
    return Table(f"pool-{dice}-attempts", shape, _solve_attempts, (dice,), 40 + pools(dice) / 150)


def _solve_record(dice: int, record: int, progress: Progress) -> Values:
    return solve_turn(dice, (np.arange(6 * dice + 1) > record).astype(float))


def _solve_attempts(dice: int, progress: Progress) -> Values:
    # Only a score of 0 is a miss, so with an attempt to spare it pays to throw a poor pool away.
    rows, fresh = [], DIE_WORTH * dice
    for _ in progress(range(MOST_SPARE_ATTEMPTS)):
        rows.append(solve_turn(dice, np.maximum(np.arange(6 * dice + 1), fresh)))
        fresh = throw_value(rows[-1], (), dice)
    return np.array(rows)
