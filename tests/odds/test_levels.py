import random
import subprocess
import sys
from statistics import fmean

import pytest
from scipy import stats

import dicewright
from dicewright_odds import play_match, review
from dicewright_odds._levels import LEVELS, choose
from dicewright_odds._matches import mean_interval, play_game, wilson_interval
from tests.odds.search import play, state_at
from tests.support.halves import slow


def test_easy_and_normal_load_no_numpy():
    program = """
import random, sys, dicewright
from dicewright_odds._levels import choose
state = dicewright.start("pool-race", seed="demo").play("roll").state.without_seed()
choose(state, "easy", random.Random()), choose(state, "normal", random.Random())
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize("game", [game["id"] for game in dicewright.catalogue()])
def test_easy_finishes_every_game(game):
    for seed in range(5):
        state = dicewright.start(game, seed=str(seed)).state
        assert play_game(state, ["easy"] * state.game.players, random.Random(seed))["reason"] == "finished"


@pytest.mark.parametrize(
    "state",
    [
        state_at("pool-challenge", options={"record": 600}, dice=[4, 5]),
        state_at("pool-challenge", options={"record": 5}, dice=[6] * 10),
        state_at("pool-race", players=1, dice=[4, 5]),
        state_at("pool-race", scores=[190, 160], dice=[6] * 10),
    ],
    ids=repr,
)
def test_best_moves_on_where_all_moves_are_equal(state):
    assert choose(state, "best", random.Random()) == {"type": "bank"}


def test_an_unknown_level_and_a_finished_game_are_refused():
    start = dicewright.start("pool-challenge", seed="demo")
    with pytest.raises(ValueError, match="easy, normal, best"):
        choose(start.state, "hard", random.Random())
    for level in LEVELS:
        with pytest.raises(dicewright.GameOver):
            choose(start.play("roll").play("bank").state, level, random.Random())


# Short games, to keep the test short. The advanced duel is in the test of `dicewright solve`. A lone challenge with no
# record is left out, since there the normal level is already perfect.
@pytest.mark.parametrize(
    ("game", "players", "options", "seeds"),
    [
        slow("pool-race", 2, {"dice": 1, "target": 10, "finish_round": True}, 800),
        slow("pool-race", 2, {"dice": 4, "target": 30}, 300),
        slow("pool-race", 3, {"dice": 3, "target": 8, "finish_round": True}, 300),
        slow("pool-challenge", 1, {"dice": 4, "record": 12}, 3000),
        slow("pool-challenge", 2, {"dice": 2, "attempts": 3}, 100),
        slow("sevens", 2, {"target": 5}, 400),
        slow("sevens", 3, {"target": 1}, 300),
        slow("duel-quick", 2, {}, 400),
        ("duel-traditional", 2, {}, 60),
    ],
    ids=str,
)
def test_best_beats_normal_on_the_same_seeds(game, players, options, seeds):
    start = dicewright.start(game, players=players, options=options).state
    best, _ = play_match(start, ["best", "normal"], "test", range(seeds), paired=True)["standings"]
    assert best["edge_interval"][0] > 0


def test_in_the_pages_first_game_normal_gives_away_chances_and_best_does_not():
    """The edge is too small to see in any number of games that a test could play, so it is added up move by move."""

    def given_away(level):
        games = [play("pool-race", seed, level, options={"target": 100, "finish_round": True})[1] for seed in range(20)]
        return fmean(seat["mistakes"] for game in review(games)["game_reviews"] for seat in game["seat_reviews"])

    assert given_away("best") == 0 < 0.003 < given_away("normal")


def test_a_level_has_no_edge_over_itself_and_normal_has_one_over_easy():
    start = dicewright.start("sevens", players=3, options={"target": 20}).state
    one, _ = play_match(start, ["normal", "normal"], "test", range(20), paired=True)["standings"]
    assert one["edge_interval"] == pytest.approx([0, 0])
    normal, _ = play_match(start, ["normal", "easy"], "test", range(60), paired=True)["standings"]
    assert normal["edge_interval"][0] > 0


def test_a_function_plays_a_match_as_a_level_does():
    start = dicewright.start("sevens", players=3, options={"target": 20}).state
    ours, _ = play_match(start, [dicewright.suggest, "easy"], "test", range(20))["standings"]
    assert ours == play_match(start, ["normal", "easy"], "test", range(20))["standings"][0] | {"level": "suggest"}


def test_a_match_says_what_is_wrong_with_its_arguments():
    step = dicewright.start("sevens")
    with pytest.raises(dicewright.InvalidState, match="/state: must be an object, not Step"):
        play_match(step, ["normal", "easy"], "test", range(2))
    with pytest.raises(TypeError, match=r"as in range\(100\)"):
        play_match(step.state, ["normal", "easy"], "test", 100)


def test_a_function_cannot_look_ahead_on_the_matchs_dice():
    start, foreseen, thrown = dicewright.start("pool-challenge").state, [], []

    def peeking(state):
        return dicewright.step(state, {"type": "roll"})

    def guessing(state):
        if state.moves_made:
            thrown.append(state.position.dice)
            return {"type": "bank"}
        foreseen.append(peeking(state.with_seed(f"test/{len(foreseen)}")).state.position.dice)
        return {"type": "roll"}

    with pytest.raises(dicewright.InvalidState, match=r"(?s)peeking was to move.*with_seed"):
        play_match(start, [peeking], "test", range(2))
    play_match(start, [guessing], "test", range(5))
    assert thrown == [
        dicewright.start("pool-challenge", seed=f"test/{n}").play("roll").state.position.dice for n in range(5)
    ]
    assert not set(foreseen) & set(thrown)


def test_alone_with_no_record_all_win_and_the_score_tells_them_apart():
    best, normal, easy = play_match(dicewright.start("pool-challenge").state, LEVELS[::-1], "test", range(200))[
        "standings"
    ]
    assert best["mean_score_interval"][0] < 37.5 < best["mean_score_interval"][1]
    assert easy["mean_score_interval"][1] < best["mean_score_interval"][0]
    assert normal["mean_score"] == best["mean_score"]


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (57, 100), (3, 3)])
def test_the_interval_is_wilsons(wins, games):
    assert wilson_interval(wins / games, games) == pytest.approx(
        stats.binomtest(wins, games).proportion_ci(0.95, "wilson")
    )


@pytest.mark.parametrize("scores", [[30, 41], [3, 9, 4, 4, 12], list(range(500))], ids=len)
def test_the_interval_of_a_mean_is_students(scores):
    assert mean_interval(scores) == pytest.approx(stats.ttest_1samp(scores, 0).confidence_interval(0.95))
