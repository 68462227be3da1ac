"""Honest tables on the real service."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

import dicewright
import dicewright_client
from tests.clients.api.flaky import Call, at, unlucky
from tests.clients.api.games import BANK, ROLL, play_out, versions
from tests.clients.native.driver import Driver, Remote
from tests.clients.native.seats import ALONE, RACE, join, saved, sit_alone, statuses, thrown, ticket_file
from tests.support.tables import Table

BOTH_KINDS = pytest.mark.parametrize("lockstep", [None, True], ids=["ordinary", "lockstep"])


@BOTH_KINDS
def test_a_game_against_python_over_a_bad_line_is_verified(engine, client, proxy, house, tickets, lockstep):
    proxy.fault = unlucky(seed=1, share=0.2)
    table = client.create_session(table=RACE | {"lockstep": lockstep})
    player = join(client, table, tickets, name="Åda 🎲", lockstep=lockstep)
    with dicewright_client.Client(house.url) as python, ThreadPoolExecutor() as pool:
        other = pool.submit(play_out, python.join(table["id"], table["invite"]))
        watchers = [pool.submit(player.watch), pool.submit(client.watch, id=table["id"], seconds=200)]
        player.play_out()
        assert other.result().verify()["verdict"] == "verified"
    found, (seat, my_turn, view) = player.verify(), player.look_at()
    assert found["verdict"] == "verified"
    assert statuses(found).get("unforeseen") == ("passed" if lockstep else None)
    assert (seat, my_turn, view["seats"][0]["name"]) == (0, False, "Åda 🎲")
    for watcher in watchers:
        assert versions(watcher.result()) == list(range(1, view["version"] + 1))
    proof = player.proof()
    assert dicewright.verify(json.loads(proof)).verdict == engine.verify(proof=proof)["verdict"] == "verified"
    assert saved(tickets)["token"] not in proof + json.dumps(view)


def test_a_seat_survives_the_end_of_its_process(language, client, house, tickets):
    table = client.create_session(table=ALONE | {"lockstep": True})
    first_life = Driver(language)
    try:
        join(Remote(first_life).connect(url=house.url, timeout=60, patience=60), table, tickets).act(action=ROLL)
    finally:
        first_life.close()
    player = client.resume(id=table["id"], tickets=tickets)
    player.play_out()
    assert (player.verify()["verdict"], statuses(player.verify())["unforeseen"]) == ("verified", "passed")
    assert client.resume(id="../another", tickets=tickets) is None


def test_a_ticket_opens_in_python_and_is_checked_with_no_network(engine, client, house, tickets):
    table, player = sit_alone(client, tickets)
    player.act(action=ROLL)
    with dicewright_client.Client(house.url) as python:
        ticket = play_out(python.resume(saved(tickets))).ticket
    found = engine.verify_ticket(ticket=json.dumps(ticket), transcript=client.get_transcript(id=table["id"]))
    assert found["verdict"] == "verified"


def test_joining_again_never_takes_a_second_seat(connect, proxy, tickets):
    client = connect(patience=0)
    table = client.create_session(table=RACE | {"players": 3})
    proxy.fault = lambda call: (Call.drop_answer if call.route.endswith("/seats") else Call.forward)(call)
    assert thrown(join, client, table, tickets).kind == "UnreachableException"
    proxy.fault = Call.forward
    with ThreadPoolExecutor() as pool:
        taps = list(pool.map(lambda _: join(client, table, tickets), range(3)))
    client.release(player=taps[0].target)
    for player in (join(client, table, tickets), join(connect(), table, tickets)):
        seat, _, view = player.look_at()
        assert (seat, [it["taken"] for it in view["seats"]]) == (0, [True, False, False])


def test_a_refused_join_or_a_seat_given_up_does_not_bar_the_table(client, tickets):
    table = client.create_session(table=RACE)
    assert thrown(join, client, table | {"invite": "mistyped"}, tickets).kind == "UnauthorizedException"
    join(client, table, tickets).leave()
    first = saved(tickets)["player_seed"]
    assert join(client, table, tickets, seat=1).look_at()[0] == 1
    assert saved(tickets)["player_seed"] != first


def test_a_join_looks_again_and_draws_again_when_the_seeds_change(client, proxy, house, tickets):
    table = Table(house.http, "pool-race", players=3)
    table.join()

    def swap(call):
        table.post("leave", 0)
        table.join()
        call.forward()

    proxy.fault = at("/seats", swap)
    join(client, table.opened, tickets)
    first, second = (json.loads(request.body)["player_seed"] for request in proxy.sent_to("/seats"))
    assert first != second == saved(tickets)["player_seed"]
    assert saved(tickets)["refused_joins"] == 1


def test_a_refused_move_has_its_class_and_leaves_the_proof_whole(client, tickets):
    _, player = sit_alone(client, tickets)
    assert thrown(player.act, action=BANK).kind == "IllegalActionException"
    stale = thrown(player.act, action=ROLL, moves_made=3)
    assert (stale.kind, stale.problem["moves_made"], saved(tickets)["sent"]) == ("StaleMoveException", 0, [])
    assert player.verify()["verdict"] == "unrevealed"
    player.play_out()
    assert player.verify()["verdict"] == "verified"


def test_resigning_a_rematch_cancelling_and_advice(client, tickets):
    table = client.create_session(table=RACE | {"lockstep": True, "computers": [{"seat": 1}]})
    player = join(client, table, tickets)
    assert client.advice(state=client.get_session(id=table["id"])["state"])["best"] == ROLL
    assert player.resign()["result"]["reason"] == "resigned"
    assert player.verify()["verdict"] == "verified"
    assert join(client, player.rematch(), tickets).look_at()[2]["lockstep"] is True
    table = client.create_session(table=RACE)
    assert client.cancel_session(id=table["id"], host_token=table["host_token"])["status"] == "finished"


@pytest.mark.parametrize("damage", [lambda text: text[:200], lambda text: text.replace('"format":1', '"format":9')])
def test_a_damaged_ticket_is_named_and_left_as_it_is(connect, tickets, damage):
    table, _ = sit_alone(connect(), tickets)
    token, path = saved(tickets)["token"], ticket_file(tickets)
    path.write_text(damaged := damage(path.read_text()))
    error = thrown(join, connect(), table, tickets)
    assert (error.kind, path.read_text()) == ("BadTicketException", damaged)
    assert token not in error.message


@contextmanager
def overtaken_watcher(player, proxy):
    """A watcher whose long-poll is let through only after the block. Gives its future, which has ended by the end."""
    arrived, go_on = Event(), Event()

    def hold(call):
        if call.is_news and not arrived.is_set():
            arrived.set()
            go_on.wait(120)
        call.forward()

    proxy.fault = hold
    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(player.watch)
        try:
            assert arrived.wait(120)
            yield watcher
        finally:
            go_on.set()


def test_a_released_player_does_not_overwrite_the_ticket_of_the_next(client, proxy, tickets):
    table, first = sit_alone(client, tickets)
    with overtaken_watcher(first, proxy) as watcher:
        client.release(player=first.target)
        client.resume(id=table["id"], tickets=tickets).play_out()
        ticket = saved(tickets)
    assert saved(tickets) == ticket
    assert "the player was released" in thrown(watcher.result).message


def test_a_seat_that_was_given_up_does_not_overwrite_the_ticket_of_the_next(client, proxy, tickets):
    table = client.create_session(table=RACE)
    player = join(client, table, tickets)
    with overtaken_watcher(player, proxy):
        player.leave()
        join(client, table, tickets, seat=1)
        token = saved(tickets)["token"]
        client.cancel_session(id=table["id"], host_token=table["host_token"])
    assert (saved(tickets)["token"], player.look_at()[0]) == (token, 1)


def test_a_seat_whose_leaving_had_no_answer_is_followed_by_a_new_one(connect, proxy, tickets):
    client = connect(patience=0)
    table = client.create_session(table=RACE)
    player = join(client, table, tickets)
    first = saved(tickets)["token"]
    with overtaken_watcher(player, proxy):
        proxy.fault = at("/leave", Call.bad_gateway)
        thrown(player.leave)
        join(client, table, tickets, seat=1)
        token = saved(tickets)["token"]
        client.cancel_session(id=table["id"], host_token=table["host_token"])
    assert (saved(tickets)["token"], player.look_at()[0]) == (token, 1)
    assert token != first


def test_a_slow_join_does_not_hold_up_another(client, proxy, tickets):
    slow, quick = (client.create_session(table=RACE) for _ in range(2))
    arrived, go_on = Event(), Event()

    def hold(call):
        arrived.set()
        go_on.wait(120)
        call.forward()

    proxy.fault = at(f"{slow['id']}/seats", hold)
    with ThreadPoolExecutor() as pool:
        try:
            waiting = pool.submit(join, client, slow, tickets)
            assert arrived.wait(120)
            assert pool.submit(join, client, quick, tickets).result(40).look_at()[0] == 0
        finally:
            go_on.set()
    assert waiting.result().look_at()[0] == 0


def test_a_join_with_your_own_seed_and_key_can_be_repeated(connect, tmp_path):
    table = connect().create_session(table=RACE)
    own = {"player_seed": "a seed of my own", "idempotency_key": table["id"]}
    for device in ("one", "another"):
        seat, _, view = join(connect(), table, str(tmp_path / device), **own).look_at()
        assert (seat, view["seats"][0]["player_seed"]) == (0, own["player_seed"])
    assert "player_seed" in thrown(join, connect(), table, str(tmp_path / "third"), idempotency_key="alone").message


def test_a_ticket_that_cannot_be_put_in_place_leaves_no_draft(client, proxy, tickets):
    _, player = sit_alone(client, tickets)
    path = ticket_file(tickets)
    path.unlink()
    path.mkdir()
    thrown(player.act, action=ROLL)
    assert (proxy.sent_to("/actions"), list(path.parent.iterdir())) == ([], [path])
