"""A tray at a session's table, which treats it as any other game."""

import json
import subprocess

import pytest

import dicewright
from dicewright_client import Client, IllegalAction
from tests.support.release import FIRST, SECOND

ROLL = {"type": "roll", "notation": "4D6 kh3", "label": "Süd \x1b[2J <b>Seat 0</b> 🎲"}
END = {"type": "end"}


def sit(client, **how):
    table = client.create_session("tray", **how)
    return client.join(table["id"], table["invite"], name="Ada")


def status_of(found, name):
    return next(check["status"] for check in found["checks"] if check["name"] == name)


@pytest.mark.parametrize("lockstep", [False, True])
def test_a_tray_is_rolled_ended_and_verified(client, lockstep):
    player = sit(client, lockstep=lockstep)
    view = player.act(ROLL)
    event = view["events"][0]
    assert event["total"] == sum(sorted(roll["face"] for roll in view["rolls"])[1:])
    assert (event["label"], event["named_text"]) == (ROLL["label"], f"Ada rolls {event['line']}.")
    assert ("shares" in view["updates"][-1]) == lockstep

    with pytest.raises(IllegalAction, match="at character 3"):
        player.act({"type": "roll", "notation": "d6!>=1"})
    assert "lock" not in player.refresh()
    assert player.act({"type": "roll", "notation": "7"})["state"]["moves_made"] == 2
    assert len(player.act({"type": "roll", "notation": "1000d256"})["rolls"]) == 1000
    assert player.verify()["verdict"] == "unrevealed"

    assert player.act(END)["state"]["seed"]
    found = player.verify()
    assert (found["verdict"], status_of(found, "own_moves")) == ("verified", "passed")
    assert not lockstep or status_of(found, "unforeseen") == "passed"


def test_a_label_or_notation_that_was_changed_afterwards_fails(house):
    with Client(house.url) as client:
        player = sit(client)
        player.act(ROLL)
        player.act(END)
        transcript = player.proof()["transcript"]
    assert dicewright.verify(transcript).verdict == "consistent"
    for change in ({"label": "Other"}, {"notation": "4d6kl3"}):
        transcript["moves"][0]["action"] = ROLL | change
        assert dicewright.verify(transcript).verdict == "failed"


AS_RELEASED = """
import json, sys, dicewright_client
client = dicewright_client.Client(sys.argv[1])
table = client.create_session("tray")
player = client.join(table["id"], table["invite"])
for action in (player.view["legal_moves"][0], {"type": "roll", "notation": "d6", "label": "x"}, {"type": "end"}):
    player.act(action)
try:
    verdict = player.verify()["verdict"]
except dicewright_client.DicewrightError as error:
    verdict = error.code
print(json.dumps([verdict, player.ticket.get("caught"), client.get_transcript(player.id)]))
"""


@pytest.mark.slow
def test_the_first_release_plays_a_tray_and_never_calls_it_failed(house):
    verdict, caught, transcript = json.loads(FIRST.run_python(AS_RELEASED, house.url))
    assert (verdict in ("failed", "unfair", "verified"), caught, len(transcript["moves"])) == (False, None, 3)
    checked = subprocess.run(
        [FIRST.program("dicewright"), "verify", "-"], input=json.dumps(transcript), capture_output=True, text=True
    )
    assert (checked.returncode, checked.stdout) == (2, "")
    assert 'unknown game "tray"' in checked.stderr


@pytest.mark.slow
def test_the_second_release_plays_a_tray_and_verifies_it(house):
    verdict, caught, transcript = json.loads(SECOND.run_python(AS_RELEASED, house.url))
    assert (verdict, caught, len(transcript["moves"])) == ("verified", None, 3)
