"""The players of every app, each under an id that their token holds.

dicewright:{players}:records  hash: by id
dicewright:{players}:due      sorted set: when a record next needs looking at, if it ever does
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from .alarms import CLAIM
from .redis.connection import Connection, Script
from .sqlite.database import Database, Sql

KEYS = RECORDS, DUE = "dicewright:{players}:records", "dicewright:{players}:due"
READ_AT_ONCE = 200


class PlayerStore(ABC):
    @abstractmethod
    def get(self, id: str) -> bytes:
        """Empty if there is none."""

    @abstractmethod
    def swap(self, id: str, old: bytes, new: bytes, due_at: float | None = None) -> bool:
        """Replace a record, unless it is no longer `old`. An empty one stands for none."""

    @abstractmethod
    def claim(self, now: float, again_at: float, most: int) -> list[str]:
        """The ids that are due, earliest first. Each is due again at `again_at` unless it is swapped by then."""

    @abstractmethod
    def all(self) -> Iterator[bytes]:
        """Every record, a few at a time. One may come twice."""


RECORD = "SELECT record FROM players WHERE id = ?"
DUE_IDS = "SELECT id FROM players WHERE due_at <= ? ORDER BY due_at, id LIMIT ?"


class SqlitePlayers(PlayerStore):
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, id: str) -> bytes:
        return self._database.value(RECORD, id) or b""

    def swap(self, id: str, old: bytes, new: bytes, due_at: float | None = None) -> bool:
        def swap(sql: Sql) -> bool:
            if (sql.execute(RECORD, (id,)).fetchone() or (b"",))[0] != old:
                return False
            if new:
                sql.execute("REPLACE INTO players VALUES (?, ?, ?)", (id, due_at, new))
            else:
                sql.execute("DELETE FROM players WHERE id = ?", (id,))
            return True

        return self._database.write(swap)

    def claim(self, now: float, again_at: float, most: int) -> list[str]:
        def claim(sql: Sql) -> list[str]:
            due = [id for (id,) in sql.execute(DUE_IDS, (now, most))]
            sql.executemany("UPDATE players SET due_at = ? WHERE id = ?", [(again_at, id) for id in due])
            return due

        return self._database.write(claim, synced=False) if self._database.read(DUE_IDS, now, 1) else []

    def all(self) -> Iterator[bytes]:
        after, query = "", "SELECT id, record FROM players WHERE id > ? ORDER BY id LIMIT ?"
        while found := self._database.read(query, after, READ_AT_ONCE):
            yield from (record for _, record in found)
            after = found[-1][0]


SWAP = Script("""
local id, old, new, due_at = unpack(ARGV)
if (redis.call('HGET', KEYS[1], id) or '') ~= old then return 0 end
if new == '' then redis.call('HDEL', KEYS[1], id) else redis.call('HSET', KEYS[1], id, new) end
if new == '' or due_at == '' then redis.call('ZREM', KEYS[2], id) else redis.call('ZADD', KEYS[2], due_at, id) end
return 1
""")


class RedisPlayers(PlayerStore):
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def get(self, id: str) -> bytes:
        return self._redis.ask("HGET", RECORDS, id, safe=True) or b""

    def swap(self, id: str, old: bytes, new: bytes, due_at: float | None = None) -> bool:
        return bool(self._redis.run(SWAP, KEYS, id, old, new, "" if due_at is None else due_at, safe=True))

    def claim(self, now: float, again_at: float, most: int) -> list[str]:
        return [id.decode() for id in self._redis.run(CLAIM, (DUE,), now, again_at, most)]

    def all(self) -> Iterator[bytes]:
        return (record for _, record in self._redis.fields("HSCAN", RECORDS))
