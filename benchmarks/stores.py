"""What safety costs: a move on SQLite beside Redis with `appendfsync always`, and waiting for a replica beside not.

Moves are those of `requests`, on one worker. SQLite's file and Redis's are both in the temporary folder, and both
are synced before a move is answered. The two sides of a wait use the same primaries, which have one replica each
and write no file. CPU is that of the service and of every Redis and Sentinel, with eight tables playing. The other
request is `/healthz`, which needs no store, arriving at random while those eight play flat out. The sides take turns.

Pages of a board are those of `apps`.
"""

import itertools
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.apps import SIZES, fill_board, getting
from benchmarks.load import Load
from benchmarks.requests import KEEP, LINES, REQUESTS, Side, long_tables, microseconds, playing, sensible
from benchmarks.row import Row
from dicewright_service.stores import Database, Stores
from tests.support.apps import App
from tests.support.replicated import ReplicatedCluster, Sentinels
from tests.support.servers import Process, Redis, Service

ROUNDS = 15
TABLES = 150
LONE_MOVES = 50
OTHERS, OTHERS_A_SECOND = 60, 200
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n"
UNITS = {
    "CPU": "µs",
    "median latency at a lone table": "ms",
    "eight tables at once": "a second",
    "another request meanwhile, median": "ms",
    "another request meanwhile, p99": "ms",
}


def side(stack: ExitStack, flags: list[str], servers: Iterable[Process] = ()) -> Side:
    service = stack.enter_context(Service(*flags, "--no-rate-limit", *KEEP))
    pids = tuple(server.process.pid for server in (service, *servers))
    return Side(service.port, playing(long_tables(service, TABLES), sensible), pids)


def others_latencies(port: int, busy: Load) -> list[float]:
    with (
        Load(port, [(HEALTH for _ in itertools.count()) for _ in range(LINES)]) as load,
        ThreadPoolExecutor() as thread,
    ):
        latencies = thread.submit(load.run, OTHERS, OTHERS_A_SECOND)
        while not latencies.done():
            busy.run(REQUESTS)
        return latencies.result()


def figures(sides: dict[str, Side]) -> list[list[float]]:
    """Each side's, in the order of `UNITS`."""
    cpu = microseconds(sides, ROUNDS)
    alone, rates, others = (defaultdict[str, list[float]](list) for _ in range(3))
    with ExitStack() as stack:
        loads = {name: [stack.enter_context(it.load(lines)) for lines in (1, LINES)] for name, it in sides.items()}
        for _, (name, (lone, busy)) in itertools.product(range(ROUNDS), loads.items()):
            alone[name] += [lone.run(1)[0] for _ in range(LONE_MOVES)]
            began = time.perf_counter()
            busy.run(REQUESTS)
            rates[name].append(REQUESTS / (time.perf_counter() - began))
            others[name] += others_latencies(sides[name].port, busy)
    return [
        [
            sum(cpu[name]),
            statistics.median(alone[name]) * 1000,
            statistics.median(rates[name]),
            statistics.median(others[name]) * 1000,
            statistics.quantiles(others[name], n=100)[-1] * 1000,
        ]
        for name in sides
    ]


def compare(what: str, ours: Side, peer: str, theirs: Side) -> Iterable[Row]:
    for (name, unit), mine, other in zip(UNITS.items(), *figures({what: ours, peer: theirs}), strict=True):
        yield Row(f"{what}: {name}", mine, unit, peer, other)


def moves() -> Iterable[Row]:
    with ExitStack() as stack:
        redis = stack.enter_context(Redis("--appendonly", "yes", "--appendfsync", "always"))
        on_disk = side(stack, ["--data", stack.enter_context(tempfile.TemporaryDirectory())])
        yield from compare("A move on SQLite", on_disk, "Redis", side(stack, ["--redis", redis.url], [redis]))
    for where, kind in (("with Sentinel", Sentinels), ("on a cluster", ReplicatedCluster)):
        with ExitStack() as stack:
            store = stack.enter_context(kind())
            servers = [*store.nodes, *getattr(store, "sentinels", ())]
            waiting = side(stack, [*store.flags, "--wait-for-replicas"], servers)
            hasty = side(stack, [*store.flags, "--no-wait-for-replicas"], servers)
            yield from compare(f"A move {where}", waiting, "not waiting", hasty)


def pages() -> Iterable[Row]:
    with ExitStack() as stack:
        sides = defaultdict[str, dict[str, Side]](dict)
        for size in SIZES:
            app, data = App(), Path(stack.enter_context(tempfile.TemporaryDirectory()))
            service = stack.enter_context(Service("--data", data, "--no-rate-limit", "--apps", app.entry, *KEEP))
            stack.enter_context(app.connect(service.url))
            with closing(Stores.on_sqlite(Database(data / "store.sqlite3"))) as stores:
                queries = {"a board": {"cursor": fill_board(stores, app, size)}}
            for what, query in (queries | {"a board round one user": {"user": "u-550"}}).items():
                talk = getting(app, "/v1/boards/records", "entries", query)
                sides[what][str(size)] = Side(service.port, talk, (service.process.pid,))
        for what, pair in sides.items():
            few, many = map(sum, microseconds(pair, rounds=5).values())
            yield Row(f"A page of {what} on SQLite, among 100,000", many, "µs", "among 1,000", few, at_most=1.5)


def measure() -> Iterable[Row]:
    yield from moves()
    yield from pages()
