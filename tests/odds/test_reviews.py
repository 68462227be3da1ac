import numpy as np
import pytest

import dicewright
import dicewright_odds as odds
from dicewright_odds import _reviews as reviews
from dicewright_service.http.schemas.odds import Review
from tests.odds import truth
from tests.odds.search import play

EXACT = [
    ("pool-challenge", {}),
    ("pool-challenge", {"options": {"attempts": 3, "dice": 3}}),
    ("pool-challenge", {"options": {"record": 38, "attempts": 3}}),
    ("sevens", {"players": 2, "options": {"target": 30}}),
    ("pool-race", {"options": {"dice": 4, "target": 40, "finish_round": True}}),
    ("duel-quick", {}),
    ("duel-traditional", {}),
]
ESTIMATED = [
    ("pool-race", {"players": 3, "options": {"dice": 4, "target": 30}}),
    ("pool-challenge", {"players": 3, "options": {"dice": 4, "record": 12, "attempts": 2}}),
    ("pool-challenge", {"options": {"dice": 37, "record": 140}}),
    ("sevens", {"players": 3, "options": {"target": 15}}),
    ("duel-advanced", {}),
]


@pytest.fixture(autouse=True)
def _small_budget(monkeypatch):
    monkeypatch.setattr(reviews, "EFFORT_FOR_ONE", 200)


@pytest.mark.parametrize(("game", "setup"), EXACT + ESTIMATED, ids=str)
def test_start_luck_and_mistakes_add_up_to_the_result(game, setup):
    transcripts = [play(game, seed, **setup)[1] for seed in range(8 if (game, setup) in EXACT else 3)]
    review = odds.review(transcripts)
    assert Review().validate(review) == {}
    for transcript, found in zip(transcripts, review["game_reviews"], strict=True):
        winners, scores = transcript["result"]["winners"], transcript["result"]["scores"]
        assert found["exact"] == ((game, setup) in EXACT) == ("estimate" not in found)
        assert found["exact"] or ("are estimates" in found["note"] and "known more closely" in found["note"])
        assert all(row["cost"] > row.get("margin", 0) for row in found["move_reviews"] if row["cost"])
        assert len(found["move_reviews"]) == len(transcript["moves"])
        for seat, its in enumerate(found["seat_reviews"]):
            result = scores[0] if found["objective"] == "expected_score" else (seat in winners) / max(1, len(winners))
            assert its["end"] == found["move_reviews"][-1]["values"][seat] == result
            total = its["start"] + its["luck"] - its["mistakes"] + its["opponent_mistakes"]
            assert total == pytest.approx(result, abs=1e-8)
            costs = sorted((row["cost"] for row in found["move_reviews"] if row["seat"] == seat), reverse=True)
            assert [slip["cost"] for slip in its["worst_decisions"]] == [cost for cost in costs[:5] if cost]
    assert any(seat["mistakes"] > 0.01 for found in review["game_reviews"] for seat in found["seat_reviews"])


@pytest.mark.parametrize(("game", "setup"), EXACT, ids=str)
def test_the_best_level_makes_no_mistakes(game, setup):
    (found,) = odds.review([play(game, 1, "best", **setup)[1]])["game_reviews"]
    assert {(seat["mistakes"], len(seat["worst_decisions"])) for seat in found["seat_reviews"]} == {(0, 0)}


def test_luck_averages_nothing_over_the_outcomes_of_a_poor_move():
    setup = {"game": "pool-challenge", "table_dice": True, "options": {"dice": 3, "record": 12}}
    opening = {"type": "roll", "thrown": [2, 4, 6]}
    rerolls = [{"type": "reroll", "faces": [6], "thrown": [face]} for face in range(1, 7)]
    review = odds.review([dicewright.replay(setup, [opening, reroll]).transcript for reroll in rerolls])
    rows = [found["move_reviews"][1] for found in review["game_reviews"]]
    assert sum(row["luck"] for row in rows) == pytest.approx(0, abs=1e-9)
    assert rows[0]["luck"] < 0 < rows[5]["luck"]
    assert [row["cost"] for row in rows] == pytest.approx([rows[0]["cost"]] * 6)
    found = review["game_reviews"][0]
    assert found["seat_reviews"][0]["worst_decisions"][0]["best"] == {"type": "reroll", "faces": [2]}
    assert found["note"] == reviews.UNFINISHED


