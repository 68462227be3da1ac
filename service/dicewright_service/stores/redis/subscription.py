"""Hearing of other workers' commits to the sessions that this one watches.

    dicewright:{ID}:changed         channel: the name of each worker that commits
    dicewright:{ID}:changed:NAME    channel: silent. That worker joins and leaves both in one command

So a commit can count the listeners other than its own worker, and publishes only if there are some. On a cluster the
channels are sharded, and live on the node that has the session.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import redis
from redis.exceptions import AskError, ClusterDownError, MovedError

from .clients import pack
from .nodes import Nodes
from .pipeline import Pipeline

log = logging.getLogger("dicewright")

PING_SECONDS = 5
# How often we make sure that a server is still the primary: one that has been replaced just falls quiet.
LOOK_SECONDS = 1
# While Redis will not carry our wake-ups, readers look for themselves this often.
POLL_SECONDS = 1
RETRY_SECONDS = 0.25


class Verbs(NamedTuple):
    subscribe: str
    unsubscribe: str
    publish: str
    numsub: str  # of `PUBSUB`


PLAIN = Verbs("SUBSCRIBE", "UNSUBSCRIBE", "PUBLISH", "NUMSUB")
SHARDED = Verbs("SSUBSCRIBE", "SUNSUBSCRIBE", "SPUBLISH", "SHARDNUMSUB")

# Lua, for a script of a session's that has `worker`. pcall: a refusal must not turn a move that was made into an error.
ANNOUNCE = """
local channel = KEYS[1]:sub(1, -#'session' - 1) .. 'changed'
local counts = redis.pcall('PUBSUB', '$numsub', channel, channel .. ':' .. worker)
if counts.err or counts[2] > counts[4] then redis.pcall('$publish', channel, worker) end
"""


def _channel(id: str) -> str:
    return f"dicewright:{{{id}}}:changed"


class Subscriptions:
    """Gives each watched session to the subscriber of its server. Nothing here waits for Redis."""

    def __init__(self, configured: Pipeline, nodes: Nodes | None) -> None:
        self.name = secrets.token_hex(8)
        self.verbs = SHARDED if nodes else PLAIN
        self.nodes = nodes
        self.changed: Callable[[str | None], None] = lambda _: None
        self.lock = threading.RLock()
        self.is_closed = self.was_refused = False
        self._configured = configured
        self._subscribers: dict[Pipeline, _Subscriber] = {}

    def watch(self, id: str) -> None:
        with self.lock:
            # As far as we know. A node that is asked wrongly says so.
            pipeline = (self.nodes and self.nodes.last_seen_at(_channel(id))) or self._configured
            if pipeline not in self._subscribers:
                self._subscribers[pipeline] = _Subscriber(self, pipeline)
            self._subscribers[pipeline].add(id)

    def unwatch(self, id: str) -> None:
        with self.lock:
            for subscriber in self._subscribers.values():
                subscriber.discard(id)

    def hint(self, id: str) -> None:
        if any(id in subscriber.ids for subscriber in list(self._subscribers.values())):
            self.changed(id)

    def close(self) -> None:
        self.is_closed = True
        for subscriber in list(self._subscribers.values()):
            subscriber.bell.set()


class _Subscriber:
    """Keeps a connection to one server. One thread opens it and writes, and another reads."""

    def __init__(self, owner: Subscriptions, pipeline: Pipeline) -> None:
        self.ids: set[str] = set()
        self.bell = threading.Event()
        self._owner = owner
        self._pipeline = pipeline
        self._unsent: set[str] = set()  # added or discarded
        self._unconfirmed: set[str] = set()
        self._strays: set[str] = set()  # whose slots may have gone to another node
        self._heard_at = 0.0
        threading.Thread(target=self._keep_connected, daemon=True).start()

    def add(self, id: str) -> None:
        self.ids.add(id)
        self._unsent.add(id)
        self.bell.set()

    def discard(self, id: str) -> None:
        if id in self.ids:
            self.ids.remove(id)
            self._unconfirmed.discard(id)
            self._unsent.add(id)
            self.bell.set()

    def _keep_connected(self) -> None:
        while not self._owner.is_closed:
            if not self.ids:
                self.bell.wait()
                self.bell.clear()
                continue
            is_up = False
            try:
                if self._owner.nodes:
                    self._owner.nodes.learn_from_any()
                    self._place_anew(self.ids)
                if self.ids:
                    is_up = self._pipeline.ask("PING")
                    self._serve()
            except Exception as error:  # whatever it was, the cure is a new connection
                if is_up and _is_refusal(error):
                    self._do_without()
                else:
                    time.sleep(RETRY_SECONDS)

    def _serve(self) -> None:
        """Returns when the connection has gone silent, or the commands' has been opened anew, perhaps elsewhere."""
        self._require_primary()
        self._try(self._owner.verbs.publish, "")  # a commit would not tell us that it may not
        pool, connections, faults = self._pipeline.pool, self._pipeline.connections, list[Exception]()
        connection = pool.connection_class(**pool.connection_kwargs)
        try:
            connection.connect()
            with self._owner.lock:
                self._unsent = set(self.ids)
            self._heard_at = looked_at = time.monotonic()
            threading.Thread(target=self._read, args=(connection, faults), daemon=True).start()
            while not self._owner.is_closed and self._pipeline.connections == connections:
                self.bell.clear()
                if faults:
                    raise faults[0]
                self._follow_strays()
                commands = self._take_unsent()
                if (now := time.monotonic()) - looked_at >= LOOK_SECONDS:
                    looked_at = now
                    self._require_primary()
                    if now - self._heard_at > 2 * PING_SECONDS:
                        return
                    if now - self._heard_at > PING_SECONDS:
                        commands.append(pack("PING"))
                if commands:
                    connection.send_packed_command([b"".join(commands)], check_health=False)  # which would read
                self.bell.wait(LOOK_SECONDS)
        finally:
            connection.disconnect()

    def _require_primary(self) -> None:
        """A node that has become a replica keeps its subscribers, where commits do not count them. It refuses keys."""
        if self._owner.nodes:
            self._try("EXISTS")

    def _try(self, command: str, *arguments: str) -> None:
        """On a name that is unused, in the slot of one of our sessions."""
        with self._owner.lock:
            id = next(iter(self.ids), None)
        try:
            if id:
                self._pipeline.ask(command, f"{_channel(id)}:probe", *arguments)
        except MovedError:  # which redis-py makes a kind of `AskError`
            raise
        except AskError:  # its slot is on the move, and we will be told when it has gone
            pass

    def _take_unsent(self) -> list[bytes]:
        with self._owner.lock:
            unsent, self._unsent = self._unsent, set()
            added = unsent & self.ids
            self._unconfirmed |= added
        verbs, name = self._owner.verbs, self._owner.name
        return [
            pack(verbs.subscribe if id in added else verbs.unsubscribe, _channel(id), f"{_channel(id)}:{name}")
            for id in unsent
        ]

    def _follow_strays(self) -> None:
        if self._strays and self._owner.nodes:
            with self._owner.lock:
                strays, self._strays = self._strays, set()
            self._owner.nodes.learn_from(self._pipeline)
            self._place_anew(strays)

    def _place_anew(self, ids: Iterable[str]) -> None:
        with self._owner.lock:
            for id in self.ids.intersection(ids):
                self.discard(id)
                self._owner.watch(id)

    def _do_without(self) -> None:
        if not self._owner.was_refused:
            log.warning("Redis refuses to publish or subscribe on dicewright:* channels, so watchers get updates late")
        self._owner.was_refused = True
        time.sleep(POLL_SECONDS)
        for id in list(self.ids):
            self._owner.changed(id)

    def _read(self, connection: Any, faults: list[Exception]) -> None:
        while not faults:
            try:
                self._hear(connection.read_response(disconnect_on_error=False))
            except redis.TimeoutError:
                continue
            except MovedError:
                self._stray(self._unconfirmed)
            except Exception as error:
                faults.append(error)
                self.bell.set()

    def _hear(self, reply: Any) -> None:
        self._heard_at = time.monotonic()
        if not (isinstance(reply, list) and reply[1].endswith(b"}:changed")):  # a pong, or of a silent channel
            return
        kind, channel, sender = reply
        id = channel[len("dicewright:{") : -len("}:changed")].decode()
        if id not in self.ids:
            return
        if kind in (b"message", b"smessage"):
            if sender.decode() != self._owner.name:
                self._owner.changed(id)
        elif kind in (b"subscribe", b"ssubscribe"):
            with self._owner.lock:
                self._unconfirmed.discard(id)
            self._owner.changed(id)
        elif kind == b"sunsubscribe" and id not in self._unconfirmed:  # which we did not ask for
            self._stray([id])

    def _stray(self, ids: Iterable[str]) -> None:
        with self._owner.lock:
            self._strays.update(ids)
        self.bell.set()


def _is_refusal(error: Exception) -> bool:
    is_denied = isinstance(error, redis.ResponseError) and not isinstance(error, MovedError | ClusterDownError)
    return is_denied or "max number of clients" in str(error)
