"""`dicewright.testing` fails a game that leaks, by whatever way, and one that hides unsoundly."""

import unittest
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from dicewright import IllegalAction, event, option
from dicewright.testing import suite
from tests.support.games import failures, module_of

liars = module_of("liars-dice")
Liars, Tricks = liars.LiarsDice, module_of("tricks").Tricks


@dataclass(frozen=True)
class Short(Liars):
    players: int = option(2, 2, 3)
    dice: int = option(2, 2, 2)


def total(position):
    return sum(map(sum, position.cups))


def telling(tell, game=Liars):
    def apply(self, position, action, dice, events):
        after = game.apply(self, position, action, dice, events)
        tell(after, events)
        return after

    return {"apply": apply}


def noting(**members):
    """A game that keeps the whole position aside, where its other methods can find it."""
    notes = [None]
    using = {name: lambda *given, use=use: use(notes[0], *given) for name, use in members.items()}
    return {**telling(lambda after, _: notes.__setitem__(0, after)), **using}


def adding_to_text(kind):
    def tell(after, events):
        for told in events:
            told["text"] += f" It is {total(after)} in all." * (told["type"] == kind)

    return telling(tell)


def marking(marks):
    def tell(after, events):
        for told in events:
            if told.pop("seen_by", None):
                told.update(marks(after))

    return tell


def open_in(game):
    return {"seen_by": lambda self, at, seat: at if vars(self) == vars(game) else Liars.seen_by(self, at, seat)}


def only_true_bids(self, position):
    def is_true(count, face):
        return count <= sum(liars.showing(cup, face) + cup.count(0) for cup in position.cups)

    moves = Liars.legal_moves(self, position)
    return [move for move in moves if "numbers" not in move or is_true(**move["numbers"])] or moves


def refusing(self, position, action, dice, events):
    if position.covered and position.cups[:2] == ((6,), (6,)):
        raise IllegalAction("not now")
    return Liars.apply(self, position, action, dice, events)


def in_the_open(self, position, action, dice, events):
    after = Liars.apply(self, position, action, dice, events)
    for roll in dice.rolls:
        del roll["seen_by"]
    return after


class Summed(NamedTuple("Summed", [*liars.Position.__annotations__.items(), ("total", int)])):
    """A position with a figure that `seen_by` forgets."""


FORGETFUL = {
    "start": lambda self: Summed(*Liars.start(self), 0),
    "apply": lambda self, *given: (after := Liars.apply(self, *given))._replace(total=total(after)),
}
LEAKS = {
    "a public event's text": (Short, adding_to_text("shake"), "by the events"),
    "a later event's text": (Short, adding_to_text("bid"), "After {'type': 'bid'"),
    "a seat's own event's text": (Short, adding_to_text("cup"), "by the events"),
    "an event's figure": (Short, telling(lambda at, it: it[0].update(odd=total(at) % 2)), "by the events"),
    "an event for everybody": (Short, telling(marking(lambda _: {})), "by the events"),
    "an event for the wrong seat": (Short, telling(marking(lambda at: {"seen_by": [at.seat]})), "by the events"),
    "a card that is drawn in public": (Tricks, telling(marking(lambda _: {}), Tricks), "by the events"),
    "whether there is an event": (
        Short,
        telling(lambda at, it: it.extend([event("wow", 0, "is lucky")] * (at.cups[0] == (1, 1)))),
        "by the events",
    ),
    "its legal moves": (Short, {"legal_moves": only_true_bids}, "by the legal moves"),
    "a label": (
        Short,
        noting(label_of=lambda whole, self, seen, move: f"{Liars.label_of(self, seen, move)} of {total(whole)}"),
        "by the labels",
    ),
    "a label of a forgotten field": (
        Short,
        {**FORGETFUL, "label_of": lambda self, at, move: f"{move} of {at.total}"},
        "by the position",
    ),
    "a picture": (Short, noting(picture_of=lambda whole, self, _: Liars.picture_of(self, whole)), "by the picture"),
    "a picture of a forgotten field": (
        Short,
        {**FORGETFUL, "picture_of": lambda self, at: Liars.picture_of(self, at)._replace(notes=[str(at.total)])},
        "by the position, the picture",
    ),
    "a computer that peeks": (
        Short,
        noting(suggest=lambda whole, self, seen: (moves := self.legal_moves(seen))[total(whole) % len(moves)]),
        "by the suggested move",
    ),
    "the default set-up alone": (Liars, open_in(Liars()), "Leaky(players=2, dice=5)"),
    "one number of players": (Liars, open_in(Liars(players=5)), "Leaky(players=5, dice=5)"),
    "one end of an option": (Liars, open_in(Liars(dice=1)), "Leaky(players=2, dice=1)"),
    "a refusal": (Short, {"apply": refusing}, "is refused"),
    "dice that are thrown in the open": (Short, {"apply": in_the_open}, "Throw that die with seen_by"),
    "the deck's order": (
        Tricks,
        {"seen_by": lambda self, at, seat: Tricks.seen_by(self, at, seat)._replace(deck=at.deck)},
        "by the position",
    ),
}


