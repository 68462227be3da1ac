import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

import pytest

import dicewright_client as api
from tests.clients.api.flaky import Call, at
from tests.clients.api.games import BANK, ROLL, failures, play_out, sit_alone, versions
from tests.clients.api.lockstep.seats import Device, play, unforeseen
from tests.inputs.writers import firebase, nil_slices
from tests.support.frozen import WHOLE, serving

# Saved by an app once, so never to be changed: a new format gets a new file.
FROZEN = json.loads(Path(__file__).with_name("ticket-format-1.json").read_text())
FROZEN_2 = json.loads(Path(__file__).with_name("ticket-format-2.json").read_text())
FROZEN_3 = json.loads(Path(__file__).with_name("ticket-format-3.json").read_text())


@pytest.fixture
def verify_ticket(host, request):
    if host != "node":
        return api.verify_ticket
    return lambda *documents: request.getfixturevalue("node").call(0, "verifyTicket", documents)


def test_a_ticket_of_format_1_still_opens(verify_ticket):
    ticket, transcript = FROZEN["ticket"], FROZEN["transcript"]
    found = verify_ticket(ticket, transcript)
    assert found["verdict"] == "verified"
    unchecked = [check["name"] for check in found["checks"] if check["status"] == "skipped"]
    assert unchecked == ["table", "clock", "ending", "own_moves"]
    assert failures(verify_ticket({**ticket, "player_seed": "other"}, transcript)) == {"player_seed"}


def test_a_join_saved_in_format_1_is_still_sent_as_it_was(client, proxy):
    proxy.fault = lambda call: call.answer(200, FROZEN["joined"] if call.command == "POST" else FROZEN["view"])
    player = client.resume(FROZEN["joining"])
    sent = proxy.requests[0]
    assert (sent.headers["Idempotency-Key"], json.loads(sent.body)) == (FROZEN["key"], FROZEN["request"])
    ending = {name: FROZEN["transcript"][name] for name in ("player_seeds", "result", "receipt")}
    assert player.ticket == FROZEN["ticket"] | ending | {"positions": FROZEN["ticket"]["positions"][:1]}


def test_a_ticket_of_format_2_still_opens(verify_ticket):
    ticket, transcript = FROZEN_2["finished"], FROZEN_2["transcript"]
    found = verify_ticket(ticket, transcript)
    assert (found["verdict"], {check["status"] for check in found["checks"]}) == ("verified", {"passed"})
    assert "player_seed" in failures(verify_ticket({**ticket, "player_seed": "other"}, transcript))


@pytest.mark.parametrize("saved", ["before_the_lock", "at_the_lock"])
def test_a_seat_saved_in_format_2_goes_on_with_its_claims(connect, saved):
    """Its app died after it had claimed a lock, and before it gave the share."""
    with serving(WHOLE) as service:
        device = Device(connect(service.url), dict(FROZEN_2["claims"]), FROZEN_2[saved])
        player = device.resume()
        assert (device.claims, device.ticket["locks"]) == (FROZEN_2["claims"], FROZEN_2["at_the_lock"]["locks"])
        assert player.view["state"]["moves_made"] == len(FROZEN_2["claims"])
        play([player, Device(device.client, ticket=FROZEN_2["opponent"]).resume()])
        assert unforeseen(player).startswith("verified, passed")


def test_a_ticket_of_format_3_still_opens(verify_ticket):
    ticket, transcript = deepcopy(FROZEN_3["ticket"]), FROZEN_3["transcript"]
    assert verify_ticket(ticket, transcript)["verdict"] == "dice_verified"  # without Liar's Dice's rules
    own = ticket["seen"][0]["rolls"][0]
    own["face"] = own["face"] % 6 + 1
    assert "seen" in failures(verify_ticket(ticket, transcript))


def test_a_stored_claim_still_keeps_its_share_from_another_lock(connect):
    *_, (name, text) = FROZEN_2["claims"].items()
    claims = FROZEN_2["claims"] | {name: json.dumps(json.loads(text) | {"house_commitment": "0" * 64})}
    with serving(WHOLE) as service:
        client, ticket = connect(service.url), FROZEN_2["before_the_lock"]
        with pytest.raises(api.Unfair, match="one of your shares for two different locks"):
            Device(client, claims, ticket).resume()
        assert client.get_session(ticket["session"])["lock"]["waiting_for"] == [ticket["seat"]]


@pytest.mark.parametrize("hosts", [("python", "node"), ("phone", "python")])
@pytest.mark.slow
def test_a_ticket_passes_between_the_languages_at_any_point(connect_in, proxy, hosts):
    one, other = (connect_in(host, proxy.url) for host in hosts)
    saved = []
    sit_alone(one, name="Zoë", seat=0, save=saved.append)
    assert other.resume(saved[0]).ticket == saved[-1]
    other.resume({**saved[-1], "from_a_later_version": 1}, save=saved.append).act(ROLL)
    player = one.resume(saved[-1], save=saved.append)
    player.act(BANK)
    assert player.verify() == other.resume(saved[-1]).verify()
    assert player.verify()["verdict"] == "verified"
    assert saved[-1]["from_a_later_version"] == 1


