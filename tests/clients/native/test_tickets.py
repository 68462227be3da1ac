"""The file store adds each move to a ticket's file, and gives a whole ticket back."""

import json

import pytest

from tests.clients.api.games import BANK, ROLL
from tests.clients.native.seats import ALONE, join, saved, sit_alone, thrown, ticket_file

ENDLESS = {"game": "pool-race", "players": 1, "clock": ALONE["clock"]}


def throw(player):
    dice = player.look_at()[2]["state"]["position"]["dice"]
    player.act(action={"type": "reroll", "faces": dice} if dice else ROLL)


@pytest.fixture
def load(engine, tickets):
    return lambda table: json.loads(engine.load(folder=tickets, id=table["id"]))


@pytest.mark.parametrize("lockstep", [None, True], ids=["ordinary", "lockstep"])
def test_a_move_only_adds_to_the_file_and_nothing_is_left_out(client, tickets, load, lockstep):
    table, player = sit_alone(client, tickets, **ENDLESS, lockstep=lockstep)
    throw(player)
    path = ticket_file(tickets)
    before, inode = path.read_text(), path.stat().st_ino
    throw(player)
    throw(player)
    assert (path.read_text().startswith(before), path.stat().st_ino) == (True, inode)
    ticket, proof = load(table), json.loads(player.proof())
    assert (ticket, ticket["version"]) == (saved(tickets), player.look_at()[2]["version"])
    kept = proof.keys() - {"format", "transcript"}
    assert ({it: ticket[it] for it in kept}, len(ticket["seen"])) == ({it: proof[it] for it in kept}, 3)


def test_a_finished_game_leaves_plain_json(client, tickets, load):
    table, player = sit_alone(client, tickets)
    player.act(action=ROLL)
    player.act(action=BANK)
    assert json.loads(ticket_file(tickets).read_text()) == load(table)


def test_a_store_of_your_own_gets_whole_tickets(client, tickets):
    _, player = sit_alone(client, tickets, own_store=True)
    player.act(action=ROLL)
    assert len(json.loads(ticket_file(tickets).read_text())["seen"]) == 1


@pytest.mark.parametrize("torn", [b'{"version":9,"seen":[{"\xc3', b'{"version":9}\n \t', b"\0" * 99])
def test_a_write_that_a_crash_cut_short_is_passed_over(connect, tickets, load, torn):
    table, player = sit_alone(connect(), tickets, **ENDLESS)
    throw(player)
    before = load(table)
    with ticket_file(tickets).open("ab") as file:
        file.write(torn)
    assert load(table) == before
    throw(player)
    assert len(load(table)["seen"]) == len(saved(tickets)["seen"]) == 2


def test_damage_before_the_end_is_named(connect, tickets):
    table, player = sit_alone(connect(), tickets)
    player.act(action=ROLL)
    path = ticket_file(tickets)
    path.write_text(path.read_text().replace('\n{"sent":[', '\n{"sent":[[', 1))
    assert thrown(connect().resume, id=table["id"], tickets=tickets).kind == "BadTicketException"


def test_two_players_with_one_store_never_add_to_each_others_ticket(connect, tickets, load):
    table, first = sit_alone(connect(), tickets, **ENDLESS)
    second = join(connect(), table, tickets)
    for mover, other in [(first, second), (second, first), (first, second)]:
        throw(mover)
        other.refresh()
    assert [it["move"] for it in load(table)["seen"]] == [1, 2, 3]


def test_a_ticket_that_was_deleted_is_saved_whole_again(client, tickets, load):
    table, player = sit_alone(client, tickets)
    ticket_file(tickets).unlink()
    player.act(action=ROLL)
    assert (load(table)["session"], len(load(table)["seen"])) == (table["id"], 1)
