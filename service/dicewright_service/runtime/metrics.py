"""Prometheus metrics. Workers write them to files in one folder, so that any worker can report for all."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

T = TypeVar("T")

FOLDER = "PROMETHEUS_MULTIPROC_DIR"
# The files are mapped, so to write a new series on a full disk would kill the worker. It goes uncounted instead.
LEAST_ROOM = 1024 * 1024
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)


def _with_folder(opens_a_file: Callable[..., T], least_room: int = LEAST_ROOM) -> Callable[..., T]:
    """The folder is a temporary one, so a cleaner may have removed it. Raises `OSError` if its disk is full."""

    def attempt(*arguments: object, **options: object) -> T:
        if folder := os.environ.get(FOLDER):
            Path(folder).mkdir(0o700, exist_ok=True)
            if shutil.disk_usage(folder).free < least_room:
                raise OSError(errno.ENOSPC, "no room for metrics")
        return opens_a_file(*arguments, **options)

    def call(*arguments: object, **options: object) -> T:
        try:
            return attempt(*arguments, **options)
        except FileNotFoundError:  # it went just then
            return attempt(*arguments, **options)

    return call


class Metrics:
    media_type = CONTENT_TYPE_PLAIN_0_0_4

    def __init__(self, open_sessions: Callable[[], int | None], webhooks: Callable[[], dict[str, int]] = dict) -> None:
        """`open_sessions` gives `None` while the store is down. `webhooks` gives how many wait for each app."""
        self._webhooks = webhooks
        self._open_sessions = open_sessions
        self._registry = registry = CollectorRegistry()
        seconds = Histogram(
            "dicewright_request_seconds",
            "Time until the answer began.",
            ["operation", "status"],
            buckets=BUCKETS,
            registry=registry,
        )
        self._seconds_of = cache(_with_folder(seconds.labels))
        problems = Counter("dicewright_problems", "Errors answered.", ["code"], registry=registry)
        self._problems_of = cache(_with_folder(problems.labels))
        tries = Counter("dicewright_webhooks", "What became of webhooks.", ["app", "outcome"], registry=registry)
        self._webhooks_of = cache(_with_folder(tries.labels))
        about = ("dicewright_streams", "Open streams, long-polls and sockets.")
        self._streams = cache(_with_folder(partial(Gauge, *about, multiprocess_mode="livesum", registry=registry)))
        self.count_streams(0)

    def record(self, operation: str, status: str, code: str | None, seconds: float) -> None:
        with suppress(OSError):
            self._seconds_of(operation, status).observe(seconds)
            if code:
                self._problems_of(code).inc()

    def count_webhook(self, app: str, outcome: str) -> None:
        with suppress(OSError):
            self._webhooks_of(app, outcome).inc()

    def count_streams(self, count: int) -> None:
        with suppress(OSError):
            self._streams().set(count)

    def report(self) -> bytes:
        ours = _with_folder(MultiProcessCollector, 0)(None) if FOLDER in os.environ else self._registry
        return generate_latest(ours) + generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        """The store's own figures, which are the same from every replica."""
        if (sessions := self._open_sessions()) is not None:
            yield GaugeMetricFamily("dicewright_open_sessions", "Sessions that have not ended.", sessions)
            waiting = GaugeMetricFamily("dicewright_webhooks_waiting", "Webhooks not yet delivered.", labels=["app"])
            for app, count in self._webhooks().items():
                waiting.add_metric([app], count)
            yield waiting
        yield GaugeMetricFamily("dicewright_store_up", "Whether the session store takes writes.", sessions is not None)
