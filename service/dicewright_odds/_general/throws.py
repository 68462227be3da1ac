"""Where a move can lead, found by running `apply` on every way that its dice can fall."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

from dicewright import Action, Dice, Event, Game

from .._budget import Budget, Spent
from .._evaluation import PLAYOUT_SEED

MOST_DICE = 100
FEW_WAYS = 6  # which are not worth a short cut

Faces = tuple[int, ...]
Outcome = tuple[Any, bool]  # a position, and whether the turn ended on the way there


def ends_turn(game: Game[Any], before: Any, after: Any, events: list[Event]) -> bool:
    if game.players > 1:
        return bool(after.seat != before.seat)
    return any(event["type"] == "turn_end" for event in events)


class Throw(NamedTuple):
    """A move that has been tried once."""

    position: Any
    move: Action
    sides: Faces  # of the dice that it threw
    first: Outcome
    ways: int  # how many outcomes there are to try, if it always throws those dice
    alike: int | None = None  # a number shared by moves that have the same outcomes


class _ScriptedDice(Dice):
    """Shows these faces, and then 1s."""

    __slots__ = ("faces", "sides")

    def __init__(self, faces: Faces) -> None:
        self.rolls, self.faces = [], faces
        self.sides: Faces = ()

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        return self.throw_many(1, sides)[0]

    def throw_many(self, count: int, sides: int, *, seen_by: Iterable[int] | None = None) -> list[int]:
        thrown = len(self.sides)
        if thrown + count > MOST_DICE:
            raise Spent
        self.sides += (sides,) * count
        faces = list(self.faces[thrown : thrown + count])
        return faces + [1] * (count - len(faces))


class Throws:
    """Tries the dice in every order."""

    def __init__(self, game: Game[Any], budget: Budget, *, by_turn: bool) -> None:
        self.game, self.budget, self.by_turn = game, budget, by_turn

    def run(self, position: Any, move: Action, faces: Faces) -> tuple[Outcome, Faces]:
        """The outcome of these faces, and the sides of the dice that were thrown."""
        self.budget.spend()
        dice = _ScriptedDice(faces)
        events: list[Event] = []
        after = self.game.apply(position, move, dice, events)
        return (after, self.by_turn and ends_turn(self.game, position, after, events)), dice.sides

    def begin(self, position: Any, move: Action) -> Throw:
        first, sides = self.run(position, move, ())
        return Throw(position, move, sides, first, prod(sides))

    def outcomes(self, throw: Throw) -> Iterator[tuple[Outcome, float]]:
        """Each with its chance. The faces count up like a milometer, since they may decide what else is thrown."""
        outcome, sides = throw.first, throw.sides
        faces: Faces = ()
        while True:
            yield outcome, 1 / prod(sides)
            faces += (1,) * (len(sides) - len(faces))
            turning = len(sides) - 1
            while turning >= 0 and faces[turning] == sides[turning]:
                turning -= 1
            if turning < 0:
                return
            faces = (*faces[:turning], faces[turning] + 1)
            outcome, sides = self.run(throw.position, throw.move, faces)


class NoShortCut(Spent):
    """A spot check showed that a short cut does not hold in this game."""


class QuickThrows(Throws):
    """Takes two short cuts, which bring a turn of Yacht from millions of outcomes down to thousands.

    Like dice are tried in one order only. And two moves that agree on one throw are taken to agree on all, as when the
    same dice are kept from different hands. Each use of either is checked on a further throw, in a random order.
    """

    def __init__(self, game: Game[Any], budget: Budget) -> None:
        super().__init__(game, budget, by_turn=True)
        self.random = random.Random(PLAYOUT_SEED)
        self.firsts: dict[Hashable, Throw] = {}  # the first move of each kind
        self.known: dict[tuple[int | None, Faces], Outcome] = {}

    def begin(self, position: Any, move: Action) -> Throw:
        throw = super().begin(position, move)
        if throw.ways <= FEW_WAYS or len(set(throw.sides)) > 1:
            return throw
        count, sides = len(throw.sides), throw.sides[0]
        ways = comb(count + sides - 1, count)
        # A throw that ends the turn may have wiped out what told two moves apart.
        face, outcome = 1, throw.first
        while outcome[1] and face < sides:
            face += 1
            outcome = self._checked(throw, (face,) * count)
        kind = object() if outcome[1] else (throw.sides, face, outcome)
        first = self.firsts.get(kind)
        throw = Throw(position, move, throw.sides, throw.first, ways, first.alike if first else len(self.firsts))
        if first:
            self._spot_check(first, throw)
        else:
            self.firsts[kind] = throw
        return throw

    def outcomes(self, throw: Throw) -> Iterator[tuple[Outcome, float]]:
        if throw.alike is None:
            yield from super().outcomes(throw)
            return
        for _ in range(2 + throw.ways // 16):
            self._spot_check(throw, throw)
        for faces, chance in _hands(len(throw.sides), throw.sides[0]):
            yield self._known(throw, faces), chance

    def _spot_check(self, first: Throw, other: Throw) -> None:
        faces = tuple([1 + int(self.random.random() * sides) for sides in first.sides])
        if self._checked(other, faces) != self._known(first, tuple(sorted(faces))):
            raise NoShortCut

    def _known(self, throw: Throw, faces: Faces) -> Outcome:
        if (outcome := self.known.get((throw.alike, faces))) is None:
            outcome = self.known[throw.alike, faces] = self._checked(throw, faces)
        return outcome

    def _checked(self, throw: Throw, faces: Faces) -> Outcome:
        outcome, sides = self.run(throw.position, throw.move, faces)
        if sides != throw.sides:
            raise NoShortCut
        return outcome


@lru_cache(maxsize=16)
def _hands(count: int, sides: int) -> list[tuple[Faces, float]]:
    """Each throw in ascending order, with the chance of it in any order."""
    return [
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())) / sides**count)
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]