def read_only_whole(self, fields, moves_made):
    fields.rows("cups", 1, 6, length=self.players, most=2)
    return Liars.read(self, fields, moves_made)


def read_any_seat(self, fields, moves_made):
    cups, bids = (fields.rows(name, 0, 6, length=self.players, most=2) for name in ("cups", "bids"))
    return liars.Position(fields.integer("seat"), fields.integers("scores"), fields.boolean("covered"), cups, bids)


FAULTS = [
    ("what_a_seat_sees", {"read": read_only_whole}, "when fields.is_partial"),
    ("what_a_seat_sees", {"seen_by": lambda self, at, _: at._replace(seat=0)}, "who is to move"),
    ("what_a_seat_sees", {"legal_moves": only_true_bids}, "must follow from what is seen"),
    ("a_damaged_view", {"read": read_any_seat}, "breaks the game"),
    ("what_it_imagines", {"imagine": lambda self, seen, *_: seen}, "a whole position"),
    ("what_it_imagines", {"imagine": lambda self, *_: self.start()}, "keep all that the seat sees"),
    ("games_end", telling(lambda _, it: it.append(event("x", 0, "waits", seen_by=[7]))), "no such seat"),
]


@pytest.mark.parametrize(("game", "members", "complaint"), LEAKS.values(), ids=LEAKS)
def test_a_leak_is_found(game, members, complaint):
    assert complaint in failures(suite(type("Leaky", (game,), members), reveals=["call"]), "nothing_that")


def test_a_seat_may_see_its_own_hand_with_no_event_to_tell_it():
    def hush(_, events):
        events[:] = [it for it in events if "seen_by" not in it]

    assert failures(suite(type("Silent", (Tricks,), telling(hush, Tricks))), "nothing_that") == ""


def test_an_event_that_is_meant_to_show_a_secret_must_be_named():
    assert 'reveals=["call"]' in failures(suite(Short), "nothing_that")
    assert failures(suite(Short, reveals=["call"]), "nothing_that") == ""
    with pytest.raises(TypeError, match="a list"):
        suite(Short, reveals="call")


@pytest.mark.parametrize(("name", "members", "complaint"), FAULTS, ids=[it[2] for it in FAULTS])
def test_a_fault_in_hiding_is_found(name, members, complaint):
    assert complaint in failures(suite(type("Faulty", (Short,), members)), name)


def test_no_test_for_a_game_that_hides_lacks_such_a_fault():
    names = unittest.defaultTestLoader.getTestCaseNames
    further = set(names(suite(Short))) - set(names(suite(module_of("pig").Pig)))
    assert len(further) == 4
    for name in further:
        assert name.startswith(("test_nothing_that", *(f"test_{fault[0]}" for fault in FAULTS))), name
