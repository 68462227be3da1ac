"""examples/liars-dice, and through it actions with numbers."""

from fractions import Fraction
from random import Random

import pytest
from scipy.stats import binom

import dicewright
from dicewright._transcripts import move_line
from dicewright.testing import record, suite
from dicewright_odds import choose
from tests.support.games import FOLDERS, module_of, plugged_in

VECTORS = FOLDERS["liars-dice"] / "vectors.json"

_games = plugged_in("liars-dice")
liars = module_of("liars-dice")
TestLiarsDice = suite(liars.LiarsDice, reveals=["call"], vectors=VECTORS)


def shaken(*cups):
    step = dicewright.start("liars-dice", players=len(cups), options={"dice": len(cups[0])}, table_dice=True)
    return step.play("shake", thrown=[face for cup in cups for face in cup])


def bid(step, count, face):
    return step.play("bid", numbers={"count": count, "face": face})


def test_its_vectors_are_up_to_date():
    assert VECTORS.read_text() == record("liars-dice"), "install it, and run `dicewright vectors liars-dice` into that"


def test_the_opener_shakes_every_cup_for_its_own_seat_and_must_then_bid():
    assert dicewright.start("liars-dice").legal_moves == [{"type": "shake"}]
    step = shaken((5, 2), (6, 1), (3, 3))
    assert [(roll["face"], *roll["seen_by"]) for roll in step.rolls] == [(5, 0), (2, 0), (6, 1), (1, 1), (3, 2), (3, 2)]
    assert (step.to_move, step.state.position.cups) == (0, ((2, 5), (1, 6), (3, 3)))
    assert step.legal_moves == [liars.bid(count, face) for count in range(1, 7) for face in range(2, 7)]


def test_a_bid_raises_the_count_or_keeps_it_and_raises_the_face():
    higher = [(3, 6), (4, 2), (4, 3), (4, 4), (4, 5), (4, 6)]
    step = bid(shaken((5, 2), (6, 1)), 3, 5)
    assert (step.to_move, step.legal_moves) == (1, [*(liars.bid(*it) for it in higher), {"type": "call"}])
    assert bid(step, 4, 6).legal_moves == [{"type": "call"}]


@pytest.mark.parametrize(("count", "scores", "opener"), [(3, (2, 1, 2), 1), (4, (1, 2, 2), 0)])
def test_a_call_shows_every_cup_with_1s_wild_and_the_loser_opens(count, scores, opener):
    step = dicewright.observe(bid(shaken((5, 2), (6, 1), (5, 3)), count, 5).play("call"))
    assert (step.events[0]["cups"], step.events[0]["found"]) == ([[2, 5], [1, 6], [3, 5]], 3)
    assert (step.state.position.scores, step.to_move) == (scores, opener)


def test_a_seat_that_is_out_is_passed_over_and_the_last_with_dice_wins():
    step = bid(shaken((5,), (6,), (3,)), 1, 5).play("call")
    assert (step.state.position.scores, step.to_move) == ((1, 0, 1), 2)
    step = step.play("shake", thrown=[4, 2])
    assert [roll["seen_by"] for roll in step.rolls] == [[0], [2]]
    step = bid(bid(step, 1, 2), 2, 4)
    assert step.to_move == 2
    assert step.play("call").result == {"winners": [2], "scores": [0, 0, 1], "reason": "finished"}


def test_the_computers_odds_are_the_binomials():
    for known, unknown, in_play in ((0, 1, 2), (2, 5, 10), (3, 22, 30)):
        ways = liars.odds_with(known, unknown, in_play).ways
        due = [binom.sf(count - known - 1, unknown, 1 / 3) for count in range(in_play + 1)]
        assert [Fraction(it, 3**in_play) for it in ways] == pytest.approx(due)


def test_the_computer_reasons_from_its_own_cup_and_the_bids_and_from_no_other_cup():
    def answer(own, other):
        return dicewright.suggest(bid(shaken(other, own), 5, 6).state)

    assert answer((6, 6, 6, 1, 1), (2,) * 5) == answer((6, 6, 6, 1, 1), (6,) * 5) == liars.bid(7, 6)
    assert answer((2, 3, 4, 5, 5), (2,) * 5) == answer((2, 3, 4, 5, 5), (6,) * 5) == {"type": "call"}
    # It believes in another four once both the other seats have named fours.
    start = shaken((2, 2), (2, 2), (4, 6))
    assert dicewright.suggest(bid(bid(start, 1, 4), 3, 4).state) == liars.bid(4, 4)
    assert dicewright.suggest(bid(bid(start, 1, 2), 3, 4).state) != liars.bid(4, 4)