@pytest.mark.slow
def test_no_move_is_called_a_mistake_that_is_none_and_a_large_one_is_not_missed():
    chances, called = truth.race(3, 2, 16, True), 0
    for seed in range(6):
        states, transcript = play("pool-race", seed, players=3, options={"dice": 2, "target": 16, "finish_round": True})
        (found,) = odds.review([transcript])["game_reviews"]
        for state, move, row in zip(states, transcript["moves"], found["move_reviews"], strict=True):
            seat, pool, totals = state.position
            if move["action"]["type"] == "bank":

                def banked(score, seat=seat, totals=totals):
                    return chances[(seat + 1) % 3][tuple(np.add(totals, score * (np.arange(3) == seat)))]

                cost = truth.pool_turn(2, banked, seat, pool)[seat] - banked(sum(pool))[seat]
                assert row["cost"] == pytest.approx(cost, abs=row["margin"] * (1 if row["cost"] else 2))
                called += row["cost"] > 0
    assert called > 2


def test_with_two_seats_a_mistake_is_wholly_the_others_gain_and_with_more_it_is_shared():
    for players in (2, 3):
        game = play("pool-race", 2, players=players, options={"dice": 3, "target": 20})[1]
        seats = odds.review([game])["game_reviews"][0]["seat_reviews"]
        given, taken = (sum(seat[name] for seat in seats) for name in ("mistakes", "opponent_mistakes"))
        assert 0.05 < given == pytest.approx(taken)
        assert sum(seat["luck"] for seat in seats) == pytest.approx(0, abs=1e-6)


def test_a_game_too_long_for_one_review_says_so_and_still_has_its_dice_tested():
    review = odds.review([play("pool-race", 1, "normal", players=4, options={"dice": 1, "target": 2000})[1]])
    assert review["game_reviews"][0]["note"] == reviews.TOO_LONG
    assert review["verdict"] == "looks_fair"


def test_one_review_solves_only_so_many_tables_and_says_so(monkeypatch):
    monkeypatch.setattr(reviews, "EFFORT", 12)
    games = [play("pool-challenge", 1, options={"dice": 3, "record": record})[1] for record in (5, 6, 7, 5)]
    review = odds.review(games)
    assert [found["exact"] for found in review["game_reviews"]] == [True, True, False, True]
    assert "1 of the games" in review["notes"][-1]
    assert odds.review(games) == review


def test_the_route_reviews_and_points_at_what_it_refuses(service):
    _, game = play("pool-challenge", 3)
    assert service.http.post("/v1/review", json={"transcripts": [game]}).json() == odds.review([game])
    for transcripts, pointer in (
        ([], "/transcripts"),
        ("text", "/transcripts"),
        ([game, 7], "/transcripts/1"),
        ([game, game | {"moves": game["moves"][1:]}], "/transcripts/1/moves/0"),
    ):
        answer = service.http.post("/v1/review", json={"transcripts": transcripts})
        assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (422, pointer)


@pytest.mark.slow
def test_a_game_that_runs_into_the_move_limit_is_estimated_only_at_its_very_end():
    setup = {"game": "pool-race", "players": 1, "seed": "long"}
    state, actions = dicewright.start(**setup).state, []
    while state.to_move is not None:
        actions.append(next(move for move in state.legal_moves if move["type"] != "bank"))
        state = dicewright.step(state, actions[-1]).state
    (found,) = odds.review([dicewright.replay(setup, actions).transcript])["game_reviews"]
    assert 10 < sum("margin" in row for row in found["move_reviews"]) < 30
    assert (found["seat_reviews"][0]["start"], found["seat_reviews"][0]["end"]) == (1, 0)
    assert found["estimate"]["margin"] < 1
