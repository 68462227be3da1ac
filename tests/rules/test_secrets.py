"""Shuffles, what a seat sees of a step, and states that are only one seat's view."""

import pickle
from collections import Counter
from itertools import permutations, product

import pytest

import dicewright
from dicewright import InvalidRequest, InvalidState, State, event, observe
from dicewright._dice import SeededDice, TableDice
from dicewright._seeds import DiceKey
from dicewright.host import registry
from dicewright.testing import suite
from tests.support.games import module_of, plugged_in

_games = plugged_in("tricks", "liars-dice", "pig")
TestTricks = suite(module_of("tricks").Tricks)
NOBODY = {"seen_by": [], "seen_by_nobody": True}


def dealt():
    return dicewright.start("tricks", players=3, seed="demo").play("deal")


@pytest.mark.parametrize("n", range(8))
def test_each_order_comes_from_exactly_one_way_for_a_shuffles_dice_to_fall(n):
    ways = product(*(range(1, sides + 1) for sides in range(n, 1, -1)))
    assert Counter(tuple(TableDice(faces).shuffle(n)) for faces in ways) == Counter(permutations(range(n)))


def test_a_shuffle_swaps_from_the_last_place_down_on_ordinary_rolls_that_nobody_sees():
    dice = TableDice([1, 3, 1])
    assert dice.shuffle(4) == [1, 3, 2, 0]
    assert dice.rolls == [{"sides": sides, "face": face, **NOBODY} for sides, face in ((4, 1), (3, 3), (2, 1))]
    seeded = SeededDice(DiceKey("demo"), 1)
    assert sorted(seeded.shuffle(256, seen_by=None)) == list(range(256))
    assert seeded.rolls == dicewright.rolls("demo", move=1, sides=list(range(256, 1, -1)))["rolls"]


@pytest.mark.parametrize("n", [-1, 257, ["ace", "king"]])
def test_a_shuffle_takes_only_a_number_within_its_limit(n):
    with pytest.raises((ValueError, TypeError), match=r"0 to 256|shuffle\(len\(cards\)\)"):
        TableDice([]).shuffle(n)


@pytest.mark.parametrize("dice", [lambda: TableDice([1] * 5), lambda: SeededDice(DiceKey("demo"), 1)])
def test_only_the_dice_that_are_thrown_with_seen_by_are_marked(dice):
    dice = dice()
    dice.throw(6)
    dice.throw_many(0, 6, seen_by=[3])
    dice.shuffle(1)
    dice.throw_many(2, 6, seen_by=(seat for seat in (2, 0, 2)))
    dice.throw(6, seen_by=())
    dice.throw(6)
    assert [roll.get("seen_by") for roll in dice.rolls] == [None, [0, 2], [0, 2], [], None]


@pytest.mark.parametrize("seats", [0, [None], [-1], [True], "0"])
def test_seen_by_takes_only_seats(seats):
    with pytest.raises(TypeError, match=r"as in seen_by=\[seat\]"):
        event("peek", 0, "peeks", seen_by=seats)


@pytest.mark.parametrize(
    "hide", [lambda dice, _: dice.shuffle(2), lambda _, events: events.append(event("peek", 0, "peeks", seen_by=[0]))]
)
def test_a_game_that_forgets_to_hide_its_position_cannot_play_a_secret(hide, monkeypatch):
    def apply(self, position, action, dice, events):
        hide(dice, events)
        return position

    monkeypatch.setitem(registry(), "pig", type("Careless", (registry()["pig"],), {"apply": apply}))
    with pytest.raises(TypeError, match=r"write seen_by\(position, seat\)"):
        dicewright.start("pig").play("roll")


def test_nobody_sees_the_deck_and_only_its_holder_a_hand():
    step = dealt()
    whole = step.state.position
    for seat in (None, 0, 1, 2):
        seen = observe(step, seat)
        assert seen.to_dict() == observe(step.to_dict(), seat).to_dict() == observe(seen.to_dict(), seat).to_dict()
        assert seen.state.position.deck == (0,) * 6
        assert seen.state.position.hands == tuple(whole.hands[at] if at == seat else (0, 0) for at in range(3))
        assert seen.rolls == [{"sides": sides, "face": 0} for sides in range(12, 1, -1)]
        assert [it["seat"] for it in seen.events if it["type"] == "draw"] == [seat] * (seat is not None)
        assert seen.legal_moves == (step.legal_moves if seat == 0 else [])
        assert (seen.to_move, seen.commitment, seen.state.seed) == (0, step.commitment, None)
    assert step.to_dict() == dealt().to_dict()


def test_a_step_that_was_kept_by_firebase_or_unity_is_seen_the_same():
    step = dealt().to_dict()
    dropped = [{name: it for name, it in roll.items() if it != []} for roll in step["rolls"]]
    filled = [{"seen_by": [], "seen_by_nobody": False, **it} for it in step["events"]]
    copy = {**step, "state": {**step["state"], "seen_as": "", "options": None}, "rolls": dropped, "events": filled}
    assert observe(copy, 1).to_dict() == observe(step, 1).to_dict()


