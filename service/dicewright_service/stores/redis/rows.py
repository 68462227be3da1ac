"""Redis as rows. Each module of `stores` lists the keys that it keeps."""

import re
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, get_args

import msgspec

from .. import alarms, boards, lists, players, quotas, reservations, rows, sessions, webhooks
from ..errors import StoreUnavailable
from .connection import Connection, Script
from .replies import pairs
from .restoring import commands_for

UPDATES_AT_ONCE = 100
KEYS_AT_ONCE = 200

_ID = "{" + "?" * 32 + "}"
_TAG = re.compile(r"{(?:app:)?(.+?)}")
_CONTENT = re.compile(
    r"dicewright:({[0-9a-f]{32}}:(session|log)|{app:.+}:(listed|webhooks)|{boards}:app:.+|{players}:records)"
)

SESSION = Script("""
local session = redis.call('HMGET', KEYS[1], 'revision', 'record', 'expiries')
local expiries = session[3] or string.format('%d,%d', redis.call('PEXPIRETIME', KEYS[1]),
    math.max(redis.call('PEXPIRETIME', KEYS[3]), redis.call('PEXPIRETIME', KEYS[4]), 0))
return {session[1], session[2], expiries, redis.call('LLEN', KEYS[2]), redis.call('HGETALL', KEYS[3]),
    redis.call('LRANGE', KEYS[4], 0, -1), redis.call('LRANGE', KEYS[5], 0, -1)}
""")

LISTING = Script("""
local listed, present = redis.call('HGET', KEYS[2], ARGV[1]), {}
for member in (listed or ''):gmatch(' (%S+)') do
    if redis.call('ZSCORE', KEYS[1], member) then present[#present + 1] = member end
end
return {listed, redis.call('ZSCORE', KEYS[3], ARGV[1]), present}
""")

RECORD = Script("return {redis.call('HGET', KEYS[1], ARGV[1]), redis.call('HGET', KEYS[2], ARGV[1])}")
PLAYER = Script("return {redis.call('HGET', KEYS[1], ARGV[1]), redis.call('ZSCORE', KEYS[2], ARGV[1])}")
EXPIRING = Script("return {redis.call('GET', KEYS[1]), redis.call('PEXPIRETIME', KEYS[1])}")


