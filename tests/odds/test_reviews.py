import pytest

import dicewright
from dicewright_service import odds
from dicewright_service.odds import reviews
from dicewright_service.schemas.odds import Review
from tests.odds.search import play

EXACT = [
    ("pool-challenge", {}),
    ("pool-challenge", {"options": {"attempts": 3, "dice": 3}}),
    ("pool-challenge", {"options": {"record": 38, "attempts": 3}}),
    ("sevens", {"players": 2, "options": {"target": 30}}),
    ("duel-quick", {}),
    ("duel-traditional", {}),
]


@pytest.mark.parametrize(("game", "setup"), EXACT, ids=str)
def test_start_luck_and_mistakes_add_up_to_the_result(game, setup):
    transcripts = [play(game, seed, **setup)[1] for seed in range(8)]
    review = odds.review(transcripts)
    assert Review().validate(review) == {}
    for transcript, found in zip(transcripts, review["game_reviews"], strict=True):
        winners, scores = transcript["result"]["winners"], transcript["result"]["scores"]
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


def test_games_without_exact_values_say_why_and_still_have_their_dice_tested():
    review = odds.review([play("sevens", 1)[1], play("duel-advanced", 2)[1]])
    assert [found["note"] for found in review["game_reviews"]] == [reviews.NO_SOLVER, reviews.NOT_SOLVED]
    assert not any(found["exact"] or found["seat_reviews"] for found in review["game_reviews"])
    assert {(3, 6), (0, 20), (1, 20)} <= {(test["seat"], test["sides"]) for test in review["dice_tests"]}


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
