"""Yacht: five dice, three throws, and twelve categories to fill."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, compress, pairwise, product
from math import prod
from typing import NamedTuple

from dicewright import Action, ActionType, Dice, Event, Fields, Forecast, Game, Picture, Row, event, option

DICE = 5
THROWS = 3
OPEN = -1

NUMBERS = ("ones", "twos", "threes", "fours", "fives", "sixes")
CATEGORIES = (*NUMBERS, "full_house", "four_of_a_kind", "little_straight", "big_straight", "choice", "yacht")

# About what each category would bring if it were kept for a later turn. The computer looks for the most above that.
PAR = dict(zip(CATEGORIES, (4, 6, 8, 9, 11, 13, 10, 7, 5, 5, 23, 4), strict=True))
# Means are kept in these parts of a point, so that they are whole numbers, and every engine makes the same move.
PARTS = 6 ** (DICE * (THROWS - 1))

# For the forecast. A category can wait for a good turn while others take the bad ones, so it scores like the best of
# several tries. These say how much ROOM each makes for the others, and how many TRIES it gets from theirs. They were
# fitted to the means of perfect play alone.
ROOM = dict(zip(CATEGORIES, (1.76, 1.52, 1.25, 1.1, 1.02, 1.03, 0.59, 0.98, 0.15, 0.26, 1.24, 1.2), strict=True))
TRIES = dict(zip(CATEGORIES, (0.4, 0.25, 0.28, 0.3, 0.3, 0.26, 0.46, 0.38, 0.41, 0.41, 0.21, 0.63), strict=True))
LATE = 5  # open categories

Faces = tuple[int, ...]


class Position(NamedTuple):
    seat: int
    dice: Faces  # ascending, and empty between turns
    throws: int
    cards: tuple[tuple[int, ...], ...]  # for each seat, what each category scored, or OPEN
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Yacht(Game[Position]):
    id = "yacht"
    name = "Yacht"
    rules = """\
Roll five dice, then throw any of them again, twice at most. Score them in one of the twelve categories that you \
have not used yet, even if it brings nothing. When every card is full, the highest total wins; equal totals share \
the win.

