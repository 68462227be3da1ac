"""The counts behind the caps on each caller.

dicewright:{open}:callers  hash: who opened each session that has not ended
dicewright:{open}:counts   hash: how many each caller has
dicewright:{open}:accounts sorted set: by account, when its daily allowance will have paid for what it has stored
dicewright:rate:NAME       how many requests of one kind a caller has made in this window
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from .redis.connection import Connection, Script
from .redis.replies import pairs
from .sqlite.database import Database, Sql

CALLERS, COUNTS, ACCOUNTS = (f"dicewright:{{open}}:{name}" for name in ("callers", "counts", "accounts"))
SPILLING_BYTES = 930


class Admission(IntEnum):
    ADMITTED = 0
    CALLER_FULL = 1
    ALL_FULL = 2


class Overhead(NamedTuple):
    """The bytes that a store takes for each of these, beside the value that it is given. Tests measure them."""

    table: int  # its keys, its alarm, its opener and the reservation of its id
    update: int
    answer: int
    member: int  # of an app's lists, with the value
    entry: int  # a webhook, or a user's record or transcript on a board
    player: int
    spill: int = 0  # the least for an answer of over `SPILLING_BYTES`, which SQLite gives a page of its own

    def answer_of(self, size: int) -> int:
        """All that an answer of that size takes."""
        return max(size + self.answer, self.spill if size > SPILLING_BYTES else 0)


class QuotaStore(ABC):
    overhead: Overhead

    @abstractmethod
    def admit(self, id: str, caller: str, most_for_caller: int | None, most: int | None) -> Admission:
        """Count a session as open, unless that would pass a cap. Admitting it again changes nothing."""

    @abstractmethod
    def release(self, id: str) -> None:
        """Stop counting a session as open, if it is."""

    @abstractmethod
    def opener(self, id: str) -> str | None:
        """Who opened a session, while it is open."""

    @abstractmethod
    def openers(self) -> dict[str, str]:
        """The same for every open session, by its id."""

    @abstractmethod
    def charge(self, seconds: Mapping[str, float], now: float) -> None:
        """Put off the time at which each account is paid up, from `now` if that has passed."""

    @abstractmethod
    def paid_up_at(self, accounts: Sequence[str]) -> list[float]:
        """Any time in the past, for one that owes nothing."""

    @abstractmethod
    def count_open(self) -> int: ...

    @abstractmethod
    def hit(self, name: str, requests: int, seconds: int) -> tuple[int, float]:
        """Count requests in a window of that length. Returns how many it has had, and the seconds that it has left."""


COUNT_OPEN = "SELECT count FROM counts WHERE kind = 'openers'"


class SqliteQuotas(QuotaStore):
    overhead = Overhead(table=1100, update=110, answer=130, member=260, entry=800, player=135, spill=4700)

    def __init__(self, database: Database) -> None:
        self._database = database

    def admit(self, id: str, caller: str, most_for_caller: int | None, most: int | None) -> Admission:
        def admit(sql: Sql) -> Admission:
            def count(condition: str, *values: str) -> int:
                return int(sql.execute(f"SELECT count(*) FROM openers {condition}", values).fetchone()[0])

            if not count("WHERE session = ?", id):
                if most_for_caller and count("WHERE caller = ?", caller) >= most_for_caller:
                    return Admission.CALLER_FULL
                if most and sql.execute(COUNT_OPEN).fetchone()[0] >= most:
                    return Admission.ALL_FULL
                sql.execute("INSERT INTO openers VALUES (?, ?)", (id, caller))
            return Admission.ADMITTED

        return self._database.write(admit, synced=False)

    def release(self, id: str) -> None:
        self._database.change("DELETE FROM openers WHERE session = ?", id, synced=False)

    def opener(self, id: str) -> str | None:
        caller: str | None = self._database.value("SELECT caller FROM openers WHERE session = ?", id)
        return caller

    def openers(self) -> dict[str, str]:
        return dict(self._database.read("SELECT session, caller FROM openers"))

    def charge(self, seconds: Mapping[str, float], now: float) -> None:
        statement = """
        INSERT INTO accounts VALUES (:name, :now + :more)
        ON CONFLICT (name) DO UPDATE SET expires_at = max(expires_at, :now) + :more
        """
        rows = [{"name": name, "now": now, "more": more} for name, more in seconds.items()]
        self._database.write(lambda sql: sql.executemany(statement, rows).rowcount, synced=False)

    def paid_up_at(self, accounts: Sequence[str]) -> list[float]:
        return [self._database.value("SELECT total(expires_at) FROM accounts WHERE name = ?", it) for it in accounts]

    def count_open(self) -> int:
        return int(self._database.value(COUNT_OPEN))

    def hit(self, name: str, requests: int, seconds: int) -> tuple[int, float]:
        def hit(sql: Sql) -> tuple[int, float]:
            now, query = time.time(), "SELECT count, expires_at FROM rates WHERE name = ? AND expires_at > ?"
            count, expires_at = sql.execute(query, (name, now)).fetchone() or (0, now + seconds)
            sql.execute("REPLACE INTO rates VALUES (?, ?, ?)", (name, count + requests, expires_at))
            return count + requests, expires_at - now

        return self._database.write(hit, synced=False)


ADMIT = Script("""
local id, caller, most_for_caller, most = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
if redis.call('HEXISTS', KEYS[1], id) == 1 then return 0 end
if most_for_caller and tonumber(redis.call('HGET', KEYS[2], caller) or 0) >= most_for_caller then return 1 end
if most and redis.call('HLEN', KEYS[1]) >= most then return 2 end
redis.call('HSET', KEYS[1], id, caller)
redis.call('HINCRBY', KEYS[2], caller, 1)
return 0
""")

RELEASE = Script("""
local caller = redis.call('HGET', KEYS[1], ARGV[1])
if not caller then return end
redis.call('HDEL', KEYS[1], ARGV[1])
if redis.call('HINCRBY', KEYS[2], caller, -1) <= 0 then redis.call('HDEL', KEYS[2], caller) end
""")

CHARGE = Script("""
local now = tonumber(ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
for i = 2, #ARGV, 2 do
    redis.call('ZADD', KEYS[1], 'NX', ARGV[1], ARGV[i])
    redis.call('ZINCRBY', KEYS[1], ARGV[i + 1], ARGV[i])
end
redis.call('EXPIRE', KEYS[1], math.ceil(redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] - now) + 1)
""")

HIT = Script("""
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return {count, redis.call('PTTL', KEYS[1])}
""")


class RedisQuotas(QuotaStore):
    overhead = Overhead(table=1300, update=20, answer=70, member=320, entry=400, player=190)

    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def admit(self, id: str, caller: str, most_for_caller: int | None, most: int | None) -> Admission:
        caps = (most_for_caller or "", most or "")
        return Admission(self._redis.run(ADMIT, (CALLERS, COUNTS), id, caller, *caps, safe=True))

    def release(self, id: str) -> None:
        self._redis.run(RELEASE, (CALLERS, COUNTS), id, safe=True)

    def opener(self, id: str) -> str | None:
        caller: bytes | None = self._redis.ask("HGET", CALLERS, id)
        return caller.decode() if caller else None

    def openers(self) -> dict[str, str]:
        return {id: caller.decode() for id, caller in pairs(self._redis.ask("HGETALL", CALLERS))}

    def charge(self, seconds: Mapping[str, float], now: float) -> None:
        self._redis.run(CHARGE, (ACCOUNTS,), now, *(part for item in seconds.items() for part in item))

    def paid_up_at(self, accounts: Sequence[str]) -> list[float]:
        return [float(at or 0) for at in self._redis.ask("ZMSCORE", ACCOUNTS, *accounts)]

    def count_open(self) -> int:
        return int(self._redis.ask("HLEN", CALLERS))

    def hit(self, name: str, requests: int, seconds: int) -> tuple[int, float]:
        count, milliseconds = self._redis.run(HIT, (f"dicewright:rate:{name}",), requests, seconds)
        return count, milliseconds / 1000
