"""Talking to one Redis or to a cluster, and giving up in time to say 503 within two seconds."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from hashlib import sha1
from typing import Any

import gevent
import hiredis
import redis
from gevent.lock import Semaphore
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException
from redis.retry import Retry

from .contract import StoreUnavailable

log = logging.getLogger("dicewright")

POOL_SECONDS = 0.5
SOCKET_SECONDS = 1.0
CONNECTIONS = 64
# A connection that has rested this long is looked at before use, in case Redis has closed it.
RESTED_SECONDS = 0.05
FAULTS = (redis.RedisError, RedisClusterException, OSError)


def client_options(seconds: float = SOCKET_SECONDS) -> dict[str, Any]:
    # No retries: that is for the caller, who has an idempotency key.
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds, "retry": Retry(NoBackoff(), 0), "protocol": 2}


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Connection(ABC):
    def __init__(self) -> None:
        # Callers wait their turn, where redis-py's default pool would fail them.
        self._turns = Semaphore(CONNECTIONS)
        self._fault: str | None = None

    def run(self, script: Script, keys: Sequence[str], *arguments: object) -> Any:
        try:
            return self.ask("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:  # Redis forgets its scripts when it restarts
            return self.ask("EVAL", script.source, len(keys), *keys, *arguments)

    def ask(self, *command: object) -> Any:
        if not self._turns.acquire(timeout=POOL_SECONDS):
            raise StoreUnavailable
        try:
            answer = self._execute(command)
        except NoScriptError:
            raise
        except FAULTS as error:
            # Once for each new fault. Redis repeats the arguments of a command that it does not know: cut them off.
            fault = f"{type(error).__name__}: {str(error).partition(', with args')[0]}"
            if fault != self._fault:
                log.warning("Redis is unavailable: %s", fault)
            self._fault = fault
            raise StoreUnavailable from None
        finally:
            self._turns.release()
        if self._fault:
            log.info("Redis answers again")
            self._fault = None
        return answer

    @abstractmethod
    def subscription(self) -> Any: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _execute(self, command: tuple[Any, ...]) -> Any: ...


class SingleConnection(Connection):
    """Uses redis-py's connections without its client and pool, whose work would be a third of a move's CPU."""

    def __init__(self, url: str) -> None:
        super().__init__()
        try:
            self._pool = redis.ConnectionPool.from_url(url, max_connections=2 * CONNECTIONS, **client_options())
            self._idle: list[tuple[Any, float]] = [(self._pool.make_connection(), 0)]  # connects to nothing yet
        except (TypeError, ValueError):
            raise ValueError("--redis has an option that redis-py does not take") from None

    def subscription(self) -> Any:
        return redis.Redis(connection_pool=self._pool).pubsub()

    def close(self) -> None:
        self._pool.disconnect()
        for line, _ in self._idle:
            line.disconnect()

    def _execute(self, command: tuple[Any, ...]) -> Any:
        try:
            line, used_at = self._idle.pop()
        except IndexError:
            line, used_at = self._pool.make_connection(), 0
        try:
            if used_at and time.monotonic() - used_at > RESTED_SECONDS and _has_closed(line):
                line.disconnect()
            used_at = 0
            line.send_packed_command([hiredis.pack_command(command)], check_health=False)
            answer = line.read_response()
            used_at = time.monotonic()
        finally:
            # After an error, start afresh: a primary that has become a replica refuses writes and stays connected.
            if not used_at:
                line.disconnect()
            self._idle.append((line, used_at))
        return answer


class ClusterConnection(Connection):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url
        self._client: Any = None
        self._connecting = threading.Lock()

    def subscription(self) -> Any:
        return self._connected().pubsub()

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _execute(self, command: tuple[Any, ...]) -> Any:
        # One deadline over all, since the client may go round the nodes with a time-out for each.
        with gevent.Timeout(SOCKET_SECONDS + 0.1) as deadline:
            try:
                return self._connected().execute_command(*command)
            except gevent.Timeout as timeout:
                if timeout is not deadline:
                    raise
                raise redis.TimeoutError("the cluster did not answer in time") from None

    def _connected(self) -> Any:
        # Not before it is needed: this client connects at once, and the service must start with the cluster down.
        with self._connecting:
            if not self._client:
                self._client = redis.RedisCluster.from_url(
                    self._url, max_connections=2 * CONNECTIONS, require_full_coverage=False, **client_options()
                )
        return self._client


def _has_closed(line: Any) -> bool:
    try:
        return bool(line.can_read())
    except redis.ConnectionError:
        return True
