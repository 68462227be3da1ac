"""Each session's record, its log of updates, the answers that a retry gets, and its outbox.

    dicewright:{ID}:session    hash: revision, record, and the expiries that wait for an empty outbox
    dicewright:{ID}:log        list: the updates
    dicewright:{ID}:recent     list: the name of each recent answer, followed by that answer
    dicewright:{ID}:answers    hash: the other answers
    dicewright:{ID}:outbox     list: the entries that its commits left, until they are acknowledged

A session's keys share a hash tag, so that one script can change them all on a cluster too.
"""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from string import Template
from typing import NamedTuple

from .errors import StoreUnavailable
from .redis.connection import Connection, Script
from .redis.replies import pairs
from .redis.subscription import ANNOUNCE
from .sqlite.database import Database, Sql
from .sqlite.polling import Poller

# How long answers are kept once the session has ended.
ANSWER_SECONDS = 24 * 60 * 60
# A move that is retried after so many changes is refused as stale.
RECENT_ANSWERS = 256
# The share of its memory or its disk past which a store takes no new session, unless the disk has this much left.
CROWDED = 0.8
SPARE_BYTES = 256 * 1024 * 1024
PIECE_BYTES = 64 * 1024


class Stored(NamedTuple):
    """A session's record at one revision. `Stored()` is a session that is not there yet."""

    revision: int = 0
    record: bytes = b""
    logged: int = 0  # how many updates its log has
    answer: bytes | None = None


class Answer(NamedTuple):
    """What to tell a retry of the request that made a change."""

    name: str
    value: bytes
    lasting: bool = False  # or else it is kept for at least the next `RECENT_ANSWERS` revisions


class SessionStore(ABC):
    @abstractmethod
    def load(self, id: str, answer: str = "") -> Stored | None:
        """A session, with the answer of that name as of the same instant. `None` if no part of it is there.

        What it returns is as safe as a commit that has returned, even if that commit has not.
        """

    def catch_up(self, id: str, after: int, enough: int = PIECE_BYTES) -> tuple[Stored | None, list[bytes]]:
        """`load`, and the `updates` that lead from `after` to what it gives, in one trip where that saves one."""
        stored = self.load(id)
        return stored, self.updates(id, after, stored.logged, enough) if stored and stored.logged > after else []

    @abstractmethod
    def commit(
        self,
        id: str,
        old: Stored,
        record: bytes,
        updates: Sequence[bytes] = (),
        answer: Answer | None = None,
        keep_until: float | None = None,
        to_outbox: bytes = b"",
    ) -> bool:
        """If the session is still `old`, and has no answer of that name, move it to the next revision, all at once.

        Otherwise change nothing and return false. The records are compared too, since after a failover one revision
        can come twice. A session is kept for ever until `keep_until` is given, and for as long as its outbox, which
        `to_outbox` joins, holds anything. While the store is in doubt, only a session's first commit is made.
        """

    @abstractmethod
    def outbox(self, id: str) -> list[bytes]:
        """The entries that are not yet acknowledged, oldest first."""

    @abstractmethod
    def acknowledge(self, id: str, entry: bytes) -> None:
        """Take that out of the outbox, if it is there."""

    @abstractmethod
    def updates(self, id: str, after: int, last: int, enough: int = PIECE_BYTES) -> list[bytes]:
        """The updates numbered from `after + 1` to `last`, or until they have `enough` bytes. The first is 1."""

    @abstractmethod
    def answers(self, id: str) -> dict[str, bytes]:
        """All that are kept, by name."""

    @abstractmethod
    def rewrite(self, id: str, updates: Mapping[int, bytes], answers: Mapping[str, bytes]) -> None:
        """Replace those updates, by number, and answers. Nothing is added for one that is not there."""

    @abstractmethod
    def listen(self, changed: Callable[[str | None], None]) -> None:
        """Name the one callback, which must not block. It gets the id of a watched session, or `None` for them all.

        It is called after any commit by another store object, once a watch has taken effect, and whenever a commit may
        have been missed. Of this object's own commits, it hears only of one that raised and may yet have been made.
        It is only a hint: read the session.
        """

    @abstractmethod
    def watch(self, id: str) -> None:
        """It neither blocks nor raises. Watches are not counted."""

    @abstractmethod
    def unwatch(self, id: str) -> None:
        """Nor does this."""

    @abstractmethod
    def announce(self, id: str) -> None:
        """Wake whoever else watches that id, as a commit does. It need be no session's."""

    @abstractmethod
    def is_crowded(self) -> bool:
        """Whether the room that is left should be saved for the sessions that are already open."""

    def in_doubt_since(self) -> float | None:
        """When it was last reached anew, by `time.monotonic`, unless that doubt is lifted. It may have gone back."""
        return None

    def lift_doubt(self, since: float) -> None:  # noqa: B027 - a store that is never in doubt has none to lift
        """Unless a later one has taken its place."""

    def eviction_policy(self) -> str | None:
        """The name of the setting under which the store drops keys by itself, if it is known to."""
        return None

    @abstractmethod
    def check(self) -> None:
        """Raise `StoreUnavailable` unless a session could be written now."""


