"""Sessions in Redis.

    dicewright:{ID}:session    hash: revision, record
    dicewright:{ID}:log        list: the updates
    dicewright:{ID}:answers    hash: what a retry gets
    dicewright:alarms          sorted set: when each session next needs looking at
    dicewright:reserved:NAME   string: the signing key, and the ids that creations have claimed

A session's keys share a hash tag, so that one script can change them all on a cluster too. Ids and names are hex
or constants of ours: no user's text is ever part of a key.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from hashlib import sha1
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.retry import Retry

from .contract import ANSWER_SECONDS, Answer, Store, Stored, StoreUnavailable

log = logging.getLogger("dicewright")

ALARMS = "dicewright:alarms"
CHANNEL = "dicewright:changed"

# Waiting for a connection and then for an answer must together leave time to say 503 within two seconds.
POOL_SECONDS = 0.6
SOCKET_SECONDS = 1.1
CONNECTIONS = 64
PING_SECONDS = 5


class _Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


LOAD = _Script("""
local session = redis.call('HMGET', KEYS[1], 'revision', 'record')
return {session[1], session[2], redis.call('HGET', KEYS[2], ARGV[1])}
""")

COMMIT = _Script(f"""
local id, revision, record, answer_name, answer, keep_until, answers_until = unpack(ARGV, 1, 7)
if (redis.call('HGET', KEYS[1], 'revision') or '0') ~= revision then return 0 end
redis.call('HSET', KEYS[1], 'revision', revision + 1, 'record', record)
if answer_name ~= '' then redis.call('HSET', KEYS[3], answer_name, answer) end
for i = 8, #ARGV do redis.call('RPUSH', KEYS[2], ARGV[i]) end
if keep_until ~= '' then
    redis.call('PEXPIREAT', KEYS[1], keep_until)
    redis.call('PEXPIREAT', KEYS[2], keep_until)
    redis.call('PEXPIREAT', KEYS[3], answers_until)
end
-- pcall: a user that may not publish must not turn a move that was made into an error.
if #ARGV >= 8 then redis.pcall('PUBLISH', '{CHANNEL}', id) end
return 1
""")

RESERVE = _Script("""
local held = redis.call('GET', KEYS[1])
if held then return held end
redis.call('SET', KEYS[1], ARGV[1])
if ARGV[2] ~= '' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return ARGV[1]
""")

CLAIM = _Script("""
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, alarm in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], alarm) end
return due
""")


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        pool = redis.BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            timeout=POOL_SECONDS,
            socket_timeout=SOCKET_SECONDS,
            socket_connect_timeout=SOCKET_SECONDS,
            # Retrying is for the caller, who has an idempotency key.
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        self._client: Any = redis.Redis.from_pool(pool)
        self._closed = threading.Event()
        self._fault: str | None = None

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
        return bool(self._run(COMMIT, _keys(id), id, revision, record, *(answer or ("", "")), *expiries, *updates))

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

    def listen(self, changed: Callable[[str | None], None]) -> None:
        threading.Thread(target=self._listen, args=(changed,), daemon=True).start()

    def check(self) -> None:
        # A write, because a replica or a full Redis still answers PING.
        self._ask("PSETEX", "dicewright:probe", 1000, "")

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def _listen(self, changed: Callable[[str | None], None]) -> None:
        while not self._closed.is_set():
            try:
                with self._client.pubsub() as subscription:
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

    def _run(self, script: _Script, keys: Sequence[str], *arguments: object) -> Any:
        try:
            return self._ask("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:  # Redis forgets its scripts when it restarts
            return self._ask("EVAL", script.source, len(keys), *keys, *arguments)

    def _ask(self, *command: object) -> Any:
        try:
            answer = self._client.execute_command(*command)
        except NoScriptError:
            raise
        except (redis.RedisError, OSError) as error:
            # Once for each new fault. Redis repeats the arguments of a command that it does not know: cut them off.
            fault = f"{type(error).__name__}: {str(error).partition(', with args')[0]}"
            if fault != self._fault:
                log.warning("Redis is unavailable: %s", fault)
            self._fault = fault
            raise StoreUnavailable from None
        if self._fault:
            log.info("Redis answers again")
            self._fault = None
        return answer


def _keys(id: str) -> tuple[str, str, str]:
    stem = f"dicewright:{{{id}}}"
    return f"{stem}:session", f"{stem}:log", f"{stem}:answers"


def _milliseconds(seconds: float) -> int:
    return int(seconds * 1000)
