"""Talking to one Redis or to a cluster, and giving up in time to say 503 within two seconds."""

import logging
import threading
from collections.abc import Sequence
from hashlib import sha1
from typing import Any

import gevent
import redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException
from redis.retry import Retry

from .contract import StoreUnavailable

log = logging.getLogger("dicewright")

POOL_SECONDS = 0.5
SOCKET_SECONDS = 1.0
CONNECTIONS = 64
FAULTS = (redis.RedisError, RedisClusterException, OSError)

# No retries: that is for the caller, who has an idempotency key.
_OPTIONS: dict[str, Any] = {
    "socket_timeout": SOCKET_SECONDS,
    "socket_connect_timeout": SOCKET_SECONDS,
    "retry": Retry(NoBackoff(), 0),
    "protocol": 2,
}


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Connection:
    def __init__(self, url: str) -> None:
        self._url = url
        self._client: Any = None
        self._fault: str | None = None
        try:
            redis.ConnectionPool.from_url(url).make_connection()  # reads the URL's options, and connects to nothing
        except (TypeError, ValueError):
            raise ValueError("--redis has an option that redis-py does not take") from None

    def run(self, script: Script, keys: Sequence[str], *arguments: object) -> Any:
        try:
            return self.ask("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:  # Redis forgets its scripts when it restarts
            return self.ask("EVAL", script.source, len(keys), *keys, *arguments)

    def ask(self, *command: object) -> Any:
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
        if self._fault:
            log.info("Redis answers again")
            self._fault = None
        return answer

    def subscription(self) -> Any:
        return self._connected().pubsub()

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _execute(self, command: tuple[object, ...]) -> Any:
        return self._connected().execute_command(*command)

    def _connected(self) -> Any:
        if not self._client:
            # The default pool fails when it is full, where this one waits.
            pool = redis.BlockingConnectionPool.from_url(
                self._url, max_connections=CONNECTIONS, timeout=POOL_SECONDS, **_OPTIONS
            )
            self._client = redis.Redis.from_pool(pool)
        return self._client


class ClusterConnection(Connection):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._turns = threading.BoundedSemaphore(CONNECTIONS)
        self._connecting = threading.Lock()

    def _execute(self, command: tuple[object, ...]) -> Any:
        # One deadline over all, since the client may go round the nodes with a time-out for each.
        with gevent.Timeout(POOL_SECONDS + SOCKET_SECONDS) as deadline:
            try:
                with self._turns:
                    return super()._execute(command)
            except gevent.Timeout as timeout:
                if timeout is not deadline:
                    raise
                raise redis.TimeoutError("the cluster did not answer in time") from None

    def _connected(self) -> Any:
        # Not before it is needed: this client connects at once, and the service must start with the cluster down.
        with self._connecting:
            if not self._client:
                self._client = redis.RedisCluster.from_url(
                    self._url, max_connections=2 * CONNECTIONS, require_full_coverage=False, **_OPTIONS
                )
        return self._client
