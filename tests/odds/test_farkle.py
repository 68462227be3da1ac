"""Advice for a game with no forecast, whose turn is too large to solve, against a solver of its own."""

import random

import pytest

import dicewright
import dicewright_odds as odds
from tests.odds import farkle as truth
from tests.odds.search import assert_within_its_margins, state_at, unhurried
from tests.support.games import plugged_in

_games = plugged_in("farkle")
_unhurried = unhurried()
pytestmark = pytest.mark.slow

# In each, the built-in player goes wrong.
POSITIONS = [
    {"dice": [1, 2, 3, 4, 5, 5], "turn_total": 0, "rounds_left": 10},
    {"dice": [1, 2, 3, 3, 4, 6], "turn_total": 700, "rounds_left": 4},
]


@pytest.mark.parametrize("position", POSITIONS, ids=str)
def test_the_best_computer_finds_the_move_that_the_normal_one_misses(position):
    state = state_at("farkle", **position)
    best = max(state.legal_moves, key=lambda action: truth.expected_score(state.position, action))
    assert odds.choose(state, "best", random.Random()) == best != dicewright.suggest(state)
    assert assert_within_its_margins(state, truth.expected_score).method == "playouts"
