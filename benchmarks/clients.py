"""What a move costs the Python client, in its own process's CPU, blocking and on asyncio.

One player throws for ever at a lone `pool-race`. The players of a row take turns in short rounds, since a machine's
speed drifts, and each figure is the median round's.
"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import httpx

from benchmarks.requests import KEEP, endless
from benchmarks.row import Row
from dicewright_client import AsyncClient, Client, Player, TicketFile
from tests.support.servers import Service

ROUNDS = 20
MOVES = 20
LATE_MOVE = 5000


async def milliseconds(url: str, lockstep: bool) -> list[float]:
    """For a move on asyncio, and for a blocking one."""
    with Client(url) as client:
        async with AsyncClient(url) as looped:
            one, other = (client.create_session("pool-race", players=1, lockstep=lockstep) for _ in range(2))
            blocking = client.join(one["id"], one["invite"])
            awaited = await looped.join(other["id"], other["invite"])
            rounds = []
            for _ in range(ROUNDS):
                began = time.process_time()
                for _ in range(MOVES):
                    await awaited.act(endless(awaited.view["state"]["position"]["dice"]))
                between = time.process_time()
                for _ in range(MOVES):
                    blocking.act(endless(blocking.view["state"]["position"]["dice"]))
                rounds.append((between - began, time.process_time() - between))
    return [statistics.median(seconds) / MOVES * 1000 for seconds in zip(*rounds, strict=True)]


def throw(player: Player, moves: int) -> float:
    """In milliseconds for each move."""
    began = time.process_time()
    for _ in range(moves):
        player.act(endless(player.view["state"]["position"]["dice"]))
    return (time.process_time() - began) / moves * 1000


def side_by_side(*players: Player) -> list[float]:
    rounds = [[throw(player, MOVES) for player in players] for _ in range(ROUNDS)]
    return [statistics.median(figures) for figures in zip(*rounds, strict=True)]


def sit(client: Client, lockstep: bool, save: TicketFile | None = None) -> Player:
    table = client.create_session("pool-race", players=1, lockstep=lockstep)
    return client.join(table["id"], table["invite"], save=save)


def measure() -> Iterable[Row]:
    with (
        Service("--no-rate-limit", *KEEP) as service,
        Client(service.url) as client,
        Client(service.url, http=partial(httpx.Client, trust_env=False)) as by_http,
        tempfile.TemporaryDirectory() as folder,
    ):
        for what, lockstep in (("A move", False), ("A lockstep throw", True)):
            awaited, blocking = asyncio.run(milliseconds(service.url, lockstep))
            yield Row(f"{what}, the asyncio client's CPU", awaited, "ms", "the blocking client", blocking)

            socket, http = side_by_side(sit(client, lockstep), sit(by_http, lockstep))
            yield Row(f"{what}, the blocking client's CPU", socket, "ms", "by HTTP", http)

            old, young = (sit(client, lockstep, TicketFile(Path(folder, name))) for name in ("old", "young"))
            throw(old, LATE_MOVE)
            late, early = side_by_side(old, young)
            name = f"{what} after {LATE_MOVE:,} moves, saved to a `TicketFile`"
            yield Row(name, late, "ms", "in a new game", early, at_most=1.2)
