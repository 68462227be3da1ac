"""Liar's Dice at a table. Dart goes by its socket or by HTTP, and Kotlin has only HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicewright_client
from tests.clients.api.games import versions
from tests.clients.api.liars import SHAKE, SHORT, bid, next_move, seats_shown
from tests.clients.native.seats import join, saved, thrown

LIARS = {"game": "liars-dice", **SHORT}


@pytest.fixture
def house(den):
    return den


def play_with_watchers(client, tickets, play):
    """Two seats and two watchers share the client. One seat comes back by its ticket, having missed a shake."""
    table = client.create_session(table=LIARS)
    ada, bob = (join(client, table, f"{tickets}/{name}") for name in ("ada", "bob"))
    client.release(player=bob.target)
    ada.act(action=SHAKE)
    bob, token = client.resume(id=table["id"], tickets=f"{tickets}/bob"), saved(f"{tickets}/bob")["token"]
    looks = [bob.look_at()[2], client.get_session(id=table["id"], token=token), client.get_session(id=table["id"])]
    assert [seats_shown([view]) for view in looks] == [{1}, {1}, set()]
    with ThreadPoolExecutor(6) as pool:
        watches = [pool.submit(ada.watch), pool.submit(bob.watch)]
        watches += [pool.submit(client.watch, id=table["id"], seconds=200, token=it) for it in (token, None)]
        ada.act(action=bid(1, 2))
        for playing in [pool.submit(play, player) for player in (ada, bob)]:
            playing.result()
    seen = [watch.result() for watch in watches]
    assert [seats_shown(views) for views in seen] == [{0}, {1}, {1}, set()]
    assert [versions(views) for views in seen] == [list(range(1, seen[0][-1]["version"] + 1))] * 4
    return ada, bob


def play_by_the_view(player):
    while (view := player.refresh())["status"] != "finished":
        if view["legal_moves"]:
            player.act(action=next_move(view), moves_made=view["state"]["moves_made"])


def test_without_the_rules_and_by_http_each_seat_sees_only_its_own_cup(connect, house, tickets):
    for player in play_with_watchers(connect(own_http=True), tickets, play_by_the_view):
        assert player.verify()["verdict"] == "dice_verified"
        assert house.http.post("/v1/verify", json=json.loads(player.proof())).json()["verdict"] == "verified"


def test_with_the_rules_each_seat_sees_only_its_own_cup_and_verifies(engine_with_own_games, language, proxy, tickets):
    client = engine_with_own_games.connect(url=proxy.url, timeout=60, patience=120)
    for player in play_with_watchers(client, tickets, lambda player: player.play_out()):
        assert player.verify()["verdict"] == "verified"
    assert bool(proxy.pushes) == (language == "dart")


def test_a_dead_token_is_an_error_unless_its_seat_was_given_up(client, house, chat, tickets):
    with dicewright_client.AppClient(house.url, api_key=chat.keys[0]) as app:
        table = app.create_session("liars-dice", reserved=[{"seat": 0, "user": "ada"}])
        early = join(client, table | table["invites"][0], f"{tickets}/early")
        late = join(client, table | app.reinvite(table["id"], "ada"), f"{tickets}/late")
        assert early.refresh()["state"]["seen_as"] == "watcher"
        app.join(table["id"], table["invite"])
        app.reinvite(table["id"], "ada")
    error = thrown(late.watch)
    assert (error.code, saved(f"{tickets}/late")["token"] in error.message) == ("unauthorized", False)


def test_the_service_observes_and_advises_and_refuses_lockstep(client):
    step = client.step(state=client.start(setup=LIARS)["state"], action=SHAKE)
    seen = client.observe(step=step, seat=0)
    assert seen["state"]["position"]["cups"] == [step["state"]["position"]["cups"][0], [0, 0]]
    assert client.observe(step=step)["state"]["seen_as"] == "watcher"
    assert client.advice(state=seen["state"])["best"] in seen["legal_moves"]
    assert (
        thrown(client.create_session, table=LIARS | {"lockstep": True}).problem["errors"][0]["pointer"] == "/lockstep"
    )
