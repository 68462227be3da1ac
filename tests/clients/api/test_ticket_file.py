import json
from unittest import mock

import pytest

import dicewright_client as api
from tests.clients.api.games import BANK, ROLL, sit_alone


@pytest.fixture
def file(tmp_path):
    return api.TicketFile(tmp_path / "ticket.json")


@pytest.fixture
def client(house):
    with api.Client(house.url) as client:
        yield client


def race(client, file, **setup):
    table = client.create_session("pool-race", players=1, **setup)
    return client.join(table["id"], table["invite"], save=file)


def throw(player):
    dice = player.view["state"]["position"]["dice"]
    player.act({"type": "reroll", "faces": dice} if dice else ROLL)


@pytest.mark.parametrize("lockstep", [False, True])
def test_a_move_only_adds_to_the_file(client, file, lockstep):
    player = race(client, file, lockstep=lockstep)
    for _ in range(8):
        before = file.path.read_bytes()
        throw(player)
        after = file.path.read_bytes()
        assert (after[: len(before)], file.load()) == (before, player.ticket)
        assert len(after) - len(before) < 2000
    with pytest.raises(api.StaleMove):
        player.act(BANK, moves_made=0)
    assert file.load() == player.ticket
    player.resign()
    assert json.loads(file.path.read_text()) == player.ticket
    assert (file.path.stat().st_mode & 0o077, [*file.path.parent.iterdir()]) == (0, [file.path])


def test_a_save_that_was_cut_short_leaves_the_one_before(client, file):
    player = race(client, file)
    throw(player)
    saved = player.ticket
    with file.path.open("a") as cut:
        cut.write('{"version": 9, "seen": [{"mo')
    assert file.load() == saved
    throw(player)
    assert file.load() == player.ticket


def test_a_file_that_an_editor_on_windows_saved_still_opens(client, file):
    player = race(client, file)
    throw(player)
    file.path.write_text(file.path.read_text(), "utf-8-sig", newline="\r\n")
    assert file.load() == player.ticket


def test_a_save_that_failed_is_made_up_for(client, file):
    player = race(client, file)
    with mock.patch("os.fsync", side_effect=OSError("the disk is full")), pytest.raises(OSError, match="full"):
        throw(player)
    throw(player)
    assert file.load() == player.ticket


def test_nobody_adds_to_a_ticket_that_another_has_saved(client, file):
    first = race(client, file)
    for player in (sit_alone(client, save=api.TicketFile(file.path)), first):
        player.act(ROLL)
        assert file.load() == player.ticket


def test_a_plain_ticket_opens_and_anything_else_is_refused(client, file):
    assert file.load() is None
    ticket = sit_alone(client).ticket
    file.path.write_text(json.dumps(ticket, indent=2))
    assert file.load() == ticket
    for text in ("", "[]", "{}", json.dumps(ticket) + '\n{"seen": [\n{}\n'):
        file.path.write_text(text)
        with pytest.raises(api.BadTicket):
            file.load()
