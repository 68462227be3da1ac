"""Solving a turn of sevens for any payoff, and the whole game for two.

The solution is indexed by how far the leader and the follower are from the target, so one solution serves all targets.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from dicewright.host import LEADER_THROWS, SEVENS_DICE, set_aside

from .._solution_cache import Progress, Recipe, Values

COUNTS = (2, 4, 6)
SCORES = 6 * SEVENS_DICE + 1
PAST = 6 * SEVENS_DICE  # added to a distance to index the solution, since a total can pass the target
SIZES = (80, 250, 1000)
SETTLED = 1e-11  # each pass gains more than a digit, so the error left is a tenth of this

Throws = list[dict[int, Values]]


@cache
def unpaired_chances(count: int) -> dict[tuple[int, ...], float]:
    """What a throw of so many dice leaves unpaired."""
    ways: Counter[tuple[int, ...]] = Counter()
    for faces in combinations_with_replacement(range(1, 7), count):
        ways[tuple(set_aside(faces)[0])] += factorial(count) // prod(map(factorial, Counter(faces).values()))
    return {unpaired: number / 6**count for unpaired, number in ways.items()}


@cache
def _sum_chances(count: int) -> Values:
    """By the number of unpaired dice, and their sum."""
    chances = np.zeros((count + 1, SCORES))
    for unpaired, chance in unpaired_chances(count).items():
        chances[len(unpaired), sum(unpaired)] += chance
    return chances


def solve_turn(payoffs: Sequence[Values]) -> Throws:
    """The worth of each throw of a turn, by the number of dice thrown.

    `payoffs[t][score]` is the worth of ending the turn after throw `t`, from 0. A further axis solves many turns.
    """
    throws: Throws = []
    for payoff in reversed(payoffs):
        values = {}
        for count in COUNTS:
            chances = _sum_chances(count)
            if not throws:
                values[count] = chances.sum(axis=0) @ payoff
                continue
            values[count], again = chances[0, 0] * payoff[0], throws[0][count]
            for left in range(count, 0, -2):
                again, sums = np.maximum(again, throws[0][left]), slice(left, 6 * left + 1)
                values[count] += chances[left, sums] @ np.maximum(payoff[sums], again)
        throws.insert(0, values)
    return throws


def sevens_recipe(distance: int) -> Recipe:
    """The smallest solution that reaches so far from the target."""
    size = next(size for size in SIZES if size >= distance)
    shape = (LEADER_THROWS + 1, size + PAST + 1, size + PAST + 1)
    return Recipe(f"sevens-{size}", shape, solve_sevens, (size,), 12 * size, ahead=size == SIZES[-1])


def leader_payoffs(solution: Values, leader: np.ndarray, follower: np.ndarray) -> list[Values]:
    after = np.add.outer(-np.arange(SCORES), leader)
    return [1 - solution[limit][after, follower] for limit in range(1, LEADER_THROWS + 1)]


def follower_payoffs(solution: Values, leader: np.ndarray, follower: np.ndarray) -> list[Values]:
    # The follower leads the next round.
    return [solution[0][np.add.outer(-np.arange(SCORES), follower), leader]] * LEADER_THROWS


def solve_sevens(size: int, progress: Progress) -> Values:
    """Plane 0 is the leader's worth as a round starts; planes 1 to 3 the follower's, by the throw limit."""
    edge = np.arange(size + PAST + 1)
    solution = np.zeros((LEADER_THROWS + 1, len(edge), len(edge)))
    solution[0] = (1 + np.sign(np.subtract.outer(edge, edge))) / 2  # for where the game is over
    for both in progress(range(PAST + 1, 2 * len(edge) - 1)):
        leader = edge[(both - edge > PAST) & (both - edge < len(edge))]
        follower, running = both - leader, leader > PAST
        starts = leader[running], follower[running]
        solution[0][starts] = solution[0][starts[0] - 1, starts[1] - 1]  # a close first guess
        # Two turns that score 0 come back to the same totals, with the other seat leading.
        change = 1.0
        while change > SETTLED:
            throws = solve_turn(follower_payoffs(solution, leader, follower))
            for limit in range(1, LEADER_THROWS + 1):
                solution[limit][leader, follower] = throws[-limit][SEVENS_DICE]
            value = solve_turn(leader_payoffs(solution, *starts))[0][SEVENS_DICE]
            change = np.abs(value - solution[0][starts]).max(initial=0)
            solution[0][starts] = value
    return solution