def test_normal_beats_easy_in_over_four_games_of_five():
    rng, games, won = Random(1), 500, 0
    for number in range(games):
        step = dicewright.start("liars-dice", seed=f"match {number}")
        while step.result is None:
            step = step.play(choose(step.state, "normal" if step.to_move == number % 2 else "easy", rng))
        won += step.result["winners"] == [number % 2]
    assert binom.sf(won - 1, games, 0.8) < 1e-6


def test_numbers_come_after_choice_and_by_name_in_a_moves_line_and_a_hidden_roll_names_its_seats():
    actions = [{"type": "shake", "thrown": [3, 4]}, {"numbers": {"face": 6.0, "count": 2, "x": None}, "type": "bid"}]
    setup = {"game": "liars-dice", "options": {"dice": 1}, "table_dice": True}
    shake, raised = dicewright.replay(setup, actions).transcript["moves"]
    assert move_line(1, shake) == "1 0 shake thrown=3,4 d6=3@0 d6=4@1"
    chosen = {**raised, "action": {"numbers": {"face": 6, "count": 2}, "type": "bid", "choice": "up"}}
    assert move_line(2, raised) == "2 0 bid numbers=count:2,face:6"
    assert move_line(2, chosen) == "2 0 bid choice=up numbers=count:2,face:6"


@pytest.mark.parametrize(
    ("numbers", "error"),
    [
        ([4, 6], "/action/numbers: must be an object"),
        ({"count": "4", "face": 6}, "/action/numbers/count: must be a whole number, not text"),
        ({"count": True, "face": 6}, "/action/numbers/count: must be a whole number, not true"),
        ({"count": 2**53, "face": 6}, "/action/numbers/count: must be from"),
        *(({name: 1}, "/action/numbers: must have names that are") for name in ("Count", "a:1,b", "", "a" * 41, 1)),
        (dict.fromkeys("abcdefghi", 1), "/action/numbers: must have 8 names at most, not 9"),
    ],
)
def test_malformed_numbers_are_refused(numbers, error):
    with pytest.raises(dicewright.InvalidRequest, match=error):
        shaken((1,), (1,)).play("bid", numbers=numbers)


@pytest.mark.parametrize(
    ("numbers", "error"),
    [
        ({"count": 1, "face": 6}, "/action/numbers/count: must be from 2 to 4 now"),
        ({"count": 2, "face": 4}, "/action/numbers/face: must be 5 or 6 now"),
        ({"count": 3}, "/action/numbers/face: must be from 2 to 6 now"),
        ({}, "/action/numbers/count: must be from 2 to 4 now"),
        ({"cuont": 3, "face": 2}, '/action/numbers/cuont: unknown number "cuont"; the nearest is "count"'),
    ],
)
def test_an_illegal_bid_is_told_which_number_is_wrong(numbers, error):
    with pytest.raises(dicewright.IllegalAction, match=error):
        bid(shaken((1, 1), (1, 1)), 2, 4).play("bid", numbers=numbers)


@pytest.mark.parametrize("blank", [{}, [], {"count": 0, "face": 0}])
def test_blank_numbers_count_as_left_out(blank):
    step = bid(shaken((1,), (1,)), 1, 4)
    assert step.play("call", numbers=blank).state == step.play("call").state


def test_the_bids_are_one_picker_and_the_other_cups_lie_face_down():
    described = dicewright.describe(bid(shaken((2,), (5,)), 1, 5).state)
    numbers = [{"name": "count", "values": [1, 2]}, {"name": "face", "values": [2, 3, 4, 5, 6]}]
    assert described["pickers"] == [{"action": {"type": "bid"}, "label": "Bid", "numbers": numbers}]
    assert [move["label"] for move in described["labels"]][:2] == ["Bid 1 six", "Bid 2 twos"]
    assert described["dice"] == [
        {"face": 0, "pickable": False, "sides": 6, "seat": 0, "hidden": True},
        {"face": 5, "pickable": False, "sides": 6, "seat": 1},
    ]
