"""One caller, or a crowd, must not spoil it for the rest."""

import json
import resource
import socket
import sys
import threading
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import pytest

import dicewright
from dicewright_service.runtime import offload
from dicewright_service.runtime.callers import Caller
from dicewright_service.runtime.settings import Settings
from dicewright_service.sessions.computers import PATIENCE_SECONDS
from dicewright_service.sessions.service import SessionService
from dicewright_service.stores import Database, Stores
from tests.support.servers import Redis, Service, wait_until
from tests.support.tables import Table, expect, refusal

COMPUTERS = [{"seat": seat} for seat in range(1, 8)]


def send(stack, service, request, *, buffer=None):
    line = stack.enter_context(socket.socket())
    if buffer:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.settimeout(60)
    line.connect(("127.0.0.1", service.port))
    line.sendall(request.encode())
    return line


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n"


def status(line):
    return int(line.recv(12, socket.MSG_WAITALL)[-3:])


def is_waiting(thread):
    frame = sys._current_frames().get(thread.ident)
    return frame and frame.f_code.co_name == "wait"


def waiting(service):
    return float(service.http.get("/metrics").text.partition("\ndicewright_streams ")[2].split()[0])


def test_best_computers_take_turns_by_caller_and_play_as_normal_when_kept_waiting(monkeypatch):
    now, thinking, thought = [time.time()], [], threading.Semaphore(0)

    def think(_choose, state, *_):
        thinking.append(state.game.id)
        thought.acquire(timeout=60)
        return dicewright.suggest(state)

    monkeypatch.setattr(offload, "run", think)
    stores = Stores.on_sqlite(Database(), lambda: now[0])
    sessions, turned_away = SessionService(stores, Settings()), []

    def ring(alarm):
        try:
            sessions.transactions.wake(alarm)
        except offload.Busy:
            turned_away.append(alarm)

    def open_table(game, caller):
        setup = {"game": game, "players": 2, "computers": [{"seat": 0, "level": "best"}]}
        table = json.loads(sessions.commands.create(setup, Caller(caller, local=True), None))
        sessions.commands.join(table["id"], {"invite": table["invite"]}, None)
        thread = threading.Thread(target=ring, args=[sessions.repository.load(table["id"]).alarm])
        thread.start()
        wait_until(lambda: not thread.is_alive() or is_waiting(thread), "the computer to think, queue or give up")
        return thread

    threads = [open_table("sevens", "greedy") for _ in range(30)]
    assert (len(thinking), len(turned_away)) == (2, 24)
    threads.append(open_table("pool-race", "modest"))
    for count in range(3, 8):
        thought.release()
        wait_until(lambda count=count: len(thinking) == count, "the next computer")
    thought.release(2)
    for thread in threads:
        thread.join()
    assert thinking.index("pool-race") == 2

    for _ in range(PATIENCE_SECONDS):
        now[0] += 1
        stores.clock.tick()
    sessions.transactions.wake(turned_away[0])
    assert (sessions.repository.load(turned_away[0][:32]).state.moves_made, len(thinking)) == (1, 7)


@pytest.mark.slow
@pytest.mark.parametrize(("is_made_elsewhere", "reads"), [(False, 0), (True, 1)])
def test_long_polls_on_one_table_share_at_most_one_read_and_one_whose_caller_has_gone_ends(is_made_elsewhere, reads):
    with Redis() as redis, Service("--redis", redis.url) as service, ExitStack() as stack:
        mover = stack.enter_context(Service("--redis", redis.url)) if is_made_elsewhere else service
        table = Table(mover.http, players=2).fill()
        polls = [send(stack, service, get(f"{table.path}?after=2&wait=60")) for _ in range(200)]
        wait_until(lambda: waiting(service) == 200 and redis.client.pubsub_channels(), "all to wait")
        for line in polls[100:]:
            line.close()
        wait_until(lambda: waiting(service) == 100, "those that have gone to end", seconds=40)
        redis.client.config_resetstat()
        table.move()
        assert {status(line) for line in polls[:100]} == {200}
        assert redis.client.info("commandstats").get("cmdstat_lrange", {"calls": 0})["calls"] == reads


@pytest.mark.slow
def test_one_move_answers_two_thousand_long_polls():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 3000), hard))
    with Redis() as redis, Service("--redis", redis.url) as service, ExitStack() as stack:
        table = Table(service.http, players=2).fill()
        polls = [send(stack, service, get(f"{table.path}?after=2&wait=60")) for _ in range(2000)]
        wait_until(lambda: waiting(service) == 2000, "all to wait")
        made = table.move()["updates"]
        for line in polls:
            with HTTPResponse(line) as answer:
                answer.begin()
                assert (answer.status, json.load(answer).get("updates")) == (200, made)


@pytest.mark.slow
def test_a_burst_waits_its_turn():
    with Redis() as redis, Service("--redis", redis.url) as service, ExitStack() as stack:
        tables = [Table(service.http, "pool-challenge").fill() for _ in range(500)]
        (worker,) = psutil.Process(service.process.pid).children()
        worker.suspend()
        head = "POST {}/resign HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {}\r\nContent-Length: 0\r\n\r\n"
        lines = [send(stack, service, head.format(table.path, table.players[0]["token"])) for table in tables]
        worker.resume()
        assert {status(line) for line in lines} == {200}


def test_a_body_that_is_shorter_than_it_said_is_not_played(service):
    table, body = Table(service.http, players=2).fill(), '{"action": {"type": "throw"}, "moves_made": 0}'
    head = f"Authorization: Bearer {table.players[0]['token']}\r\nContent-Length: {len(body) + 1}"
    with ExitStack() as stack:
        line = send(stack, service, f"POST {table.path}/actions HTTP/1.1\r\nHost: x\r\n{head}\r\n\r\n{body}")
        line.shutdown(socket.SHUT_WR)
        assert status(line) == 400
    assert table.view()["state"]["moves_made"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("depth", [1, 2], ids=["worker", "child"])
def test_a_request_that_does_not_fit_in_memory_is_busy_and_not_a_fault(depth):
    with Service() as service:
        small = {"game": "sevens", "actions": [], "seed": "x"}
        expect(service.http.post("/v1/replay", content=json.dumps(small).ljust(9000)), 200)
        process = psutil.Process(service.process.pid)
        for _ in range(depth):
            (process,) = process.children()
        cap = process.memory_info().vms + (24 if depth == 1 else 64) * 2**20
        process.rlimit(psutil.RLIMIT_AS, (cap, cap))
        large = json.dumps(small | {"actions": [{"type": "throw"}] * 800_000})
        assert refusal(service.http.post("/v1/replay", content=large)) == (503, "busy")
        expect(service.http.post("/v1/replay", json=small), 200)
