"""How soon two strangers meet in one of the house's queues, on loopback.

The first is already waiting in a long-poll. The time runs from sending the second's seek until both have read their
match. Beside it is the opening of an ordinary table, with the same connection. Through the Python client it runs from
the second's `quick_match` until both have a game that has started, beside the second's `join` at a lockstep table where
the first is waiting. Each replica has one worker, and a single Redis syncs each write. Every pair is of new guests.
"""

import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from typing import Any

from benchmarks.requests import KEEP
from benchmarks.row import Row
from dicewright_client import Client, Player
from tests.support.servers import Cluster, Redis, Service

QUEUE = "sevens"
PAIRS = 200
CLIENT_PAIRS = 40
TARGET_MS = 100


def let_the_first_settle() -> None:
    """For an uneven time, so that the second does not keep step with a timer of the service's."""
    time.sleep(random.uniform(0.015, 0.045))


def answer_of(line: HTTPConnection) -> Any:
    answer = line.getresponse()
    if answer.status >= 300:
        raise RuntimeError(f"the server refused a request: {answer.read()!r}")
    return json.loads(answer.read())


def new_guest(line: HTTPConnection) -> dict[str, str]:
    line.request("POST", "/v1/players", "{}")
    return {"Authorization": f"Bearer {answer_of(line)['token']}"}


def match_ms(first: HTTPConnection, second: HTTPConnection) -> float:
    path, guests = f"/v1/queues/{QUEUE}/seek?wait=10", [new_guest(first), new_guest(second)]
    first.request("PUT", path, headers=guests[0])
    let_the_first_settle()
    began = time.perf_counter()
    second.request("PUT", path, headers=guests[1])
    answers = [answer_of(second), answer_of(first)]
    took = time.perf_counter() - began
    if answers[0]["session"] != answers[1]["session"]:
        raise RuntimeError("the two were not matched with each other")
    return took * 1000


def opening_ms(line: HTTPConnection) -> float:
    time.sleep(0.005)  # a worker that has just answered is quicker than one that has to wake
    began = time.perf_counter()
    line.request("POST", "/v1/sessions", json.dumps({"game": QUEUE}))
    answer_of(line)
    return (time.perf_counter() - began) * 1000


def start_ms(first: Callable[[], Player], second: Callable[[], Player]) -> float:
    def until_started(sit: Callable[[], Player]) -> tuple[str, float]:
        with sit() as player:
            if player.view["status"] == "waiting":
                next(view for view in player.watch(after=player.view["version"]) if view["status"] == "playing")
            return player.id, time.perf_counter()

    with ThreadPoolExecutor() as thread:
        waiting = thread.submit(until_started, first)
        let_the_first_settle()
        began = time.perf_counter()
        ids, times = zip(until_started(second), waiting.result(), strict=True)
    if ids[0] != ids[1]:
        raise RuntimeError("the two were not seated together")
    return (max(times) - began) * 1000


def by_quick_match(clients: list[Client]) -> float:
    return start_ms(*(partial(client.quick_match, client.create_player()["token"], QUEUE) for client in clients))


def by_invite(clients: list[Client]) -> float:
    table = clients[0].create_session(QUEUE, players=2, lockstep=True, clock={"seconds": 60, "on_timeout": "resign"})
    return start_ms(*(partial(client.join, table["id"], table["invite"]) for client in clients))


def compare(where: str, *services: Service) -> Iterable[Row]:
    with ExitStack() as stack:
        first, second = (stack.enter_context(closing(HTTPConnection("127.0.0.1", it.port, 30))) for it in services)
        matches, openings = zip(*((match_ms(first, second), opening_ms(second)) for _ in range(PAIRS)), strict=True)
        clients = [stack.enter_context(Client(service.url)) for service in services]
        quick, invited = zip(*((by_quick_match(clients), by_invite(clients)) for _ in range(CLIENT_PAIRS)), strict=True)
    what, median = f"Until both have their match, {where}", statistics.median
    yield Row(f"{what}: median", median(matches), "ms", "opening a table", median(openings))
    yield Row(f"{what}: p99", statistics.quantiles(matches, n=100)[-1], "ms", at_most=TARGET_MS)
    yield Row(f"From `quick_match` to a started game, {where}", median(quick), "ms", "by invite", median(invited))


def on(store: str, *flags: str) -> Iterable[Row]:
    roomy = (*flags, "--no-rate-limit", *KEEP)
    with Service(*roomy) as one:
        yield from compare(f"on {store}, one worker", one, one)
        with Service(*roomy) as other:
            yield from compare(f"on {store}, a replica each", one, other)


def measure() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as data:
        yield from on("SQLite", "--data", data)
    with Redis("--appendonly", "yes", "--appendfsync", "always") as redis:
        yield from on("Redis", "--redis", redis.url)
    with Cluster() as cluster:
        yield from on("a cluster", "--redis", cluster.url, "--redis-cluster")
