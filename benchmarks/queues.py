"""What a seek costs with 10,000 waiting, beside 100, and what it costs to list queues and to look at a player.

Real seekers would pair off, so those who wait are put straight into the store, with ratings on both sides of the
newcomer's and too far from it. They hold no long-polls. The service's own count of them is checked after each row. For
a seek that is matched, one near rival is added first. A figure is the CPU of the service and of Redis, from just before
a request until just after it, and is a median. The sides take turns.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from benchmarks.load import cpu_meter
from benchmarks.requests import KEEP
from benchmarks.row import Row
from dicewright_service.apps.rated import RatedRecord
from dicewright_service.apps.seek import Seek
from dicewright_service.apps.skill import START, Skill
from dicewright_service.runtime.settings import DAY
from dicewright_service.stores import Connection, Database, Stores, boards, seeks
from tests.support.apps import App
from tests.support.servers import Redis, Service
from tests.support.tables import expect

FEW, MANY = 100, 10_000
MANY_QUEUES = 100
SAMPLES = 100
QUEUE = "ladder"
SEEK = f"/v1/queues/{QUEUE}/seek"
SETUP = {"game": "sevens", "players": 2, "ranking": "rating"}


class Site:
    """A service with a store of its own, where so many wait in one queue and are on its ladder."""

    def __init__(self, stack: ExitStack, on_redis: bool, size: int) -> None:
        self.app, self.size, data = App(guests=True), size, Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers: list[Any] = [stack.enter_context(Redis())] if on_redis else []
        flags = ("--redis", servers[0].url) if on_redis else ("--data", data)
        service = stack.enter_context(Service(*flags, "--apps", self.app.entry, "--no-rate-limit", *KEEP))
        stack.enter_context(self.app.connect(service.url))
        self.http, self.cpu = service.http, cpu_meter(*(server.process.pid for server in (service, *servers)))
        stores = (
            Stores.on_redis(Connection(servers[0].url))
            if on_redis
            else Stores.on_sqlite(Database(data / "store.sqlite3"))
        )
        self.stores = stack.enter_context(closing(stores))
        self.board = stores.boards.get(self.app.name, self.app.put_board(QUEUE, **SETUP))
        for first in range(0, size, FEW):
            self.add({f"u-{n}": START + (-1) ** n * (300 + n % 500) for n in range(first, first + FEW)})

    def add(self, ratings: dict[str, int]) -> None:
        """They came tomorrow, so that their wait never widens the gap."""
        assert self.board
        now = time.time()
        new = [Seek(user=it, queue=QUEUE, line=self.board.id, rating=ratings[it], since=now + DAY) for it in ratings]
        swaps = [seeks.Swap(seek.user, b"", seek.stored, seek.line, seek.place) for seek in new]
        assert self.stores.seeks.swap(self.app.name, swaps, now, now + DAY)
        records = [RatedRecord(user=it, games=20, skill=Skill(ratings[it], 50), since=now) for it in ratings]
        assert self.stores.boards.swap(self.board, [boards.Swap(it.user, b"", it.stored, it.place) for it in records])

    def require_all_waiting(self) -> None:
        queues = expect(self.app.http.get("/v1/queues"), 200)["queues"]
        if (waiting := sum(queue["waiting"] for queue in queues)) != self.size:
            raise RuntimeError(f"{waiting} are waiting, and not {self.size}")

    def guest(self) -> dict[str, str]:
        guest = expect(self.http.post("/v1/players", json={"app": self.app.name}), 201)
        return {"Authorization": f"Bearer {guest['token']}"}

    def cost(self, method: str, path: str, guest: dict[str, str], status: str | None = None) -> float:
        """In microseconds. The pauses leave out what came before, and take in what the request leaves to be done."""
        time.sleep(0.003)
        before = self.cpu()
        answer = expect(self.http.request(method, path, headers=guest), 200)
        time.sleep(0.003)
        if answer.get("status") != status:
            raise RuntimeError(f"{path} was answered {answer}")
        return (self.cpu() - before) * 1e6


def waits(site: Site) -> float:
    cost = site.cost("PUT", SEEK, guest := site.guest(), "waiting")
    expect(site.http.delete(SEEK, headers=guest), 200)
    return cost


def is_matched(site: Site) -> float:
    site.add({f"rival-{time.time_ns()}": START})
    return site.cost("PUT", SEEK, site.guest(), "matched")


def lists_queues(site: Site) -> float:
    return site.cost("GET", "/v1/queues", site.guest())


def gets_player(site: Site) -> float:
    return site.cost("GET", "/v1/players/me", site.guest())


def medians(sample: Callable[[Site], float], *sites: Site) -> list[float]:
    samples = [[sample(site) for site in sites] for _ in range(SAMPLES)]
    for site in sites:
        site.require_all_waiting()
    return [statistics.median(each) for each in zip(*samples, strict=True)]


def compare(where: str, on_redis: bool) -> Iterable[Row]:
    with ExitStack() as stack:
        few, many = (Site(stack, on_redis, size) for size in (FEW, MANY))
        asked = {
            "A seek that waits": waits,
            "A seek that is matched": is_matched,
            "Listing the queues": lists_queues,
            "Getting a player": gets_player,
        }
        for what, sample in asked.items():
            large, small = medians(sample, many, few)
            yield Row(f"{what} on {where}, with {MANY:,} waiting", large, "µs", f"with {FEW}", small, at_most=1.5)
        varied = Site(stack, on_redis, FEW)
        for _ in range(MANY_QUEUES - 1):
            varied.app.put_board(**SETUP)
        for what in ("Listing the queues", "Getting a player"):
            large, small = medians(asked[what], varied, few)
            yield Row(f"{what} on {where}, with {MANY_QUEUES} queues", large, "µs", "with one", small)


def measure() -> Iterable[Row]:
    yield from compare("SQLite", on_redis=False)
    yield from compare("Redis", on_redis=True)
