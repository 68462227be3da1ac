"""Liar's Dice for two, worked out exactly, with everybody bidding as the game suggests.

It has its own rules and sums. Of the game it asks only what the advice takes as given: `suggest` and `imagine`.
"""

from collections import Counter
from functools import cache
from itertools import product

import dicewright


def worth(game, seen, action):
    """The mover's chance of winning after this move."""
    total = 0
    for world, chance in _imagined(game, seen):
        first_wins = _after(game, world.cups, world.bids, seen.seat, action)
        total += chance * (1 - first_wins if seen.seat else first_wins)
    return total


def hindsight(game, position):
    """Seat 0's chance of winning."""
    if position.covered:
        return _after(game, position.cups, position.bids, position.seat)
    return _before_the_shake(game, position.scores, position.seat)


def _after(game, cups, bids, seat, action=None):
    sizes = [len(cup) for cup in cups]
    if action is None:
        shown = tuple(cup if holder == seat else (0,) * len(cup) for holder, cup in enumerate(cups))
        action = game.suggest(
            game.start()._replace(seat=seat, scores=tuple(sizes), covered=True, cups=shown, bids=bids)
        )
    if action["type"] == "bid":
        said = action["numbers"]["count"], action["numbers"]["face"]
        return _after(game, cups, (bids[0], said) if seat else (said, bids[1]), 1 - seat)
    count, face = bids[1 - seat]
    loser = seat if sum(die in (1, face) for die in cups[0] + cups[1]) >= count else 1 - seat
    sizes[loser] -= 1
    return _before_the_shake(game, tuple(sizes), loser)


@cache
def _before_the_shake(game, sizes, opener):
    if 0 in sizes:
        return float(sizes[1] == 0)
    throws = [Counter(tuple(sorted(cup)) for cup in product(range(1, 7), repeat=size)).items() for size in sizes]
    wins = (
        ways * more * _after(game, (one, other), ((), ()), opener) for (one, ways), (other, more) in product(*throws)
    )
    return sum(wins) / 6 ** sum(sizes)


class _Script(dicewright.Dice):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def throw(self, sides, *, seen_by=None):
        if not self.faces:
            raise LookupError(sides)
        return self.faces.pop(0)


def _imagined(game, seen, faces=(), chance=1):
    try:
        return [(game.imagine(seen, seen.seat, _Script(faces)), chance)]
    except LookupError as wanted:
        (sides,) = wanted.args
    return [each for face in range(sides) for each in _imagined(game, seen, (*faces, face + 1), chance / sides)]
