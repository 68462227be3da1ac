"""Prometheus metrics. Workers write them to files in one folder, so that any worker can report for all."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from .stores import Store, StoreUnavailable

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._registry = registry = CollectorRegistry()
        seconds = Histogram(
            "dicewright_request_seconds",
            "Time until the answer began.",
            ["operation", "status"],
            buckets=BUCKETS,
            registry=registry,
        )
        self._seconds_of = cache(seconds.labels)
        self._problems = Counter("dicewright_problems", "Errors answered.", ["code"], registry=registry)
        self.streams = Gauge(
            "dicewright_streams", "Open streams and long-polls.", multiprocess_mode="livesum", registry=registry
        )

    def record(self, operation: str, status: str, code: str | None, seconds: float) -> None:
        self._seconds_of(operation, status).observe(seconds)
        if code:
            self._problems.labels(code).inc()

    def answer(self) -> Response:
        shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
        ours = MultiProcessCollector(None) if shared else self._registry  # type: ignore[no-untyped-call]
        return Response(generate_latest(ours) + generate_latest(self), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    def collect(self) -> Iterator[Metric]:
        """The store's own figures, which are the same from every replica."""
        sessions = None
        with suppress(StoreUnavailable):
            sessions = self._store.count_open()
            yield GaugeMetricFamily("dicewright_open_sessions", "Sessions that have not ended.", sessions)
        yield GaugeMetricFamily("dicewright_store_up", "Whether the session store answers.", sessions is not None)
