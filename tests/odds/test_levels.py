import random
import subprocess
import sys

import pytest
from scipy import stats

import dicewright
from dicewright_service.odds.levels import LEVELS, choose
from dicewright_service.odds.matches import play_game, play_match, wilson_interval
from tests.odds.search import state_at


def test_easy_and_normal_load_no_numpy():
    program = """
import random, sys, dicewright
from dicewright_service.odds.levels import choose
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
        state_at("pool-race", scores=[190, 0], dice=[6] * 10),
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


# Short games, to keep the test short. The advanced duel is in the test of `dicewright solve`.
@pytest.mark.parametrize(
    ("game", "players", "options", "games"),
    [
        ("pool-challenge", 2, {"dice": 5}, 200),
        ("pool-race", 2, {"dice": 4, "target": 40}, 100),
        ("sevens", 4, {"target": 30}, 240),
        ("sevens", 2, {"target": 40}, 100),
        ("duel-quick", 2, {}, 100),
        ("duel-traditional", 2, {}, 60),
    ],
    ids=str,
)
def test_best_beats_easy_and_does_not_lose_to_normal(game, players, options, games):
    start = dicewright.start(game, players=players, options=options).state
    best, _ = play_match(start, ["best", "easy"], "test", range(games))
    assert best["win_rate_interval"][0] > best["seats"] / players
    best, _ = play_match(start, ["best", "normal"], "test", range(games // 2))
    assert best["win_rate_interval"][1] > best["seats"] / players


def test_alone_with_no_record_all_win_and_the_score_tells_them_apart():
    best, normal, easy = play_match(dicewright.start("pool-challenge").state, LEVELS[::-1], "test", range(200))
    assert best["mean_score_interval"][0] < 37.5 < best["mean_score_interval"][1]
    assert easy["mean_score_interval"][1] < best["mean_score_interval"][0]
    assert normal["mean_score"] == best["mean_score"]


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (57, 100), (3, 3)])
def test_the_interval_is_wilsons(wins, games):
    assert wilson_interval(wins / games, games) == pytest.approx(
        stats.binomtest(wins, games).proportion_ci(0.95, "wilson")
    )
