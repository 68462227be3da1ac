"""Advice and reviews say no more than their margins allow, in the API and in the commands."""

import json
import re

import pytest
from click.testing import CliRunner

import dicewright
import dicewright_odds as odds
from dicewright_odds import _advice, _reviews
from dicewright_odds._evaluation import Estimate, Evaluator
from dicewright_odds._margins import in_words, precision
from dicewright_odds._situations import situation
from dicewright_service.cli import main
from dicewright_service.cli.figures import Figures
from tests.odds.search import play, state_at
from tests.support.games import plugged_in

_games = plugged_in("yacht")

CHANCES, SCORES = (dicewright.start(game).state.game for game in ("duel-quick", "pool-challenge"))
THROWN = dicewright.start("sevens", players=2, seed="demo").play("throw").state


def run(*arguments, input):
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False).stdout


def advised_as(monkeypatch, margin, usual, *others):
    """Gives THROWN's three moves these values: the built-in player's first."""
    moves = sorted(THROWN.legal_moves, key=lambda move: move != dicewright.suggest(THROWN))

    class Given(Evaluator):
        game = THROWN.game

        def move_value(self, position, action):
            return (usual, *others)[moves.index(action)]

        def estimate(self, position):
            return Estimate("playouts", "", "normal", 100, margin) if margin else None

    monkeypatch.setattr(_advice, "evaluator_for", lambda *_: Given())
    return odds.advise(THROWN)


@pytest.mark.parametrize(
    ("game", "margin", "value", "shown", "within"),
    [
        (CHANCES, 0.27, 0.491, "50%", "30%"),
        (CHANCES, 0.1, 0.96, ">90%", "10%"),
        (CHANCES, 0.027, 0.491, "49%", "3%"),
        (CHANCES, 0.01, 0.002, "<1%", "1%"),
        (CHANCES, 0.004, 0.491, "49.1%", "0.4%"),
        (SCORES, 25, 163.27, "160", "30 points"),
        (SCORES, 1.2, 163.27, "163", "2 points"),
        (SCORES, 0.3, 163.27, "163.3", "0.3 points"),
    ],
)
def test_no_digit_is_shown_below_the_margins_first(game, margin, value, shown, within):
    assert Figures(game is CHANCES, precision(game, margin)).worth(value) == shown
    assert in_words(game, margin) == within


@pytest.mark.parametrize(
    ("margin", "values", "standings", "toss_up"),
    [
        (0, (0.5, 0.5, 0.499), ["best", "best", "worse"], None),
        (0.03, (0.4, 0.5, 0.3), ["best", "worse", "worse"], None),
        (0.03, (0.5, 0.48, 0.4), ["close", "close", "worse"], None),
        (0.03, (0.4, 0.5, 0.48), ["close", "close", "worse"], None),
        (0.03, (0.48, 0.5, 0.4), ["close", "close", "worse"], True),
        (0.27, (0.491, 0.491, 0.491), ["close"] * 3, None),
    ],
)
def test_moves_are_told_apart_only_by_more_than_the_margin(monkeypatch, margin, values, standings, toss_up):
    advice = advised_as(monkeypatch, margin, *values)
    assert ([each["standing"] for each in advice["candidates"]], advice.get("toss_up")) == (standings, toss_up)


def test_a_hint_at_the_keyboard_gives_no_figure_to_a_move_that_is_too_close_to_call(monkeypatch):
    first, close, worse = (each["label"] for each in advised_as(monkeypatch, 0.027, 0.512, 0.494, 0.403)["candidates"])
    said = run("play", "sevens", "--players", "2", "--seed", "demo", input="\nhint\n")
    assert ", in a close call. Estimated to within 3%.\n" in said
    assert re.findall(r"(\S+) to win  (.*)", said) == [("51%", first), ("40%", worse)]
    assert f"Too close to tell from the first: {close}\n" in said


def test_a_guess_at_the_keyboard_has_no_figures(monkeypatch):
    advised_as(monkeypatch, 1, 0.5, 0.5, 0.5)
    said = run("play", "sevens", "--players", "2", "--seed", "demo", input="\nhint\n")
    assert re.search(r"Hint: [^,\n]*\. Only a guess\.\nSeat 0: ", said)


def test_a_cost_that_would_be_shown_as_nothing_is_no_mistake():
    """With every die at 2, banking throws away the chance that each of them gets to 6, which is one in two."""

    def costs(dice):
        setup = {"game": "pool-challenge", "table_dice": True, "options": {"dice": dice, "record": 6 * dice - 1}}
        game = dicewright.replay(setup, [{"type": "roll", "thrown": [2] * dice}, {"type": "bank"}])
        (seat,) = odds.review([game.transcript])["game_reviews"][0]["seat_reviews"]
        return [seat["mistakes"], *(each["cost"] for each in seat["worst_decisions"])]

    assert costs(10) == pytest.approx([2**-10] * 2)
    assert costs(11) == [0]


def test_an_estimated_review_has_no_decimals_but_the_end_is_exact(monkeypatch):
    monkeypatch.setattr(_reviews, "EFFORT_FOR_ONE", 200)
    transcript = play("sevens", 1, players=3, options={"target": 15})[1]
    said = run("review", "--moves", "-", input=json.dumps(transcript)).partition("\nDice\n")[0]
    assert "cost" in said
    assert "best was" not in said
    assert set(re.findall(r"\d+\.\d+", said)) == {"0.0", "100.0"}


def test_a_mistake_says_what_was_on_the_table():
    game = dicewright.replay({"game": "pool-challenge", "seed": "demo"}, [{"type": "roll"}, {"type": "bank"}])
    said = run("review", "-", input=json.dumps(game.transcript))
    assert "best was reroll 2 2 3 3 3 3\n      on the table: dice 2 2 3 3 3 3 4 5 5 6; score 0" in said

    hold = {"action": {"type": "hold"}, "best": {"type": "strike", "die": 4}}
    duel = state_at("duel-quick", seat=1, phase="strike", second_damage=False, held=[2, 7], damage_dice=[[6], [4, 8]])
    assert situation(duel, hold)["situation"] == "damage dice 4 8 against 6; held 7 against 2"

    cards = [[3] * 10 + [-1, -1]]
    yacht = state_at("yacht", players=1, dice=[3, 4, 4, 4, 5], throws=2, cards=cards, scores=[30])
    told = situation(yacht, {"action": {"type": "score", "choice": "yacht"}, "best": {"type": "reroll", "faces": [3]}})
    assert (told["label"], told["best_label"]) == ("Score 0 in Yacht", "Reroll 3")
    assert told["situation"].startswith("score 30; open: Choice, Yacht; ")
    assert "Throw 2 of 3" in told["situation"]


def test_a_review_of_a_proof_says_which_seat_is_you():
    transcript = play("pool-race", 1, options={"dice": 2, "target": 10})[1]

    def yours(*documents):
        return re.findall(r"Seat (\d) \(you\)([:,])", run("review", "-", input=json.dumps(documents)))

    first, second = ({"transcript": transcript, "seat": seat} for seat in (0, 1))
    assert set(yours(second)) == {("1", ":"), ("1", ",")}
    assert yours(first, second) == [("0", ":"), ("1", ":")]  # and neither seat's dice
    assert yours(transcript) == []
