"""Promises and receipts, as far as they can be checked with no key and no clock."""

from tests.rules.session import MOVES, RESULT, ended, promise, receipt, running


def found(routes, transcript, **kept):
    """The verdict, then the names of the checks that fail."""
    answer = routes.answer("verify", {"transcript": transcript, **kept})
    return [answer["verdict"], *(check["name"] for check in answer["checks"] if check["status"] == "failed")]


def test_a_kept_promise_carries_the_commitment(routes):
    assert found(routes, ended()) == ["consistent"]
    assert found(routes, ended(), promise=promise()) == ["committed"]
    assert found(routes, ended(), promise=promise(), seat=0, player_seed="north") == ["verified"]
    assert found(routes, running(), promise=promise()) == ["unrevealed"]


def test_the_table_must_be_as_promised(routes):
    for change in [
        {"session": "table-2"},
        {"game": "duel-traditional"},
        {"players": 3},
        {"options": {"confirm_crits": True}},
        {"player_seeds": ["north", "east"]},
        {"player_seeds": ["north"]},
        {"options": {"confirm_crits": 0}},
        {"kind": "receipt"},
    ]:
        assert found(routes, ended(), promise=promise(**change)) == ["failed", "promise"]
    assert found(routes, ended(), promise=promise(commitment="0" * 64)) == ["failed", "kept_commitment", "promise"]


def test_other_seats_may_change_hands_until_the_table_is_full(routes):
    assert found(routes, ended(), promise=promise(player_seeds=["north", ""], seat=0)) == ["committed"]
    assert found(routes, ended(), promise=promise(player_seeds=["left", ""])) == ["committed"]
    assert found(routes, ended(), promise=promise(player_seeds=["mine", ""], seat=0)) == ["failed", "promise"]


def test_a_token_that_cannot_be_read_fails(routes):
    for token in ("", "a.b", "a.!!!!.c", "a.bnVsbA.c", "a._w.c", promise(deadline=float("nan"))):
        assert found(routes, running(), promise=token) == ["failed", "promise"]
    assert found(routes, ended(receipt=promise())) == ["failed", "receipt"]
    assert found(routes, ended(receipt=receipt(result=None))) == ["failed", "receipt"]


def test_a_session_cannot_drop_its_promise_receipt_or_seed(routes):
    assert found(routes, ended(promise=None)) == ["failed", "promise"]
    assert found(routes, ended(receipt=None)) == found(routes, ended(seed=None)) == ["failed", "receipt"]
    assert found(routes, ended(promise=None, receipt=None), promise=promise()) == ["failed", "receipt"]


def test_the_receipt_pins_the_moves_and_the_result(routes):
    for change in [
        {"moves": [{**MOVES[0], "auto": False}]},
        {"moves": []},
        {"result": {**RESULT, "reason": "timeout"}},
        {"receipt": receipt(player_seeds=["north", "east"])},
        {"receipt": receipt(session="table-2")},
    ]:
        assert found(routes, ended(**change)) == ["failed", "receipt"]
