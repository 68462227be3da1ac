"""Liar's Dice through each client and each door. Only the service has the game, unless a test says otherwise."""

import json
import runpy
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import dicewright
import dicewright_client as api
from dicewright.host import registry
from tests.clients.api.bridge import Node, bundle
from tests.clients.api.flaky import Call, at, unlucky
from tests.clients.api.games import EVERY_HOST, versions
from tests.clients.api.house import BOTH_DOORS, BY_HTTP
from tests.clients.api.liars import CALL, SHAKE, SHORT, bid, next_move, seats_shown, seats_told
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.support.games import FOLDERS, module_of
from tests.support.servers import ROOT, wait_until

RESERVED = [{"seat": 0, "user": "zoë & co"}, {"seat": 1, "user": "bob"}]


@pytest.fixture
def house(den):
    return den


@pytest.fixture
def client_with_the_rules(connect, host, proxy, monkeypatch, tmp_path):
    if host != "node":
        monkeypatch.setitem(registry(), "liars-dice", module_of("liars-dice").LiarsDice)
        yield connect()
        return
    game, engine = tmp_path / "game.mjs", PACKAGE / "dist/index.js"
    source = output_of([PACKAGE / "node_modules/.bin/esbuild", FOLDERS["liars-dice"] / "liars-dice.ts"])
    game.write_text(source.replace('from "dicewright"', f'from "{engine.as_uri()}"'))
    with closing(Node(bundle(tmp_path / "client.js"))) as node:
        node.call(0, "load", [game.as_uri()])
        yield node.client("node", proxy.url, timeout=60, patience=120)


def sit_down(client, count=2, **setup):
    table = client.create_session("liars-dice", **SHORT | setup)
    return [client.join(table["id"], table["invite"]) for _ in range(count)]


def catch_up(watch, views, version):
    while not views or views[-1]["version"] < version:
        views.append(next(watch))
    return views[-1]


def play_with_a_watcher(client):
    """Two seats and a watcher share the client. One seat comes back by its ticket, having missed a shake."""
    ada, bob = sit_down(client)
    ada.refresh()
    version = ada.act(SHAKE)["version"]
    bob = client.resume(json.loads(json.dumps(bob.ticket)))
    assert seats_shown([bob.view]) == {1}
    watches, seen = [ada.watch(), bob.watch(), client.watch(ada.id)], [[], [], []]
    while True:
        views = [catch_up(*each, version) for each in zip(watches, seen, strict=True)]
        if views[0]["status"] == "finished":
            break
        mover = views[0]["to_move"]
        version = (ada, bob)[mover].act(next_move(views[mover]))["version"]
    assert [seats_shown(views) for views in seen] == [{0}, {1}, set()]
    assert [versions(views) for views in seen] == [list(range(1, version + 1))] * 3
    assert [list(watch) for watch in watches] == [[]] * 3
    return ada, bob


@BOTH_DOORS
@EVERY_HOST
def test_two_seats_and_a_watcher_on_one_client_see_only_their_own(client, proxy, house):
    for player in play_with_a_watcher(client):
        assert player.verify()["verdict"] == "dice_verified"
        assert house.http.post("/v1/verify", json=player.proof()).json()["verdict"] == "verified"
        assert player.ticket["token"] not in "".join(request.path for request in proxy.requests)
    assert len(proxy.sockets) <= 1


@BOTH_DOORS
def test_with_the_rules_each_proof_is_verified_on_the_device(client_with_the_rules):
    for player in play_with_a_watcher(client_with_the_rules):
        found = player.verify()
        assert (found["verdict"], "secrets" in found["on_trust"]) == ("verified", True)


@BOTH_DOORS
def test_a_seat_waits_for_its_turns_against_a_computer_and_takes_advice(client):
    (player,) = sit_down(client, 1, options={"dice": 1}, computers=[{"seat": 1, "level": "normal"}])
    views = []
    for view in player.turns():
        views += [view, player.act(client.advice(view["state"])["best"])]
    assert (seats_shown(views), player.verify()["verdict"]) == ({0}, "dice_verified")


