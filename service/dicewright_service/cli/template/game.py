"""My Game: roll three dice, reroll any of them once, and score the odd ones or the even ones."""

from dataclasses import dataclass
from typing import NamedTuple

from dicewright import Action, ActionType, Dice, Event, Fields, Game, Picture, Row, event, option

DICE = 3
THROWS = 2
CHOICES = ("odds", "evens")


class Position(NamedTuple):
    seat: int
    dice: tuple[int, ...]  # empty between turns
    throws: int
    rounds_left: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class MyGame(Game[Position]):
    id = "my-game"
    name = "My Game"
    rules = (
        "Roll three dice, and throw any of them once more if you like. Then score either the odd ones or the even "
        "ones. After the last round the highest total wins."
    )
    actions = (
        ActionType("roll", "Throw all the dice."),
        ActionType("reroll", "Throw again the dice that show these faces.", ("faces",), any_part="faces"),
        ActionType("score", "End the turn, and score the odds or the evens.", ("choice",)),
    )
    low_wins = False

    players: int = option(2, 1, 6)
    rounds: int = option(5, 1, 20, about="How many turns each player has.")

    def start(self) -> Position:
        return Position(seat=0, dice=(), throws=0, rounds_left=self.rounds, scores=(0,) * self.players)

    def legal_moves(self, position: Position) -> list[Action]:
        if position.throws == 0:
            return [{"type": "roll"}]
        rerolls: list[Action] = [{"type": "reroll", "faces": list(position.dice)}] if position.throws < THROWS else []
        return rerolls + [{"type": "score", "choice": choice} for choice in CHOICES]

    def apply(self, position: Position, action: Action, dice: Dice, events: list[Event]) -> Position:
        seat, faces, throws, rounds_left, scores = position
        if action["type"] == "score":
            score = points(action["choice"], faces)
            events.append(event("turn_end", seat, f"scores {score} in {action['choice']}", score=score))
            scores = (*scores[:seat], scores[seat] + score, *scores[seat + 1 :])
            seat = (seat + 1) % self.players
            return Position(seat, (), 0, rounds_left - (seat == 0), scores)
        kept = list(faces)
        for face in action.get("faces", ()):
            kept.remove(face)
        thrown = dice.throw_many(DICE - len(kept), 6)
        events.append(event("roll", seat, f"rolls {' '.join(map(str, thrown))}", thrown=thrown))
        return position._replace(dice=tuple(sorted(kept + thrown)), throws=throws + 1)

    def winners(self, position: Position) -> list[int] | None:
        if position.rounds_left:
            return None
        return [seat for seat, score in enumerate(position.scores) if score == max(position.scores)]

    def scores(self, position: Position) -> tuple[int, ...]:
        return position.scores

    def suggest(self, position: Position) -> Action:
        if position.throws == 0:
            return {"type": "roll"}
        best = max(CHOICES, key=lambda choice: points(choice, position.dice))
        wasted = [face for face in position.dice if not points(best, (face,))]
        if wasted and position.throws < THROWS:
            return {"type": "reroll", "faces": wasted}
        return {"type": "score", "choice": best}

    # Hints come from playing the game out with `suggest`. For sharper ones add `forecast`: see "Adding a game".

    def read(self, fields: Fields, moves_made: int) -> Position:
        throws = fields.integer("throws", 0, THROWS)
        return Position(
            seat=fields.integer("seat", 0, self.players - 1),
            dice=fields.integers("dice", 1, 6, length=DICE if throws else 0),
            throws=throws,
            rounds_left=fields.integer("rounds_left", 0, self.rounds),
            scores=fields.integers("scores", length=self.players),
        )

    def label_of(self, position: Position, action: Action) -> str:
        if action["type"] == "score":
            return f"Score {points(action['choice'], position.dice)} in {action['choice']}"
        return super().label_of(position, action)

    def picture_of(self, position: Position) -> Picture:
        notes = [f"Rounds left: {position.rounds_left}"]
        return Picture(position.dice, sides=6, rows=[Row("score", position.scores)], notes=notes)


def points(choice: str, faces: tuple[int, ...]) -> int:
    return sum(face for face in faces if face % 2 == (choice == "odds"))
