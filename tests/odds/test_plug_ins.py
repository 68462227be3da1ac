"""Games that the odds know nothing about."""

import runpy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pytest

import dicewright
import dicewright_odds as odds
from dicewright._games.pool import Race
from dicewright_odds._advice import advice_on
from dicewright_odds._general import estimate, search
from dicewright_odds._selection import solver_for
from tests.odds import truth
from tests.odds.search import as_plug_in, assert_within_its_margins, play, state_at, unhurried

Pig = runpy.run_path(Path(__file__).parents[2] / "examples/pig/dicewright_pig.py")["Pig"]

_unhurried = unhurried()


@pytest.fixture(autouse=True)
def _pig(monkeypatch):
    as_plug_in(monkeypatch, Pig)


@pytest.fixture
def too_large(monkeypatch):
    monkeypatch.setattr(search, "MOST_OUTCOMES", 2)
    monkeypatch.setattr(search, "_recent", {})


class Bet(NamedTuple):
    seat: int
    face: int


@dataclass(frozen=True)
class OneBet(dicewright.Game[Bet]):
    """Seat 0 picks a die, and wins if it shows enough. The built-in player picks the worst."""

    actions = (dicewright.ActionType("throw", "", ("die",)),)
    needs: int = 4

    def start(self):
        return Bet(0, 0)

    def legal_moves(self, position):
        return [{"type": "throw", "die": die} for die in (4, 6, 12)]

    def apply(self, position, action, dice, events):
        return position._replace(face=dice.throw(action["die"]))

    def winners(self, position):
        return [seat for seat in [int(position.face < self.needs)] if seat < self.players] if position.face else None

    def scores(self, position):
        return [position.face, 0][: self.players]

    def suggest(self, position):
        return {"type": "throw", "die": 4}

    def read(self, fields, moves_made):
        raise NotImplementedError


BETS = [
    (OneBet(), "win_probability", [9 / 12, 3 / 6, 1 / 4]),
    (OneBet(players=1), "win_probability", [9 / 12, 3 / 6, 1 / 4]),
    (OneBet(players=1, needs=1), "expected_score", [6.5, 3.5, 2.5]),
    (OneBet(players=1, needs=13), "expected_score", [6.5, 3.5, 2.5]),
]


@pytest.mark.parametrize(("game", "objective", "values"), BETS, ids=str)
def test_a_small_game_is_searched(game, objective, values):
    advice = advice_on(game, game.start(), 0)
    assert (advice["exact"], advice["objective"], advice["best"]["die"]) == (True, objective, 12)
    assert [each["value"] for each in advice["candidates"]] == pytest.approx(values)


@pytest.mark.parametrize("solved", [True, False])
@pytest.mark.parametrize(("game", "objective", "values"), BETS, ids=str)
def test_a_large_game_is_estimated_the_same_way_each_time(too_large, monkeypatch, game, objective, values, solved):
    monkeypatch.setattr("dicewright_odds._selection.HINT", estimate.Work(100 * solved, 3000, 3000))
    advice = advice_on(game, game.start(), 0)
    assert advice == advice_on(game, game.start(), 0)
    assert (advice["exact"], advice["objective"]) == (False, objective)
    assert advice["estimate"]["assumes"] == ("best" if solved else "normal")
    assert [each["value"] for each in advice["candidates"]] == pytest.approx(values, rel=1e-9 if solved else 0.15)


@pytest.mark.slow
def test_pig_is_exact_near_its_end():
    advice = odds.advise(state_at("pig", scores=[50, 90], turn_total=20))
    assert (advice["exact"], advice["best"]) == (True, {"type": "roll"})
    assert advice["value"] == pytest.approx(0.287, abs=5e-4)


@pytest.mark.slow
@pytest.mark.parametrize("position", [(0, 0, 10), (0, 90, 20), (20, 60, 25), (60, 10, 10), (10, 80, 50)])
def test_pig_is_within_its_margin_of_best_play_far_from_its_end(too_large, position):
    (own, other, total), chances = position, truth.pig(100, 1e-4)

    def worth(_, action):
        if action["type"] == "hold":
            return 1 - chances[other, own + total, 0]
        return (1 - chances[other, own, 0] + sum(chances[own, other, total + face] for face in range(2, 7))) / 6

    assert assert_within_its_margins(state_at("pig", scores=[own, other], turn_total=total), worth).margin < 0.2


@pytest.mark.slow
def test_pig_is_reviewed_exactly_where_it_can_be_searched_and_by_playouts_before_that(monkeypatch):
    chances = truth.pig(20)
    states, transcript = play("pig", 3, options={"target": 20})
    (found,) = odds.review([transcript])["game_reviews"]
    assert found["exact"]
    for state, row in zip(states[1:], found["move_reviews"], strict=False):
        seat, total, scores = state.position
        assert row["values"][seat] == pytest.approx(chances[scores[seat], scores[1 - seat], total], abs=1e-8)

    monkeypatch.setattr(search, "MOST_OUTCOMES", 30_000)
    (found,) = odds.review([transcript])["game_reviews"]
    assert (found["exact"], found["estimate"]["assumes"]) == (False, "normal")
    assert ["margin" in found["move_reviews"][at] for at in (0, -1)] == [True, False]


def test_a_subclass_of_our_game_is_valued_on_its_own_rules():
    @dataclass(frozen=True)
    class LastWins(Race):
        def winners(self, position):
            return [1] if any(position.scores) else None

    assert advice_on(LastWins(), LastWins().start(), 0)["value"] == 0


def test_a_search_tries_every_part_of_a_move():
    ours = Race(dice=2, target=8)
    theirs, position = (
        dataclass(frozen=True)(type("Copy", (Race,), {}))(dice=2, target=8),
        ours.start()._replace(dice=(2, 5)),
    )
    advice = advice_on(theirs, position, 0)
    assert (advice["exact"], advice["best"]) == (True, {"type": "reroll", "faces": [2]})
    assert advice["value"] == pytest.approx(solver_for(ours, position).value(position), abs=1e-9)


def test_a_game_too_long_for_the_budget_is_called_a_guess(monkeypatch):
    monkeypatch.setattr("dicewright_odds._selection.HINT", estimate.Work(0, 50, 50))
    advice = odds.advise(state_at("duel-traditional", moves_made=19_000))
    assert (advice["value"], advice["estimate"]["playouts"], advice["estimate"]["margin"]) == (0.5, 0, 1)
