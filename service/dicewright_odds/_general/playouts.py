"""Letting the built-in player go on, on the real rules and on dice that are the same for all that is compared."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from dicewright import Action, Event, Game

from .._budget import Budget
from .._evaluation import PlayoutDice
from .throws import ends_turn

TURN_DICE = 64  # of one size. After a turn that throws more, playouts no longer meet the same luck


class TurnDice(PlayoutDice):
    """Each turn takes as much of the streams, so that throwing fewer dice now leaves the later turns their luck."""

    def __init__(self, playout: int) -> None:
        super().__init__(playout)
        self.in_turn: dict[int, int] = {}

    def throw(self, sides: int, *, seen_by: Iterable[int] | None = None) -> int:
        self.in_turn[sides] = self.in_turn.get(sides, 0) + 1
        return super().throw(sides)

    def end_turn(self) -> None:
        for sides, stream in self.streams.items():
            stream.getrandbits(64 * max(0, TURN_DICE - self.in_turn.pop(sides, 0)))  # a throw takes 64 bits


class Stop(NamedTuple):
    """Where a turn ended, or the game did."""

    position: Any
    moves_left: int  # 0 once the game is over


def play_turn(game: Game[Any], start: Stop, move: Action | None, dice: TurnDice, budget: Budget) -> Stop:
    """Make this move, if one is given, and then the usual ones. A move is a unit of work, and so are ten dice."""
    position, moves_left = start
    while True:
        events: list[Event] = []
        before, dice.rolls = position, []
        position = game.apply(position, move or game.suggest(position), dice, events)
        budget.spend(1 + len(dice.rolls) // 10)
        move, moves_left = None, moves_left - 1
        if not moves_left or game.winners(position) is not None:
            return Stop(position, 0)
        if ends_turn(game, before, position, events):
            dice.end_turn()
            return Stop(position, moves_left)


def play_out(game: Game[Any], start: Stop, dice: TurnDice, budget: Budget) -> Any:
    """The game's last position."""
    while start.moves_left:
        start = play_turn(game, start, None, dice, budget)
    return start.position