_HAS_OUTBOX = "EXISTS (SELECT 1 FROM outbox WHERE outbox.session = id)"
_IS_KEPT = f"(keep_until IS NULL OR keep_until > :now OR {_HAS_OUTBOX})"
SELECT = f"""
SELECT revision, record, logged, (
    SELECT value FROM answers
    WHERE session = id AND name = :answer AND (answers_until IS NULL OR answers_until > :now OR {_HAS_OUTBOX})
) FROM sessions WHERE id = :id AND {_IS_KEPT}
"""


class SqliteSessions(SessionStore):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._poller = Poller(database)

    def load(self, id: str, answer: str = "") -> Stored | None:
        return self._database.snapshot(lambda sql: _select(sql, id, answer), is_one=True)

    def commit(
        self,
        id: str,
        old: Stored,
        record: bytes,
        updates: Sequence[bytes] = (),
        answer: Answer | None = None,
        keep_until: float | None = None,
        to_outbox: bytes = b"",
    ) -> bool:
        def commit(sql: Sql) -> bool:
            stored, revision = _select(sql, id, answer.name if answer else "") or Stored(), old.revision + 1
            if stored.answer is not None or stored[:3] != old[:3]:
                return False
            if revision == 1:
                sql.execute("DELETE FROM sessions WHERE id = ?", (id,))  # one that has expired
                sql.execute("INSERT INTO sessions VALUES (?, 0, 0, NULL, NULL, x'')", (id,))
            changes = (revision, record, old.logged + len(updates), id)
            sql.execute("UPDATE sessions SET revision = ?, record = ?, logged = ? WHERE id = ?", changes)
            entries = [(id, number, update) for number, update in enumerate(updates, old.logged + 1)]
            sql.executemany("INSERT INTO updates VALUES (?, ?, ?)", entries)
            if answer:
                _keep_answer(sql, id, revision, answer)
            if to_outbox:
                sql.execute("INSERT INTO outbox VALUES (?, ?, ?)", (id, revision, to_outbox))
            if keep_until is not None:
                expiries = (keep_until, _answers_until(keep_until), id)
                sql.execute("UPDATE sessions SET keep_until = ?, answers_until = ? WHERE id = ?", expiries)
            self._poller.note(sql, id)
            return True

        return self._database.write(commit)

    def outbox(self, id: str) -> list[bytes]:
        return [
            entry for (entry,) in self._database.read("SELECT owed FROM outbox WHERE session = ? ORDER BY number", id)
        ]

    def acknowledge(self, id: str, entry: bytes) -> None:
        self._database.change("DELETE FROM outbox WHERE session = ? AND owed = ?", id, entry, synced=False)

    def updates(self, id: str, after: int, last: int, enough: int = PIECE_BYTES) -> list[bytes]:
        query = f"""
        SELECT body FROM sessions JOIN updates ON session = id
        WHERE id = :id AND {_IS_KEPT} AND number > :after AND number <= :last ORDER BY number
        """
        values = {"id": id, "now": time.time(), "after": after, "last": last}

        def read(sql: Sql) -> list[bytes]:
            found, size = [], 0
            with closing(sql.execute(query, values)) as rows:
                while size < enough and (row := rows.fetchone()):
                    found.append(row[0])
                    size += len(row[0])
            return found

        return self._database.snapshot(read, is_one=True)

    def answers(self, id: str) -> dict[str, bytes]:
        return dict(self._database.read("SELECT name, value FROM answers WHERE session = ?", id))

    def rewrite(self, id: str, updates: Mapping[int, bytes], answers: Mapping[str, bytes]) -> None:
        def rewrite(sql: Sql) -> None:
            for statement, values in (
                ("UPDATE updates SET body = ? WHERE session = ? AND number = ?", updates),
                ("UPDATE answers SET value = ? WHERE session = ? AND name = ?", answers),
            ):
                sql.executemany(statement, [(value, id, key) for key, value in values.items()])

        if updates or answers:
            self._database.write(rewrite)

    def listen(self, changed: Callable[[str | None], None]) -> None:
        self._poller.changed = changed

    def watch(self, id: str) -> None:
        self._poller.watch(id)

    def unwatch(self, id: str) -> None:
        self._poller.unwatch(id)

    def announce(self, id: str) -> None:
        self._database.write(lambda sql: self._poller.note(sql, id), synced=False)

    def is_crowded(self) -> bool:
        left, whole = self._database.room()
        return left < min(SPARE_BYTES, (1 - CROWDED) * whole)

    def check(self) -> None:
        self._database.change("REPLACE INTO rates VALUES ('probe', 0, ?)", time.time(), synced=False)