@pytest.mark.slow
@BOTH_DOORS
@pytest.mark.parametrize("host", ["python", "asyncio"])
def test_seats_that_share_a_client_play_at_once_over_a_bad_line(client, proxy):
    def play(player):
        return [told for view in player.turns() for told in (view, player.act(next_move(view)))]

    players = sit_down(client, 3, players=3, options={"dice": 1})
    players[0].act(SHAKE)
    watches = [players[1].watch(), client.watch(players[1].id)]
    seen = [[next(watch)] for watch in watches]
    proxy.fault = unlucky(seed=1, share=0.15)
    with ThreadPoolExecutor(5) as pool:
        watching = pool.map(list.extend, seen, watches)
        played = list(pool.map(play, players))
        list(watching)
    assert [seats_shown(views) for views in played + seen] == [{0}, {1}, {2}, {1}, set()]
    assert {player.verify()["verdict"] for player in players} == {"dice_verified"}


@BOTH_DOORS
def test_a_token_shows_its_seat_to_the_plain_calls(client):
    ada, bob = sit_down(client)
    token = bob.ticket["token"]
    watches = [client.watch(ada.id, token=token, poll=poll) for poll in (False, True)]
    updates = [client.updates(ada.id, after=2, **viewer) for viewer in ({"token": token}, {})]
    assert [next(watch)["state"]["seen_as"] for watch in watches] == ["seat 1"] * 2
    ada.act(SHAKE)
    assert [seats_shown([next(watch)]) for watch in watches] == [{1}] * 2
    assert [seats_told([next(each)]) for each in updates] == [{1}, set()]
    ada.act(bid(1, 2))
    bob.refresh(), bob.act(CALL)
    mover = (ada, bob)[ada.refresh()["to_move"]]
    mover.act(SHAKE)
    assert [seats_told([next(each) for _ in range(3)]) for each in updates] == [{1}, set()]
    looks = [{"token": token}, {"token": token, "after": 0, "wait": 5}, {}]
    assert [seats_shown([client.get_session(ada.id, **how)]) for how in looks] == [{1}, {1}, set()]
    with pytest.raises(api.Unauthorized) as caught:
        next(client.watch(ada.id, token=f"{token}0"))
    assert token not in f"{caught.value} {caught.value!r} {caught.value.problem} {bob!r}"
    for each in (*watches, *updates):
        each.close()


@BOTH_DOORS
def test_an_app_looks_and_follows_for_each_of_its_users(app):
    id, users = app.create_session("liars-dice", **SHORT, reserved=RESERVED)["id"], [it["user"] for it in RESERVED]
    for user in users:
        view = app.join_for(id, user)
    watches, seen = [*(app.watch_for(id, user) for user in users), app.watch(id)], [[], [], []]
    while True:
        views = [catch_up(*each, view["version"]) for each in zip(watches, seen, strict=True)]
        if view["status"] == "finished":
            break
        mover = view["to_move"]
        assert app.get_session_for(id, users[mover])["state"] == views[mover]["state"]
        view = app.act_for(id, users[mover], next_move(views[mover]), moves_made=view["state"]["moves_made"])
    assert [seats_shown(views) for views in seen] == [{0}, {1}, set()]


@BOTH_DOORS
@pytest.mark.parametrize("elsewhere", [False, True], ids=["here", "on another device"])
def test_a_seat_that_is_given_up_goes_on_as_a_watcher(client, connect, elsewhere):
    table = client.create_session("liars-dice", players=3)
    ada = client.join(table["id"], table["invite"])
    watch, seen = ada.watch(), []
    next(watch)
    catch_up(watch, seen, client.join(table["id"], table["invite"]).view["version"])
    (connect().resume(ada.ticket) if elsewhere else ada).leave()
    heir, _ = (client.join(table["id"], table["invite"]) for _ in range(2))
    heir.refresh()
    assert catch_up(watch, seen, heir.act(SHAKE)["version"])["state"]["seen_as"] == "watcher"
    assert (seats_shown(seen), ada.ticket["left"], ada.my_turn, "caught" in ada.ticket) == (set(), True, False, False)
    watch.close()


