"""Making sure that no failover can take back what a primary has just said.

Redis answers before any replica has the write, and `WAIT` only counts replicas. A failover may promote any of them, so
we wait for all that are live. One that has gone may be dead, or may be the new primary: only the Sentinels, or the
cluster, can tell which. So we go on with fewer only on their word.
"""

import re
import time
from collections.abc import Callable, Sequence
from typing import Any

import redis

from .clients import pack

Exchange = Callable[[Sequence[bytes]], list[Any]]
# How many replicas a failover could promote. `None` if that cannot be told now; raises `Replaced` if one has been.
Overseer = Callable[[Exchange], int | None]

# Under a second, so that the 503 comes in time.
CONFIRM_SECONDS = 0.7
WAIT_MILLISECONDS = 100
# A replica that has been silent for this long is not live. The Sentinels would not promote it either.
SILENT_SECONDS = 5
# How long the overseers may count on a replica that has left, before we believe them that it was not promoted.
SETTLE_SECONDS = 5
# With no replica to miss, we ask them this often.
ALONE_SECONDS = 1

# `WAIT` covers a connection's own last write, so a read needs one behind it. This one reaches no disk, leaves no key,
# and works on a Redis that is full.
FENCE = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
"""
_INFO = pack("INFO", "replication")
_REPLICA = re.compile(r"state=(\w+),offset=(\d+),lag=(\d+)")
_HISTORY = re.compile(r"master_replid:(\w+)")
_TAG = re.compile(r"{(.+?)}")


class Replaced(redis.ConnectionError):
    def __init__(self) -> None:
        super().__init__("its primary is being replaced")


class Unconfirmed(redis.RedisError):
    """The primary answered, and we cannot be sure that its successor would say the same."""


class Replicas:
    """Of one primary."""

    def __init__(self, overseer: Overseer) -> None:
        self._overseer = overseer
        self._history = ""
        self._live = 0  # how many must have a write, unless the overseers let us off
        self._awaited = 0
        self._asked_at = 0.0
        self._short_since: float | None = None

    def questions(self, key: str) -> list[bytes]:
        """What follows the commands on their connection. `key` is one of theirs; with none, there is no fence."""
        if not key:
            return self._waiting()
        tag = found[1] if (found := _TAG.search(key)) else key
        return [pack("EVAL", FENCE, 1, f"dicewright:{{{tag}}}:fence"), *self._waiting()]

    def confirm(self, answers: list[Any], exchange: Exchange) -> None:
        deadline = time.monotonic() + CONFIRM_SECONDS
        while doubt := self._doubt(answers, exchange):
            if time.monotonic() > deadline:
                raise Unconfirmed(doubt)
            time.sleep(0.02)
            answers = exchange(self._waiting())

    def _waiting(self) -> list[bytes]:
        return [pack("WAIT", self._awaited, WAIT_MILLISECONDS), _INFO]

    def _doubt(self, answers: list[Any], exchange: Exchange) -> str | None:
        acknowledged, info = answers[-2], answers[-1]
        if isinstance(info, bytes) and b"role:master" not in info:
            raise Replaced
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        text = info.decode()
        found = [(state, int(offset), int(lag)) for state, offset, lag in _REPLICA.findall(text)]
        online = [offset for state, offset, lag in found if state == "online" and lag < SILENT_SECONDS]
        # One that has acknowledged nothing may still be loading its copy, so we wait for it only a little.
        self._awaited, live = len(online), sum(map(bool, online))
        if acknowledged < live:
            return "a replica lags"
        history = "".join(_HISTORY.findall(text))
        is_alone_too_long = not live and time.monotonic() - self._asked_at > ALONE_SECONDS
        if history != self._history or live < self._live or is_alone_too_long:
            attached = len(online) + sum(state != "online" for state, _, _ in found)
            if doubt := self._ask_overseers(attached, exchange):
                return doubt
        if live:
            self._short_since = None
        self._history, self._live = history, live
        return None

    def _ask_overseers(self, attached: int, exchange: Exchange) -> str | None:
        now, counted = time.monotonic(), self._overseer(exchange)
        if counted is None:
            self._short_since = None
            return "it cannot be told whether its primary is being replaced"
        self._short_since = (self._short_since or now) if counted > attached else None
        if self._short_since and now - self._short_since < SETTLE_SECONDS:
            return "a replica has left its primary, perhaps to replace it"
        self._asked_at = now
        return None
