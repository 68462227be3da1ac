"""When each session next needs looking at.

dicewright:alarms       sorted set
dicewright:reminders    the same, for the outboxes that may hold something
"""

from abc import ABC, abstractmethod
from typing import Literal

from .redis.connection import Connection, Script
from .sqlite.database import Database, Sql

Kind = Literal["alarms", "reminders"]


class AlarmStore(ABC):
    @abstractmethod
    def set(self, alarm: str, at: float) -> None:
        """It is as safe as any commit that follows."""

    @abstractmethod
    def next_at(self) -> float | None:
        """When the earliest is due."""

    @abstractmethod
    def claim(self, now: float, again_at: float, most: int) -> list[str]:
        """Alarms that are due, earliest first. Each rings again at `again_at` unless it is cleared by then."""

    @abstractmethod
    def clear(self, *alarms: str) -> None: ...

    @abstractmethod
    def hasten(self) -> None:
        """Make them all due."""


class SqliteAlarms(AlarmStore):
    def __init__(self, database: Database, kind: Kind) -> None:
        self._database = database
        self._kind = kind

    def set(self, alarm: str, at: float) -> None:
        self._database.change("REPLACE INTO alarms VALUES (?, ?, ?)", self._kind, alarm, at, synced=False)

    def next_at(self) -> float | None:
        at: float | None = self._database.value("SELECT min(at) FROM alarms WHERE kind = ?", self._kind)
        return at

    def claim(self, now: float, again_at: float, most: int) -> list[str]:
        def claim(sql: Sql) -> list[str]:
            query = "SELECT name FROM alarms WHERE kind = ? AND at <= ? ORDER BY at, name LIMIT ?"
            due = [name for (name,) in sql.execute(query, (self._kind, now, most))]
            sql.executemany("REPLACE INTO alarms VALUES (?, ?, ?)", [(self._kind, name, again_at) for name in due])
            return due

        return self._database.write(claim, synced=False)

    def clear(self, *alarms: str) -> None:
        if rows := [(self._kind, alarm) for alarm in alarms]:
            statement = "DELETE FROM alarms WHERE kind = ? AND name = ?"
            self._database.write(lambda sql: sql.executemany(statement, rows).rowcount, synced=False)

    def hasten(self) -> None:
        self._database.change("UPDATE alarms SET at = 0 WHERE kind = ?", self._kind)


CLAIM = Script("""
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, alarm in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], alarm) end
return due
""")


class RedisAlarms(AlarmStore):
    def __init__(self, redis: Connection, kind: Kind) -> None:
        self._redis = redis
        self._key = key_of(kind)

    def set(self, alarm: str, at: float) -> None:
        self._redis.ask("ZADD", self._key, at, alarm, safe=True)

    def next_at(self) -> float | None:
        first = self._redis.ask("ZRANGE", self._key, 0, 0, "WITHSCORES")
        return float(first[1]) if first else None

    def claim(self, now: float, again_at: float, most: int) -> list[str]:
        return [alarm.decode() for alarm in self._redis.run(CLAIM, (self._key,), now, again_at, most)]

    def clear(self, *alarms: str) -> None:
        if alarms:
            self._redis.ask("ZREM", self._key, *alarms)

    def hasten(self) -> None:
        self._redis.ask("ZUNIONSTORE", self._key, 1, self._key, "WEIGHTS", 0, safe=True)


def key_of(kind: str) -> str:
    return f"dicewright:{kind}"