class RedisRows(rows.RowStore):
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def read(self) -> Iterator[rows.Row]:
        doubt = self._redis.doubt.since
        for part in (self._sessions, self._webhooks, self._lists, self._boards, self._players, self._others):
            yield from part()
        self._redis.find_moved_keys()
        if self._redis.doubt.since != doubt:  # a scan that goes on at another server may miss keys
            raise StoreUnavailable("Redis restarted, failed over or moved keys meanwhile")

    def write(self, rows: Sequence[rows.Row]) -> None:
        self._redis.write_all([command for row in rows for command in commands_for(row)])

    def is_empty(self) -> bool:
        return not any(map(_CONTENT.fullmatch, self._redis.scan("dicewright:{*")))

    def clear(self) -> None:
        self._redis.write_all([("UNLINK", alarms.key_of(kind)) for kind in get_args(alarms.Kind)])
        keys = self._redis.scan("dicewright:{*")
        while some := list(islice(keys, KEYS_AT_ONCE)):
            self._redis.write_all([("UNLINK", key) for key in some])

    def _sessions(self) -> Iterator[rows.Row]:
        for id in self._tags(f"dicewright:{_ID}:session"):
            keys = sessions.keys_of(id)
            revision, record, expiries, logged, lasting, recent, outbox = self._redis.run(SESSION, keys, safe=True)
            if not revision:
                continue
            for first in range(0, logged, UPDATES_AT_ONCE):
                log = self._redis.ask("LRANGE", keys[1], first, min(logged, first + UPDATES_AT_ONCE) - 1)
                yield from (rows.Update(id, number, body) for number, body in enumerate(log, first + 1))
            yield from (rows.Answer(id, name, None, value) for name, value in pairs(lasting))
            for at, (name, value) in enumerate(pairs(recent), int(revision) - len(recent) // 2 + 1):
                yield rows.Answer(id, name, at, value)
            yield from (rows.Outbox(id, number, entry) for number, entry in enumerate(outbox, 1))
            keep_until, answers_until = map(_time, expiries.split(b","))
            yield rows.Session(id, int(revision), logged, keep_until, keep_until and answers_until, record)

    def _webhooks(self) -> Iterator[rows.Row]:
        # The numbers come first: one that was ahead of the bodies would turn away a webhook that is still in an outbox.
        for key in self._redis.scan(webhooks.last_key("*", "*")):
            number, expires_at = self._redis.run(EXPIRING, (key,))
            if number:
                expires_at = _time(expires_at) or time.time() + webhooks.KEPT_SECONDS
                yield rows.LastWebhook(_tag(key), key.rpartition(":")[2], int(number), expires_at)
        for app in self._tags(webhooks.keys_of("*")[0]):
            for name, body in self._redis.fields("HSCAN", webhooks.keys_of(app)[0]):
                session, number = name.split(":")
                yield rows.Webhook(app, session, int(number), body)
                yield rows.Queue(app, session, 0, 0)

    def _lists(self) -> Iterator[rows.Row]:
        for app in self._tags(lists.keys_of("*")[1]):
            for session, _ in self._redis.fields("HSCAN", lists.keys_of(app)[1]):
                listed, expires_at, present = self._redis.run(LISTING, lists.keys_of(app), session)
                if listed and expires_at:
                    version, _, members = listed.decode().partition(" ")
                    yield rows.Listing(app, session, int(version), float(expires_at), members)
                    yield from (rows.Member(app, member.decode()) for member in present)
        for app in self._tags(lists.keys_of("*")[3]):
            yield from (
                rows.Forgotten(app, it, float(at)) for it, at in self._redis.fields("ZSCAN", lists.keys_of(app)[3])
            )

    def _boards(self) -> Iterator[rows.Row]:
        store = boards.RedisBoards(self._redis)
        for key in self._redis.scan(boards.boards_key("*")):
            for board in store.all(key.removeprefix(boards.boards_key(""))):
                yield rows.Board(*board)
                for user, _ in self._redis.fields("HSCAN", boards.key_of(board.id, "records")):
                    yield from self._record(store, board.id, user)

    def _record(self, store: boards.RedisBoards, board: str, user: str) -> Iterator[rows.Row]:
        """With the transcript that it names, which a better game may replace at any moment."""
        keys, tried = (boards.key_of(board, "records"), boards.key_of(board, "places")), None
        while True:
            record, place = self._redis.run(RECORD, keys, user)
            session = record and msgspec.json.decode(record).get("session")
            transcript = session and store.transcript(session)
            if transcript or not session or record == tried:
                break
            tried = record
        if record:
            yield rows.Record(board, user, place and place.decode(), record)
        if transcript:
            yield rows.Transcript(session, board, transcript)

    def _players(self) -> Iterator[rows.Row]:
        for id, _ in self._redis.fields("HSCAN", players.RECORDS):
            record, due_at = self._redis.run(PLAYER, players.KEYS, id)
            if record:
                yield rows.Player(id, due_at and float(due_at), record)

    def _others(self) -> Iterator[rows.Row]:
        yield from (rows.Opener(id, caller.decode()) for id, caller in self._redis.fields("HSCAN", quotas.CALLERS))
        yield from (rows.Account(name, float(at)) for name, at in self._redis.fields("ZSCAN", quotas.ACCOUNTS))
        for kind in get_args(alarms.Kind):
            yield from (
                rows.Alarm(kind, name, float(at)) for name, at in self._redis.fields("ZSCAN", alarms.key_of(kind))
            )
        for key in self._redis.scan(f"{reservations.PREFIX}*"):
            value, expires_at = self._redis.run(EXPIRING, (key,))
            if value:
                yield rows.Reservation(key.removeprefix(reservations.PREFIX), value, _time(expires_at))

    def _tags(self, pattern: str) -> Iterator[str]:
        return map(_tag, self._redis.scan(pattern))


def _tag(key: str) -> str:
    return str(_TAG.findall(key)[0])


def _time(milliseconds: Any) -> float | None:
    return int(milliseconds) / 1000 if int(milliseconds) >= 0 else None
