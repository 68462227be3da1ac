"""Redis loses a lockstep table's last changes. The seats give again what they gave, or raise. None waits for ever."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicewright_client as api
from tests.clients.api.games import BANK, ROLL, play_out
from tests.clients.api.lockstep.seats import Device, play, seat_all, shares_sent, unforeseen
from tests.support.lockstep import DEEP_POOL, LockstepTable
from tests.support.tables import back_up, expect, refusal


@pytest.fixture
def standby(redis_server):
    """Copies a table as it is now, and returns the function that fails over to that copy."""
    return lambda table: back_up(redis_server.client, table.id)


def beside_a_plain_player(client, house):
    """Seat 0 is played by hand, and is to move."""
    table = LockstepTable(house.http, "pool-race", players=2, options=DEEP_POOL, clock={"seconds": 600})
    table.join()
    device = Device(client)
    return table, device, device.join(table.opened)


def test_a_lost_share_is_given_again(client, house, proxy, standby):
    table, _, player = beside_a_plain_player(client, house)
    table.lock()
    fail_over = standby(table)
    player.refresh()
    fail_over()
    assert player.refresh()["updates"] == []
    first, again = shares_sent(proxy)
    assert first == again
    assert table.view()["lock"]["waiting_for"] == [0]


@pytest.mark.parametrize("how", ["refresh", "watch", "resume"])
def test_a_lost_roll_is_thrown_again_with_the_same_dice(client, house, standby, how):
    table, device, player = beside_a_plain_player(client, house)
    table.share(table.lock(), 0)
    fail_over = standby(table)
    player.refresh()
    thrown = table.transcript()
    fail_over()
    assert table.transcript()["moves"] == []
    if how == "resume":
        player = device.resume()
    else:
        player.refresh() if how == "refresh" else next(player.watch(after=player.view["version"]))
    assert table.transcript() == thrown
    player.resign()
    assert unforeseen(player) == "verified, passed: Your locks cover 1 of 1 throws."


def test_a_seat_makes_its_lost_moves_again_before_its_next(client, standby):
    (player,) = seat_all(client, "pool-challenge", 1)
    fail_over = standby(player)
    dice = player.act(ROLL)["state"]["position"]["dice"]
    player.act({"type": "reroll", "faces": dice[:1]})
    fail_over()
    assert player.act(BANK)["status"] == "finished"
    assert unforeseen(player) == "verified, passed: Your locks cover 2 of 2 throws."


def test_a_move_that_is_out_of_turn_is_still_refused(client, house, proxy):
    _, _, player = beside_a_plain_player(client, house)
    with pytest.raises(api.NotYourTurn):
        player.act(ROLL)
    assert (len(proxy.sent_to("/actions")), player.ticket["sent"]) == (1, [])


def test_two_apps_and_a_computer_play_on_from_many_moves_back(client, connect_in, house, standby):
    setup = {"players": 3, "options": {"target": 120}, "computers": [{"seat": 1}]}
    table = client.create_session("pool-race", lockstep=True, clock={"seconds": 600}, **setup)
    players = [it.join(table["id"], table["invite"]) for it in (client, connect_in("python", house.url))]
    fail_over = standby(players[0])
    play(players, most=3)
    fail_over()
    with ThreadPoolExecutor() as pool:
        list(pool.map(play_out, players))
    assert [unforeseen(player).partition(":")[0] for player in players] == ["verified, passed"] * 2


def test_another_choice_the_second_time_is_unfair_and_gets_no_share(client, house, proxy, standby):
    table, _, player = beside_a_plain_player(client, house)
    table.share(table.lock(), 0)
    player.refresh()
    dice, fail_over = player.view["state"]["position"]["dice"], standby(table)
    table.share(expect(table.act(0, {"type": "reroll", "faces": dice[:1]}, 1), 200)["lock"], 0)
    player.refresh()
    fail_over()
    expect(table.act(0, {"type": "reroll", "faces": dice[:2]}, 1), 200)
    with pytest.raises(api.Unfair, match="one of your shares for two different locks"):
        player.refresh()
    assert len(shares_sent(proxy)) == 2
    assert player.verify()["verdict"] == "failed"


def test_a_seat_waits_for_the_others_as_long_as_its_patience_and_the_game_last(connect, house, standby):
    table, device, player = beside_a_plain_player(connect(), house)
    fail_over = standby(table)
    table.share(table.lock(), 0)
    player.refresh()
    fail_over()
    with pytest.raises(api.Unreachable, match="gone back to version 2, from 4"):
        connect(patience=0).resume(device.ticket)
    table.post("resign", 0)
    with pytest.raises(api.Unfair, match="told update 3 in two different ways"):
        next(player.turns())
    assert player.verify()["verdict"] == "failed"


def test_a_long_poll_that_a_failover_overtakes_is_refused(service, standby):
    table = LockstepTable(service.http, players=2).fill()
    fail_over = standby(table)
    table.lock()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(service.http.get, f"/v1/sessions/{table.id}", params={"after": 3, "wait": 2})
        time.sleep(0.3)  # if the poll has not begun by then, it is refused all the same
        fail_over()
        assert refusal(poll.result()) == (422, "invalid_request")
