"""Sessions in Redis.

    dicewright:{ID}:session    hash: revision, record
    dicewright:{ID}:log        list: the updates
    dicewright:{ID}:answers    hash: what a retry gets, and a ring (#0, #1...) of the names of the recent ones
    dicewright:alarms          sorted set: when each session next needs looking at
    dicewright:{open}:callers  hash: who opened each session that has not ended
    dicewright:{open}:counts   hash: how many each caller has
    dicewright:{open}:spent    hash: the updates at each caller's tables today
    dicewright:reserved:NAME   string: the signing key, and the ids that creations have claimed

A session's keys share a hash tag, so that one script can change them all on a cluster too. Ids and names are hex
or constants of ours: no user's text is ever part of a key.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from .connection import ClusterConnection, Script, SingleConnection
from .contract import ANSWER_SECONDS, CROWDED, RECENT_ANSWERS, SPENDING_SECONDS, Admission, Answer, Store, Stored

ALARMS = "dicewright:alarms"
OPEN = ("dicewright:{open}:callers", "dicewright:{open}:counts")
SPENT = "dicewright:{open}:spent"
CHANNEL = "dicewright:changed"
PING_SECONDS = 5

LOAD = Script("""
local session = redis.call('HMGET', KEYS[1], 'revision', 'record')
return {session[1], session[2], redis.call('HGET', KEYS[2], ARGV[1])}
""")

COMMIT = Script(f"""
local id, revision, record, answer_name, answer, place, keep_until, answers_until = unpack(ARGV, 1, 8)
if (redis.call('HGET', KEYS[1], 'revision') or '0') ~= revision then return 0 end
redis.call('HSET', KEYS[1], 'revision', revision + 1, 'record', record)
if answer_name ~= '' then redis.call('HSET', KEYS[3], answer_name, answer) end
if place ~= '' then
    local oldest = redis.call('HGET', KEYS[3], place)
    if oldest then redis.call('HDEL', KEYS[3], oldest) end
    redis.call('HSET', KEYS[3], place, answer_name)
end
for i = 9, #ARGV do redis.call('RPUSH', KEYS[2], ARGV[i]) end
if keep_until ~= '' then
    redis.call('PEXPIREAT', KEYS[1], keep_until)
    redis.call('PEXPIREAT', KEYS[2], keep_until)
    redis.call('PEXPIREAT', KEYS[3], answers_until)
end
-- pcall: a user that may not publish must not turn a move that was made into an error.
if #ARGV >= 9 then redis.pcall('PUBLISH', '{CHANNEL}', id) end
return 1
""")

RESERVE = Script("""
local held = redis.call('GET', KEYS[1])
if held then return held end
redis.call('SET', KEYS[1], ARGV[1])
if ARGV[2] ~= '' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return ARGV[1]
""")

CLAIM = Script("""
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, alarm in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], alarm) end
return due
""")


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
local caller = redis.call('HGET', KEYS[1], ARGV[1])
if not caller then return 0 end
local spent = redis.call('HINCRBY', KEYS[2], caller, ARGV[2])
if redis.call('TTL', KEYS[2]) < 0 then redis.call('EXPIRE', KEYS[2], {SPENDING_SECONDS}) end
return spent
""")

# A script, so that on a cluster it goes to one node: sessions are spread evenly. pcall, for a user without INFO.
MEMORY = Script("""
local info = redis.pcall('INFO', 'memory')
if type(info) ~= 'string' then return {0, 0} end
return {info:match('used_memory:(%d+)'), info:match('maxmemory:(%d+)') or 0}
""")


