"""Many turns of Dice Pool at once, each rerolling its lowest die until only 6s are left.

Every sensible way to play a turn is such a climb, stopped somewhere. So one sample serves every goal.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .valuing import PLAYOUT_SEED

Sums = NDArray[np.int16]

BATCHES = 16
BATCH = 1000


class Climbs(NamedTuple):
    """One row for each turn."""

    early: Sums  # the highest sum up to the moment when no 2 or 3 is left
    chased: Sums  # by the sum needed: the first that is enough from that moment on, or 0 if none is

    @property
    def plain(self) -> Sums:
        """The score of a turn that is played for the highest expected score."""
        return self.chased[:, 0]


def climb(kept: Sequence[int], thrown: int, turns: int) -> Climbs:
    rng = np.random.default_rng(PLAYOUT_SEED)
    showing = rng.multinomial(thrown, [1 / 6] * 6, turns).T + np.bincount([0, *kept], minlength=7)[1:, None]
    counts = dict(zip(range(2, 7), showing[1:], strict=True))
    sums = [sum(face * count for face, count in counts.items()) + np.zeros((1, turns), np.int16)]
    for face in range(2, 6):
        # A die that comes up no higher is still the lowest, so only its last roll counts: 0 loses it.
        most = max(1, counts[face].max())
        rise = rng.integers(0, 7 - face, (most, turns), np.int8)
        rolled = np.arange(most)[:, None] < counts[face]
        for higher in range(face + 1, 7):
            counts[higher] += (rolled & (rise == higher - face)).sum(axis=0)
        sums.append(sums[-1][-1] + (np.where(rise, rise, np.int8(-face)) * rolled).cumsum(axis=0, dtype=np.int16))

    never = 6 * (len(kept) + thrown) + 1
    peaks = np.maximum.accumulate(np.vstack([sums[2][-1:], *sums[3:]]))
    reached = np.full((never + 1, turns), never, np.int16)
    reached[peaks, np.arange(turns)] = peaks
    for need in reversed(range(never)):
        np.minimum(reached[need], reached[need + 1], out=reached[need])
    reached[reached == never] = 0
    return Climbs(np.vstack(sums[:3]).max(axis=0).astype(np.int16), reached.T)


@lru_cache(maxsize=3)
def whole_turns(dice: int) -> Climbs:
    """The turns that playouts draw from, in batches. How far the batches disagree gives the standard error."""
    return climb((), dice, BATCHES * BATCH)
