"""What sessions hold on to.

One worker takes 10,000 streams, and another as many sockets. Each watches a table of its own, and the worker's resident
memory is read before and after. Steps are timed on it in turn with steps on a worker that has none.

Redis's memory is its own count, over default games of sevens for four, played by the built-in player with an
idempotency key on every request, as the clients send.
"""

import resource
import secrets
import statistics
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack

import httpx
import psutil

import dicewright
from benchmarks.load import Load
from benchmarks.requests import KEEP, posting, step_bodies
from benchmarks.row import Row
from tests.support.readers import frame, request, unread, unread_socket
from tests.support.servers import Redis, Service
from tests.support.tables import Table, expect

WATCHERS = 10_000
GAMES = 20


def measure() -> Iterable[Row]:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(2 * WATCHERS, hard), hard))
    with Redis() as redis, Service("--no-sessions", *KEEP) as unburdened:
        flags = ("--redis", redis.url, "--no-rate-limit", "--stall-seconds", "600", *KEEP)  # these answer no ping
        with Service(*flags) as service:
            yield from redis_memory(service, redis)
            tables = [Table(service.http, "sevens") for _ in range(WATCHERS)]
        for watch in (stream, socket):
            with Service(*flags) as service:
                yield from idle(watch, tables, service, unburdened)


def redis_memory(service: Service, redis: Redis) -> Iterable[Row]:
    def kibibytes(*patterns: str) -> float:
        keys = (key for pattern in patterns for key in redis.client.keys(pattern))
        return sum(redis.client.memory_usage(key, samples=0) or 0 for key in keys) / GAMES / 1024

    def give_a_key(request: httpx.Request) -> None:
        request.headers["Idempotency-Key"] = secrets.token_hex(16)

    service.http.event_hooks["request"].append(give_a_key)
    tables = [Table(service.http, "sevens") for _ in range(GAMES)]
    yield Row("Redis memory: a table that is waiting", kibibytes("*"), "KiB")
    for table in tables:
        view = table.fill().view()
        while "to_move" in view:
            state = view["state"]
            view = expect(table.act(view["to_move"], dicewright.suggest(state), state["moves_made"]), 200)
    yield Row("Redis memory: a game of sevens at its peak, from its end for a day", kibibytes("*"), "KiB", at_most=40)
    yield Row("Redis memory: the same, for the rest of its time", kibibytes("*:session", "*:log"), "KiB")


def stream(stack: ExitStack, port: int, table: Table) -> bool:
    return unread(stack, port, request(f"{table.path}/events")).recv(4096).startswith(b"HTTP/1.1 200")


def socket(stack: ExitStack, port: int, table: Table) -> bool:
    line = unread_socket(stack, port)
    line.sendall(frame({"id": 1, "follow": table.id}))
    return b'"status":200' in line.recv(4096)


def idle(
    watch: Callable[[ExitStack, int, Table], bool], tables: list[Table], service: Service, unburdened: Service
) -> Iterable[Row]:
    (worker,) = psutil.Process(service.process.pid).children()
    talk = posting("/v1/step", step_bodies())
    with ExitStack() as stack:
        loads = [stack.enter_context(Load(server.port, [talk()])) for server in (service, unburdened)]
        before = worker.memory_info().rss
        if not all(watch(stack, service.port, table) for table in tables):
            raise RuntimeError(f"a {watch.__name__} was refused")
        latencies: tuple[list[float], list[float]] = [], []
        # Longer than a heartbeat, so that every watcher's is among them.
        until = time.monotonic() + 20
        while time.monotonic() < until:
            for load, times in zip(loads, latencies, strict=True):
                times += load.run(1)
            time.sleep(0.01)
        yield Row(
            f"An idle {watch.__name__}, of {WATCHERS:,} on one worker",
            (worker.memory_info().rss - before) / WATCHERS / 1024,
            "KiB",
            at_most=30,
        )
    for words, index in (("median", 49), ("p99", 98)):
        ours, theirs = (statistics.quantiles(times, n=100)[index] * 1000 for times in latencies)
        yield Row(f"`/v1/step` on that worker, {words}", ours, "ms", "with none", theirs)