def _select(sql: Sql, id: str, answer: str) -> Stored | None:
    rows = sql.execute(SELECT, {"id": id, "answer": answer, "now": time.time()}).fetchall()
    return Stored(*rows[0]) if rows else None


def _keep_answer(sql: Sql, id: str, revision: int, answer: Answer) -> None:
    row = (id, answer.name, None if answer.lasting else revision, answer.value)
    sql.execute("REPLACE INTO answers VALUES (?, ?, ?, ?)", row)
    if revision > RECENT_ANSWERS:
        sql.execute("DELETE FROM answers WHERE session = ? AND revision <= ?", (id, revision - RECENT_ANSWERS))


LOAD = Script("""
local session = redis.call('HMGET', KEYS[1], 'revision', 'record')
local answer = false
if ARGV[1] ~= '' then
    local at = redis.call('LPOS', KEYS[4], ARGV[1])
    answer = at and redis.call('LINDEX', KEYS[4], at + 1) or redis.call('HGET', KEYS[3], ARGV[1])
end
return {session[1] or 0, session[2] or '', redis.call('LLEN', KEYS[2]), answer}
""")

_UPDATES = """
local function updates(log, first, last, left)
    local found = {}
    for at = first, last - 1, 16 do
        local some = redis.call('LRANGE', log, at, math.min(at + 16, last) - 1)
        for _, update in ipairs(some) do
            found[#found + 1], left = update, left - #update
            if left <= 0 then return found end
        end
        if #some < 16 then break end
    end
    return found
end
"""

UPDATES = Script(f"{_UPDATES}return updates(KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]))")

CATCH_UP = Script(f"""{_UPDATES}
local session, logged = redis.call('HMGET', KEYS[1], 'revision', 'record'), redis.call('LLEN', KEYS[2])
return {{session[1] or 0, session[2] or '', logged, updates(KEYS[2], tonumber(ARGV[1]), logged, tonumber(ARGV[2]))}}
""")

