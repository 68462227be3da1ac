"""Each way in which a game that hides can honestly end, with a round still under the cups. No device's proof fails."""

from contextlib import suppress

import pytest

import dicewright
import dicewright_client as api
from tests.clients.api.liars import CALL, SHAKE, bid
from tests.clients.api.lies import BOTH_LANGUAGES
from tests.support.games import plugged_in
from tests.support.servers import wait_until

_games = plugged_in("liars-dice")


@pytest.fixture
def house(den):
    return den


def resign(app, players):
    for player in players:
        if player.refresh()["status"] == "playing":
            player.resign()


def abort(app, players):
    with suppress(api.SessionOver):  # the clock may have played it out
        app.abort_session(players[0].id)


def verdicts(tickets, client):
    """Those of each ticket, as it was saved and after a late look."""
    found = []
    for ticket in tickets:
        stale = api.proof_of(ticket, client.get_transcript(ticket["session"]))
        player = client.resume(ticket)
        assert player.view["status"] == "finished"
        found += [{dicewright.verify(stale).verdict, dicewright.verify(player.proof()).verdict}]
        assert player.verify()["verdict"].removeprefix("dice_") in found[-1]
    return found


def seated(app, client, count, **setup):
    reserved = [{"seat": seat, "user": f"user {seat}"} for seat in range(count)]
    table = app.create_session("liars-dice", players=count, options={"dice": 2}, reserved=reserved, **setup)
    return [client.join(table["id"], each["invite"]) for each in table["invites"]]


@BOTH_LANGUAGES
@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("end", [resign, abort])
def test_a_seat_on_two_devices_and_one_whose_device_is_replaced(app, client, count, end):
    ada, lost, *others = seated(app, client, count)
    tablet = client.resume(ada.ticket)
    tablet.act(SHAKE)
    ada.refresh(), ada.act(bid(1, 2)), lost.refresh()
    bob = client.join(ada.id, app.reinvite(ada.id, "user 1")["invite"])
    bob.act(CALL)
    players = [ada, bob, *others]
    opener = players[bob.view["to_move"]]
    opener.refresh(), opener.act(SHAKE)
    assert ada.verify()["verdict"].endswith("unrevealed")
    tickets = [device.ticket for device in (bob, tablet, lost, ada, *others)]
    end(app, players)
    assert verdicts(tickets, client) == [{"consistent"}] + [{"verified"}] * (count + 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "count", "then"), [("python", 2, "resign"), ("python", 3, "resign"), ("node", 2, "move")]
)
def test_the_clock_ends_it_or_plays_for_everybody(app, client, count, then):
    players = seated(app, client, count, clock={"seconds": 1, "on_timeout": then})
    wait_until(lambda: (view := players[-1].refresh())["state"]["moves_made"] > 1 or "result" in view, "the clock")
    if then == "move":
        abort(app, players)
    wait_until(lambda: app.get_session(players[0].id)["status"] == "finished", "the end")
    assert verdicts([player.ticket for player in players], client) == [{"verified"}] * count
