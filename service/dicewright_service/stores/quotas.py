"""The counts behind the caps on each caller.

dicewright:{open}:callers  hash: who opened each session that has not ended
dicewright:{open}:counts   hash: how many each caller has
dicewright:{open}:spent    hash: the updates (CALLER) and bytes (CALLER bytes) of each caller's tables today
dicewright:rate:NAME       how many requests of one kind a caller has made in this window
"""

import time
from abc import ABC, abstractmethod
from enum import IntEnum
from typing import NamedTuple

from .redis.connection import Connection, Script
from .sqlite.database import Database, Sql

CALLERS, COUNTS, SPENT = (f"dicewright:{{open}}:{name}" for name in ("callers", "counts", "spent"))
SPENDING_SECONDS = 24 * 60 * 60


class Admission(IntEnum):
    ADMITTED = 0
    CALLER_FULL = 1
    ALL_FULL = 2


class Usage(NamedTuple):
    updates: int
    bytes: int


class QuotaStore(ABC):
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
    def spend(self, caller: str, usage: Usage) -> None:
        """Add to what a caller's tables have written today."""

    @abstractmethod
    def spent(self, caller: str) -> Usage: ...

    @abstractmethod
    def count_open(self) -> int: ...

    @abstractmethod
    def hit(self, name: str, requests: int, seconds: int) -> tuple[int, float]:
        """Count requests in a window of that length. Returns how many it has had, and the seconds that it has left."""


COUNT_OPEN = "SELECT count FROM counts WHERE kind = 'openers'"


class SqliteQuotas(QuotaStore):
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

    def spend(self, caller: str, usage: Usage) -> None:
        def spend(sql: Sql) -> None:
            sql.execute("DELETE FROM spent WHERE caller = ? AND expires_at <= ?", (caller, time.time()))
            sql.execute("INSERT OR IGNORE INTO spent VALUES (?, 0, 0, ?)", (caller, time.time() + SPENDING_SECONDS))
            sql.execute("UPDATE spent SET updates = updates + ?, bytes = bytes + ? WHERE caller = ?", (*usage, caller))

        self._database.write(spend, synced=False)

    def spent(self, caller: str) -> Usage:
        query = "SELECT updates, bytes FROM spent WHERE caller = ? AND expires_at > ?"
        return next(map(Usage._make, self._database.read(query, caller, time.time())), Usage(0, 0))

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

SPEND = Script(f"""
redis.call('HINCRBY', KEYS[1], ARGV[1], ARGV[2])
redis.call('HINCRBY', KEYS[1], ARGV[1] .. ' bytes', ARGV[3])
if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], {SPENDING_SECONDS}) end
""")

HIT = Script("""
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return {count, redis.call('PTTL', KEYS[1])}
""")


class RedisQuotas(QuotaStore):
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

    def spend(self, caller: str, usage: Usage) -> None:
        self._redis.run(SPEND, (SPENT,), caller, *usage)

    def spent(self, caller: str) -> Usage:
        return Usage(*(int(count or 0) for count in self._redis.ask("HMGET", SPENT, caller, f"{caller} bytes")))

    def count_open(self) -> int:
        return int(self._redis.ask("HLEN", CALLERS))

    def hit(self, name: str, requests: int, seconds: int) -> tuple[int, float]:
        count, milliseconds = self._redis.run(HIT, (f"dicewright:rate:{name}",), requests, seconds)
        return count, milliseconds / 1000
