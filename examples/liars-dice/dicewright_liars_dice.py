"""Liar's Dice: bid on what lies under all the cups, having seen only your own."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from dicewright import Action, ActionType, Dice, Event, Fields, Game, Picture, Row, event, option

WILD = 1
FACES = range(2, 7)
NAMES = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class Position(NamedTuple):
    seat: int
    scores: tuple[int, ...]  # how many dice each seat has left
    covered: bool  # from the shake to the call. The cups then lie open until the next shake
    cups: tuple[tuple[int, ...], ...]
    bids: tuple[tuple[int, ...], ...]  # each seat's last of the round, as its count and its face


class Odds(NamedTuple):
    ways: tuple[int, ...]  # for each count, in how many ways at least so many dice show a face. Every way has 0
    safe: int  # the highest count that is true four times in five


@dataclass(frozen=True)
class LiarsDice(Game[Position]):
    id = "liars-dice"
    name = "Liar's Dice"
    rules = (
        "The opener shakes every cup, and each player sees only their own. In turn, bid that at least so many of all "
        "the dice show one face, from 2 to 6, with 1s wild. A bid must raise the count, or keep it and raise the face."
        "\n\n"
        "Instead of bidding you may call, which shows every cup. If the bid was true you lose a die, and otherwise "
        "the bidder does. The loser opens the next round. The last player with dice wins."
    )
    actions = (
        ActionType("shake", "Throw every cup, for its holder's eyes alone."),
        ActionType("bid", "Say that at least count of all the dice show face, or a 1.", ("numbers",)),
        ActionType("call", "Doubt the last bid, and lift the cups."),
    )
    low_wins = False

    players: int = option(2, 2, 6)
    dice: int = option(5, 1, 5, about="How many dice each player starts with.")

    def start(self) -> Position:
        empty = ((),) * self.players
        return Position(seat=0, scores=(self.dice,) * self.players, covered=False, cups=empty, bids=empty)

    def legal_moves(self, position: Position) -> list[Action]:
        if not position.covered:
            return [{"type": "shake"}]
        standing = max(position.bids) or (1, 1)
        counts = range(standing[0], sum(position.scores) + 1)
        raises = [bid(count, face) for count in counts for face in FACES if (count, face) > standing]
        return [*raises, {"type": "call"}] if any(position.bids) else raises

    def apply(self, position: Position, action: Action, dice: Dice, events: list[Event]) -> Position:
        if action["type"] == "shake":
            return self._shake(position, dice, events)
        if action["type"] == "call":
            return self._call(position, events)
        seat, count, face = position.seat, action["numbers"]["count"], action["numbers"]["face"]
        events.append(event("bid", seat, f"bids {spoken(count, face)}", count=count, face=face))
        bids = (*position.bids[:seat], (count, face), *position.bids[seat + 1 :])
        return position._replace(seat=next_in(position.scores, seat + 1), bids=bids)

    def _shake(self, position: Position, dice: Dice, events: list[Event]) -> Position:
        events.append(event("shake", position.seat, "shakes the cups"))
        cups = []
        for seat, left in enumerate(position.scores):
            cups.append(cup := tuple(sorted(dice.throw_many(left, 6, seen_by=[seat]))))
            if cup:
                events.append(event("cup", seat, f"has {spelled(cup)}", dice=list(cup), seen_by=[seat]))
        return position._replace(covered=True, cups=tuple(cups), bids=((),) * self.players)

    def _call(self, position: Position, events: list[Event]) -> Position:
        count, face = standing = max(position.bids)
        found = sum(showing(cup, face) for cup in position.cups)
        loser = position.seat if found >= count else position.bids.index(standing)
        scores = tuple(left - (seat == loser) for seat, left in enumerate(position.scores))
        shown = ", ".join(f"Seat {seat} has {spelled(cup)}" for seat, cup in enumerate(position.cups) if cup)
        text = f"calls {spoken(count, face)}, and finds {found}: {shown}"
        cups = [list(cup) for cup in position.cups]
        events.append(event("call", position.seat, text, count=count, face=face, found=found, cups=cups))
        text = "loses a die" if scores[loser] else "loses a die, and is out"
        events.append(event("die_lost", loser, text, total=scores[loser]))
        return position._replace(seat=next_in(scores, loser), scores=scores, covered=False)

    def winners(self, position: Position) -> list[int] | None:
        still_in = [seat for seat, left in enumerate(position.scores) if left]
        return still_in if len(still_in) == 1 else None

    def scores(self, position: Position) -> tuple[int, ...]:
        return position.scores

    def seen_by(self, position: Position, seat: int | None) -> Position:
        if not position.covered:
            return position
        cups = tuple(cup if holder == seat else (0,) * len(cup) for holder, cup in enumerate(position.cups))
        return position._replace(cups=cups)

    def imagine(self, seen: Position, seat: int, dice: Dice) -> Position:
        cups = []
        for cup, said in zip(seen.cups, seen.bids, strict=True):
            faces = [face or dice.throw(6) for face in cup]
            # Most players name a face of which they hold more than their share.
            if said and 0 in cup and dice.throw(4) > 1:
                misses = [at for at, face in enumerate(faces) if face not in (WILD, said[1])]
                if misses:
                    faces[misses[0]] = said[1]
            cups.append(tuple(sorted(faces)))
        return seen._replace(cups=tuple(cups))

    def suggest(self, position: Position) -> Action:
        """The highest bid that is safe or, if none is, whichever of a raise and a call is likelier to be right."""
        if not position.covered:
            return {"type": "shake"}
        count, face = standing = max(position.bids) or (1, 1)
        odds = {named: odds_of(position, named) for named in FACES}
        if (boldest := max((its.safe, named) for named, its in odds.items())) > standing:
            return bid(*boldest)
        cheapest = [(count + (named <= face), named) for named in FACES]
        raises = [(odds[named].ways[least], least, named) for least, named in cheapest if least <= sum(position.scores)]
        ways, *likeliest = max(raises, default=(-1,))
        if any(position.bids) and odds[face].ways[0] - odds[face].ways[count] > ways:
            return {"type": "call"}
        return bid(*likeliest)

    def label_of(self, position: Position, action: Action) -> str:
        if action["type"] == "bid":
            return f"Bid {spoken(action['numbers']['count'], action['numbers']['face'])}"
        return "Shake" if action["type"] == "shake" else "Call"

    def picture_of(self, position: Position) -> Picture:
        faces = [face for cup in position.cups for face in cup]
        holders = [seat for seat, cup in enumerate(position.cups) for _ in cup]
        rows = [Row("Dice", position.scores), Row("Bid", [spoken(*it) if it else None for it in position.bids])]
        notes = [f"{len(faces)} dice in play, with 1s wild"] if position.covered else []
        if position.covered and (standing := max(position.bids)):
            notes.insert(0, f"The bid is {spoken(*standing)}")
        return Picture(faces, 6, rows, notes, holders)

    def read(self, fields: Fields, moves_made: int) -> Position:
        seat, covered = fields.integer("seat", 0, self.players - 1), fields.boolean("covered")
        scores = fields.integers("scores", 0, self.dice, length=self.players)
        fields.require(scores[seat], "seat", "must be a seat that has dice")
        cups = fields.rows("cups", 0 if fields.is_partial and covered else 1, 6, length=self.players, most=self.dice)
        bids = fields.rows("bids", 1, 30, length=self.players, most=2)
        for holder, (cup, said) in enumerate(zip(cups, bids, strict=True)):
            fields.require(list(cup) == sorted(cup), f"cups/{holder}", "must be in ascending order")
            fields.require(len(cup) == scores[holder] or not covered, f"cups/{holder}", "must hold the seat's dice")
            is_bid = len(said) == 2 and said[0] <= sum(map(len, cups)) and said[1] in FACES
            fields.require(not said or (cup and is_bid), f"bids/{holder}", "must be a count of the dice, and a face")
        if covered:
            fields.require(sum(map(bool, scores)) > 1, "covered", "must be false once one seat is left")
            fields.require(not bids[seat] or bids[seat] < max(bids), "seat", "cannot be the seat that bid last")
        return Position(seat, scores, covered, cups, bids)


def bid(count: int, face: int) -> Action:
    return {"type": "bid", "numbers": {"count": count, "face": face}}


def next_in(scores: tuple[int, ...], first: int) -> int:
    """That seat if it has dice, or else the next one that has."""
    return next(seat % len(scores) for seat in range(first, first + len(scores)) if scores[seat % len(scores)])


def showing(cup: tuple[int, ...], face: int) -> int:
    return cup.count(face) + cup.count(WILD)


def odds_of(position: Position, face: int) -> Odds:
    """As the mover sees them. A seat that last named this face is believed to hold one."""
    own, in_play = position.cups[position.seat], sum(position.scores)
    believed = sum(said[1:] == (face,) for seat, said in enumerate(position.bids) if seat != position.seat)
    return odds_with(showing(own, face) + believed, in_play - len(own) - believed, in_play)


@cache
def odds_with(known: int, unknown: int, in_play: int) -> Odds:
    """An unknown die matches in one way of three. Whole numbers give every engine the same move."""
    ways = [3 ** (in_play - unknown) * (count <= known) for count in range(in_play + 1)]
    for _ in range(unknown):
        ways = [ways[max(0, count - 1)] + 2 * ways[count] for count in range(in_play + 1)]
    return Odds(tuple(ways), max(count for count, its in enumerate(ways) if 5 * its >= 4 * ways[0]))


def spoken(count: int, face: int) -> str:
    return f"{count} {NAMES[face]}{'' if count == 1 else 'es' if face == 6 else 's'}"


def spelled(cup: tuple[int, ...]) -> str:
    return " ".join(map(str, cup))
