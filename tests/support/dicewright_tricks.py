"""Tricks: a small card game, with a deck that nobody sees and hands that only their holders do."""

from dataclasses import dataclass
from typing import NamedTuple

from dicewright import ActionType, Game, event, option

CARDS = 12
HAND = 2


class Position(NamedTuple):
    seat: int
    deck: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    trick: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Tricks(Game[Position]):
    id = "tricks"
    name = "Tricks"
    rules = (
        "The cards are numbered from 1 to 12, and each player is dealt two. In turn, play one and draw another while "
        "the deck lasts. The highest card takes the trick, and leads to the next. The most tricks win."
    )
    actions = (
        ActionType("deal", "Shuffle the deck, and deal."),
        ActionType("play", "Play a card, and draw another.", ("numbers",)),
    )
    low_wins = False

    players: int = option(2, 2, 4)

    def start(self):
        return Position(seat=0, deck=(), hands=((),) * self.players, trick=(), scores=(0,) * self.players)

    def legal_moves(self, position):
        plays = [{"type": "play", "numbers": {"card": card}} for card in position.hands[position.seat]]
        return plays or [{"type": "deal"}]

    def apply(self, position, action, dice, events):
        if action["type"] == "deal":
            events.append(event("deal", position.seat, "shuffles and deals"))
            position = position._replace(deck=tuple(place + 1 for place in dice.shuffle(CARDS)))
            for seat in range(self.players):
                position = draw(position, seat, HAND, events)
            return position
        seat, card = position.seat, action["numbers"]["card"]
        events.append(event("play", seat, f"plays the {card}", card=card))
        hands = tuple(tuple(held for held in hand if held != card) for hand in position.hands)
        position = draw(position._replace(hands=hands, trick=(*position.trick, card)), seat, 1, events)
        if len(position.trick) < self.players:
            return position._replace(seat=(seat + 1) % self.players)
        taker = (seat + 1 + position.trick.index(max(position.trick))) % self.players
        events.append(event("trick", taker, "takes the trick"))
        scores = tuple(score + (other == taker) for other, score in enumerate(position.scores))
        return position._replace(seat=taker, trick=(), scores=scores)

    def winners(self, position):
        if sum(position.scores) < CARDS // self.players:
            return None
        return [seat for seat, score in enumerate(position.scores) if score == max(position.scores)]

    def scores(self, position):
        return position.scores

    def seen_by(self, position, seat):
        hands = tuple(hand if holder == seat else (0,) * len(hand) for holder, hand in enumerate(position.hands))
        return position._replace(deck=(0,) * len(position.deck), hands=hands)

    def suggest(self, position):
        """The lowest card that beats the trick so far, or else the lowest."""
        if not (hand := position.hands[position.seat]):
            return {"type": "deal"}
        higher = [card for card in hand if card > max(position.trick, default=0)]
        return {"type": "play", "numbers": {"card": min(higher or hand)}}

    def read(self, fields, moves_made):
        seat, low = fields.integer("seat", 0, self.players - 1), 0 if fields.is_partial else 1
        deck = fields.integers("deck", low, CARDS, most=CARDS)
        hands = fields.rows("hands", low, CARDS, length=self.players, most=HAND)
        trick = fields.integers("trick", 1, CARDS, most=self.players - 1)
        scores = fields.integers("scores", 0, CARDS // self.players, length=self.players)
        cards = [*deck, *trick, *(card for hand in hands for card in hand)]
        known = [card for card in cards if card]
        fields.require(len(set(known)) == len(known), "hands", "must not repeat a card")
        left = CARDS - self.players * sum(scores)
        fields.require(len(cards) == left or (left == CARDS and not cards), "deck", "must hold the other cards")
        to_play = [left // self.players - ((seat - 1 - at) % self.players < len(trick)) for at in range(self.players)]
        is_dealt = [len(hand) for hand in hands] == [min(HAND, count) for count in to_play]
        fields.require(is_dealt or not cards, "hands", "must be full while the deck lasts")
        return Position(seat, deck, hands, trick, scores)


def draw(position, seat, count, events):
    if not (drawn := position.deck[:count]):
        return position
    events.append(event("draw", seat, f"draws {' '.join(map(str, drawn))}", cards=list(drawn), seen_by=[seat]))
    hands = (*position.hands[:seat], tuple(sorted(position.hands[seat] + drawn)), *position.hands[seat + 1 :])
    return position._replace(deck=position.deck[count:], hands=hands)
