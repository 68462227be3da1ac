"""What is in the store is the truth, and what is not understood there is refused."""

import json

import pytest

from tests.support.tables import Table, expect, refusal

THROW = {"type": "throw"}


def key(table):
    return f"dicewright:{{{table.id}}}:session"


def record_of(redis, table):
    return json.loads(redis.client.hget(key(table), "record"))


@pytest.mark.parametrize(
    "later",
    [
        {"format": 3},
        {"handicap": 2},
        {"seats": [{"token": "a", "team": "red"}, {"token": "b"}]},
        {"seats": [{"token": "a"}, {"computer": "perfect"}]},
        {"clock": {"seconds": 60, "on_timeout": "pause"}},
    ],
    ids=str,
)
def test_a_record_from_a_later_version_is_neither_shown_nor_played(service, redis_server, later):
    table = Table(service.http, players=2).fill()
    record = record_of(redis_server, table) | later
    redis_server.client.hset(key(table), "record", json.dumps(record))
    for answer in (table.act(0, THROW, 0), service.http.get(table.path), service.http.get(f"{table.path}/transcript")):
        assert refusal(answer) == (503, "store_unavailable")
        assert "newer version" in answer.json()["detail"]
    assert record_of(redis_server, table) == record


def test_a_replica_neither_plays_nor_refuses_by_what_it_remembers(service, replica):
    table = Table(service.http, players=3).fill()
    table.move(http=service.http)
    assert refusal(table.act(0, THROW, 0, http=replica.http)) == (409, "stale_move")
    view = table.move(http=replica.http)
    view = table.move(view, http=service.http)

    seat = view["to_move"]
    expect(table.post("resign", seat, http=replica.http), 200)
    assert refusal(table.act(seat, THROW, 3, http=service.http)) == (409, "seat_resigned")


def test_a_move_is_never_grafted_onto_a_history_that_a_failover_lost(service, replica, redis_server):
    table = Table(service.http, players=3).fill()
    before = redis_server.client.hgetall(key(table))
    table.move(http=service.http)
    redis_server.client.hset(key(table), mapping=before)
    redis_server.client.rpop(f"dicewright:{{{table.id}}}:log")
    expect(table.post("resign", 2, http=replica.http), 200)  # the same revision, by another road
    assert refusal(table.act(0, {"type": "stop"}, 1, http=service.http)) == (409, "session_over")