_EXPIRE = """
local function expire(expiries)
    if redis.call('EXISTS', KEYS[5]) == 1 then return redis.call('HSET', KEYS[1], 'expiries', expiries) end
    local keep_until, answers_until = expiries:match('(.*),(.*)')
    for i = 1, 4 do redis.call('PEXPIREAT', KEYS[i], i <= 2 and keep_until or answers_until) end
end
"""

# Numbers come and go as text, which Lua is slow to make.
COMMIT = f"""{_EXPIRE}
local worker, old_revision, old_record, logged, revision, record = unpack(ARGV, 1, 6)
local place, answer_name, answer, expiries, owed = unpack(ARGV, 7, 11)
local stored = redis.call('HMGET', KEYS[1], 'revision', 'record')
if (stored[1] or '0') ~= old_revision or (stored[2] or '') ~= old_record then return 0 end
if redis.call('LLEN', KEYS[2]) ~= tonumber(logged) then return 0 end
if place == 'recent' then
    if redis.call('LPOS', KEYS[4], answer_name) then return 0 end
    if redis.call('RPUSH', KEYS[4], answer_name, answer) > {2 * RECENT_ANSWERS} then
        redis.call('LTRIM', KEYS[4], '2', '-1')
    end
elseif answer_name ~= '' and redis.call('HSETNX', KEYS[3], answer_name, answer) == 0 then
    return 0
end
redis.call('HSET', KEYS[1], 'revision', revision, 'record', record)
for i = 12, #ARGV do redis.call('RPUSH', KEYS[2], ARGV[i]) end
if owed ~= '' then redis.call('RPUSH', KEYS[5], owed) end
if expiries ~= '' then expire(expiries) end
{ANNOUNCE}
return 1
"""

ANSWERS = Script("""
local found = redis.call('HGETALL', KEYS[3])
for _, part in ipairs(redis.call('LRANGE', KEYS[4], 0, -1)) do found[#found + 1] = part end
return found
""")

REWRITE = Script("""
local logged = redis.call('LLEN', KEYS[2])
for i = 2, #ARGV, 2 do
    if i <= 2 * ARGV[1] then
        if tonumber(ARGV[i]) <= logged then redis.call('LSET', KEYS[2], ARGV[i] - 1, ARGV[i + 1]) end
    elseif redis.call('HEXISTS', KEYS[3], ARGV[i]) == 1 then
        redis.call('HSET', KEYS[3], ARGV[i], ARGV[i + 1])
    else
        local at = redis.call('LPOS', KEYS[4], ARGV[i])
        if at then redis.call('LSET', KEYS[4], at + 1, ARGV[i + 1]) end
    end
end
""")

EXPIRE = Script(f"{_EXPIRE}expire(ARGV[1])")

ACKNOWLEDGE = Script(f"""{_EXPIRE}
local expiries = redis.call('LREM', KEYS[5], 1, ARGV[1]) == 1 and redis.call('HGET', KEYS[1], 'expiries')
if expiries then expire(expiries) end
""")

# A script, so that on a cluster it goes to one node: sessions are spread evenly. pcall, for a user without INFO.
MEMORY = Script("""
local info = redis.pcall('INFO', 'memory')
return type(info) == 'string' and info or ''
""")
PROBE = "dicewright:probe"