Ones to Sixes score the dice that show that number. A full house is three of one number and two of another, and \
scores all five. Four of a kind scores those four dice, whatever the fifth shows. A little straight (1 to 5) and a \
big straight (2 to 6) score 30. Choice scores any five dice. A yacht is five of a kind, and scores 50.
"""
    actions = (
        ActionType("roll", "Open the turn by throwing all five dice."),
        ActionType("reroll", "Throw again the dice that show these faces.", ("faces",), any_part="faces"),
        ActionType("score", "End the turn, and score the dice in this category.", ("choice",)),
    )
    low_wins = False

    players: int = option(2, 1, 6)

    def start(self) -> Position:
        return Position(0, (), 0, ((OPEN,) * len(CATEGORIES),) * self.players, (0,) * self.players)

    def legal_moves(self, position: Position) -> list[Action]:
        if position.throws == 0:
            return [{"type": "roll"}]
        scorings: list[Action] = [{"type": "score", "choice": category} for category in open_to(position)]
        if position.throws == THROWS:
            return scorings
        return [{"type": "reroll", "faces": list(position.dice)}, *scorings]

    def apply(self, position: Position, action: Action, dice: Dice, events: list[Event]) -> Position:
        if action["type"] == "score":
            return self.end_turn(position, action["choice"], events)
        kept = without(position.dice, tuple(action.get("faces", ())))
        thrown = dice.throw_many(DICE - len(kept), 6)
        faces = sorted([*kept, *thrown])
        text = f"keeps {spell(kept)} and rolls {spell(thrown)}" if kept else f"rolls {spell(thrown)}"
        events.append(event(action["type"], position.seat, text, thrown=thrown, dice=faces))
        return position._replace(dice=tuple(faces), throws=position.throws + 1)

    def end_turn(self, position: Position, category: str, events: list[Event]) -> Position:
        seat, faces, _, cards, scores = position
        score = points(category, faces)
        total = scores[seat] + score
        text = f"scores {score} in {title(category)}, for a total of {total}"
        events.append(event("turn_end", seat, text, choice=category, dice=list(faces), score=score, total=total))
        at = CATEGORIES.index(category)
        card = (*cards[seat][:at], score, *cards[seat][at + 1 :])
        cards, scores = (*cards[:seat], card, *cards[seat + 1 :]), (*scores[:seat], total, *scores[seat + 1 :])
        return Position((seat + 1) % self.players, (), 0, cards, scores)

    def winners(self, position: Position) -> list[int] | None:
        if OPEN in position.cards[-1]:
            return None
        return [seat for seat, score in enumerate(position.scores) if score == max(position.scores)]

    def scores(self, position: Position) -> tuple[int, ...]:
        return position.scores

    def suggest(self, position: Position) -> Action:
        """Aims at the category that these dice are likely to take furthest above its par."""
        if position.throws == 0:
            return {"type": "roll"}
        faces, left = position.dice, THROWS - position.throws
        aim = max(open_to(position), key=lambda category: chase(category, faces, left)[0] - PAR[category] * PARTS)
        again = without(faces, chase(aim, faces, left)[1])
        return {"type": "reroll", "faces": list(again)} if again else {"type": "score", "choice": aim}

    def forecast(self, position: Position) -> Forecast:
        """From the chances of each total that the open categories can still bring."""
        unused = [tuple(open_to(position._replace(seat=seat))) for seat in range(self.players)]
        if self.players == 1:
            scores = (pair for category, tries in tries_of(unused[0]).items() for pair in best_of(category, tries))
            return Forecast([position.scores[0] + sum(score * chance for score, chance in scores)], 1.5)
        chances = chances_to_win(position.scores, list(map(to_come, unused)))
        return Forecast(chances, 0.1 if min(map(len, unused)) <= LATE else 0.05)

    def read(self, fields: Fields, moves_made: int) -> Position:
        position = seat, faces, throws, cards, scores = Position(
            seat=fields.integer("seat", 0, self.players - 1),
            dice=fields.integers("dice", 1, 6, most=DICE),
            throws=fields.integer("throws", 0, THROWS),
            cards=fields.rows("cards", OPEN, 50, length=self.players, most=len(CATEGORIES)),
            scores=fields.integers("scores", length=self.players),
        )
        fields.require(len(faces) == (DICE if throws else 0), "dice", "must be five during a turn, and none between")
        fields.require(list(faces) == sorted(faces), "dice", "must be ascending")
        turns_left = cards[-1].count(OPEN)
        for other, card in enumerate(cards):
            fields.require(len(card) == len(CATEGORIES), "cards", "must have twelve categories each")
            fields.require(card.count(OPEN) == turns_left - (other < seat), "cards", "do not fit whose turn it is")
            fields.require(scores[other] == sum(card) + card.count(OPEN), "scores", "must be the cards' totals")
        fields.require(turns_left or not throws, "throws", "must be 0 once the game is over")
        return position

    def label_of(self, position: Position, action: Action) -> str:
        if action["type"] == "score":
            return f"Score {points(action['choice'], position.dice)} in {title(action['choice'])}"
        return super().label_of(position, action)

    def picture_of(self, position: Position) -> Picture:
        rows = [
            Row(
                title(category),
                [None if card[at] == OPEN else card[at] for card in position.cards],
                action={"type": "score", "choice": category},
                offer=points(category, position.dice),
            )
            for at, category in enumerate(CATEGORIES)
        ]
        turns_left = position.cards[-1].count(OPEN)
        notes = [f"Round {len(CATEGORIES) - turns_left + 1} of {len(CATEGORIES)}"] if turns_left else []
        notes += [f"Throw {position.throws} of {THROWS}"] if position.throws else []
        return Picture(position.dice, 6, [*rows, Row("Total", position.scores)], notes)


def points(category: str, faces: Faces) -> int:
    """What the dice score in a category."""
    if category in NUMBERS:
        return sum(face for face in faces if face == NUMBERS.index(category) + 1)
    counts = [faces.count(face) for face in range(1, 7)]
    match category:
        case "full_house" if 3 in counts and 2 in counts:
            return sum(faces)
        case "four_of_a_kind" if max(counts) >= 4:
            return 4 * faces[2]  # the middle die is one of the four
        case "little_straight" if faces == (1, 2, 3, 4, 5):
            return 30
        case "big_straight" if faces == (2, 3, 4, 5, 6):
            return 30
        case "choice":
            return sum(faces)
        case "yacht" if DICE in counts:
            return 50
    return 0


def open_to(position: Position) -> list[str]:
    return [category for category, score in zip(CATEGORIES, position.cards[position.seat], strict=True) if score < 0]


@cache
def chase(category: str, faces: Faces, left: int) -> tuple[int, Faces]:
    """The mean that a category brings with so many throws left, and the dice to keep for it."""
    best = points(category, faces) * PARTS, faces
    for mask in product((0, 1), repeat=DICE) if left else ():
        kept = tuple(compress(faces, mask))
        if (mean := after_throwing(category, kept, left - 1)) > best[0]:
            best = mean, kept
    return best


@cache
def after_throwing(category: str, kept: Faces, left: int) -> int:
    if len(kept) == DICE:
        return chase(category, kept, left)[0]
    return sum(after_throwing(category, tuple(sorted((*kept, face))), left) for face in range(1, 7)) // 6


@cache
def one_try(category: str) -> dict[int, float]:
    """The chance of each score, lowest first, in a turn that chases this category."""
    hands: dict[Faces, float] = {(): 1}
    for left in reversed(range(THROWS)):
        kept: dict[Faces, float] = defaultdict(float)
        for size in range(DICE):  # the dice fall one by one
            for faces in [faces for faces in hands if len(faces) == size]:
                chance = hands.pop(faces) / 6
                for more in (tuple(sorted((*faces, face))) for face in range(1, 7)):
                    hands[more] = hands.get(more, 0) + chance
        for faces, chance in hands.items():
            kept[chase(category, faces, left)[1]] += chance
        hands = kept
    scores: dict[int, float] = defaultdict(float)
    for faces, chance in hands.items():
        scores[points(category, faces)] += chance
    return dict(sorted(scores.items()))


def tries_of(categories: Sequence[str]) -> dict[str, float]:
    room = sum(ROOM[category] for category in categories)
    return {category: 1 + TRIES[category] * max(0, room - ROOM[category]) ** 0.82 for category in categories}


def best_of(category: str, tries: float) -> list[tuple[int, float]]:
    """Each score with its chance."""
    at_most = [chance**tries for chance in accumulate(one_try(category).values(), initial=0.0)]
    return [(score, at_most[at + 1] - at_most[at]) for at, score in enumerate(one_try(category))]


def totals(tries: dict[str, float]) -> list[float]:
    """The chance of each total, from 0 up."""
    chances = [1.0]
    for scores in (best_of(category, count) for category, count in tries.items()):
        before, chances = chances, [0.0] * (len(chances) + scores[-1][0])
        for (total, chance), (score, its_chance) in product(enumerate(before), scores):
            chances[total + score] += chance * its_chance
    return chances


@lru_cache(maxsize=256)
def to_come(categories: tuple[str, ...]) -> list[float]:
    """The chance of at most each total. Late in a game, a player who needs it may stake all on one category."""
    usual = tries_of(categories)
    plans = [usual]
    for aim in categories if len(categories) <= LATE else ():
        staked = 1 + 0.4 * (len(categories) - 1) + 0.8 * (usual[aim] - 1)
        plans.append({category: staked if category == aim else tries**0.4 for category, tries in usual.items()})
    return [min(chances) for chances in zip(*(accumulate(totals(plan)) for plan in plans), strict=True)]


def chances_to_win(scores: tuple[int, ...], futures: list[list[float]]) -> list[float]:
    """A tie counts as half of being ahead."""
    low, high = min(scores) - 1, max(scores) + max(map(len, futures))
    exactly, behind = [], []
    for score, future in zip(scores, futures, strict=True):
        at_most = [0.0] * (score - low) + future + [1.0] * (high - score - len(future))
        exactly.append([up_to - below for below, up_to in pairwise(at_most)])
        behind.append([(up_to + below) / 2 for below, up_to in pairwise(at_most)])
    wins = [
        sum(map(prod, zip(own, *behind[:seat], *behind[seat + 1 :], strict=True))) for seat, own in enumerate(exactly)
    ]
    return [win / sum(wins) for win in wins]


def without(faces: Faces, part: Faces) -> Faces:
    rest = list(faces)
    for face in part:
        rest.remove(face)
    return tuple(rest)


def spell(faces: Faces | list[int]) -> str:
    return " ".join(map(str, faces))


def title(category: str) -> str:
    return category.replace("_", " ").capitalize()
