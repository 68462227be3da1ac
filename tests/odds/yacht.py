"""Yacht, solved. It scores and throws on its own, and shares no code with the game or the odds."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

NAMES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
NAMES += ["full_house", "four_of_a_kind", "little_straight", "big_straight", "choice", "yacht"]
HANDS = list(combinations_with_replacement(range(1, 7), 5))
KEEPS = [kept for size in range(6) for kept in combinations_with_replacement(range(1, 7), size)]
HAND, KEEP = ({faces: at for at, faces in enumerate(listed)} for listed in (HANDS, KEEPS))


def scorings(hand):
    (face, most), *others = Counter(hand).most_common()
    return [
        *(number * hand.count(number) for number in range(1, 7)),
        sum(hand) * (most == 3 and len(others) == 1),
        4 * face * (most > 3),
        30 * (most == 1 and 6 not in hand),
        30 * (most == 1 and 1 not in hand),
        sum(hand),
        50 * (not others),
    ]


POINTS = np.array([scorings(hand) for hand in HANDS]).T
# By hand, its 32 parts.
PARTS = np.array([[KEEP[part] for size in range(6) for part in combinations(hand, size)] for hand in HANDS])


@cache
def chances():
    """By the dice kept, the chance of each hand."""
    table = np.zeros((len(KEEPS), len(HANDS)))
    for at, kept in enumerate(KEEPS):
        for thrown in product(range(1, 7), repeat=5 - len(kept)):
            table[at, HAND[tuple(sorted(kept + thrown))]] += 6.0 ** -len(thrown)
    return table


def turn(endings):
    """Given what ending with each hand is worth: by the throws made, from 0 to 2, what each keep is worth."""
    keeps = [chances() @ endings]
    for _ in range(2):
        keeps.insert(0, chances() @ keeps[0][PARTS].max(axis=1))
    return keeps


def move_value(position, action, ending):
    """`ending(category)` is what scoring each hand there is worth."""
    card = position.cards[position.seat]
    if action["type"] == "score":
        return ending(NAMES.index(action["choice"]))[HAND[position.dice]]
    kept = Counter(position.dice) - Counter(action.get("faces", ()))
    endings = np.max([ending(at) for at, score in enumerate(card) if score < 0], axis=0)
    return turn(endings)[position.throws][KEEP[tuple(sorted(kept.elements()))]]


@cache
def still_to_come(unused):
    """The mean of the remaining turns of a lone player, with best play."""
    if not unused:
        return 0
    return turn(np.max([POINTS[at] + still_to_come(unused - {at}) for at in unused], axis=0))[0][0]


def expected_score(position, action):
    unused = frozenset(at for at, score in enumerate(position.cards[0]) if score < 0)
    return position.scores[0] + move_value(position, action, lambda at: POINTS[at] + still_to_come(unused - {at}))


def chance_to_win(position, action):
    """For two players. It is quick only in the last few rounds."""
    unused = [frozenset(at for at, score in enumerate(card) if score < 0) for card in position.cards]
    own, other = position.seat, 1 - position.seat
    lead = position.scores[own] - position.scores[other]
    return move_value(position, action, lambda at: _after_scoring(at, unused[own], unused[other], lead))


def _after_scoring(at, own, other, leads):
    """By hand, and then by lead."""
    theirs = by_lead(other, own - {at})
    return 1 - theirs.take(len(theirs) // 2 - np.add.outer(POINTS[at], leads), mode="clip")


@cache
def by_lead(own, other):
    """The chance of the seat whose turn begins, for leads from one that is lost to as large a one that is won."""
    most = 1 + max(sum(POINTS[at].max() for at in unused) for unused in (own, other))
    leads = np.arange(-most, most + 1)
    if not own:
        return (1 + np.sign(leads)) / 2
    return turn(np.max([_after_scoring(at, own, other, leads) for at in own], axis=0))[0][0]
