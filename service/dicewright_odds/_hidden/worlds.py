"""Trying moves in imagined worlds, where each seat plays on what it sees and no more.

A move is played on as far as the next throw of dice, which is its end. That is cheap, and in a game of rounds many
worlds and moves have ends that the throw makes alike. Those share their playouts, which are dear.
"""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from dicewright import Action, Dice, Game

from .._budget import Budget
from .._evaluation import PLAYOUT_SEED, final_values, move_on_sight
from .._general.throws import NoShortCut
from .._general.turns import NEAR_THE_LIMIT

MOVE_WORK = 2  # a move is made, after the mover's view has been worked out and its choice made
FEW_PLAYOUTS = 8  # an end has so many before any world goes without

_PROBE, _WORLD, _LUCK = range(3)


class Luck(Dice):
    """Dice that fall the same way after each `rewound`. They keep no rolls."""

    def __init__(self, purpose: int, number: int = 0) -> None:
        super().__init__()
        self.stream = random.Random(PLAYOUT_SEED << 48 | number << 2 | purpose)
        self.draws: list[float] = []
        self.thrown = 0

    def rewound(self) -> "Luck":
        self.thrown = 0
        return self

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        return self.throw_many(1, sides)[0]

    def throw_many(self, count: int, sides: int, *, seen_by: Iterable[int] | None = None) -> list[int]:
        first, draws = self.thrown, self.draws
        self.thrown += count
        while len(draws) < self.thrown:
            draws.append(self.stream.random())
        return [1 + int(draw * sides) for draw in draws[first : self.thrown]]


class End(NamedTuple):
    """A position and the move that is about to throw dice in it, or a last position and `None`."""

    position: Any
    move: Action | None
    moves_left: int


class World(NamedTuple):
    ends: dict[int, int]  # of each move that was tried in it
    results: dict[int, list[float]]  # by seat, of each end that was played out on its luck


class Worlds:
    """What has been found so far. Ends are numbered as they are reached.

    With `merging`, ends that agree on one throw are taken to agree on all. Each playout checks that on another.
    """

    def __init__(self, game: Game[Any], imagine: Callable[[Dice], Any], moves: list[Action], moves_left: int) -> None:
        self.game, self.imagine, self.moves, self.moves_left = game, imagine, moves, moves_left
        self.probe = Luck(_PROBE)
        self.restart(merging=True)

    def restart(self, *, merging: bool) -> None:
        self.merging = merging
        self.numbers: dict[Hashable, int] = {}
        self.ends: list[End] = []
        self.found: list[World] = []
        self.played: Counter[int] = Counter()  # by end
        self.balance = 0  # the work on reaching ends, less that on playing them out

    def add(self, tried: Iterable[int], budget: Budget) -> None:
        """One more world, with the moves that have these numbers. If the budget runs out, nothing of it counts."""
        try:
            self._add(tried, budget)
        except NoShortCut:
            self.restart(merging=False)

    def _add(self, tried: Iterable[int], budget: Budget) -> None:
        number, before = len(self.found), budget.work
        dice, luck = Luck(_WORLD, number), Luck(_LUCK, number)
        world = self.imagine(dice)
        budget.spend(3 * MOVE_WORK + dice.thrown // 10)
        reached = {at: self._end_of(world, self.moves[at], budget) for at in tried}
        reaching, results = before - budget.work, {}
        # What is played out goes by the earlier worlds alone, so that it cannot lean toward any result.
        is_due = self.balance >= 0 or len(self.moves) == 1  # with nothing to compare, more worlds would tell little
        alike: dict[int, list[End]] = {}
        for at, end in reached.values():
            alike.setdefault(at, []).append(end)
        for at, ends in alike.items():
            if ends[0].move is None:
                if not self.played[at]:
                    results[at] = final_values(self.game, ends[0].position)
            elif is_due or self.played[at] < FEW_PLAYOUTS:
                results[at] = self._play_out(self.ends[at], ends, luck, budget)
        self.balance += 2 * reaching - (before - budget.work)
        self.played.update(results.keys())
        self.found.append(World({move: at for move, (at, _) in reached.items()}, results))

    def _end_of(self, position: Any, move: Action, budget: Budget) -> tuple[int, End]:
        game, probe, moves_left = self.game, self.probe.rewound(), self.moves_left
        while True:
            after = game.apply(position, move, probe, [])
            budget.spend(MOVE_WORK + probe.thrown // 10)
            if probe.thrown:
                alike = after if self.merging else (position, repr(move))
                return self._numbered((alike, min(moves_left, NEAR_THE_LIMIT)), End(position, move, moves_left))
            position, moves_left = after, moves_left - 1
            if not moves_left or game.winners(position) is not None:
                return self._numbered((*final_values(game, position), None), End(position, None, 0))
            move = move_on_sight(game, position)

    def _numbered(self, kind: Hashable, end: End) -> tuple[int, End]:
        if (at := self.numbers.setdefault(kind, len(self.ends))) == len(self.ends):
            self.ends.append(end)
        return at, end

    def _throw(self, end: End, luck: Luck, budget: Budget) -> Any:
        assert end.move
        after = self.game.apply(end.position, end.move, luck.rewound(), [])
        budget.spend(1 + luck.thrown // 10)
        return after

    def _play_out(self, end: End, alike: list[End], luck: Luck, budget: Budget) -> list[float]:
        game, position = self.game, self._throw(end, luck, budget)
        if self.merging and any(other != end and self._throw(other, luck, budget) != position for other in alike):
            raise NoShortCut
        for _ in range(end.moves_left - 1):
            if game.winners(position) is not None:
                break
            thrown = luck.thrown
            position = game.apply(position, move_on_sight(game, position), luck, [])
            budget.spend(MOVE_WORK + (luck.thrown - thrown) // 10)
        return final_values(game, position)