class RedisStore(Store):
    def __init__(self, url: str, *, cluster: bool = False) -> None:
        self._connection = ClusterConnection(url) if cluster else SingleConnection(url)
        self._ask, self._run = self._connection.ask, self._connection.run
        self._closed = threading.Event()

    def load(self, id: str, answer: str = "") -> Stored | None:
        session, _, answers = _keys(id)
        if answer:
            revision, record, given = self._run(LOAD, (session, answers), answer)
        else:
            (revision, record), given = self._ask("HMGET", session, "revision", "record"), None
        return Stored(int(revision), record, given) if revision else None

    def commit(
        self,
        id: str,
        revision: int,
        record: bytes,
        updates: Sequence[bytes] = (),
        answer: Answer | None = None,
        keep_until: float | None = None,
    ) -> bool:
        expiries: tuple[object, ...] = ("", "")
        if keep_until is not None:
            expiries = (_milliseconds(keep_until), _milliseconds(min(keep_until, time.time() + ANSWER_SECONDS)))
        name, value, lasting = answer or ("", b"", True)
        place = "" if lasting else f"#{revision % RECENT_ANSWERS}"
        return bool(self._run(COMMIT, _keys(id), id, revision, record, name, value, place, *expiries, *updates))

    def updates(self, id: str, after: int, last: int) -> list[bytes]:
        return list(self._ask("LRANGE", _keys(id)[1], after, last - 1)) if last > after else []

    def reserve(self, name: str, value: bytes, seconds: float | None = None) -> bytes:
        expiry = "" if seconds is None else _milliseconds(seconds)
        return bytes(self._run(RESERVE, (f"dicewright:reserved:{name}",), value, expiry))

    def reserved(self, name: str) -> bytes | None:
        value: bytes | None = self._ask("GET", f"dicewright:reserved:{name}")
        return value

    def set_alarm(self, alarm: str, at: float) -> None:
        self._ask("ZADD", ALARMS, at, alarm)

    def claim_alarms(self, now: float, again_at: float, most: int) -> list[str]:
        return [alarm.decode() for alarm in self._run(CLAIM, (ALARMS,), now, again_at, most)]

    def clear_alarm(self, alarm: str) -> None:
        self._ask("ZREM", ALARMS, alarm)

    def admit(self, id: str, caller: str, most_for_caller: int | None, most: int | None) -> Admission:
        return Admission(self._run(ADMIT, OPEN, id, caller, most_for_caller or "", most or ""))

    def release(self, id: str) -> None:
        self._run(RELEASE, OPEN, id)

    def spend(self, id: str, updates: int) -> int:
        return int(self._run(SPEND, (OPEN[0], SPENT), id, updates))

    def spent(self, caller: str) -> int:
        return int(self._ask("HGET", SPENT, caller) or 0)

    def count_open(self) -> int:
        return int(self._ask("HLEN", OPEN[0]))

    def is_crowded(self) -> bool:
        used, most = map(int, self._run(MEMORY, OPEN[:1]))
        return 0 < CROWDED * most < used

    def listen(self, changed: Callable[[str | None], None]) -> None:
        threading.Thread(target=self._listen, args=(changed,), daemon=True).start()

    def check(self) -> None:
        # A write, because a replica or a full Redis still answers PING.
        self._ask("PSETEX", "dicewright:probe", 1000, "")

    def close(self) -> None:
        self._closed.set()
        self._connection.close()

    def _listen(self, changed: Callable[[str | None], None]) -> None:
        while not self._closed.is_set():
            try:
                with self._connection.subscription() as subscription:
                    subscription.subscribe(CHANNEL)
                    self._relay(subscription, changed)
            except Exception:  # whatever it was, the cure is a new connection
                self._closed.wait(0.25)

    def _relay(self, subscription: Any, changed: Callable[[str | None], None]) -> None:
        """Returns when the connection has gone silent."""
        pinged = False
        while not self._closed.is_set():
            message = subscription.get_message(timeout=PING_SECONDS)
            if message is None:
                if pinged:
                    return
                subscription.ping()
            elif message["type"] == "message":
                changed(message["data"].decode())
            elif message["type"] == "subscribe":
                changed(None)  # whatever was published before this is lost
            pinged = message is None


def _keys(id: str) -> tuple[str, str, str]:
    stem = f"dicewright:{{{id}}}"
    return f"{stem}:session", f"{stem}:log", f"{stem}:answers"


def _milliseconds(seconds: float) -> int:
    return int(seconds * 1000)