def test_a_game_that_hides_nothing_loses_only_its_seed():
    for game in dicewright.catalogue():
        if not game.get("hidden"):
            step = dicewright.start(game["id"], seed="demo")
            whole = step.play(step.legal_moves[0]).to_dict()
            seen = observe(whole, 0).to_dict()
            del whole["state"]["seed"]
            assert seen == whole
    marks = {it["id"]: (it["hidden"], it.get("advice")) for it in dicewright.catalogue() if "hidden" in it}
    assert marks == {"tricks": (True, False), "liars-dice": (True, None)}


def test_the_end_hides_nothing_but_the_seed():
    step = dealt()
    while step.result is None:
        step = step.play(dicewright.suggest(step.state))
    seen = observe(step)
    assert (seen.state.is_partial, seen.state.position, seen.result) == (False, step.state.position, step.result)
    assert seen.state.seed is None


@pytest.mark.parametrize(
    ("change", "seat", "error"),
    [
        ({}, 3, "/seat: must be from 0 to 2"),
        ({}, True, "/seat: must be a whole number"),
        ({"state": None}, 0, "/step/state: is required"),
        ({"seed": "x"}, 0, "/step/seed: unknown field"),
        ({"rolls": [{"sides": 6, "face": 1, "seenBy": [1]}]}, 0, 'the nearest is "seen_by"'),
        ({"rolls": [{"sides": 6, "face": 1, "seen_by": 1}]}, 0, "/step/rolls/0/seen_by: must be a list"),
        ({"events": [{**event("x", 0, "x"), **NOBODY, "seen_by": [0]}]}, 0, "/step/events/0/seen_by_nobody: must be"),
        ({"state": dicewright.start("sevens").state.to_dict()}, 0, "/step/rolls: must have no seen_by"),
    ],
)
def test_a_bad_step_or_seat_is_refused(change, seat, error):
    with pytest.raises(InvalidRequest, match=error):
        observe({**dealt().to_dict(), **change}, seat)


def test_no_repr_and_no_state_without_its_seed_shows_a_secret():
    step = dicewright.start("liars-dice", options={"dice": 1}, table_dice=True).play("shake", thrown=[5, 6])
    shown = f"{step!r} {step.state!r} {step.state.without_seed().to_dict()}"
    assert not {"5", "6"} & set(shown)


def test_a_view_cannot_be_played_on_or_turned_into_anothers():
    own, other = dealt().state.seen_by(0), dealt().state.seen_by(1)
    assert (own.to_dict()["format"], own.to_dict()["seen_as"]) == (2, "seat 0")
    assert pickle.loads(pickle.dumps(own)) == State.from_dict(own.to_dict()) == own
    assert dicewright.suggest(own.to_dict()) == dicewright.suggest(dealt().state)
    assert own.without_seed() == dealt().state.seen_by(None)
    move = {"seat": 0, "action": own.legal_moves[0], "rolls": []}
    for attempt in (
        lambda: dicewright.step(own, move["action"]),
        own.with_seed,
        lambda: dicewright.describe(own, [move]),
    ):
        with pytest.raises(InvalidState, match="is only what seat 0 sees, and a move needs the whole state"):
            attempt()
    with pytest.raises(InvalidState, match="is what seat 1 sees, but seat 0 is to move"):
        dicewright.suggest(other)
    with pytest.raises(InvalidRequest, match="cannot be shown from what seat 1 sees"):
        other.seen_by(0)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"seen_as": None}, "/seen_as: is required"),
        ({"seen_as": "seat 3"}, "/seen_as: unknown"),
        ({"seen_as": "seat 1"}, "/position: shows more than seat 1 sees"),
        ({"seed": "demo"}, "/seed: must be left out"),
        ({"format": 1}, "/seen_as: unknown field"),
        ({"format": 1, "seen_as": None, "seed": "demo"}, "/position/deck/0: must be from 1 to 12"),
        ({**dicewright.start("sevens").state.without_seed().to_dict(), "format": 2}, "this game hides nothing"),
    ],
)
def test_a_view_that_does_not_add_up_is_refused(change, error):
    with pytest.raises(InvalidState, match=error):
        State.from_dict({**dealt().state.seen_by(0).to_dict(), **change})


def test_a_whole_state_is_described_as_the_mover_sees_it_unless_it_is_revealed():
    state = dicewright.start("liars-dice", options={"dice": 1}, table_dice=True).play("shake", thrown=[5, 6]).state
    assert dicewright.describe(state) == dicewright.describe(state.seen_by(0))
    assert [die["face"] for die in dicewright.describe(state, revealed=True)["dice"]] == [5, 6]
    with pytest.raises(InvalidRequest, match="/revealed: needs the whole state"):
        dicewright.describe(state.seen_by(0), revealed=True)
