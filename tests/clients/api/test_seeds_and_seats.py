"""Lies about the other seats, the ending and whose moves they were; and the honest games that look like them."""

import json

import pytest

import dicewright_client as api
from tests.clients.api.flaky import at
from tests.clients.api.games import ROLL, failures, play_out, sit_alone
from tests.clients.api.lies import lying, seal, with_seed
from tests.support.tables import Table, expect


def join(client, table):
    return client.join(table.id, table.opened["invite"])


def line(verification, name):
    return next(f"{check['status']}: {check['detail']}" for check in verification["checks"] if check["name"] == name)


def test_a_seed_for_a_computer_picked_after_the_last_players(client, house, proxy):
    table = Table(house.http, "duel-quick", computers=[{"seat": 1}])
    proxy.fault = lying("/seats", with_seed(1, "picked"))
    with pytest.raises(api.Unfair, match="gives a seed to the computer at seat 1"):
        join(client, table)


def test_another_seed_for_a_person_who_sat_earlier(client, house, proxy):
    table = Table(house.http, "duel-quick")
    table.join()
    proxy.fault = lying("/seats", with_seed(0, "picked"))
    with pytest.raises(api.Unfair, match="has changed the seed of seat 0"):
        join(client, table)


def test_a_seat_that_honestly_changes_hands_during_a_join_costs_only_a_fresh_seed(client, house, proxy):
    table = Table(house.http, "duel-quick")
    table.join()

    def overtaken(call):
        expect(table.post("leave", 0), 200)
        table.join()
        call.forward()

    proxy.fault = at("/seats", overtaken)
    player = join(client, table)
    first, second = (json.loads(sent.body) for sent in proxy.sent_to("/seats"))
    assert second["player_seed"] == player.ticket["player_seed"] != first["player_seed"]
    player.resign()
    found = player.verify()
    assert found["verdict"] == "verified"
    assert "turned down 1 of your seeds" in line(found, "last_seed")


def test_a_house_that_will_not_be_told_the_seeds_is_not_joined_without_them(client, house, proxy):
    table = Table(house.http, "duel-quick")
    table.join()
    unknown = {"code": "invalid_request", "errors": [{"pointer": "/player_seeds", "detail": "unknown field"}]}
    proxy.fault = at("/seats", lambda call: call.answer(422, unknown))
    with pytest.raises(api.InvalidRequest):
        join(client, table)
    assert len(proxy.sent_to("/seats")) == 1


def test_a_house_that_turns_down_join_after_join_is_given_up_on(client, house, proxy):
    proxy.fault = at("/seats", *[lambda call: call.answer(409, {"code": "seeds_changed"})] * 20)
    with pytest.raises(api.SeedsChanged):
        join(client, Table(house.http))
    assert len({json.loads(sent.body)["player_seed"] for sent in proxy.sent_to("/seats")}) == 6


def test_a_seed_swapped_after_the_start_was_shown(client, house, proxy):
    table = Table(house.http, "duel-quick")
    player = join(client, table)
    table.join()
    player.refresh()
    expect(table.post("resign", 1), 200)
    assert "a seed came after yours at seat 1" in line(player.verify(), "last_seed")

    transcript = table.transcript()
    transcript["player_seeds"][1] = "picked"
    seal(transcript)
    assert failures(api.verify_ticket(player.ticket, transcript)) == {"table"}
    proxy.fault = lying(player.id, with_seed(1, "picked"))
    with pytest.raises(api.Unfair, match="changed a player seed since the start"):
        player.refresh()


def test_a_win_shown_and_a_loss_recorded(client, house, proxy):
    table = Table(house.http, "duel-quick")
    player = join(client, table)
    table.join()
    expect(table.post("resign", 1), 200)
    assert player.refresh()["result"]["winners"] == [0]

    def reverse(transcript):
        transcript["result"] |= {"winners": [1], "seat": 0}
        seal(transcript, resigned=[0])

    proxy.fault = lying("/transcript", reverse)
    assert client.verify(client.get_transcript(player.id))["verdict"] == "consistent"
    assert failures(player.verify()) == {"receipt", "ending"}


def moved_for(client, house, players):
    """A player whose first move somebody else made with the seat's token, as the house could."""
    table = Table(house.http, "pool-challenge", players=players, options={"dice": 30})
    player = join(client, table)
    table.fill().players[0] = {"token": player.ticket["token"]}
    table.move()
    return player, table


@pytest.mark.parametrize("players", [2, 3])
def test_a_move_made_for_a_player_with_no_clock_and_no_resignation(client, house, proxy, players):
    player, table = moved_for(client, house, players)
    table.play_out()
    transcript = table.transcript()
    transcript["moves"][0]["auto"] = True
    seal(transcript)
    assert failures(api.verify_ticket(player.ticket, transcript)) == {"clock"}

    proxy.fault = lying(player.id, lambda view: [it.update(auto=True) for it in view["updates"] if it.get("move") == 1])
    with pytest.raises(api.Unfair, match="made move 1 for a player"):
        player.refresh()


def test_a_seat_that_plays_on_had_not_resigned(client, house):
    player, table = moved_for(client, house, 3)
    table.play_out()
    transcript = table.transcript()
    transcript["moves"][0]["auto"] = True
    seal(transcript, resigned=[0])
    assert "had not resigned: it played on" in line(api.verify_ticket(player.ticket, transcript), "clock")


def test_a_value_beside_a_proof_cannot_replace_the_proofs_own(client):
    proof = sit_alone(client).proof()
    assert client.verify(proof, seat=0)["verdict"] == "unrevealed"
    with pytest.raises(ValueError, match="commitment differs from the one in the proof"):
        client.verify(proof, commitment="0" * 64)


def test_a_move_that_this_device_did_not_send_is_listed(client, house):
    player, table = moved_for(client, house, 2)
    expect(table.post("resign", 1), 200)
    found = player.verify()
    assert found["verdict"] == "verified"
    assert any("no record of sending move 1" in doubt for doubt in found["not_proved"])
    assert [update.get("move") for update in player.refresh()["updates"]] == [None, 1, None]


def test_a_move_that_was_refused_and_then_recorded_is_not_the_players(client, proxy):
    def made_but_refused(call):
        call.drop_answer()
        call.answer(409, {"code": "not_your_turn"})

    player = sit_alone(client)
    proxy.fault = at("/actions", made_but_refused)
    with pytest.raises(api.NotYourTurn):
        player.act(ROLL)
    player.refresh()
    assert "no record of sending move 1" in line(play_out(player).verify(), "own_moves")


def test_a_seat_shown_as_given_up_cannot_then_be_played(client, house, proxy):
    def gone(view):
        view["updates"][-1]["seat"] = 0
        view["updates"][-1]["events"][0]["type"] = view["events"][0]["type"] = "left"

    table = Table(house.http, "duel-quick")
    player = join(client, table)
    table.join()
    proxy.fault = lying(player.id, gone)
    player.refresh()
    assert not player.my_turn
    with pytest.raises(api.Unfair, match="shown as given up"):
        player.act(ROLL)
