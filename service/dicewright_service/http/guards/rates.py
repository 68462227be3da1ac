"""Rate limits, counted in the store so that all workers share them, and in this one while the store is away."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import gevent
import limits
from limits.storage import MemoryStorage

from ...runtime.callers import Caller
from ...stores import StoreUnavailable
from ...stores.quotas import QuotaStore
from ..problems import Problem

# Short, because a stateless route waits this long when the store stops answering, once in each rest.
PATIENCE_SECONDS = 0.3
REST_SECONDS = 5
MOST_ACCOUNTS = 10_000

_parse = cache(limits.parse)


@dataclass(slots=True)
class _Account:
    unreported: int = 0
    reported_at: float = -math.inf
    refused_until: float = 0


class Rates:
    """A fast caller's requests are reported a hundredth of the limit at a time, so that most cost no round trip."""

    def __init__(self, store: QuotaStore) -> None:
        self._store = store
        self._own = MemoryStorage()
        self._rest_until = 0.0
        self._accounts: dict[tuple[str, str], _Account] = {}

    def charge(self, caller: Caller, kind: str, rate: str) -> None:
        if len(self._accounts) > MOST_ACCOUNTS:
            self._accounts.clear()
        names = (kind, caller.name)
        account = self._accounts.get(names) or self._accounts.setdefault(names, _Account())
        limit, now = _parse(rate), time.time()
        if now >= account.refused_until:
            account.unreported += 1
            if account.unreported < limit.amount // 100 and now - account.reported_at < 1:
                return
            cost, account.unreported, account.reported_at = account.unreported, 0, now
            count, seconds_left = self._report(limit.key_for(*names), cost, limit.get_expiry())
            if count <= limit.amount:
                return
            account.refused_until = time.time() + seconds_left
        wait = max(1, math.ceil(account.refused_until - time.time()))
        detail = f"over the limit of {limit}, which is {caller.source(kind)}"
        raise Problem("rate_limited", detail, {"Retry-After": str(wait)})

    def _report(self, name: str, requests: int, seconds: int) -> tuple[int, float]:
        def ask() -> tuple[int, float] | None:
            with suppress(StoreUnavailable):
                return self._store.hit(name, requests, seconds)
            return None

        if time.monotonic() >= self._rest_until:
            # Apart, since it may be doing a batch for others when we stop waiting.
            asking = gevent.spawn(ask)
            asking.join(PATIENCE_SECONDS)
            if answer := asking.value:
                return answer
            self._rest_until = time.monotonic() + REST_SECONDS
        return self._own.incr(name, seconds, amount=requests), self._own.get_expiry(name) - time.time()
