"""What needs a key or a clock. The rest of the session checks are in scenarios/test_sessions.py."""

import pytest

import dicewright
from tests.rules.session import DEADLINE, ended, promise, receipt, running

SIGNED = "The server signed these moves and this result."


def status(found, name):
    return next((check.status for check in found.checks if check.name == name), None)


def test_a_receipt_counts_only_once_its_signature_holds():
    unchecked, checked = dicewright.verify(ended()), dicewright.verify(ended(), signed=lambda _: True)
    assert (status(unchecked, "signatures"), status(checked, "signatures")) == ("skipped", "passed")
    assert SIGNED not in unchecked.proved
    assert SIGNED in checked.proved
    assert any("resigned" in doubt for doubt in checked.not_proved)


@pytest.mark.parametrize("forged", [promise(), promise(seat=0), receipt()], ids=["promise", "kept", "receipt"])
def test_every_token_must_be_signed(forged):
    found = dicewright.verify(ended(), promise=promise(seat=0), signed=lambda token: token != forged)
    assert (found.verdict, status(found, "signatures")) == ("failed", "failed")


def test_a_seed_is_overdue_only_after_the_deadline():
    assert status(dicewright.verify(running()), "deadline") == "skipped"
    assert dicewright.verify(running(), now=DEADLINE).verdict == "unrevealed"
    late = dicewright.verify(running(), now=DEADLINE + 1)
    assert (late.verdict, late.overdue, late.to_dict()["overdue"]) == ("failed", True, True)
    assert not dicewright.verify(ended(), now=DEADLINE + 1).overdue


def test_the_server_cannot_put_off_the_deadline_that_the_player_kept():
    put_off = running(promise=promise(deadline=DEADLINE + 100))
    assert dicewright.verify(put_off, promise=promise(), now=DEADLINE + 1).overdue
