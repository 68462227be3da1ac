import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
import redis
from dicewright_service.stores.clients import pool_for
from dicewright_service.stores.connection import Connection, StoreUnavailable
from gevent import GreenletExit
from redis.exceptions import NoScriptError

from dicewright_service.stores import lines
from tests.support.servers import Redis, wait_until


@pytest.fixture
def kept(redis_server, monkeypatch):
    monkeypatch.setattr(lines, "WARM_SECONDS", 600)
    pool = pool_for(redis_server.url, 30)
    yield lines.Lines(pool)
    pool.disconnect()


def test_a_connection_that_was_closed_while_it_lay_idle_costs_no_command(kept, redis_server, monkeypatch):
    first = kept.ask("CLIENT", "ID")
    assert kept.ask("CLIENT", "ID") == first
    redis_server.client.client_kill_filter(_id=first)
    monkeypatch.setattr(lines, "WARM_SECONDS", 0.01)
    time.sleep(0.05)
    assert kept.ask("CLIENT", "ID") != first


def test_no_line_outlives_a_fault_that_another_connection_met(monkeypatch):
    monkeypatch.setattr(lines, "WARM_SECONDS", 600)
    with Redis() as server, closing(Connection(server.url)) as connection:
        assert connection.ask("LRANGE", "empty", 0, -1) == []  # on a line
        server.kill()
        with pytest.raises(StoreUnavailable):
            connection.ask("PING")
        server.start()
        assert connection.ask("LRANGE", "empty", 0, -1) == []


def test_errors_lose_no_connection_and_mix_up_no_replies(kept, redis_server):
    for number in range(200):  # more than the pool has
        with pytest.raises(redis.ResponseError):
            kept.ask("NONSENSE")
        redis_server.client.client_kill_filter(_id=kept.ask("CLIENT", "ID"))
        with pytest.raises(redis.ConnectionError):
            kept.ask("ECHO", "lost")
        assert kept.ask("ECHO", number) == b"%d" % number


def together(kept, monkeypatch, commands, ending=None):
    """Each command's reply or the type of its error, when they all come while the first is letting others in."""

    def let_in(_seconds):
        wait_until(lambda: len(kept._gathering.commands) == len(commands), "the other commands")
        if ending:
            raise ending

    with monkeypatch.context() as patch, ThreadPoolExecutor(len(commands)) as threads:
        patch.setattr(lines, "time", SimpleNamespace(sleep=let_in, monotonic=time.monotonic))
        asked = []
        for command in commands:
            asked.append(threads.submit(kept.ask, *command))
            wait_until(lambda: asked[-1].done() or len(getattr(kept._gathering, "commands", ())) == len(asked), "it")
    return [type(each.exception()) if each.exception() else each.result() for each in asked]


def test_commands_that_come_together_share_a_line_and_each_gets_its_own_reply(kept, monkeypatch):
    line = kept.ask("CLIENT", "ID")
    commands = [("ECHO", "one"), ("CLIENT", "ID"), ("NONSENSE",), ("EVALSHA", "0" * 40, 0), ("ECHO", "two")]
    assert together(kept, monkeypatch, commands) == [b"one", line, redis.ResponseError, NoScriptError, b"two"]
    assert kept.ask("CLIENT", "ID") == line


def test_a_line_that_breaks_fails_just_the_commands_that_were_not_answered(kept, monkeypatch):
    commands = [("ECHO", "one"), ("QUIT",), ("ECHO", "two"), ("ECHO", "three")]
    assert together(kept, monkeypatch, commands) == [b"one", b"OK", redis.ConnectionError, redis.ConnectionError]
    assert kept.ask("ECHO", "next") == b"next"


def test_nobody_waits_for_a_sender_that_was_ended(kept, monkeypatch):
    found = together(kept, monkeypatch, [("ECHO", "one"), ("ECHO", "two")], ending=GreenletExit)
    assert found == [GreenletExit, redis.ConnectionError]
    assert kept.ask("ECHO", "next") == b"next"