@pytest.mark.parametrize("mishap", [Call.drop_request, Call.drop_answer])
def test_an_app_that_dies_while_joining_gets_one_seat(connect, proxy, mishap):
    table, saved = connect().create_session("duel-quick"), []
    proxy.fault = at("/seats", mishap)
    with pytest.raises(api.Unreachable) as caught:
        connect(patience=0).join(table["id"], table["invite"], seat=1, save=saved.append)
    assert saved == [caught.value.ticket]
    player = connect().resume(saved[-1], save=saved.append)
    assert [seat.get("player_seed") for seat in player.view["seats"]] == [None, saved[0]["player_seed"]]
    assert saved[-1] == player.ticket
    assert "token" not in player.view


@pytest.mark.parametrize(("mishap", "made"), [(Call.drop_request, 0), (Call.drop_answer, 1)])
def test_an_app_that_dies_while_moving_finds_out_what_became_of_it(connect, proxy, mishap, made):
    saved = []
    player = sit_alone(connect(patience=0), save=saved.append)
    proxy.fault = at("/actions", mishap)
    with pytest.raises(api.Unreachable):
        player.act(ROLL)
    player = connect().resume(saved[-1])
    assert player.view["state"]["moves_made"] == len(player.view["updates"]) == len(player.ticket["seen"]) == made
    assert play_out(player).verify()["verdict"] == "verified"


def test_a_store_may_hand_numbers_back_as_floats(client):
    player = sit_alone(client)
    player.act(ROLL)
    player = client.resume(json.loads(json.dumps(player.ticket), parse_int=float))
    player.act(BANK)
    assert player.verify()["verdict"] == "verified"


def test_a_seat_that_was_left_does_not_overwrite_the_next_ticket(client):
    table, saved = client.create_session("duel-quick"), []
    gone = client.join(table["id"], table["invite"], save=saved.append)
    gone.leave()
    assert saved[-1]["left"]
    player = client.join(table["id"], table["invite"], save=saved.append)
    assert gone.refresh()["version"] == player.view["version"]
    assert saved[-1] == player.ticket


def test_a_saved_ticket_does_not_change_afterwards(client):
    saved = []
    sit_alone(client, save=saved.append).act(ROLL)
    stages = [("joining" in ticket, len(ticket["sent"]), len(ticket["seen"])) for ticket in saved]
    assert stages == [(True, 0, 0), (False, 0, 0), (False, 1, 0), (False, 1, 1)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 4}, "format 4"),
        ({"token": None}, "/token"),
        ({"version": "3"}, "/version"),
        ({"keys": []}, "/keys"),
        ({"seen": [{"move": 0}]}, "/seen/0/move"),
        ({"joining": {}}, "/joining/key"),
    ],
)
def test_a_damaged_ticket_is_refused_with_the_cause(client, proxy, change, words):
    with pytest.raises(api.BadTicket, match=words):
        client.resume(FROZEN["ticket"] | change)
    assert not proxy.requests


def test_what_is_not_a_seated_ticket_says_so(verify_ticket):
    with pytest.raises(api.BadTicket, match="parse that first"):
        verify_ticket(json.dumps(FROZEN["ticket"]), FROZEN["transcript"])
    with pytest.raises(api.BadTicket, match="resume it first"):
        verify_ticket(FROZEN["joining"], FROZEN["transcript"])
    with pytest.raises(api.BadTicket, match="/seen/0/rolls"):
        verify_ticket(
            FROZEN["ticket"] | {"seen": [{"move": 1, "seat": 0, "action": ROLL, "rolls": 3}]}, FROZEN["transcript"]
        )


def test_four_players_on_threads_share_a_client_and_each_watch_on_another(house):
    with api.Client(house.url, timeout=60) as client, ThreadPoolExecutor(8) as pool:
        table = client.create_session("sevens", options={"target": 5})
        players = [client.join(table["id"], table["invite"]) for _ in range(4)]
        watched = [pool.submit(versions, player.watch()) for player in players]
        assert {player.verify()["verdict"] for player in pool.map(play_out, players)} == {"verified"}
        assert [seen.result() for seen in watched] == [list(range(1, players[0].view["version"] + 1))] * 4


@pytest.mark.parametrize("store", [firebase, nil_slices])
@pytest.mark.parametrize("lockstep", [False, True])
def test_a_store_may_drop_empty_lists(client, store, lockstep):
    table = client.create_session("pool-challenge", players=2, computers=[{"seat": 1}], lockstep=lockstep)
    player = client.resume(store(client.join(table["id"], table["invite"]).ticket))
    player.act({**ROLL, "faces": [], "die": 0, "boost": 0})
    player.act(BANK)  # a move whose `rolls` are empty
    found = play_out(client.resume(store(player.ticket))).verify()
    assert (found["verdict"], {check["status"] for check in found["checks"]}) == ("verified", {"passed"})
