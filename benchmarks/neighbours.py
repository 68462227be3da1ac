"""What moves at another replica's tables cost a worker that is watching tables of its own.

Three replicas of one worker share a store. One makes the moves, and one streams those tables, so that every move is
published. The bystander streams as many other tables, where nobody moves. What the moves cost it is the CPU that it
uses meanwhile, less what it uses in as long a time with no move anywhere, so noise can make that negative.
"""

import time
from collections.abc import Iterable
from contextlib import ExitStack

from benchmarks.load import Load, cpu_seconds
from benchmarks.requests import KEEP, LINES, long_tables, playing, sensible
from benchmarks.row import Row
from tests.support.servers import Cluster, Redis, Service
from tests.support.tables import Stream

TABLES = 40
MOVES = 10_000


def compare(where: str, *flags: str) -> Iterable[Row]:
    with ExitStack() as stack:
        mover, follower, bystander = (stack.enter_context(Service(*flags, "--no-rate-limit", *KEEP)) for _ in range(3))
        played, quiet = (list(long_tables(mover, TABLES)) for _ in range(2))
        for service, tables in ((follower, played), (bystander, quiet)):
            for table in tables:
                stack.enter_context(Stream(service.url, table)).until(2)
        talk = playing(iter(played), sensible)
        load = stack.enter_context(Load(mover.port, [talk() for _ in range(LINES)]))

        def used() -> list[float]:
            return [time.monotonic(), cpu_seconds(follower.process.pid), cpu_seconds(bystander.process.pid)]

        before = used()
        load.run(MOVES)
        after = used()
        seconds, following, busy = (end - start for start, end in zip(before, after, strict=True))
        time.sleep(seconds)
        idle = used()[2] - after[2]
    what, each = f"A bystander's CPU {where}", 1e6 / MOVES
    yield Row(f"{what}, for each move", (busy - idle) * each, "µs", "a follower's", following * each, at_most=0.05)
    yield Row(f"{what}, while neighbours play", busy * 1000 / seconds, "ms a second", "idle", idle * 1000 / seconds)


def measure() -> Iterable[Row]:
    with Redis() as redis:
        yield from compare("on Redis", "--redis", redis.url)
    with Cluster() as cluster:
        yield from compare("on a cluster", "--redis", cluster.url, "--redis-cluster")
