"""Redis loses a lockstep table's last changes. A seat gives again what it gave, or throws."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicewright_client
from tests.clients.api.games import BANK, ROLL, play_out
from tests.clients.api.lockstep.seats import shares_sent
from tests.clients.native.seats import RACE, join, saved, sit_alone, statuses, thrown
from tests.support.lockstep import DEEP_POOL, LockstepTable
from tests.support.tables import back_up, expect


@pytest.fixture
def standby(redis_server):
    """Copies a table as it is now, and returns the function that fails over to that copy."""
    return lambda table: back_up(redis_server.client, table["id"])


@pytest.fixture
def table(house):
    """Seat 0 is played by hand, and moves first."""
    table = LockstepTable(house.http, "pool-race", players=2, options=DEEP_POOL, clock={"seconds": 600})
    table.join()
    return table


def assert_unforeseen(player):
    found = player.verify()
    assert (found["verdict"], statuses(found)["unforeseen"]) == ("verified", "passed")


def test_a_lost_share_is_given_again(client, table, proxy, tickets, standby):
    player = join(client, table.opened, tickets)
    table.lock()
    fail_over = standby(table.opened)
    player.refresh()
    fail_over()
    assert player.refresh()["updates"] == []
    first, again = shares_sent(proxy)
    assert (first, table.view()["lock"]["waiting_for"]) == (again, [0])


@pytest.mark.parametrize("how", ["refresh", "resume"])
def test_a_lost_roll_is_thrown_again_with_the_same_dice(connect, table, tickets, standby, how):
    player = join(connect(), table.opened, tickets)
    table.share(table.lock(), 0)
    fail_over = standby(table.opened)
    player.refresh()
    before = table.transcript()
    fail_over()
    assert table.transcript()["moves"] == []
    if how == "resume":
        player = connect().resume(id=table.id, tickets=tickets)
    else:
        player.refresh()
    assert table.transcript() == before
    player.resign()
    assert_unforeseen(player)


def test_a_seat_makes_its_lost_moves_again_before_its_next(connect, tickets, standby):
    table, player = sit_alone(connect(patience=0), tickets, lockstep=True, options={"dice": 30})
    fail_over = standby(table)
    dice = player.act(action=ROLL)["state"]["position"]["dice"]
    player.act(action={"type": "reroll", "faces": dice[:1]})
    fail_over()
    assert player.act(action=BANK)["state"]["moves_made"] == 3
    player.play_out()
    assert_unforeseen(player)


def test_a_move_that_is_out_of_turn_is_still_refused(client, table, proxy, tickets):
    assert thrown(join(client, table.opened, tickets).act, action=ROLL).kind == "NotYourTurnException"
    assert (len(proxy.sent_to("/actions")), saved(tickets)["sent"]) == (1, [])


def test_it_and_python_play_on_from_before_the_first_move(client, house, tickets, standby):
    table = client.create_session(table=RACE | {"lockstep": True})
    player = join(client, table, tickets)
    with dicewright_client.Client(house.url, patience=120) as python, ThreadPoolExecutor() as pool:
        other = python.join(table["id"], table["invite"])
        fail_over = standby(table)
        player.act(action=ROLL, wait=False)
        other.refresh()
        assert player.refresh()["state"]["moves_made"] == 1
        fail_over()
        ending = pool.submit(play_out, other)
        player.play_out()
        assert ending.result().verify()["verdict"] == "verified"
    assert_unforeseen(player)


def test_another_choice_the_second_time_is_unfair_and_gets_no_share(client, table, proxy, tickets, standby):
    player = join(client, table.opened, tickets)
    table.share(table.lock(), 0)
    player.refresh()
    dice, fail_over = table.view()["state"]["position"]["dice"], standby(table.opened)
    table.share(expect(table.act(0, {"type": "reroll", "faces": dice[:1]}, 1), 200)["lock"], 0)
    player.refresh()
    fail_over()
    expect(table.act(0, {"type": "reroll", "faces": dice[:2]}, 1), 200)
    assert "one of your shares for two different locks" in thrown(player.refresh).message
    assert (len(shares_sent(proxy)), player.verify()["verdict"]) == (2, "failed")


def test_a_seat_waits_for_the_others_only_as_long_as_its_patience(connect, table, tickets, standby):
    player = join(connect(patience=1), table.opened, tickets)
    fail_over = standby(table.opened)
    table.share(table.lock(), 0)
    player.refresh()
    fail_over()
    error = thrown(player.refresh)
    assert (error.kind, error.message) == ("UnreachableException", "the table has gone back to version 2, from 4")
    assert len(json.loads(player.proof())["seen"]) == 1