@BOTH_DOORS
def test_a_lost_device_is_shut_out_and_the_new_one_sees_the_cup(app, client):
    table = app.create_session("liars-dice", **SHORT, reserved=RESERVED)
    ada, lost = (client.join(table["id"], each["invite"]) for each in table["invites"])
    watch = lost.watch()
    next(watch)
    ada.act(SHAKE)
    next(watch)
    ticket, invite = lost.ticket, app.reinvite(table["id"], "bob")["invite"]
    ada.act(bid(1, 2))
    for call in (lambda: list(watch), lost.refresh, lambda: client.resume(ticket)):
        with pytest.raises(api.Unauthorized):
            call()
    assert lost.ticket == ticket
    bob = client.join(table["id"], invite)
    assert seats_shown([bob.view, bob.refresh()]) == {1}
    bob.resign()
    assert "failed" not in (ada.verify()["verdict"], bob.verify()["verdict"], lost.verify()["verdict"])


@BOTH_DOORS
def test_a_bid_whose_answer_is_lost_is_saved_and_made_once(client, proxy):
    table, saved = client.create_session("liars-dice", **SHORT), []
    ada = client.join(table["id"], table["invite"], save=saved.append)
    bob = client.join(table["id"], table["invite"])
    ada.act(SHAKE)
    proxy.fault = at("/actions", Call.drop_answer)
    assert ada.act(bid(3, 4))["updates"][0]["action"] == bid(3, 4) == saved[-1]["sent"][-1]["action"]
    bob.refresh()
    with pytest.raises(api.IllegalAction) as caught:
        bob.act(bid(3, 4))
    assert caught.value.legal_moves[0] == bid(3, 5)
    bob.resign()
    assert {client.resume(saved[-1]).verify()["verdict"], bob.verify()["verdict"]} == {"dice_verified"}


@BY_HTTP
def test_a_table_that_hides_nothing_is_looked_at_with_no_token(client, proxy):
    table = client.create_session("pool-race", players=2)
    player = client.join(table["id"], table["invite"])
    watch = player.watch()
    next(watch)
    client.join(table["id"], table["invite"]).resign()
    list(watch), player.verify()
    assert {request.headers["Authorization"] for request in proxy.requests if request.method == "GET"} == {None}


def test_lockstep_is_refused_with_the_reason(client):
    with pytest.raises(api.InvalidRequest, match="share") as caught:
        client.create_session("liars-dice", lockstep=True)
    assert caught.value.errors[0]["pointer"] == "/lockstep"


def test_a_step_is_observed_and_described(client):
    step = client.step(client.start("liars-dice", **SHORT)["state"], SHAKE)
    cups = step["state"]["position"]["cups"]
    seen = [client.observe(step, seat)["state"] for seat in (1, 0, None)]
    assert [it["position"]["cups"] for it in seen] == [[[0, 0], cups[1]], [cups[0], [0, 0]], [[0, 0]] * 2]
    assert not any("seed" in state for state in seen)
    for how, faces in (({}, [*cups[0], 0, 0]), ({"revealed": True}, cups[0] + cups[1])):
        assert [die["face"] for die in client.describe(step["state"], None, **how)["dice"]] == faces


def test_the_chat_bot_tells_the_channel_no_secret(house, chat, monkeypatch):
    settings = {"URL": house.url, "APP": chat.name, "KEY": chat.keys[0], "SECRET": chat.secrets[0]}
    for name, value in settings.items():
        monkeypatch.setenv(f"DICE_{name}", value)
    monkeypatch.setenv("CHAT_TOKEN", "chat")
    bot = runpy.run_path(str(ROOT / "examples/chat_bot.py"))
    message = bot["Message"](dicewright.fresh_seed(), 1, "den", "ada", "Ada", "!shake")
    with bot["dice"] as app:
        setup = {"computers": [{"seat": 1}], "tag": "channel den", "metadata": {"asked_at": "0"}}
        app.join_for(app.create_session("liars-dice", **setup)["id"], "ada", name="Ada")
        wait_until(lambda: (table := bot["open_game"](message)) and table["status"] == "playing", "the list")
        assert bot["move"](message, SHAKE).startswith("Ada shakes the cups. Now")
