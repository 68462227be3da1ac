"""Advice for a game that describes itself, against a solver that shares no code with it."""

import random
from statistics import fmean, stdev

import pytest

import dicewright
import dicewright_odds as odds
from dicewright_odds import _reviews as reviews
from dicewright_odds._general import search
from dicewright_odds._general.playouts import TurnDice
from tests.odds import yacht as truth
from tests.odds.search import assert_within_its_margins, every_action, play, state_at, unhurried
from tests.support.games import module_of, plugged_in

_games = plugged_in("yacht", "golf")
_unhurried = unhurried()
ALL = " ".join(truth.NAMES)


@pytest.fixture
def no_forecast(monkeypatch):
    monkeypatch.delattr(module_of("yacht").Yacht, "forecast")


def yacht_at(unused, dice=(), throws=0, scores=(0,), seat=0):
    """`unused` has each seat's open categories. The scores are spread over the others."""
    cards = []
    for names, left in zip(unused, scores, strict=True):
        cards.append([])
        for name in truth.NAMES:
            cards[-1].append(-1 if name in names.split() else min(50, left))
            left -= max(0, cards[-1][-1])
    return state_at("yacht", players=len(scores), seat=seat, dice=dice, throws=throws, cards=cards, scores=scores)


def worth_in(state):
    return truth.expected_score if state.game.players == 1 else truth.chance_to_win


def cost(state, action):
    """To a lone player, by the solver."""
    values = [truth.expected_score(state.position, each) for each in every_action(state.game, state.position)]
    return max(values) - truth.expected_score(state.position, action)


def test_the_solver_here_agrees_with_what_can_be_worked_out_by_hand():
    assert truth.still_to_come(frozenset([11])) == pytest.approx(50 * 2_783_176 / 6**10)
    assert truth.still_to_come(frozenset([10])) == pytest.approx(5 * 14 / 3)
    assert truth.still_to_come(frozenset([5])) == pytest.approx(30 * (1 - (5 / 6) ** 3))


def test_the_last_throw_is_exact_and_has_the_games_labels():
    advice = odds.advise(yacht_at(["full_house"], (2, 2, 5, 5, 6), 2, (100,)))
    assert (advice["exact"], advice["value"]) == (True, pytest.approx(100 + (16 + 19) / 6))
    assert [advice["candidates"][at]["label"] for at in (0, -1)] == ["Reroll 6", "Score 0 in Full house"]


POSITIONS = [
    ([ALL], (1, 2, 3, 5, 5), 1),
    (["sixes choice", "sixes big_straight"], (2, 4, 5, 6, 6), 1, (120, 130)),
    (["choice", "fours yacht"], (4, 4, 6, 6, 6), 1, (110, 120), 1),
    ([ALL],),
    (["ones full_house four_of_a_kind little_straight big_straight yacht"], (2, 3, 3, 4, 4), 1),
    (["ones twos"], (1, 2, 2, 5, 6), 2),
    (["", "choice"], (3, 4, 4, 5, 6), 1, (128, 100), 1),
]


@pytest.mark.slow
@pytest.mark.parametrize("position", POSITIONS)
def test_an_estimate_is_within_its_margin_of_best_play(position):
    state = yacht_at(*position)
    estimate = assert_within_its_margins(state, worth_in(state))
    assert (estimate.method, estimate.margin <= (1.5 if state.game.players == 1 else 0.1)) == ("turn_forecast", True)


@pytest.mark.slow
@pytest.mark.parametrize("position", POSITIONS[:3])
def test_so_is_one_by_playouts(no_forecast, position):
    state = yacht_at(*position)
    assert assert_within_its_margins(state, worth_in(state)).method == "turn_playouts"


@pytest.mark.slow
def test_the_best_computer_alone_averages_165_or_more():
    """Its mean is that of perfect play less the mean cost of its choices, which has hardly any luck in it."""
    games = [play("yacht", seed, "best", players=1) for seed in range(2)]
    costs = [cost(state, move["action"]) for states, game in games for state, move in zip(states, game["moves"])]  # noqa: B905
    assert truth.still_to_come(frozenset(range(12))) - sum(costs) / len(games) >= 165


def assert_that_scoring_nothing_is_plainly_worse():
    advice = odds.advise(yacht_at([ALL, ALL], (3, 4, 4, 4, 5), 2, (0, 0)))
    values = {each["label"]: each["value"] for each in advice["candidates"]}
    assert advice["best"] == {"type": "reroll", "faces": [3, 5]}
    assert values["Score 0 in Four of a kind"] < advice["value"] - 0.08
    return advice["estimate"]


def test_for_two_a_box_thrown_away_is_far_behind_the_best_move():
    assert assert_that_scoring_nothing_is_plainly_worse()["margin"] == 0.05


