"""Solving the race for two, backwards from the target.

A solution gives the mover's chance as its turn begins, by how far the mover and its rival are from the target, so one
serves all targets up to its size. With `finish_round` it has a plane for each seat; without, the seats are alike.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._solution_cache import Progress, Recipe, Values
from .turn import Pools, throw

SIZES = (50, 100, 200, 300, 500, 1000, 2000)
SETTLED = 1e-12
CELLS = 200_000  # of pools by turns that are solved at once, so that they stay in the processor's cache


def race_recipe(dice: int, size: int, finish_round: bool) -> Recipe:
    planes, edge = 1 + finish_round, size + 6 * dice + 1
    # The fewer the dice, the likelier a score of 0, and the more passes it takes.
    effort = planes * size * (size * (Pools(dice).size + 30) / 40_000 + dice / 3) * (1 + 4 / dice)
    name, arguments = f"race-{dice}-{size}-{finish_round:d}", (dice, size, finish_round)
    return Recipe(name, (planes, edge, edge), _solve_exactly, arguments, effort, ahead=effort > 120_000)


def _solve_exactly(dice: int, size: int, finish_round: bool, progress: Progress) -> Values:
    pools, (_, opening) = Pools(dice), throw((), dice)

    def best_turns(payoffs: Values) -> Values:
        parts = np.array_split(payoffs, 1 + payoffs.shape[1] * pools.size // CELLS, axis=1)
        return np.concatenate([opening @ pools.solve(np.ascontiguousarray(part)) for part in parts])

    return solve_race(best_turns, 6 * dice, size, finish_round, SETTLED, progress)


def solve_race(
    best_turns: Callable[[Values], Values], top: int, size: int, finish_round: bool, settled: float, progress: Progress
) -> Values:
    """`best_turns` gives the worth of a turn for each column of payoffs, by the score from 0 to `top`.

    A total can pass the target, so `top` is added to a distance to index the solution.
    """
    edge, scores = np.arange(size + top + 1), np.arange(top + 1)[:, None]
    lead = np.subtract.outer(edge, edge)
    solution = np.stack([(1 - np.sign(lead)) / 2] * (1 + finish_round))  # right wherever the game is over
    if finish_round:
        # Once seat 0 has passed the target, all that matters is how far seat 1 is behind.
        last_turns = best_turns((1 + np.sign(scores - np.arange(top + 2))) / 2)
        solution[1, :, : top + 1] = last_turns[lead[:, : top + 1].clip(0, top + 1)]
    reach = sliding_window_view(solution, top + 1, axis=2)  # a turn's ends lie side by side, and are quick to copy
    for both in progress(range(2, 2 * size + 1)):
        mine = top + np.arange(max(1, both - size), min(size, both - 1) + 1)
        theirs = 2 * top + both - mine
        # A turn that scores 0 leads to the mirror image, so the two are solved by turns until neither would move.
        solution[:, mine, theirs] = solution[:, mine, theirs - 1]  # a close first guess
        assumed, slope = np.full((2, len(solution), len(mine)), np.nan)
        moving = True
        while moving:
            moving = False
            for plane, now in enumerate(solution):
                then = solution[plane - 1]
                shift = np.abs(then[theirs, mine] - assumed[plane])
                (due,) = np.nonzero(~(shift * np.fmin(slope[plane], 1) < settled))
                if len(due):
                    at, mirror = (mine[due], theirs[due]), (theirs[due], mine[due])
                    ends = reach[plane - 1][theirs[due], mine[due] - top]
                    worth = best_turns(np.subtract(1, ends, out=ends).T[::-1])
                    slope[plane, due], assumed[plane, due] = np.abs(worth - now[at]) / shift[due], then[mirror]
                    now[at], moving = worth, True
    return solution