class RedisSessions(SessionStore):
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._commit, self._announce = (
            Script(Template(source).substitute(redis.subscriptions.verbs._asdict()))
            for source in (COMMIT, f"local worker = ARGV[1]{ANNOUNCE}")
        )

    def load(self, id: str, answer: str = "") -> Stored | None:
        revision, record, logged, given = self._redis.run(LOAD, keys_of(id), answer, safe=True)
        return Stored(int(revision), record, logged, given) if revision or logged else None

    def catch_up(self, id: str, after: int, enough: int = PIECE_BYTES) -> tuple[Stored | None, list[bytes]]:
        revision, record, logged, updates = self._redis.run(CATCH_UP, keys_of(id)[:2], after, enough, safe=True)
        return Stored(int(revision), record, logged) if revision or logged else None, updates

    def commit(
        self,
        id: str,
        old: Stored,
        record: bytes,
        updates: Sequence[bytes] = (),
        answer: Answer | None = None,
        keep_until: float | None = None,
        to_outbox: bytes = b"",
    ) -> bool:
        expiries = "" if keep_until is None else f"{keep_until * 1000:.0f},{_answers_until(keep_until) * 1000:.0f}"
        name, value, lasting = answer or Answer("", b"", lasting=True)
        try:
            is_made = self._redis.run(
                self._commit,
                keys_of(id),
                *(self._redis.subscriptions.name, old.revision, old.record, old.logged, old.revision + 1, record),
                *("" if lasting else "recent", name, value, expiries, to_outbox),
                *updates,
                safe=True,
                guarded=old.revision > 0,
            )
        except StoreUnavailable:
            self._redis.subscriptions.hint(id)  # it may have been made, and nobody else would say so
            raise
        return bool(is_made)

    def outbox(self, id: str) -> list[bytes]:
        return list(self._redis.ask("LRANGE", keys_of(id)[4], 0, -1, safe=True))

    def acknowledge(self, id: str, entry: bytes) -> None:
        self._redis.run(ACKNOWLEDGE, keys_of(id), entry, safe=True)

    def updates(self, id: str, after: int, last: int, enough: int = PIECE_BYTES) -> list[bytes]:
        return list(self._redis.run(UPDATES, keys_of(id)[1:2], after, last, enough)) if last > after else []

    def answers(self, id: str) -> dict[str, bytes]:
        return dict(pairs(self._redis.run(ANSWERS, keys_of(id))))

    def rewrite(self, id: str, updates: Mapping[int, bytes], answers: Mapping[str, bytes]) -> None:
        if updates or answers:
            parts = (part for pair in (*updates.items(), *answers.items()) for part in pair)
            self._redis.run(REWRITE, keys_of(id), len(updates), *parts, safe=True)

    def listen(self, changed: Callable[[str | None], None]) -> None:
        self._redis.subscriptions.changed = changed

    def watch(self, id: str) -> None:
        self._redis.subscriptions.watch(id)

    def unwatch(self, id: str) -> None:
        self._redis.subscriptions.unwatch(id)

    def announce(self, id: str) -> None:
        self._redis.run(self._announce, keys_of(id)[:1], self._redis.subscriptions.name)

    def is_crowded(self) -> bool:
        memory = self._memory()
        return 0 < CROWDED * int(memory.get("maxmemory", 0)) < int(memory.get("used_memory", 0))

    def in_doubt_since(self) -> float | None:
        return self._redis.doubt.since

    def lift_doubt(self, since: float) -> None:
        self._redis.doubt.lift(since)

    def eviction_policy(self) -> str | None:
        policy = self._memory().get("maxmemory_policy")
        return None if policy == "noeviction" else policy

    def check(self) -> None:
        # A write, because a replica or a full Redis still answers PING.
        self._redis.ask("PSETEX", PROBE, 1000, "", safe=True)

    def _memory(self) -> dict[str, str]:
        """Some hosted Redis leave figures out."""
        return dict(re.findall(r"(\w+):(\S+)", self._redis.run(MEMORY, (PROBE,)).decode()))


def keys_of(id: str) -> tuple[str, ...]:
    stem = f"dicewright:{{{id}}}"
    return f"{stem}:session", f"{stem}:log", f"{stem}:answers", f"{stem}:recent", f"{stem}:outbox"


def _answers_until(keep_until: float) -> float:
    return min(keep_until, time.time() + ANSWER_SECONDS)
