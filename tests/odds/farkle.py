"""Farkle for one, solved. It scores and throws on its own, and shares no code with the game or the odds."""

from collections import Counter
from functools import cache
from itertools import product

NEVER_THROWN = 20_000  # with so much at stake, even six dice are not worth the risk


def points(counts):
    """By face from 1, how many dice are set aside. `None` if one of them scores nothing."""
    singles = [count % 3 for count in counts]
    if sum(singles) != singles[0] + singles[4]:
        return None
    triples = sum(count // 3 * worth for count, worth in zip(counts, (1000, 200, 300, 400, 500, 600), strict=True))
    return triples + 100 * singles[0] + 50 * singles[4]


def counted(faces):
    return tuple(map(list(faces).count, range(1, 7)))


@cache
def choices(counts):
    """Each with its points, and the dice that it leaves."""
    parts = product(*(range(count + 1) for count in counts))
    return frozenset((points(part), sum(counts) - sum(part) or 6) for part in parts if points(part))


@cache
def throws(dice):
    return Counter(choices(counted(faces)) for faces in product(range(1, 7), repeat=dice))


@cache
def throwing():
    """By the points at stake and the dice to throw, the turn's mean with best play."""
    means = {}
    for stake, dice in product(range(NEVER_THROWN, -1, -50), range(1, 7)):
        means[stake, dice] = sum(
            ways / 6**dice * max(max(stake + more, means.get((stake + more, left), 0)) for more, left in options)
            for options, ways in throws(dice).items()
            if options
        )
    return means


def expected_score(position, action):
    later = position.scores[0] + (position.rounds_left - 1) * throwing()[0, 6]
    if action["type"] == "bank":
        return later + position.turn_total + max(choices(counted(position.dice)))[0]
    kept = action.get("faces", ())
    return later + throwing()[position.turn_total + points(counted(kept)), len(position.dice) - len(kept) or 6]
