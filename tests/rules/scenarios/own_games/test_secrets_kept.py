"""Proofs of a game that hides, for an engine that has its rules."""

from tests.inputs.writers import changed, firebase, nil_slices, unity
from tests.rules.scenarios.cups import (
    BID,
    CALL,
    FACE_DOWN,
    GAME,
    LINES,
    MINE,
    MY_CUP,
    SEAT,
    SHAKE,
    SHAKEN,
    THEIR_CUP,
    THEIRS,
    cups_seen,
    played,
    shake_seen,
    signed,
    unfinished,
    whole_proof,
)
from tests.rules.scenarios.findings import found, said
from tests.rules.session import COMMITMENT, promise
from tests.support.games import plugged_in

ADDED_GAMES = ("liars-dice", "tricks")
_games = plugged_in(*ADDED_GAMES)


def test_an_honest_game_is_verified_but_for_what_the_operator_sees(routes):
    answer = routes.answer("verify", whole_proof())
    assert (answer["verdict"], "secrets" in answer["on_trust"]) == ("verified", True)
    assert answer["headline"].endswith("and steer the game; the operator sees every cup.")
    assert any(
        line.endswith("hidden roll that you were shown is the one that was played.") for line in answer["proved"]
    )


def test_a_house_that_shows_one_cup_and_scores_another_fails(routes):
    assert found(routes, played(), **SEAT, **shake_seen(FACE_DOWN, {**MINE, "face": 4})) == ["failed", "seen"]
    assert found(routes, played(), **SEAT, **shake_seen(events=[SHAKEN, {**MY_CUP, "dice": [4]}])) == ["failed", "seen"]
    assert found(routes, played(), **SEAT, **cups_seen(([0], [4]))) == ["failed", "positions"]


def test_a_seat_is_shown_all_that_is_its_own_and_nothing_else(routes):
    unmarked = {**THEIR_CUP, "seen_by": None}
    for events in ([SHAKEN], [], [SHAKEN, unmarked, MY_CUP], [{**SHAKEN, "seen_by": [1]}, MY_CUP]):
        assert found(routes, played(), **SEAT, **shake_seen(events=events)) == ["failed", "seen"]
    watched = shake_seen(FACE_DOWN, FACE_DOWN, seen_as="watcher", events=[SHAKEN, unmarked])
    assert found(routes, played(), **watched) == ["failed", "seen"]
    for kept in (cups_seen(([0], [0])), cups_seen(([1], [3])), cups_seen(([1], [0]), "seat 0")):
        assert found(routes, played(), **SEAT, **kept) == ["failed", "positions"]
    assert found(routes, played(), **cups_seen(([0], [0]), "seat 2")) == ["failed", "positions"]


def test_a_move_may_be_told_in_part_and_then_whole(routes):
    whole = shake_seen(THEIRS, MINE, seen_as=None, events=[SHAKEN, THEIR_CUP, MY_CUP])
    assert found(routes, played(), **SEAT, seen=shake_seen()["seen"] + whole["seen"]) == ["verified"]


def test_a_plain_copy_of_an_update_may_be_the_seats_or_a_watchers(routes):
    watched = shake_seen(FACE_DOWN, FACE_DOWN, seen_as=None, events=[SHAKEN])
    for kept in (shake_seen(seen_as=None), watched, cups_seen(seen_as=None)):
        assert found(routes, played(), **SEAT, **kept) == ["verified"]
    theirs = shake_seen(THEIRS, FACE_DOWN, seen_as=None, events=[SHAKEN, THEIR_CUP])
    assert found(routes, played(), **SEAT, **theirs) == ["failed", "seen"]
    assert found(routes, played(), **theirs) == ["consistent"]


def test_the_rules_say_who_sees_a_roll_whatever_the_house_signs(routes):
    receipt = signed(["1 0 shake d6=1@0 d6=3@0,1", *LINES[1:]])
    assert found(routes, played(THEIRS, {**MINE, "seen_by": [0, 1]}, receipt=receipt)) == ["failed", "moves"]
    open_table = unfinished(format=1, moves=[], promise=promise(**GAME))
    assert said(routes, "moves", open_table).endswith("format and the rules differ on whether dice are hidden.")


def test_a_copy_from_before_the_end_proves_little_and_accuses_nobody(routes):
    answer = routes.answer("verify", {**whole_proof(), "transcript": unfinished()})
    assert (answer["verdict"], answer["proved"]) == ("unrevealed", [])
    assert "; the moves cannot be checked until the end; " in answer["headline"]
    whole = shake_seen(THEIRS, MINE, seen_as=None)
    for name, kept in (("seen", shake_seen()), ("seen", whole), ("positions", cups_seen())):
        assert said(routes, name, unfinished(), **kept).startswith("unrevealed, skipped: This transcript still hides")
    assert found(routes, unfinished(), seen=[{"move": 2, **CALL}]) == ["failed", "seen"]
    assert found(routes, unfinished(moves=[BID, {**SHAKE, "rolls": [FACE_DOWN]}])) == ["failed", "moves"]


def test_a_game_that_has_ended_hides_nothing(routes):
    assert found(routes, played(FACE_DOWN, MINE)) == ["failed", "dice", "moves", "receipt"]
    assert found(routes, played(FACE_DOWN, MINE, seed=None)) == ["failed", "moves", "receipt"]


def test_a_stateless_game_is_checked_as_its_seat_observed_it(routes):
    dealt = routes.answer("replay", {"game": "tricks", "seed": "demo", "actions": [{"type": "deal"}]})
    seen = routes.answer("observe", {"step": dealt, "seat": 1})
    move = {**dealt["transcript"]["moves"][0], "move": 1, "rolls": seen["rolls"], "events": seen["events"]}
    proof = {"transcript": dealt["transcript"], "commitment": COMMITMENT, "seen": [move], "positions": [seen["state"]]}
    for write in (dict, firebase, unity):
        assert found(routes, **write(proof), seat=1) == ["committed"]
    assert found(routes, **proof, seat=0) == ["failed", "seen", "positions"]


def test_what_a_store_or_a_writer_does_to_a_proof_is_no_lie(routes):
    def blanks(it):
        """Unity, for a game with classes of its own."""
        if not isinstance(it, dict):
            return it
        if "action" in it:
            it = {**it, "action": {"numbers": {"count": 0, "face": 0}, **it["action"]}}
        if "move" in it:
            return {"seen_as": "", **it}
        return {"seen_by": [], "seen_by_nobody": False, **it} if "sides" in it or {"type", "seat"} <= it.keys() else it

    start = {"seat": 0, "scores": [1, 1], "covered": False, "cups": [[], []], "bids": [[], []]}
    proof = whole_proof()
    proof["positions"] += [{"moves_made": 0, "position": start, "seen_as": "seat 1"}]
    due = routes.answer("verify", proof)
    for write in (firebase, nil_slices, unity, lambda it: changed(it, blanks)):
        assert routes.answer("verify", write(proof)) == due
