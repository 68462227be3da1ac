"""Two games, each with and without its secrets. Every move of Cups has some, which makes it the costlier to hide."""

from dataclasses import dataclass
from typing import NamedTuple

from dicewright_liars_dice import LiarsDice

from dicewright import ActionType, Game, event, option

MOVES = 60


class Position(NamedTuple):
    seat: int
    made: int
    cups: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class OpenCups(Game[Position]):
    id = "open-cups"
    name = "Cups"
    rules = "In turn, throw five dice into your cup. Nobody wins."
    actions = (ActionType("throw", "Throw five dice."),)

    players: int = option(4, 4, 4)

    def start(self):
        return Position(0, 0, ((),) * self.players)

    def legal_moves(self, position):
        return [{"type": "throw"}]

    def seers(self, seat):
        return None

    def apply(self, position, action, dice, events):
        seat, seers = position.seat, self.seers(position.seat)
        cup = tuple(dice.throw_many(5, 6, seen_by=seers))
        events.append(event("throw", seat, "throws"))
        events.append(event("cup", seat, f"has {' '.join(map(str, cup))}", dice=list(cup), seen_by=seers))
        cups = (*position.cups[:seat], cup, *position.cups[seat + 1 :])
        return Position((seat + 1) % self.players, position.made + 1, cups)

    def winners(self, position):
        return [] if position.made == MOVES else None

    def scores(self, position):
        return (0,) * self.players

    def suggest(self, position):
        return {"type": "throw"}

    def read(self, fields, moves_made):
        cups = fields.rows("cups", 0, 6, length=self.players, most=5)
        return Position(fields.integer("seat", 0, self.players - 1), fields.integer("made", 0, MOVES), cups)


@dataclass(frozen=True)
class Cups(OpenCups):
    id = "cups"

    def seers(self, seat):
        return [seat]

    def seen_by(self, position, seat):
        cups = tuple(cup if holder == seat else (0,) * len(cup) for holder, cup in enumerate(position.cups))
        return position._replace(cups=cups)


class OpenDice(NamedTuple):
    dice: object

    def throw_many(self, count, sides, seen_by):
        return self.dice.throw_many(count, sides)


@dataclass(frozen=True)
class OpenLiarsDice(LiarsDice):
    id = "open-liars-dice"
    seen_by, imagine = Game.seen_by, Game.imagine

    def _shake(self, position, dice, events):
        shaken = super()._shake(position, OpenDice(dice), events)
        for told in events:
            told.pop("seen_by", None)
        return shaken
