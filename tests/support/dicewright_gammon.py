"""A plug-in like backgammon: long games, and a `legal_moves` that must search, since both dice must be played."""

from dataclasses import dataclass
from typing import NamedTuple

from dicewright import ActionType, Game, event

BAR, HOME = 25, 6
MEN = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(BAR + 1))


class Position(NamedTuple):
    seat: int
    dice: tuple[int, ...]  # still to be played
    men: tuple[tuple[int, ...], ...]  # for each seat, by the pips that they have to go


@dataclass(frozen=True)
class Gammon(Game[Position]):
    id, name, rules = "gammon", "Gammon", "Backgammon, with no cube. Play as many of the dice as you can."
    actions = (ActionType("roll", "Throw two dice."), ActionType("move", "Move one man.", ("choice", "die")))

    def start(self):
        return Position(0, (), (MEN, MEN))

    def legal_moves(self, position):
        if not position.dice:
            return [{"type": "roll"}]
        depths = {step: playable(moved(position, *step)) for step in steps(position)}
        longest = [step for step, depth in depths.items() if depth == max(depths.values())]
        return [{"type": "move", "choice": str(point), "die": die} for point, die in longest]

    def apply(self, position, action, dice, events):
        if action["type"] == "roll":
            thrown = tuple(sorted(dice.throw_many(2, 6)))
            position = position._replace(dice=thrown * (3 - len(set(thrown))))
        else:
            position = moved(position, int(action["choice"]), action["die"])
        events.append(event(action["type"], position.seat, f"{action['type']}s"))
        return position if steps(position) else Position(1 - position.seat, (), position.men)

    def winners(self, position):
        return [seat for seat, men in enumerate(position.men) if men[0] == sum(men)] or None

    def scores(self, position):
        return [men[0] for men in position.men]

    def suggest(self, position):
        def merit(move):
            men = moved(position, int(move["choice"]), move["die"]).men
            own = men[position.seat]
            return own[0] + 2 * men[1 - position.seat][BAR] - own[1:].count(1) + int(move["choice"]) / 30

        return max(self.legal_moves(position), key=merit) if position.dice else {"type": "roll"}

    def read(self, fields, moves_made):
        men = fields.rows("men", 0, 15, length=2, most=BAR + 1)
        return Position(fields.integer("seat", 0, 1), fields.integers("dice", 1, 6, most=4), men)


def steps(position):
    own, other = position.men[position.seat], position.men[1 - position.seat]
    points = [BAR] if own[BAR] else [point for point in range(1, BAR) if own[point]]
    return [
        (point, die)
        for point in points
        for die in set(position.dice)
        if (other[BAR - point + die] < 2 if point > die else points[-1] <= HOME and point in (die, points[-1]))
    ]


def moved(position, point, die):
    men, dice, to = [list(each) for each in position.men], list(position.dice), max(0, point - die)
    own, other = men[position.seat], men[1 - position.seat]
    own[point] -= 1
    own[to] += 1
    if to and other[BAR - to]:
        other[BAR - to], other[BAR] = 0, other[BAR] + 1
    dice.remove(die)
    return Position(position.seat, tuple(dice), tuple(map(tuple, men)))


def playable(position):
    return max((1 + playable(moved(position, *step)) for step in steps(position)), default=0)
