"""Values of which the first one wins: the signing key, and new sessions' ids. On Redis, `dicewright:reserved:NAME`."""

import time
from abc import ABC, abstractmethod

from .redis.connection import Connection, Script
from .sqlite.database import Database, Sql

PREFIX = "dicewright:reserved:"


class ReservationStore(ABC):
    @abstractmethod
    def reserve(self, name: str, value: bytes, seconds: float | None = None) -> bytes:
        """Keep `value` under `name` unless another is there, and return whichever is."""

    @abstractmethod
    def get(self, name: str) -> bytes | None: ...


HELD = "SELECT value FROM reservations WHERE name = ? AND (expires_at IS NULL OR expires_at > ?)"


class SqliteReservations(ReservationStore):
    def __init__(self, database: Database) -> None:
        self._database = database

    def reserve(self, name: str, value: bytes, seconds: float | None = None) -> bytes:
        def reserve(sql: Sql) -> bytes:
            if held := sql.execute(HELD, (name, time.time())).fetchone():
                return bytes(held[0])
            expires_at = None if seconds is None else time.time() + seconds
            sql.execute("REPLACE INTO reservations VALUES (?, ?, ?)", (name, value, expires_at))
            return value

        return self.get(name) or self._database.write(reserve)

    def get(self, name: str) -> bytes | None:
        value: bytes | None = self._database.value(HELD, name, time.time())
        return value


RESERVE = Script("""
local held = redis.call('GET', KEYS[1])
if held then return held end
redis.call('SET', KEYS[1], ARGV[1])
if ARGV[2] ~= '' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return ARGV[1]
""")


class RedisReservations(ReservationStore):
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def reserve(self, name: str, value: bytes, seconds: float | None = None) -> bytes:
        expiry = "" if seconds is None else int(seconds * 1000)
        return bytes(self._redis.run(RESERVE, (PREFIX + name,), value, expiry, safe=True))

    def get(self, name: str) -> bytes | None:
        value: bytes | None = self._redis.ask("GET", PREFIX + name)
        return value
