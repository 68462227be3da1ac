"""A push is checked as an answer is."""

import pytest

import dicewright_client as api
from tests.clients.api.games import ROLL, failures
from tests.clients.api.house import BY_SOCKET
from tests.clients.api.lies import lying_in_a_push
from tests.clients.api.lockstep.seats import shares_sent
from tests.support.lockstep import LockstepTable, commit
from tests.support.tables import Table

pytestmark = BY_SOCKET


def second_seat_at(table, client):
    table.join()
    return client.join(table.id, table.opened["invite"])


def test_a_false_position(client, house, proxy):
    player = second_seat_at(table := Table(house.http, "pool-race", players=2), client)
    proxy.fault = lying_in_a_push(
        lambda: table.act(0, ROLL, 0), lambda it: it["state"]["position"].update(dice=[6] * 10)
    )
    with pytest.raises(api.Unfair, match="position after move 1 does not follow"):
        next(player.turns())
    assert "caught" in failures(player.verify())


def test_a_lock_with_another_commitment_gets_no_share(client, house, proxy):
    player = second_seat_at(table := LockstepTable(house.http, "pool-race", players=2, clock={"seconds": 600}), client)

    def pick(view):
        for shown in (view, *view["updates"]):
            shown["lock"]["commitments"][1] = commit("picked")

    proxy.fault = lying_in_a_push(table.lock, pick)
    with pytest.raises(api.Unfair):
        next(player.turns())
    assert proxy.pushes
    assert not shares_sent(proxy)


def test_dice_that_belong_to_no_move_are_not_shown(client, house, proxy):
    player = second_seat_at(table := Table(house.http, "pool-race", players=2), client)
    proxy.fault = lying_in_a_push(lambda: table.act(0, ROLL, 0), lambda view: view["updates"][0].pop("move"))
    with pytest.raises(api.BadAnswer):
        next(player.turns())
    assert player.view["state"]["moves_made"] == 0
