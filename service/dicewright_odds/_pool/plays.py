"""Turns of any size for the estimates, and a stock of good ways to play one.

A large pool has too many ways to lie. So its 2s and 3s are always rerolled, unless the sum is already all that the
player wants, and only what is left then is solved.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._evaluation import PLAYOUT_SEED
from .._solution_cache import Progress, Recipe, Values
from .turn import DIE_WORTH, HIGH_FACES, Numbers, Pools, number_of, throw

MOST_DICE_IN_FULL = 20
CLIMBS = 16_000
SLOPE = 1e-9  # among equal payoffs, a higher score is better


class Throw(NamedTuple):
    """Where a throw can lead."""

    numbers: Numbers
    chances: Values
    peaks: NDArray[np.int16]  # in a large pool, the highest sum on the way there


def pools_for(dice: int) -> Pools:
    return Pools(dice) if dice <= MOST_DICE_IN_FULL else Pools(dice, HIGH_FACES)


def throw_in(pools: Pools, kept: Sequence[int], thrown: int) -> Throw:
    if pools.faces != HIGH_FACES:
        numbers, chances = throw(kept, thrown)
        return Throw(numbers, chances, np.full(len(numbers), -1, np.int16))
    rng = np.random.default_rng(PLAYOUT_SEED)
    showing = rng.multinomial(thrown, [1 / 6] * 6, CLIMBS).T + np.bincount([0, *kept], minlength=7)[1:, None]
    counts = dict(zip(range(2, 7), showing[1:], strict=True))
    peaks = total = (np.arange(2, 7) @ showing[1:]).astype(np.int16)
    for face in (2, 3):
        for die in range(counts[face].max()):
            # A die that comes up no higher is still the lowest, so only its last roll counts: a rise of 0 loses it.
            rise, rolled = rng.integers(0, 7 - face, CLIMBS, np.int8), die < counts[face]
            for higher in range(face + 1, 7):
                counts[higher] += rolled & (rise == higher - face)
            total = total + np.where(rise, rise, np.int8(-face)) * rolled
            peaks = np.maximum(peaks, total)
    numbers = number_of(np.cumsum([counts[face] for face in HIGH_FACES], axis=0))
    return Throw(numbers, np.full(CLIMBS, 1 / CLIMBS), peaks)


def enough_for(payoff: Values) -> NDArray[np.intp]:
    """The lowest score that no other is worth noticeably more than."""
    scores: NDArray[np.intp] = (payoff >= payoff.max(axis=0) - 1e-4).argmax(axis=0)
    return scores


def plays_recipe(dice: int) -> Recipe:
    """By the way of playing, the chance of each score."""
    return Recipe(f"plays-{dice}", _payoffs(dice).T.shape, _solve_plays, (dice,), 10 + pools_for(dice).size / 90)


def _payoffs(dice: int) -> Values:
    """What the ways of playing aim at: a sum that must be reached, or a sum around which points matter most."""
    spread, scores = (5.2 * dice) ** 0.5, np.arange(6 * dice + 1)[:, None]
    lowest, highest = int(DIE_WORTH * dice - 2.5 * spread), int(DIE_WORTH * dice + 3.5 * spread)
    aims = np.arange(max(2, lowest), min(6 * dice, highest) + 1, 1 if dice <= 40 else 2 if dice <= 70 else 3)
    near = (scores - aims[:: 1 + len(aims) // (24 if dice <= 14 else 10)]) / spread
    steps, rising = (near >= 0) / 2, (1 + np.tanh(near)) / 2
    shapes = [scores >= aims, rising, (1 + np.tanh(near / 2)) / 2, steps + rising / 2, 2 * steps * rising]
    return np.hstack([scores / (6 * dice), *shapes])


def _solve_plays(dice: int, progress: Progress) -> Values:
    return best_plays(dice, _payoffs(dice))


def best_plays(dice: int, payoffs: Values) -> Values:
    """For each column of payoffs, which must grow with the score, the chance of each score under best play."""
    pools, payoffs = pools_for(dice), payoffs + SLOPE * np.arange(len(payoffs))[:, None]
    parts = np.array_split(payoffs, 1 + payoffs.shape[1] // 17, axis=1)
    return np.vstack([_score_chances(pools, _opening(pools), np.ascontiguousarray(part)) for part in parts])


@lru_cache(maxsize=1)
def _opening(pools: Pools) -> Throw:
    return throw_in(pools, (), pools.dice)


@lru_cache(maxsize=1)
def _by_sum(pools: Pools) -> tuple[NDArray[np.intp], NDArray[np.int16], NDArray[np.intp]]:
    """The pools in the order of their sums, those sums, and where each begins."""
    order = np.argsort(pools.sums, kind="stable")
    return order, *np.unique(pools.sums[order], return_index=True)


def _score_chances(pools: Pools, opening: Throw, payoffs: Values) -> Values:
    """Follow the best play for each column of payoffs, from the opening roll to the bank."""
    worth, enough = pools.solve(payoffs), enough_for(payoffs)
    climbing = opening.chances * (opening.peaks < enough[:, None])
    reached = np.zeros_like(worth)
    np.add.at(reached, opening.numbers, climbing.T)
    for numbers, sums, rerolled in reversed(pools.layers):
        here = reached.take(numbers, axis=0)
        leaving = here * (worth.take(numbers, axis=0) > payoffs.take(sums, axis=0))
        reached[numbers] = here - leaving
        leaving /= len(rerolled)
        for outcome in rerolled:
            reached[outcome] += leaving
    chances = np.zeros(payoffs.T.shape)
    order, scores, firsts = _by_sum(pools)
    chances[:, scores] = np.add.reduceat(reached.take(order, axis=0), firsts).T
    chances[np.arange(len(chances)), enough] += (1 - climbing.sum(axis=1)).clip(0)
    return chances
