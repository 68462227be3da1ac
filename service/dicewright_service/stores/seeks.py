"""Each player's one seek, and the line in which each queue's seekers wait. They are brief, so no backup has them.

dicewright:{app:APP}:seeks     hash: by a user's digest, its member of the next, a space, and the seek
dicewright:{app:APP}:lines     sorted set: LINE:PLACE-DIGEST
dicewright:{app:APP}:lapses    sorted set: by a user's digest, when its seek lapses
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from .digests import DIGEST_LENGTH, digest
from .redis.connection import Connection, Script
from .sqlite.database import Database, Sql

DROPPED_AT_ONCE = 200


class Swap(NamedTuple):
    """A change to one user's seek. Empty bytes are no seek."""

    user: str
    old: bytes
    new: bytes
    line: str = ""  # hex. Empty for a seek that waits in none
    place: str = ""  # digits, as many for each, by which a line is ordered


class SeekStore(ABC):
    """A seek that has lapsed by `now` is not there."""

    @abstractmethod
    def renew(self, app: str, user: str, now: float, until: float) -> bytes:
        """The user's seek, which now lasts until then at least."""

    @abstractmethod
    def swap(self, app: str, swaps: Sequence[Swap], now: float, until: float) -> bool:
        """All at once, if every seek is still as given. The new ones last until then."""

    @abstractmethod
    def around(self, app: str, user: str, most: int, now: float) -> list[bytes]:
        """In their order: the user's seek, and up to so many on each side of it. None, unless it is in a line."""

    @abstractmethod
    def count(self, app: str, line: str, now: float) -> int: ...


_OWN = "SELECT member, seek FROM seeks WHERE app = ? AND user = ? AND expires_at > ?"
_BETWEEN = "FROM seeks WHERE app = ? AND member > ? AND member < ? AND expires_at > ?"


class SqliteSeeks(SeekStore):
    """Nothing here is synced. A match is shown only once its table is stored, which syncs all before it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def renew(self, app: str, user: str, now: float, until: float) -> bytes:
        def renew(sql: Sql) -> bytes:
            statement = "UPDATE seeks SET expires_at = max(expires_at, ?) WHERE app = ? AND user = ? AND expires_at > ?"
            sql.execute(statement, (until, app, digest(user), now))
            return _select(sql, app, user, now)[1]

        return self._database.write(renew, synced=False)

    def swap(self, app: str, swaps: Sequence[Swap], now: float, until: float) -> bool:
        def swap_all(sql: Sql) -> bool:
            if any(_select(sql, app, swap.user, now)[1] != swap.old for swap in swaps):
                return False
            for swap in swaps:
                key = (app, digest(swap.user))
                sql.execute("DELETE FROM seeks WHERE app = ? AND user = ?", key)
                if swap.new:
                    sql.execute("INSERT INTO seeks VALUES (?, ?, ?, ?, ?)", (*key, _member(swap), until, swap.new))
            return True

        return self._database.write(swap_all, synced=False)

    def around(self, app: str, user: str, most: int, now: float) -> list[bytes]:
        def around(sql: Sql) -> list[bytes]:
            def between(low: str, high: str, order: str) -> list[bytes]:
                query = f"SELECT seek {_BETWEEN} ORDER BY member {order} LIMIT ?"
                return [seek for (seek,) in sql.execute(query, (app, low, high, now, most))]

            member, own = _select(sql, app, user, now)
            first, last = _ends(member.partition(":")[0])
            return [*between(first, member, "DESC")[::-1], own, *between(member, last, "ASC")] if member else []

        return self._database.snapshot(around)

    def count(self, app: str, line: str, now: float) -> int:
        return int(self._database.value(f"SELECT count(*) {_BETWEEN}", app, *_ends(line), now))


def _select(sql: Sql, app: str, user: str, now: float) -> tuple[str, bytes]:
    rows: list[tuple[str, bytes]] = sql.execute(_OWN, (app, digest(user), now)).fetchall()
    return rows[0] if rows else ("", b"")


# Each script first drops what has lapsed. If there is more than it should take the time for, it answers nil.
_BEGIN = f"""
local seeks, lines, lapses = unpack(KEYS)
local now = ARGV[1]
local function read(user) return (redis.call('HGET', seeks, user) or ' '):match('^(%S*) (.*)') end
local function drop(user)
    redis.call('ZREM', lines, (read(user)))
    redis.call('HDEL', seeks, user)
    redis.call('ZREM', lapses, user)
