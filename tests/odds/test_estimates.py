"""Estimates against exact values and against plain playouts on the real rules."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest

import dicewright
from dicewright._games.pool import Race
from dicewright_service import odds
from dicewright_service.odds import playouts, pool_estimates, sevens
from dicewright_service.odds.advice import advice_on
from dicewright_service.odds.solvers import solver_for
from dicewright_service.odds.valuing import ranked
from tests.odds.search import play, search, state_at


@pytest.mark.parametrize(
    "options",
    [{"dice": 18, "record": 81}, {"dice": 20, "record": 80, "attempts": 3}, {"dice": 18, "attempts": 3}],
    ids=str,
)
@pytest.mark.parametrize("dice", [[], [2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6]], ids=len)
def test_a_large_lone_pool_is_estimated_to_within_its_error(options, dice):
    state = state_at("pool-challenge", options=options, dice=dice)
    estimate = pool_estimates.estimate_challenge(state.game, state.position)
    solver = solver_for(state.game, state.position)
    assert 0 < estimate.standard_error < 0.05 * solver.value(state.position)
    for action, value in estimate.candidates:
        assert value == pytest.approx(solver.move_value(state.position, action), abs=3 * estimate.standard_error)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pool-race", {"dice": 2, "target": 9}),
        ("pool-race", {"dice": 2, "target": 6, "finish_round": True}),
        ("pool-challenge", {"dice": 2, "record": 5, "attempts": 2}),
    ],
    ids=str,
)
def test_a_small_pool_game_for_two_is_estimated_near_its_true_worth(game, options):
    state = state_at(game, players=2, options=options)
    forget_scores = (lambda at: at._replace(scores=(0, 0))) if game == "pool-challenge" else (lambda at: at)
    found = search(state.game, state.position, merge=forget_scores)
    gaps, costs = [], []
    for position, moves in list(found.items())[:150]:
        advice, best = advice_on(state.game, position, 0), max(worth for _, worth in moves)
        gaps.append(abs(advice["value"] - best))
        costs.append(best - next(worth for action, worth in moves if action == advice["best"]))
    assert sum(gaps) / len(gaps) < 0.025
    assert sum(costs) / len(costs) < 0.002


def test_the_estimate_of_sevens_chooses_nearly_as_the_solver_does():
    states, _ = play("sevens", 3, players=2, options={"target": 60})
    solver, cost = solver_for(states[0].game, states[0].position), 0
    for state in states:
        best, value = ranked(state.game, state.position, sevens.estimate_sevens(state.game, state.position)[0])[0]
        assert value == pytest.approx(solver.value(state.position), abs=0.06)
        cost += solver.value(state.position) - solver.move_value(state.position, best)
    assert cost < 0.01


@pytest.mark.parametrize(
    ("state", "last_move"),
    [
        (state_at("sevens", players=3, options={"target": 9}, dice=[1, 1], pairs=2, throws=1), "stop"),
        (
            state_at("sevens", options={"target": 20}, seat=1, scores=[5, 0, 0, 0], dice=[1, 2], pairs=2, throws=1),
            "stop",
        ),
        (state_at("pool-race", players=3, options={"dice": 3, "target": 30}, dice=[6, 6, 6]), "bank"),
        (state_at("pool-challenge", players=4, options={"dice": 3, "attempts": 2}, dice=[5, 6, 6]), "bank"),
    ],
    ids=repr,
)
def test_more_players_are_estimated_as_the_real_rules_play_out(state, last_move):
    values = {candidate["action"]["type"]: candidate["value"] for candidate in odds.advise(state)["candidates"]}
    real = playouts._play_rounds(state.game, state.position, [{"type": last_move}], 20_000, None)
    assert values[last_move] == pytest.approx(real.mean(), abs=0.04)


class Bet(NamedTuple):
    seat: int
    face: int
    needs: int


@dataclass(frozen=True)
class OneBet(dicewright.Game[Bet]):
    """Seat 0 picks a die, and wins on a 4 or more. The built-in player picks the worst."""

    actions = (dicewright.ActionType("throw", "", ("die",)),)

    def start(self):
        return Bet(0, 0, 4)

    def legal_moves(self, position):
        return [{"type": "throw", "die": die} for die in (4, 6, 12)]

    def apply(self, position, action, dice, events):
        return position._replace(face=dice.throw(action["die"]))

    def winners(self, position):
        return [int(position.face < position.needs)] if position.face else None

    def scores(self, position):
        return [0, 0]

    def suggest(self, position):
        return {"type": "throw", "die": 4}

    def read(self, fields, moves_made):
        raise NotImplementedError


def test_somebody_elses_game_is_played_out_the_same_way_each_time():
    advice = advice_on(OneBet(), OneBet().start(), 0)
    assert advice == advice_on(OneBet(), OneBet().start(), 0)
    assert (advice["exact"], advice["best"]["die"], advice["estimate"]["method"]) == (False, 12, "playouts")
    error = advice["estimate"]["standard_error"]
    assert error < 0.015
    assert [each["value"] for each in advice["candidates"]] == pytest.approx([9 / 12, 3 / 6, 1 / 4], abs=3 * error)


def test_a_subclass_of_our_game_is_played_on_its_own_rules():
    @dataclass(frozen=True)
    class LastWins(Race):
        def winners(self, position):
            return [1] if any(position.scores) else None

    assert advice_on(LastWins(), LastWins().start(), 0)["value"] == 0


def test_a_game_too_long_for_the_budget_is_called_a_guess(monkeypatch):
    monkeypatch.setattr(playouts, "WORK", 50)
    advice = odds.advise(state_at("duel-traditional", moves_made=19_000))
    assert (advice["value"], advice["estimate"]["playouts"], advice["estimate"]["standard_error"]) == (0.5, 0, 0.5)


def test_the_advanced_duel_is_estimated_until_it_is_solved():
    advice = odds.advise(state_at("duel-advanced"))
    assert not advice["exact"]
    assert advice["estimate"]["standard_error"] < 0.01
    assert advice["value"] == pytest.approx(0.514076, abs=3 * advice["estimate"]["standard_error"])
