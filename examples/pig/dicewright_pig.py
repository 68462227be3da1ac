"""Pig: roll one die as often as you dare, but a 1 wipes out the turn."""

from dataclasses import dataclass
from typing import NamedTuple

from dicewright import Action, ActionType, Dice, Event, Fields, Game, event, option


class Position(NamedTuple):
    seat: int
    turn_total: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Pig(Game[Position]):
    id = "pig"
    name = "Pig"
    rules = (
        "Roll a die as often as you like, adding up the faces, and hold to score them. A 1 ends your turn with "
        "nothing. Once the turn brings you to the target, you hold by yourself and win."
    )
    actions = (
        ActionType("roll", "Throw the die, and add it to the turn's total."),
        ActionType("hold", "Score the turn's total, and pass the die."),
    )

    players: int = option(2, 2, 6)
    target: int = option(100, 1, 1000, about="The score that wins.")

    def start(self) -> Position:
        return Position(seat=0, turn_total=0, scores=(0,) * self.players)

    def legal_moves(self, position: Position) -> list[Action]:
        return [{"type": "roll"}, {"type": "hold"}] if position.turn_total else [{"type": "roll"}]

    def apply(self, position: Position, action: Action, dice: Dice, events: list[Event]) -> Position:
        seat, total, scores = position
        if action["type"] == "roll":
            face = dice.throw(6)
            total = 0 if face == 1 else total + face
            events.append(event("roll", seat, f"rolls {face}", face=face, turn_total=total))
            if total and scores[seat] + total < self.target:
                return position._replace(turn_total=total)
        events.append(event("turn_end", seat, f"scores {total}", score=total))
        scores = (*scores[:seat], scores[seat] + total, *scores[seat + 1 :])
        return Position((seat + 1) % self.players, 0, scores)

    def winners(self, position: Position) -> list[int] | None:
        return [seat for seat, score in enumerate(position.scores) if score >= self.target] or None

    def scores(self, position: Position) -> tuple[int, ...]:
        return position.scores

    def suggest(self, position: Position) -> Action:
        return {"type": "hold" if position.turn_total >= 20 else "roll"}

    def read(self, fields: Fields, moves_made: int) -> Position:
        seat = fields.integer("seat", 0, self.players - 1)
        scores = fields.integers("scores", 0, self.target + 5, length=self.players)
        there = sum(score >= self.target for score in scores)
        fields.require(there <= 1, "scores", "reach the target more than once")
        most = 0 if there else self.target - 1 - scores[seat]
        return Position(seat, fields.integer("turn_total", 0, most), scores)
