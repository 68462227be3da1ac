"""A worker's one connection to a Redis server. Commands queue for it, and those that wait together go in one write.

redis-py's client and pool would open a connection for each request at once, and cost more than a move does.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import gevent
import redis
from redis.exceptions import ReadOnlyError

from ..batches import Batches
from .clients import FAULTS, SOCKET_SECONDS, Address, pack
from .replicas import Replicas, Unconfirmed

# A connection that has lain for longer may have been closed meanwhile, so it is looked at first.
WARM_SECONDS = 0.1
# Commands that have waited this long behind some that got no answer are not sent, so that their 503 comes in time.
QUEUE_SECONDS_IN_A_FAULT = 0.5


class Command(NamedTuple):
    packed: bytes
    key: str = ""
    safe: bool = False  # its reply waits until every live replica has all that it wrote or read
    guarded: bool = False  # it is not sent, and its reply is `None`, while the connection is in doubt


class Doubt:
    """That a server may have come back with less. It is raised when one serves anew, and lifted once looked into."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._is_waiting = False

    @property
    def since(self) -> float | None:
        return time.monotonic() if self._is_waiting else self._since

    def raise_now(self) -> None:
        self._since = time.monotonic()

    def wait_for_cluster(self, *, is_down: bool) -> None:
        """A node that has restarted answers long before it serves, and cannot be looked into until it does."""
        if self._is_waiting:
            self.raise_now()
        self._is_waiting = is_down

    def lift(self, since: float) -> None:
        if self.since == since:
            self._since = None


class Pipeline:
    def __init__(self, pool: Any, doubt: Doubt, replicas: Callable[["Pipeline"], Replicas | None]) -> None:
        self.pool = pool
        self.connections = 0  # how often it has connected
        self._connection = pool.connection_class(**pool.connection_kwargs)
        self._doubt = doubt
        self._replicas = replicas(self)
        self._answered_at: float | None = None  # `None` while it is not connected
        self._silent_at = 0.0
        self.send = Batches(self._send).submit

    @property
    def address(self) -> Address:
        return self._connection.host, self._connection.port

    def ask(self, *command: Any, safe: bool = False) -> Any:
        return self.send([Command(pack(*command), safe=safe)])[0]

    def close(self) -> None:
        self._answered_at = None
        self._connection.disconnect()

    def _send(self, commands: list[Command], began: float) -> list[Any]:
        if self._silent_at > began and time.monotonic() - began > QUEUE_SECONDS_IN_A_FAULT:
            raise redis.TimeoutError("it did not answer the commands before")
        try:
            self._connect()
            if self._doubt.since is None:
                return self._confirmed(commands)
            replies = iter(self._confirmed([command for command in commands if not command.guarded]))
        except BaseException:
            self._silent_at = time.monotonic()
            self.close()  # or the next command would be given a reply that is still to come
            raise
        return [None if command.guarded else next(replies) for command in commands]

    def _confirmed(self, commands: list[Command]) -> list[Any]:
        packed = [command.packed for command in commands]
        if not (self._replicas and (keys := [command.key for command in commands if command.safe])):
            return self._exchange(packed)
        replies = self._exchange(packed + self._replicas.questions(max(keys)))
        replies, answers = replies[: len(packed)], replies[len(packed) :]
        done = {at: it.key for at, it in enumerate(commands) if it.safe and not isinstance(replies[at], Exception)}
        if done and isinstance(answers[0], Exception):  # that key may have gone to another node, and these have not
            answers = self._exchange(self._replicas.questions(max(done.values())))
        try:
            if done:
                self._replicas.confirm(answers, self._exchange)
        except (Unconfirmed, redis.ResponseError) as error:
            self._silent_at = time.monotonic()
            # Never the error itself: one that says "ask elsewhere" would have a command carried out twice.
            return [Unconfirmed(str(error)) if at in done else reply for at, reply in enumerate(replies)]
        return replies

    def _exchange(self, packed: Sequence[bytes]) -> list[Any]:
        self._connection.send_packed_command([b"".join(packed)])
        replies = [self._read() for _ in packed]
        self._answered_at = time.monotonic()
        return replies

    def _read(self) -> Any:
        try:
            return self._connection.read_response()
        except ReadOnlyError:  # a primary that has become a replica stays connected. Its name may lead to the new one
            raise
        except redis.ResponseError as error:  # of this command alone
            return error

    def _connect(self) -> None:
        if self._answered_at is not None and (time.monotonic() - self._answered_at < WARM_SECONDS or self._is_open()):
            return
        self.close()
        # One deadline over all, since finding the primary may take a time-out for each Sentinel.
        with gevent.Timeout(SOCKET_SECONDS + 0.1, redis.TimeoutError("it could not be reached in time")):
            self._connection.connect()
        self.connections += 1
        if self.connections > 1:
            self._doubt.raise_now()

    def _is_open(self) -> bool:
        try:
            return not self._connection.can_read()
        except FAULTS:
            return False
