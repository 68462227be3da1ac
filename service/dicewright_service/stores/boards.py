"""Leaderboards: each one's definition, a record for each user, their order, and the transcripts that they keep.

    dicewright:{boards}:app:APP       hash: by a board's name, its id and then its definition
    dicewright:{boards}:ID:records    hash: by a user's digest
    dicewright:{boards}:ID:places     hash: by a user's digest, that user's member of the next
    dicewright:{boards}:ID:order      sorted set: PLACE-DIGEST
    dicewright:{boards}:ID:sessions   set: the sessions whose transcripts it keeps
    dicewright:{boards}:transcripts   hash: by session
    dicewright:{boards}:deleted       set: boards whose transcripts are still to be cleared away

All boards share a hash tag, so that a transcript is found by its session alone and still changes with its record.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .digests import DIGEST_LENGTH, digest
from .redis.connection import Connection, Script
from .redis.replies import pairs
from .sqlite.database import Database, Sql

ID_LENGTH = 32
PURGED_AT_ONCE = 200
TRANSCRIPTS, DELETED = "dicewright:{boards}:transcripts", "dicewright:{boards}:deleted"


class StoredBoard(NamedTuple):
    app: str
    name: str
    id: str  # hex. A board that is deleted and made again has another
    definition: bytes


class Swap(NamedTuple):
    """A change to one user's record. Empty bytes are no record."""

    user: str
    old: bytes
    new: bytes
    # `GROUP-TIE` in digits, by which records are ordered. Those of one group share a rank. Empty to be left out.
    place: str = ""


class Ranked(NamedTuple):
    rank: int
    place: str
    record: bytes


class BoardStore(ABC):
    @abstractmethod
    def get(self, app: str, name: str) -> StoredBoard | None: ...

    @abstractmethod
    def all(self, app: str) -> list[StoredBoard]: ...

    @abstractmethod
    def define(self, old: StoredBoard | None, new: StoredBoard, most: int, *, if_empty: bool = False) -> bool:
        """Replace `old`, if that is what is there. False too for a board past the app's `most`, or one not empty."""

    @abstractmethod
    def delete(self, board: StoredBoard) -> None: ...

    @abstractmethod
    def purge(self) -> bool:
        """Clear away some of what deleted boards kept. True if there may be more."""

    @abstractmethod
    def records(self, board: StoredBoard, users: Sequence[str]) -> list[bytes]:
        """They are as safe as a swap that has returned, so one that already counts a game needs no other."""

    @abstractmethod
    def records_of(self, user: str, boards: Sequence[StoredBoard]) -> list[bytes]:
        """As `records`, for one user on many boards."""

    @abstractmethod
    def swap(self, board: StoredBoard, swaps: Sequence[Swap], transcripts: Mapping[str, bytes] | None = None) -> bool:
        """All at once, if the board and every record are still as given. An empty transcript drops the one kept."""

    @abstractmethod
    def page(
        self, board: StoredBoard, most: int, after: str = "", around: str | None = None, before: str = ""
    ) -> list[Ranked]:
        """Best first: the records just after a place, just before one, or round a user. None, if the user has none."""

    @abstractmethod
    def transcript(self, session: str) -> bytes | None: ...


