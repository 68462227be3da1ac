"""A hint takes two seconds of the processor, however slow the rules. Here they spend the time of a pretended clock."""

import random
import time
from collections import Counter

import pytest

import dicewright
import dicewright_odds as odds
from dicewright_odds import _budget as budget
from dicewright_odds import _evaluation as evaluation
from dicewright_odds import _reviews as reviews
from dicewright_odds._general import estimate, moves, search
from tests.odds.search import play, state_at
from tests.support.games import module_of, plugged_in

_games = plugged_in("gammon", "golf", "pig", "yacht")
CHOICES = {
    "gammon": {"dice": [3, 3, 3, 3]},
    "pig": {"turn_total": 10},
    "yacht": {"dice": [3, 4, 4, 4, 5], "throws": 1},
    "golf": {},
}


@pytest.fixture
def slowed(monkeypatch):
    """`slowed(game, apply=0.1)` makes each such call take so long, and gives the seconds that each method has taken."""
    spent = Counter()

    def slow(method, seconds):
        def slowly(*arguments):
            spent[method.__name__] += seconds
            return method(*arguments)

        return slowly

    def slow_down(game, **seconds):
        rules = getattr(module_of(game), game.title())
        for name, each in seconds.items():
            monkeypatch.setattr(rules, name, slow(getattr(rules, name), each))
        for name in ("thread_time", "monotonic"):
            monkeypatch.setattr(budget, name, spent.total)
        return spent

    monkeypatch.setattr(search, "_recent", {})
    for cached in (moves.listed_moves, evaluation.usual_move, evaluation._is_foregone):
        cached.cache_clear()
    yield slow_down
    evaluation._is_foregone.cache_clear()


@pytest.mark.parametrize("seconds", [0.002, 0.2])
@pytest.mark.parametrize("method", ["apply", "legal_moves"])
@pytest.mark.parametrize("game", ["gammon", "pig", "yacht"])
def test_a_hint_and_a_best_move_stop_in_time(slowed, game, method, seconds):
    state = state_at(game, **CHOICES[game])
    spent = slowed(game, **{"apply": 0.001, method: seconds})
    advice = odds.advise(state)
    assert 0 < spent.total() <= 2
    assert advice["estimate"]["description"].endswith((estimate.HURRIED, estimate.GUESS))
    spent.clear()
    assert odds.choose(state, "best", random.Random()) == dicewright.suggest(state) or game == "yacht"
    assert spent.total() <= 2


def test_so_do_the_trial_games_that_say_what_a_lone_player_plays_for(slowed, monkeypatch):
    monkeypatch.setattr(module_of("golf").Golf, "low_wins", None)
    spent = slowed("golf", apply=0.05)
    odds.advise(state_at("golf", options={"holes": 18}))
    assert spent.total() <= 2


def test_a_guess_at_a_lone_players_score_is_called_one(slowed):
    state = state_at("yacht", players=1, dice=[3, 4, 4, 4, 5], throws=1)
    slowed("yacht", apply=0.2)
    advice = odds.advise(state)
    assert (advice["guess"], advice["note"], advice["value"]) == (True, "Only a guess.", 0)


def test_the_moves_of_the_position_itself_are_asked_for_once(slowed):
    state, spent = state_at("pig", turn_total=10), slowed("pig", legal_moves=0.9, suggest=0.9)
    assert odds.advise(state)["best"] == {"type": "roll"}
    assert spent == {"legal_moves": 0.9, "suggest": 0.9}


def test_a_single_call_that_would_not_end_is_broken_off(monkeypatch):
    def apply(*_):
        given_up = time.thread_time() + 20
        while time.thread_time() < given_up:
            try:
                sum(range(1000))
            except Exception:  # as a careless game might
                continue
        raise AssertionError("nothing broke in")

    monkeypatch.setattr(module_of("pig").Pig, "apply", apply)
    monkeypatch.setattr("dicewright_odds._selection.HINT_SECONDS", 0.1)
    advice = odds.advise(state_at("pig", turn_total=10))
    assert (advice["best"], advice["estimate"]["description"]) == ({"type": "roll"}, estimate.GUESS)


def test_a_review_of_a_slow_game_stops_and_says_so(slowed):
    states, transcript = play("pig", 1, "normal")
    spent = slowed("pig", apply=0.01)
    review = odds.review([transcript])
    (found,) = review["game_reviews"]
    assert (found["note"], found["seat_reviews"], len(review["dice_tests"])) == (reviews.TOO_LONG, [], 2)
    assert spent.total() - 0.01 * len(states) <= 15
