from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.servers import Redis, Service, wait_until
from tests.support.tables import Stream, Table, refusal


def test_a_stream_resumes_on_any_replica_with_no_gap_and_no_repeat(service, replica):
    table = Table(service.http, "duel-traditional").fill()
    got = []
    for turn in range(6):
        last = len(got)
        how = {"headers": {"Last-Event-ID": str(last)}, "after": 0} if turn % 3 else {"after": last}
        table.move()
        with Stream((service, replica)[turn % 2].url, table, **how) as stream:
            got += stream.until(table.move()["version"])
    assert got == table.view(after=0)["updates"]


def test_a_stream_catches_up_on_a_long_game(host):
    table = Table(host.http, players=5, options={"target": 1000}).fill()
    with Stream(host.url, table) as live:
        for seat in range(5):
            table.post("resign", seat)
        end = table.wait_for_end()
        with Stream(host.url, table) as late:
            assert late.until(end["version"]) == live.until(end["version"]) == table.view(after=0)["updates"]
    assert end["version"] > 1000


def test_an_idle_stream_has_heartbeats_and_is_not_buffered(replica):
    with Stream(replica.url, Table(replica.http)) as stream:
        wait_until(lambda: stream.lines.count(": heartbeat") >= 2, "heartbeats")
    assert stream.response.headers["content-type"] == "text/event-stream; charset=utf-8"
    assert stream.response.headers["x-accel-buffering"] == "no"


def test_a_stream_ends_when_nothing_more_can_come_and_says_not_to_reconnect(host):
    table = Table(host.http)
    with Stream(host.url, table) as stream:
        table.post("cancel", token=table.opened["host_token"])
        assert stream.next()["result"]["reason"] == "cancelled"
        assert stream.next() is None
    assert host.http.get(f"{table.path}/events", headers={"Last-Event-ID": "1"}).status_code == 204


def test_a_long_poll_is_woken_by_a_move_on_another_replica(service, replica):
    table = Table(replica.http, players=2).fill()
    watcher = Table(service.http, opened=table.opened)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(watcher.view, after=2, wait=50)
        wait_until(lambda: "dicewright_streams 0.0" not in service.http.get("/metrics").text, "the poll to wait")
        assert not waiting.done()
        assert table.move() == waiting.result(10)


def test_a_long_poll_answers_with_what_is_there_or_with_nothing(host):
    table = Table(host.http, players=2).fill()
    assert [update["version"] for update in table.view(after=1, wait=50)["updates"]] == [2]
    assert table.view(after=2, wait=1) == table.view()


@pytest.mark.parametrize(
    "query", ["?after=1", "?after=-1", "?after=x", "?wait=61", "?after=0&after=0", "/events?after=1"]
)
def test_a_version_or_wait_that_cannot_be_is_refused(service, query):
    assert refusal(service.http.get(Table(service.http).path + query)) == (422, "invalid_request")


@pytest.mark.parametrize("id", ["0" * 32, "nope", "%7Bx%7D:log", "%00", "%F0%9F%8E%B2"])
def test_an_unknown_session_is_not_found(service, id):
    for route in ("", "/events", "/transcript"):
        assert refusal(service.http.get(f"/v1/sessions/{id}{route}")) == (404, "not_found")


def test_a_worker_subscribes_on_one_connection_and_once_for_a_table_however_many_streams():
    with Redis() as redis, Service("--redis", redis.url) as service, ExitStack() as stack:
        tables = [Table(service.http) for _ in range(5)]
        streams = [stack.enter_context(Stream(service.url, table)) for table in tables * 4]
        for table in tables:
            table.join()
        assert [stream.next()["version"] for stream in streams] == [1] * 20
        wait_until(lambda: [it["sub"] for it in redis.client.client_list("pubsub")] == ["10"], "two for each table")


def test_shutdown_tells_streams_to_reconnect_and_finishes_requests(redis_server):
    with Service("--redis", redis_server.url) as service, ThreadPoolExecutor() as pool:
        table = Table(service.http)
        with Stream(service.url, table) as stream:
            polling = pool.submit(table.view, after=0, wait=50)
            wait_until(lambda: "dicewright_streams 2.0" in service.http.get("/metrics").text, "both to wait")
            assert service.stop() == 0
            assert stream.next() is None
        assert "event: reconnect" in stream.lines
        assert polling.result()["status"] == "waiting"
        assert not list(service.folder.glob("dicewright-metrics-*"))
