"""A follower is sent each update once and in order, in an answer or a push."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from websockets.exceptions import ConnectionClosedOK

from tests.support.lockstep import LockstepTable
from tests.support.readers import roll_hugely
from tests.support.servers import Redis, Service, wait_until
from tests.support.sockets import Socket
from tests.support.tables import Stream, Table, back_up, expect

ROLL = {"type": "roll", "notation": "1d6"}


def act(socket, table, seat, action, moves_made):
    body = {"action": action, "moves_made": moves_made}
    return socket.ask(method="POST", path=f"{table.path}/actions", token=table.players[seat]["token"], body=body)


def assert_no_gap_and_no_repeat(socket, table, version):
    """Only an answer may repeat, since it is as REST gives it."""
    seen = []
    for message in socket.heard:
        updates = (message.get("view") or message["body"]).get("updates", [])
        news = [update for update in updates if update["version"] > version + len(seen)]
        assert "id" in message or news == updates
        seen += news
    assert seen == table.view(after=version)["updates"]


def test_a_move_is_answered_to_its_seat_and_pushed_to_the_others(host):
    table = Table(host.http, "pool-race").fill()
    with Socket(host.url) as mover, Socket(host.url) as other:
        assert mover.follow(table, after=0) == table.view(after=0)
        assert other.follow(table) == table.view()
        answer = act(mover, table, 0, {"type": "roll"}, 0)["body"]
        assert other.push() == {"session": table.id, "view": answer}
        banked = table.move()
        assert mover.push()["view"] == other.push()["view"] == banked
        assert mover.ask(unfollow=table.id) == {"id": 3, "status": 200}
        assert table.move() == other.push()["view"]
        mover.ask(method="GET", path=table.path)
        assert sum("view" in message for message in mover.heard) == 1


def test_a_socket_that_races_another_replica_misses_nothing(service, replica):
    tray = Table(service.http, "tray").fill()

    def by_the_replica():
        while (made := tray.view()["state"]["moves_made"]) < 120:
            tray.act(0, ROLL, made, http=replica.http)

    with Socket(service.url) as socket, ThreadPoolExecutor() as pool:
        socket.follow(tray)
        racing = pool.submit(by_the_replica)
        while (made := tray.view()["state"]["moves_made"]) < 120:
            act(socket, tray, 0, ROLL, made)
            if random.random() < 0.2:
                socket.ask(method="GET", path=f"{tray.path}?after={made}")
        racing.result()
        last = expect(tray.post("resign", 0), 200)
        socket.next(lambda message: message.get("view", {}).get("version") == last["version"])
    assert_no_gap_and_no_repeat(socket, tray, 1)


@pytest.mark.slow
def test_an_answer_leaves_no_gap_even_if_a_wake_up_was_lost():
    with Redis() as redis, Service("--redis", redis.url, "--heartbeat-seconds", "600") as service:
        tray = Table(service.http, "tray").fill()
        go_to_the_start = back_up(redis.client, tray.id)
        tray.act(0, ROLL, 0)
        move_unannounced = back_up(redis.client, tray.id)
        go_to_the_start()
        service.kill()  # or it would see that the table has gone back
        service.start()
        with Socket(service.url) as socket:
            socket.follow(tray)
            act(socket, tray, 0, {"type": "fly"}, 0)
            move_unannounced()
            assert act(socket, tray, 0, ROLL, 1)["status"] == 200
        assert_no_gap_and_no_repeat(socket, tray, 1)


def test_long_news_is_pushed_whole(host):
    tray = Table(host.http, "tray").fill()
    before = roll_hugely(tray, 2)
    with Socket(host.url) as socket:
        assert socket.follow(tray, after=1)["updates"] == before
        since = roll_hugely(tray, 3)
        assert [update for view in socket.pushed_until(6) for update in view["updates"]] == since


@pytest.mark.parametrize("there", ["service", "replica"])
def test_a_share_is_pushed_though_it_makes_no_update(service, there, request):
    table = LockstepTable(service.http, players=2).fill()
    lock = table.lock()
    with Socket(request.getfixturevalue(there).url) as socket:
        assert socket.follow(table)["lock"]["waiting_for"] == [0, 1]
        table.share(lock, 1)
        view = socket.push(10)["view"]
        assert (view["updates"], view["lock"]["waiting_for"]) == ([], [0])
        assert table.share(lock, 0) == socket.push(10)["view"]


@pytest.mark.slow
def test_a_deadline_that_an_outage_put_off_is_pushed():
    with Redis() as redis, Service("--redis", redis.url, "--heartbeat-seconds", "600") as service:
        table = Table(service.http, clock={"seconds": 60}).fill()
        with Socket(service.url) as socket:
            before = socket.follow(table)
            with redis.paused():
                wait_until(lambda: "store_unavailable" in service.http.get(table.path).text, "the outage")
                service.http.get(table.path)
            view = socket.push()["view"]
        assert view["updates"] == []
        old, new, shown = (
            datetime.fromisoformat(it["move_deadline"]).timestamp() for it in (before, view, table.view())
        )
        assert old + 1 < new == pytest.approx(shown, abs=1)


def test_a_follow_ends_with_a_problem_when_its_table_is_gone(replica, redis_server):
    table, other = (Table(replica.http).fill() for _ in range(2))
    with Socket(replica.url) as socket:
        socket.follow(table)
        socket.follow(other)
        redis_server.client.delete(*redis_server.client.keys(f"*{table.id}*"))
        ending = socket.push()
        assert (ending["session"], ending["problem"]["code"]) == (table.id, "not_found")
        assert other.move() == socket.push()["view"]


def test_a_worker_tells_its_own_watchers_without_reading_back():
    with Redis() as redis, Service("--redis", redis.url) as service:
        tray = Table(service.http, "tray").fill()

        def reads():
            return redis.client.info("commandstats").get("cmdstat_lrange", {}).get("calls", 0)

        with Socket(service.url) as socket, Stream(service.url, tray, after=1) as stream:
            socket.follow(tray)
            for made in range(30):
                tray.act(0, ROLL, made)
                assert socket.push()["view"]["updates"] == [stream.next()]
        assert reads() <= 3  # a move may overtake the looks with which a watch begins


@pytest.mark.slow
@pytest.mark.parametrize("how", ["sigterm", "age"])
def test_a_socket_is_asked_to_reconnect_and_its_requests_are_still_answered(how):
    with Service("--stream-seconds", "2" if how == "age" else "600") as service, Socket(service.url) as socket:
        table = Table(service.http).fill()
        poll = socket.send(method="GET", path=f"{table.path}?after=2&wait=3")
        socket.follow(table)
        if how == "sigterm":
            service.process.terminate()
        assert socket.push() == {"reconnect": True}
        assert socket.answer(poll)["status"] == 200
        with pytest.raises(ConnectionClosedOK, match="1001"):
            socket.next()
        if how == "sigterm":
            assert service.process.wait(10) == 0
        assert '"level":"error"' not in service.log