class SqliteBoards(BoardStore):
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, app: str, name: str) -> StoredBoard | None:
        return self._database.snapshot(lambda sql: _select_board(sql, app, name), is_one=True)

    def all(self, app: str) -> list[StoredBoard]:
        return list(map(StoredBoard._make, self._database.read("SELECT * FROM boards WHERE app = ?", app)))

    def define(self, old: StoredBoard | None, new: StoredBoard, most: int, *, if_empty: bool = False) -> bool:
        def define(sql: Sql) -> bool:
            (count,) = sql.execute("SELECT count(*) FROM boards WHERE app = ?", (new.app,)).fetchone()
            is_used = if_empty and sql.execute("SELECT 1 FROM records WHERE board = ? LIMIT 1", (new.id,)).fetchall()
            if _select_board(sql, new.app, new.name) != old or (not old and count >= most) or is_used:
                return False
            sql.execute("REPLACE INTO boards VALUES (?, ?, ?, ?)", new)
            return True

        return self._database.write(define)

    def delete(self, board: StoredBoard) -> None:
        def delete(sql: Sql) -> None:
            if sql.execute("DELETE FROM boards WHERE id = ?", (board.id,)).rowcount:
                sql.execute("INSERT INTO deleted_boards VALUES (?)", (board.id,))

        self._database.write(delete)

    def purge(self) -> bool:
        def purge(sql: Sql) -> None:
            some = "DELETE FROM {0} WHERE rowid IN (SELECT rowid FROM {0} WHERE board = ? LIMIT ?)"
            counts = [sql.execute(some.format(it), (id, PURGED_AT_ONCE)).rowcount for it in ("transcripts", "records")]
            if not any(counts):
                sql.execute("DELETE FROM deleted_boards WHERE id = ?", (id,))

        if id := self._database.value("SELECT id FROM deleted_boards LIMIT 1"):
            self._database.write(purge, synced=False)
        return bool(id)

    def records(self, board: StoredBoard, users: Sequence[str]) -> list[bytes]:
        return self._database.snapshot(lambda sql: [_select_record(sql, board, user) for user in users])

    def records_of(self, user: str, boards: Sequence[StoredBoard]) -> list[bytes]:
        return self._database.snapshot(lambda sql: [_select_record(sql, board, user) for board in boards])

    def swap(self, board: StoredBoard, swaps: Sequence[Swap], transcripts: Mapping[str, bytes] | None = None) -> bool:
        def swap_all(sql: Sql) -> bool:
            is_as_given = all(_select_record(sql, board, swap.user) == swap.old for swap in swaps)
            if _select_board(sql, board.app, board.name) != board or not is_as_given:
                return False
            for swap in swaps:
                key = (board.id, digest(swap.user))
                sql.execute("DELETE FROM records WHERE board = ? AND user = ?", key)
                if swap.new:
                    sql.execute("INSERT INTO records VALUES (?, ?, ?, ?)", (*key, _member(swap) or None, swap.new))
            for session, transcript in (transcripts or {}).items():
                sql.execute("DELETE FROM transcripts WHERE session = ?", (session,))
                if transcript:
                    sql.execute("INSERT INTO transcripts VALUES (?, ?, ?)", (session, board.id, transcript))
            return True

        return self._database.write(swap_all)

    def page(
        self, board: StoredBoard, most: int, after: str = "", around: str | None = None, before: str = ""
    ) -> list[Ranked]:
        def page(sql: Sql) -> list[Ranked]:
            def select(columns: str, condition: str, *values: object) -> list[Any]:
                query = f"SELECT {columns} FROM records WHERE board = ? AND {condition}"
                return sql.execute(query, (board.id, *values)).fetchall()

            start = after
            if around is not None:
                if not (own := select("place", "user = ? AND place IS NOT NULL", digest(around))):
                    return []
                above = select("place", "place < ? ORDER BY place DESC LIMIT 1 OFFSET ?", *own[0], (most - 1) // 2)
                start = above[0][0] if above else ""
            if before:
                found = select("place, record", "place < ? ORDER BY place DESC LIMIT ?", before, most)[::-1]
            else:
                found = select("place, record", "place > ? ORDER BY place LIMIT ?", start, most)
            if not found:
                return []
            places, records = map(list, zip(*found, strict=True))
            group, query = _group(places[0]), "SELECT total(count) FROM ties WHERE board = ? AND score"
            ahead, tied = (int(sql.execute(f"{query} {sign} ?", (board.id, group)).fetchone()[0]) for sign in "<=")
            # This is off only if the page ends within its first group, and then it decides no rank.
            first = ahead + tied - sum(_group(place) == group for place in places)
            return _ranked(first, ahead, places, records)

        return self._database.snapshot(page) if self.get(board.app, board.name) else []

    def transcript(self, session: str) -> bytes | None:
        transcript: bytes | None = self._database.value("SELECT transcript FROM transcripts WHERE session = ?", session)
        return transcript


def _select_board(sql: Sql, app: str, name: str) -> StoredBoard | None:
    rows = sql.execute("SELECT * FROM boards WHERE app = ? AND name = ?", (app, name)).fetchall()
    return StoredBoard(*rows[0]) if rows else None


def _select_record(sql: Sql, board: StoredBoard, user: str) -> bytes:
    rows = sql.execute("SELECT record FROM records WHERE board = ? AND user = ?", (board.id, digest(user))).fetchall()
    return bytes(rows[0][0]) if rows else b""


_KEYS = "local boards, records, places, order, sessions, transcripts, deleted = unpack(KEYS)"

DEFINE = Script(f"""{_KEYS}
local name, old, new, most, if_empty = unpack(ARGV)
if (redis.call('HGET', boards, name) or '') ~= old then return 0 end
if old == '' and redis.call('HLEN', boards) >= tonumber(most) then return 0 end
if if_empty == '1' and redis.call('EXISTS', records) == 1 then return 0 end
redis.call('HSET', boards, name, new)
return 1
""")

DELETE = Script(f"""{_KEYS}
local name, id = unpack(ARGV)
if (redis.call('HGET', boards, name) or ''):sub(1, #id) ~= id then return end
redis.call('HDEL', boards, name)
redis.call('UNLINK', records, places, order)
redis.call('SADD', deleted, id)
""")

PURGE = Script(f"""
local sessions, transcripts, deleted = unpack(KEYS)
local some = redis.call('SPOP', sessions, {PURGED_AT_ONCE})
if #some > 0 then redis.call('HDEL', transcripts, unpack(some)) else redis.call('SREM', deleted, ARGV[1]) end
""")

RECORDS_OF = Script("""
local found = {}
for i, records in ipairs(KEYS) do found[i] = redis.call('HGET', records, ARGV[1]) or '' end
return found
""")

_PUT = """
local function put(records, places, order, user, new, place)
    if new == '' then redis.call('HDEL', records, user) else redis.call('HSET', records, user, new) end
    redis.call('ZREM', order, redis.call('HGET', places, user) or '')
    if place == '' then return redis.call('HDEL', places, user) end
    redis.call('HSET', places, user, place)
    redis.call('ZADD', order, 0, place)
end
"""

PUT_RECORD = Script(f"{_PUT}put(KEYS[1], KEYS[2], KEYS[3], unpack(ARGV))")

SWAP = Script(f"""{_KEYS}{_PUT}
local last = 3 + 4 * ARGV[3]
if redis.call('HGET', boards, ARGV[1]) ~= ARGV[2] then return 0 end
for i = 4, last, 4 do
    if (redis.call('HGET', records, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end
for i = 4, last, 4 do put(records, places, order, ARGV[i], ARGV[i + 2], ARGV[i + 3]) end
for i = last + 1, #ARGV, 2 do
    if ARGV[i + 1] == '' then
        redis.call('HDEL', transcripts, ARGV[i])
        redis.call('SREM', sessions, ARGV[i])
    else
        redis.call('HSET', transcripts, ARGV[i], ARGV[i + 1])
        redis.call('SADD', sessions, ARGV[i])
    end
end
return 1
""")

PAGE = Script(f"""{_KEYS}
local most, after, around, before = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local nothing = {{0, 0, {{}}, {{}}}}
local first = redis.call('ZLEXCOUNT', order, '-', '[' .. after)
if around ~= '' then
    local place = redis.call('HGET', places, around)
    if not place then return nothing end
    first = math.max(0, redis.call('ZRANK', order, place) - math.floor((most - 1) / 2))
elseif before ~= '' then
    local above = redis.call('ZLEXCOUNT', order, '-', '(' .. before)
    if above == 0 then return nothing end
    most = math.min(most, above)
    first = above - most
end
local found, users = redis.call('ZRANGE', order, first, first + most - 1), {{}}
if #found == 0 then return nothing end
for i, place in ipairs(found) do users[i] = place:sub(-{DIGEST_LENGTH}) end
local ahead = redis.call('ZLEXCOUNT', order, '-', '(' .. found[1]:match('^[^-]*'))
return {{first, ahead, found, redis.call('HMGET', records, unpack(users))}}
""")


class RedisBoards(BoardStore):
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def get(self, app: str, name: str) -> StoredBoard | None:
        value = self._redis.ask("HGET", boards_key(app), name)
        return _read(app, name, value) if value else None

    def all(self, app: str) -> list[StoredBoard]:
        found = self._redis.ask("HGETALL", boards_key(app))
        return [_read(app, name, value) for name, value in pairs(found)]

    def define(self, old: StoredBoard | None, new: StoredBoard, most: int, *, if_empty: bool = False) -> bool:
        values = (_value(old) if old else b"", _value(new))
        return bool(self._redis.run(DEFINE, _keys(new), new.name, *values, most, int(if_empty), safe=True))

    def delete(self, board: StoredBoard) -> None:
        self._redis.run(DELETE, _keys(board), board.name, board.id, safe=True)

    def purge(self) -> bool:
        if id := self._redis.ask("SRANDMEMBER", DELETED):
            self._redis.run(PURGE, (key_of(id.decode(), "sessions"), TRANSCRIPTS, DELETED), id)
        return bool(id)

    def records(self, board: StoredBoard, users: Sequence[str]) -> list[bytes]:
        found = self._redis.ask("HMGET", key_of(board.id, "records"), *map(digest, users), safe=True)
        return [record or b"" for record in found]

    def records_of(self, user: str, boards: Sequence[StoredBoard]) -> list[bytes]:
        keys = [key_of(board.id, "records") for board in boards]
        return list(self._redis.run(RECORDS_OF, keys, digest(user), safe=True)) if keys else []

    def swap(self, board: StoredBoard, swaps: Sequence[Swap], transcripts: Mapping[str, bytes] | None = None) -> bool:
        changes = [part for swap in swaps for part in (digest(swap.user), swap.old, swap.new, _member(swap))]
        kept = [part for item in (transcripts or {}).items() for part in item]
        arguments = (board.name, _value(board), len(swaps), *changes, *kept)
        return bool(self._redis.run(SWAP, _keys(board), *arguments, safe=True))

    def page(
        self, board: StoredBoard, most: int, after: str = "", around: str | None = None, before: str = ""
    ) -> list[Ranked]:
        user = "" if around is None else digest(around)
        first, ahead, places, records = self._redis.run(PAGE, _keys(board), most, after, user, before)
        return _ranked(first, ahead, [place.decode() for place in places], records)

    def transcript(self, session: str) -> bytes | None:
        transcript: bytes | None = self._redis.ask("HGET", TRANSCRIPTS, session)
        return transcript


def boards_key(app: str) -> str:
    return f"dicewright:{{boards}}:app:{app}"


def key_of(id: str, part: str) -> str:
    return f"dicewright:{{boards}}:{id}:{part}"


def _keys(board: StoredBoard) -> list[str]:
    own = [key_of(board.id, part) for part in ("records", "places", "order", "sessions")]
    return [boards_key(board.app), *own, TRANSCRIPTS, DELETED]


def _value(board: StoredBoard) -> bytes:
    return board.id.encode() + board.definition


def _read(app: str, name: str, value: bytes) -> StoredBoard:
    return StoredBoard(app, name, value[:ID_LENGTH].decode(), value[ID_LENGTH:])


def _member(swap: Swap) -> str:
    return swap.place and f"{swap.place}-{digest(swap.user)}"


def _group(place: str) -> str:
    return place.partition("-")[0]


def _ranked(first: int, ahead: int, places: list[str], records: list[bytes]) -> list[Ranked]:
    """`first` is how many places come before these, and `ahead` how many come before the group of the first."""
    ranks = {_group(place): ahead + 1 for place in places[:1]}
    return [
        Ranked(ranks.setdefault(_group(place), rank), place, record)
        for rank, (place, record) in enumerate(zip(places, records, strict=True), first + 1)
    ]
