"""Sending commands to the right server, and giving up in time to say 503 within two seconds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha1
from typing import Any

from hiredis import pack_command
from redis.exceptions import ClusterDownError, MovedError, NoScriptError

from ..errors import FaultLog, StoreUnavailable
from . import nodes, sentinels
from .clients import FAULTS, Address, has_sentinels, pool_for
from .pipeline import Command, Doubt, Pipeline
from .replicas import Replicas, Unconfirmed
from .replies import pairs
from .subscription import Subscriptions

SCANNED_AT_ONCE = 1000
FIELDS_AT_ONCE = 200


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Connection:
    """Replies are as Redis gives them, with none of the conversions that redis-py's client makes.

    The reply to a `safe` command waits for the replicas: by default, where a failover could promote one.
    """

    def __init__(self, url: str, *, cluster: bool = False, wait_for_replicas: bool | None = None) -> None:
        self._url = url
        self._is_cluster = cluster
        self._waits = (cluster or has_sentinels(url)) if wait_for_replicas is None else wait_for_replicas
        self.doubt = Doubt()
        self._pipeline = self._connect()
        self._nodes = nodes.Nodes(self._pipeline, self._connect, self.doubt.raise_now) if cluster else None
        self._faults = FaultLog("Redis")
        self._was_unconfirmed = False
        self.subscriptions = Subscriptions(self._pipeline, self._nodes)

    def run(
        self, script: Script, keys: Sequence[str], *arguments: object, safe: bool = False, guarded: bool = False
    ) -> Any:
        try:
            return self._ask(("EVALSHA", script.sha, len(keys), *keys, *arguments), keys[0], safe, guarded)
        except NoScriptError:  # Redis forgets its scripts when it restarts
            return self._ask(("EVAL", script.source, len(keys), *keys, *arguments), keys[0], safe, guarded)

    def ask(self, name: str, key: str, *arguments: object, safe: bool = False) -> Any:
        return self._ask((name, key, *arguments), key, safe)

    def write_all(self, commands: Sequence[tuple[Any, ...]]) -> None:
        """Safely, and those of each key in order."""
        batches: defaultdict[Pipeline, list[Command]] = defaultdict(list)
        try:
            for command in commands:
                key = command[3 if command[0] == "EVAL" else 1]
                batches[self._pipeline_for(key)].append(Command(pack_command(command), key, safe=True))
            for pipeline, batch in batches.items():
                pipeline.send(batch)
        except FAULTS as error:
            raise self._failed(error) from None

    def scan(self, pattern: str) -> Iterator[str]:
        """The keys that match, on every primary. One may come twice."""
        try:
            for pipeline in self._primaries():
                cursor = None
                while cursor != b"0":
                    cursor, keys = pipeline.ask("SCAN", cursor or 0, "MATCH", pattern, "COUNT", SCANNED_AT_ONCE)
                    yield from (key.decode() for key in keys)
        except FAULTS as error:
            raise self._failed(error) from None

    def fields(self, scan: str, key: str) -> Iterator[tuple[str, bytes]]:
        """Those of a hash by `HSCAN`, or of a sorted set by `ZSCAN`. One may come twice."""
        cursor = None
        while cursor != b"0":
            cursor, found = self.ask(scan, key, cursor or 0, "COUNT", FIELDS_AT_ONCE)
            yield from pairs(found)

    def survey(self) -> bool:
        """Whether every table could be played since the last survey. It finds a cluster's new primaries too."""
        is_whole, is_down, self._was_unconfirmed = not self._was_unconfirmed, False, False
        try:
            for pipeline in self._primaries() if self._nodes else ():
                is_down |= b"cluster_state:ok" not in pipeline.ask("CLUSTER", "INFO", safe=True)
        except FAULTS:
            is_whole = False
        self.doubt.wait_for_cluster(is_down=is_down)
        if is_down or not is_whole:
            self.find_moved_keys()
        return is_whole and not is_down

    def find_moved_keys(self) -> None:
        if self._nodes:
            self._nodes.learn_from_any()

    def close(self) -> None:
        self.subscriptions.close()
        for pipeline in self._nodes.pipelines.values() if self._nodes else [self._pipeline]:
            pipeline.close()

    def _ask(self, command: tuple[Any, ...], key: str, safe: bool, guarded: bool = False) -> Any:
        commands = [Command(pack_command(command), key, safe, guarded)]
        try:
            pipeline = self._pipeline_for(key)
            try:
                (reply,) = pipeline.send(commands)
            except MovedError:
                if not self._nodes:
                    raise
                self._nodes.learn_from(pipeline)
                (reply,) = self._pipeline_for(key).send(commands)
        except NoScriptError:
            raise
        except FAULTS as error:
            raise self._failed(error) from None
        self._faults.answered()
        return reply

    def _failed(self, error: Exception) -> StoreUnavailable:
        self._was_unconfirmed |= isinstance(error, Unconfirmed)
        if isinstance(error, ClusterDownError):
            self.doubt.wait_for_cluster(is_down=True)
        # Redis repeats the arguments of a command that it does not know: cut them off.
        cause = str(error).partition(", with args")[0]
        if isinstance(error, MovedError) and not self._nodes:
            cause = "it is a node of a cluster, so give --redis-cluster"
        elif cause.startswith("unknown command 'EVAL"):
            cause = "it runs no scripts. If it is a Sentinel, give a redis+sentinel:// URL"
        return self._faults.failed(type(error).__name__, cause)

    def _pipeline_for(self, key: str) -> Pipeline:
        return self._nodes.pipeline_for(key) if self._nodes else self._pipeline

    def _primaries(self) -> list[Pipeline]:
        return self._nodes.primaries() if self._nodes else [self._pipeline]

    def _connect(self, node: Address | None = None) -> Pipeline:
        return Pipeline(pool_for(self._url, node), self.doubt, self._replicas_of)

    def _replicas_of(self, pipeline: Pipeline) -> Replicas | None:
        if not self._waits:
            return None
        if self._is_cluster:
            return Replicas(nodes.promotable)
        if has_sentinels(self._url):
            return Replicas(lambda _: sentinels.promotable(pipeline.pool, pipeline.address))
        return Replicas(lambda _: 0)  # nobody can be asked
