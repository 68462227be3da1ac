"""A plug-in whose turn has no end but the player's nerve. The advice was not tuned to it."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from dicewright import ActionType, Game, event, option


class Position(NamedTuple):
    seat: int
    dice: tuple[int, ...]
    turn_total: int
    rounds_left: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Farkle(Game[Position]):
    id, name = "farkle", "Farkle"
    rules = (
        "Throw six dice. Set aside some that score and throw the rest, or bank all that score. A 1 is 100, a 5 is 50,"
        " and three alike are 100 times their face, or 1,000 for 1s. A throw with no score loses the turn's points."
        " Once all six have scored, throw them all again."
    )
    actions = (ActionType("roll", "Set these dice aside, and throw.", ("faces",)), ActionType("bank", "End the turn."))
    low_wins = False

    players: int = option(1, 1, 4)
    rounds: int = option(10, 1, 20)

    def start(self):
        return Position(0, (), 0, self.rounds, (0,) * self.players)

    def legal_moves(self, position):
        if not position.dice:
            return [{"type": "roll"}]
        return [*({"type": "roll", "faces": list(kept)} for kept in keeps(position.dice)), {"type": "bank"}]

    def apply(self, position, action, dice, events):
        seat, faces, total, rounds_left, scores = position
        if action["type"] == "bank":
            total += max(keeps(faces).values())
        else:
            kept = tuple(action.get("faces", ()))
            thrown = tuple(sorted(dice.throw_many(len(faces) - len(kept) or 6, 6)))
            events.append(event("roll", seat, f"rolls {' '.join(map(str, thrown))}"))
            if keeps(thrown):
                return position._replace(dice=thrown, turn_total=total + keeps(faces).get(kept, 0))
            total = 0
        events.append(event("turn_end", seat, f"scores {total}", score=total))
        scores = (*scores[:seat], scores[seat] + total, *scores[seat + 1 :])
        seat = (seat + 1) % self.players
        return Position(seat, (), 0, rounds_left - (seat == 0), scores)

    def winners(self, position):
        best = max(position.scores)
        return None if position.rounds_left else [seat for seat, score in enumerate(position.scores) if score == best]

    def scores(self, position):
        return position.scores

    def suggest(self, position):
        """Takes all that scores, and banks from 350 on, unless it may throw all six."""
        if not position.dice:
            return {"type": "roll"}
        kept, points = max(keeps(position.dice).items(), key=lambda pair: pair[1])
        banks = position.turn_total + points >= 350 and kept != position.dice
        return {"type": "bank"} if banks else {"type": "roll", "faces": list(kept)}

    def read(self, fields, moves_made):
        return Position(
            fields.integer("seat", 0, self.players - 1),
            fields.integers("dice", 1, 6, most=6),
            fields.integer("turn_total", 0, 10**6),
            fields.integer("rounds_left", 0, self.rounds),
            fields.integers("scores", length=self.players),
        )


@cache
def keeps(faces):
    """The parts in which every die scores, with their points."""
    found = {}
    for kept in (kept for size in range(len(faces)) for kept in combinations(faces, size + 1)):
        counts = {face: divmod(kept.count(face), 3) for face in kept}
        if all(face in (1, 5) or not single for face, (_, single) in counts.items()):
            found[kept] = sum(
                triples * (1000 if face == 1 else 100 * face) + single * (100 if face == 1 else 50)
                for face, (triples, single) in counts.items()
            )
    return found
