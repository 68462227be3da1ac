"""Which node of a Redis Cluster has a key, and what a node says of its own standing.

redis-py's cluster client cannot put a `WAIT` on the connection that a command went by, which is the only place where
it means anything.
"""

import random
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import redis
from redis.crc import key_slot

from .clients import FAULTS, Address, pack
from .pipeline import Pipeline
from .replicas import Exchange


class _Slots(NamedTuple):
    first: int
    last: int
    primary: Address


class Nodes:
    """`moved` is called when a key may have come to another node."""

    def __init__(self, configured: Pipeline, connect: Callable[[Address], Pipeline], moved: Callable[[], None]) -> None:
        self._configured = configured
        self._connect = connect
        self._moved = moved
        self._map: list[_Slots] = []
        self.pipelines = {configured.address: configured}

    def pipeline_for(self, key: str) -> Pipeline:
        self._known()
        if pipeline := self.last_seen_at(key):
            return pipeline
        raise redis.ConnectionError(f"no node serves slot {key_slot(key.encode())}")

    def last_seen_at(self, key: str) -> Pipeline | None:
        """It asks nobody."""
        slot, known = key_slot(key.encode()), self._map
        slots = known[bisect_right(known, slot, key=lambda each: each.first) - 1] if known else None
        return self.pipelines[slots.primary] if slots and slots.first <= slot <= slots.last else None

    def primaries(self) -> list[Pipeline]:
        return [self.pipelines[address] for address in sorted({slots.primary for slots in self._known()})]

    def learn_from(self, pipeline: Pipeline) -> None:
        found = []
        for first, last, *nodes in pipeline.ask("CLUSTER", "SLOTS"):
            addresses = [(host.decode() if host else pipeline.address[0], port) for host, port, *_ in nodes]
            self.pipelines |= {
                address: self._connect(address) for address in addresses if address not in self.pipelines
            }
            found.append(_Slots(first, last, addresses[0]))
        if not found:
            raise redis.ConnectionError("its cluster has no slots yet")
        if self._map and self._map != sorted(found):
            self._moved()
        self._map = sorted(found)

    def learn_from_any(self) -> None:
        """The configured address stays among them, as the way back once every node has moved."""
        for pipeline in random.sample(list(self.pipelines.values()), len(self.pipelines)):
            with suppress(*FAULTS):
                return self.learn_from(pipeline)
        return None

    def _known(self) -> list[_Slots]:
        if not self._map:  # not before it is needed: the service must start with the cluster down
            self.learn_from(self._configured)
        return self._map


class _Node(NamedTuple):
    """A line of `CLUSTER NODES`."""

    id: str
    address: str
    flags: str
    primary: str
    ping_sent: str
    pong_received: str
    epoch: str
    link: str

    @property
    def is_up(self) -> bool:
        return self.link == "connected" and not {"fail", "fail?"} & set(self.flags.split(","))


def promotable(exchange: Exchange) -> int | None:
    """An `Overseer`. A primary that hears from most others cannot be voted out."""
    (reply,) = exchange([pack("CLUSTER", "NODES")])
    if isinstance(reply, Exception):
        raise reply
    rows = [row.split() for row in reply.decode().splitlines()]
    nodes, voters = [_Node(*row[:8]) for row in rows], [_Node(*row[:8]) for row in rows if row[8:]]
    (ours,) = (node for node in nodes if "myself" in node.flags)
    if 2 * sum(node.is_up and node.ping_sent == "0" for node in voters) <= len(voters):
        return None
    return sum(node.is_up and node.primary == ours.id for node in nodes)
