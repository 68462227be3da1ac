"""Redis goes back under a running service. Dice that were seen must not be played again."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

import dicewright_client as api
from tests.support.apps import App, Receiver
from tests.support.lockstep import LockstepTable
from tests.support.servers import Cluster, Redis, Service, wait_until
from tests.support.tables import Stream, Table, back_up, expect, refusal

ROLL = {"type": "roll"}


@pytest.fixture
def site():
    with ExitStack() as stack:
        redis, receiver = stack.enter_context(Redis()), stack.enter_context(Receiver())
        app = App(receiver.url)
        flags = ("--redis", redis.url, "--apps", app.entry)
        service = stack.enter_context(Service(*flags))
        stack.enter_context(app.connect(service.url))
        yield SimpleNamespace(redis=redis, receiver=receiver, app=app, service=service, flags=flags)


def restart(redis):
    """From its last snapshot."""
    redis.kill()
    redis.start()


def answered(request):
    return wait_until(lambda: (answer := request()).status_code != 503 and [answer], "the store")[0]


def assert_void(table):
    view = wait_until(lambda: (it := table.http.get(table.path, params={"after": 0}).json()).get("result") and it, "it")
    assert view["result"]["reason"] == "abandoned"
    assert [event["type"] for event in view["updates"][-1]["events"]] == ["voided", "abandoned", "game_over"]


def test_a_game_whose_end_was_lost_is_not_played_again_and_its_try_comes_back(site):
    app = site.app
    board = app.put_board(max_games_per_user=1)
    table, waiting = app.open("ada", board=board).fill(), app.open("bob", board=board)
    wait_until(lambda: app.entries(board), "the try to be spent")
    site.redis.client.save()
    assert "seed" in table.play_out()["state"]
    restart(site.redis)

    assert refusal(answered(lambda: table.act(0, ROLL, 0))) == (409, "session_over")
    assert_void(table)
    assert_void(waiting)
    wait_until(lambda: app.entries(board) == [], "the try to come back")
    assert site.receiver.until_finished(waiting.id)[-1]["data"]["result"]["reason"] == "abandoned"
    for user in ("ada", "bob"):
        assert app.open(user, board=board).fill().play_out()["result"]["reason"] == "finished"
    wait_until(lambda: [entry["games"] for entry in app.entries(board)] == [1, 1], "the new games to count")
    assert "the store has gone back" in site.service.log


def test_every_table_that_may_have_gone_back_ends_unasked_but_for_those_whose_players_hold_each_other(site):
    http, app, lockstep = site.service.http, site.app, {"lockstep": True, "clock": {"seconds": 600}}
    moved, idle, finished = (Table(http, "pool-challenge").fill() for _ in range(3))
    ended, held = finished.play_out(), LockstepTable(http, players=2, options={"target": 20}).fill()
    pair = app.open("ada", "bob", game="sevens", **lockstep)
    alone, ranked = (
        app.open("ada", **lockstep),
        app.open("ada", "bob", game="duel-quick", **lockstep, board=app.put_board(game="duel-quick")),
    )
    with Stream(site.service.url, idle) as stream:
        stream.until(1)
        site.redis.client.save()
        moved.move()
        restart(site.redis)
        assert stream.next()["result"]["reason"] == "abandoned"
    for table in (moved, idle, alone, ranked):
        assert_void(table)
    assert idle.verify(0)["verdict"] == "verified"
    assert (finished.view()["result"], pair.view()["status"]) == (ended["result"], "waiting")
    assert held.play_out()["result"]["reason"] == "finished"


@pytest.mark.slow
def test_a_replica_that_saw_nothing_waits_for_the_one_that_did(site):
    with Service(*site.flags) as other:
        table = Table(other.http, "pool-challenge").fill()
        expect(table.act(0, ROLL, 0), 200)  # so it remembers the table just as Redis will have it
        reroll = {"type": "reroll", "faces": table.view()["state"]["position"]["dice"][:1]}
        site.redis.client.save()
        expect(table.act(0, reroll, 1, http=site.service.http), 200)
        restart(site.redis)
        assert refusal(answered(lambda: table.act(0, {"type": "bank"}, 1))) == (409, "session_over")
        assert_void(table)


@pytest.mark.slow
def test_a_loss_is_noticed_though_the_replica_that_made_the_moves_is_dead(site):
    with Service(*site.flags) as other:
        table = Table(other.http, "pool-challenge").fill()
        site.redis.client.save()
        table.play_out()
    time.sleep(1)  # some ticks
    restart(site.redis)
    table.http = site.service.http
    assert_void(table)


@pytest.mark.slow
def test_a_replica_that_hears_of_a_loss_late_does_not_void_the_tables_opened_since(site):
    site.redis.client.save()
    lost = Table(site.service.http, "pool-challenge").fill()
    with Service(*site.flags) as late:
        wait_until(lambda: int(site.redis.client.hget("dicewright:clock", "ticks")) > 12, "more ticks than will follow")
        (worker,) = psutil.Process(late.process.pid).children()
        worker.suspend()
        restart(site.redis)
        assert answered(lambda: lost.http.get(lost.path)).status_code == 404
        opened = answered(lambda: site.service.http.post("/v1/sessions", json={"game": "pool-challenge"}))
        table = Table(late.http, opened=expect(opened, 201))
        worker.resume()
        assert table.fill().play_out()["result"]["reason"] == "finished"


@pytest.mark.slow
def test_a_node_of_a_cluster_that_comes_back_with_less_is_noticed():
    with Cluster() as cluster, ExitStack() as stack:
        first, second = (stack.enter_context(Service("--redis", cluster.url, "--redis-cluster")) for _ in range(2))
        table, node = cluster.table_apart_from_the_clock(lambda: Table(first.http, "pool-challenge").fill())
        node.client.save()
        table.play_out()
        restart(node)
        assert refusal(answered(lambda: table.act(0, ROLL, 0, http=second.http))) == (409, "session_over")


@pytest.mark.slow
def test_a_restart_that_loses_nothing_ends_nothing():
    with Redis("--appendonly", "yes") as redis, Service("--redis", redis.url, "--workers", 2) as service:
        table = Table(service.http, players=2, options={"target": 20}).fill()
        for made in range(3):
            view = expect(answered(lambda: service.http.get(table.path)), 200)
            expect(
                answered(lambda it=view, n=made: table.act(it["to_move"], it["legal_moves"][-1], n, key=f"{n}")), 200
            )
            restart(redis)
        answered(lambda: service.http.get(table.path))
        assert table.play_out()["result"]["reason"] == "finished"


def test_an_id_that_comes_again_after_its_table_has_expired_is_no_loss(site):
    opening = {"json": {"game": "sevens"}, "headers": {"Idempotency-Key": "as random as it need be"}}
    with Service(*site.flags, "--keep-seconds", 0.1) as brief:
        bystander = Table(site.service.http, "pool-challenge").fill()
        first = Table(site.service.http, opened=expect(site.service.http.post("/v1/sessions", **opening), 201))
        first.join()
        expect(first.post("cancel", token=first.opened["host_token"], http=brief.http), 200)
        wait_until(lambda: brief.http.get(first.path).status_code == 404, "it to expire")
        assert expect(brief.http.post("/v1/sessions", **opening), 201)["id"] == first.id
        assert first.view()["version"] == 0
        assert bystander.play_out()["result"]["reason"] == "finished"


def test_a_player_who_is_ahead_is_told_why_and_still_gets_a_verdict(site):
    with api.Client(site.service.url) as client:
        opened = client.create_session("pool-challenge")
        player = client.join(opened["id"], opened["invite"])
        fail_over = back_up(site.redis.client, player.id)
        dice = player.act(ROLL)["state"]["position"]["dice"]
        player.act({"type": "reroll", "faces": dice[:1]})
        fail_over()
        with pytest.raises(api.InvalidRequest, match="latest moves were lost, so the server has abandoned it"):
            player.refresh()
        assert player.verify()["verdict"] == "failed"  # no player can tell it from a house that took moves back