@pytest.mark.slow
def test_playouts_see_that_too(no_forecast):
    assert assert_that_scoring_nothing_is_plainly_worse()["method"] == "turn_playouts"


@pytest.mark.slow
def test_a_whole_game_for_two_gets_its_luck_and_mistakes():
    states, transcript = play("yacht", 1, "easy", players=2)
    (found,) = odds.review([transcript])["game_reviews"]
    assert found["estimate"]["margin"] <= 0.1
    for seat in found["seat_reviews"]:
        assert seat["worst_decisions"]
        assert seat["start"] + seat["luck"] - seat["mistakes"] + seat["opponent_mistakes"] == pytest.approx(seat["end"])
    for state, move, row in list(zip(states, transcript["moves"], found["move_reviews"], strict=True))[-10:]:
        best = max(truth.chance_to_win(state.position, each) for each in every_action(state.game, state.position))
        true = best - truth.chance_to_win(state.position, move["action"])
        assert row["cost"] == pytest.approx(true, abs=row.get("margin", 1e-3))


def test_a_forecast_that_playouts_belie_loses_its_margin(monkeypatch):
    monkeypatch.setattr(module_of("yacht").Yacht, "forecast", lambda *_: dicewright.Forecast([0.99, 0.01], 0.01))
    assert odds.advise(yacht_at([ALL, ALL], (3, 4, 4, 4, 5), 3, (0, 0)))["estimate"]["margin"] > 0.4


@pytest.mark.parametrize(
    "forecast", [([0.5], 0.1), ([0.5, float("nan")], 0.1), ([0.5, 0.5], -1), ([50, 50], 5), (0.5, 0.1), [0.5, 0.5], 0.5]
)
def test_a_malformed_forecast_is_named(monkeypatch, forecast):
    monkeypatch.setattr(module_of("yacht").Yacht, "forecast", lambda *_: forecast)
    with pytest.raises(ValueError, match="yacht's forecast must have a number for each seat"):
        odds.advise(yacht_at([ALL, ALL], (3, 4, 4, 4, 5), 3, (0, 0)))


@pytest.mark.slow
def test_the_normal_computer_scores_nearly_as_well_as_best_play():
    games = (play("yacht", seed, "normal", players=1)[1] for seed in range(1500))
    scores = [transcript["result"]["scores"][0] for transcript in games]
    assert truth.still_to_come(frozenset(range(12))) == pytest.approx(166.96, abs=0.01)
    assert fmean(scores) == pytest.approx(160, abs=3 * stdev(scores) / len(scores) ** 0.5)


@pytest.mark.parametrize("players", [1, 2])
def test_a_review_too_rough_to_find_mistakes_does_not_call_them_luck(players, no_forecast, monkeypatch):
    monkeypatch.setattr(reviews, "EFFORT", 300)
    review = odds.review([play("yacht", 1, "easy", players=players)[1]])
    (found,) = review["game_reviews"]
    assert (found["seat_reviews"], found["move_reviews"], "too long" in found["note"]) == ([], [], True)
    assert [test["sides"] for test in review["dice_tests"]] == [6] * players


@pytest.mark.parametrize("searched", [True, False])
def test_where_low_wins_a_lone_player_is_advised_to_score_low(searched, monkeypatch):
    monkeypatch.setattr(search, "MOST_OUTCOMES", 1000 * searched)
    monkeypatch.setattr(search, "_recent", {})
    state = state_at("golf", options={"holes": 1})
    advice = odds.advise(state)
    assert (advice["objective"], advice["low_wins"], advice["exact"]) == ("expected_score", True, searched)
    assert [each["label"] for each in advice["candidates"]] == ["Swing wood", "Swing 9 iron"]
    assert [each["value"] for each in advice["candidates"]] == pytest.approx([3.5, 4], abs=1e-9)
    assert (advice["values"], odds.choose(state, "best", random.Random())) == ([advice["value"]], advice["best"])


def test_where_low_wins_good_luck_lowers_the_score_and_mistakes_raise_it():
    swings = [{"type": "swing", "choice": "9-iron"}, {"type": "swing", "choice": "wood", "thrown": [1]}]
    game = dicewright.replay({"game": "golf", "options": {"holes": 2}, "table_dice": True}, swings)
    (found,) = odds.review([game.transcript])["game_reviews"]
    (seat,) = found["seat_reviews"]
    assert [found["low_wins"], *(seat[it] for it in ("start", "luck", "mistakes", "end"))] == [True, 7, 2.5, 0.5, 5]


def test_a_turn_meets_the_same_luck_however_many_dice_the_last_one_threw():
    def next_turn(thrown):
        dice = TurnDice(7)
        dice.throw_many(thrown, 6)
        dice.end_turn()
        return dice.throw_many(20, 6)

    assert next_turn(5) == next_turn(13) != TurnDice(7).throw_many(20, 6)