end
local function expire_with_the_last()
    local last = redis.call('ZRANGE', lapses, -1, -1, 'WITHSCORES')[2]
    for _, key in ipairs(last and KEYS or {{}}) do redis.call('EXPIRE', key, math.ceil(last - now) + 1) end
end
local lapsed = redis.call('ZRANGEBYSCORE', lapses, '-inf', now, 'LIMIT', 0, {DROPPED_AT_ONCE})
for _, user in ipairs(lapsed) do drop(user) end
if #lapsed == {DROPPED_AT_ONCE} then return false end
"""

RENEW = Script(f"""{_BEGIN}
if redis.call('ZADD', lapses, 'XX', 'GT', 'CH', ARGV[3], ARGV[2]) == 1 then expire_with_the_last() end
return select(2, read(ARGV[2]))
""")

SWAP = Script(f"""{_BEGIN}
for i = 3, #ARGV, 4 do
    if select(2, read(ARGV[i])) ~= ARGV[i + 1] then return 0 end
end
for i = 3, #ARGV, 4 do
    local user, _, new, member = unpack(ARGV, i, i + 3)
    drop(user)
    if new ~= '' then
        redis.call('HSET', seeks, user, member .. ' ' .. new)
        redis.call('ZADD', lapses, ARGV[2], user)
        if member ~= '' then redis.call('ZADD', lines, 0, member) end
    end
end
expire_with_the_last()
return 1
""")

AROUND = Script(f"""{_BEGIN}
local member, found = read(ARGV[2]), {{}}
if member == '' then return found end
local line, at = member:match('^[^:]*:'), redis.call('ZRANK', lines, member)
for _, near in ipairs(redis.call('ZRANGE', lines, math.max(0, at - ARGV[3]), at + ARGV[3])) do
    if near:sub(1, #line) == line then found[#found + 1] = select(2, read(near:sub(-{DIGEST_LENGTH}))) end
end
return found
""")

COUNT = Script(f"{_BEGIN}return redis.call('ZLEXCOUNT', lines, '(' .. ARGV[2], '(' .. ARGV[3])")


class RedisSeeks(SeekStore):
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def renew(self, app: str, user: str, now: float, until: float) -> bytes:
        return bytes(self._run(RENEW, app, now, digest(user), until, safe=True))

    def swap(self, app: str, swaps: Sequence[Swap], now: float, until: float) -> bool:
        changes = (part for swap in swaps for part in (digest(swap.user), swap.old, swap.new, _member(swap)))
        return bool(self._run(SWAP, app, now, until, *changes, safe=True))

    def around(self, app: str, user: str, most: int, now: float) -> list[bytes]:
        return list(self._run(AROUND, app, now, digest(user), most))

    def count(self, app: str, line: str, now: float) -> int:
        return int(self._run(COUNT, app, now, *_ends(line)))

    def _run(self, script: Script, app: str, *arguments: object, safe: bool = False) -> Any:
        keys = [f"dicewright:{{app:{app}}}:{name}" for name in ("seeks", "lines", "lapses")]
        while (reply := self._redis.run(script, keys, *arguments, safe=safe)) is None:
            pass
        return reply


def _member(swap: Swap) -> str:
    return swap.line and f"{swap.line}:{swap.place}-{digest(swap.user)}"


def _ends(line: str) -> tuple[str, str]:
    """Every member of the line lies between these."""
    return f"{line}:", f"{line}:~"
