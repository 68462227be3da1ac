"""Proofs of a game that hides, for an engine that lacks its rules. own_games/ has those for one that has them."""

from tests.rules.scenarios.cups import (
    BID,
    FACE_DOWN,
    GAME,
    LINES,
    MINE,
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
from tests.rules.scenarios.findings import found, refused, said
from tests.rules.session import ended, promise


def test_it_says_that_the_operator_sees_every_cup_and_what_it_could_not_check(routes):
    answer = routes.answer("verify", whole_proof())
    assert answer["verdict"] == "dice_verified"
    assert answer["headline"].endswith("; this checker lacks the game's rules; the operator sees every cup.")
    assert {"rules", "secrets"} <= set(answer["on_trust"])
    assert any("shown to the right seats" in line for line in answer["not_proved"])
    assert not any("hidden roll" in line for line in answer["proved"])


def test_each_face_that_was_shown_is_held_to_the_dice_and_to_who_saw_them(routes):
    for kept in (
        shake_seen(FACE_DOWN, {**MINE, "face": 4}),
        shake_seen(FACE_DOWN, FACE_DOWN),
        shake_seen(THEIRS, MINE),
        shake_seen({**THEIRS, "seen_by": [1]}, MINE),
        shake_seen(THEIRS, FACE_DOWN, seen_as="seat 0", events=[]),
        shake_seen(events=[SHAKEN, THEIR_CUP]),
    ):
        assert found(routes, played(), **SEAT, **kept) == ["failed", "seen"]
    assert found(routes, played(), **SEAT, **cups_seen(([1], [0]), "seat 0")) == ["failed", "positions"]


def test_a_position_is_held_only_to_others_of_the_same_view(routes):
    def beside_mine(other):
        return found(routes, played(), **SEAT, positions=cups_seen()["positions"] + other["positions"])

    assert beside_mine(cups_seen(([0], [0]), "watcher")) == ["dice_verified"]
    assert beside_mine(cups_seen(([0], [4]))) == ["failed", "positions"]


def test_the_receipt_signs_who_saw_each_roll(routes):
    for seers in ([1], [0, 1], []):
        assert found(routes, played({**THEIRS, "seen_by": seers}, MINE)) == ["failed", "receipt"]
    nobodys = {**THEIRS, "seen_by": [], "seen_by_nobody": True}
    receipt = signed(["1 0 shake d6=1@ d6=3@1", *LINES[1:]])
    assert found(routes, played(nobodys, MINE, receipt=receipt)) == ["dice_consistent"]
    assert said(routes, "moves", played({**THEIRS, "seen_by": [2]}, MINE)).endswith("for a seat that the table lacks.")


def test_the_promise_the_receipt_and_the_format_must_agree_that_it_hides(routes):
    assert found(routes, played(promise=promise(**GAME))) == ["failed", "promise"]
    assert found(routes, played(), promise=promise(**GAME)) == ["failed", "promise"]
    assert found(routes, played(receipt=signed(hidden=None))) == ["failed", "receipt"]
    assert found(routes, ended(format=3)) == ["failed", "moves", "promise", "receipt"]
    assert refused(routes, played(format=1)) == "/transcript/moves/0/rolls"


def test_a_face_may_be_hidden_only_until_the_end(routes):
    assert found(routes, unfinished(), **SEAT, **shake_seen(), **cups_seen()) == ["dice_unrevealed"]
    assert found(routes, played(FACE_DOWN, MINE)) == ["failed", "dice", "moves", "receipt"]
    too_high = [{**SHAKE, "rolls": [FACE_DOWN, {"sides": 6, "face": 7}]}, BID]
    assert found(routes, unfinished(moves=too_high)) == ["failed", "moves"]


def test_a_view_that_is_nobodys_is_bad_input(routes):
    assert refused(routes, played(), **shake_seen(seen_as="seat one")) == "/seen/0/seen_as"
    assert refused(routes, played(), **cups_seen(seen_as=1)) == "/positions/0/seen_as"
