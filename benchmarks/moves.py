"""What a move that both seats hear of costs the server, beside boardgame.io's in memory.

Each side has one server process, and plays whole games of the default `pool-race` by one policy. Each seat has its
side's shipped client, with a connection of its own, and both sides have as many tables in play at once. The tables
are seated beforehand, so only their moves are counted, and on our side the following that begins with them. Redis's
CPU counts too, and it syncs each move to disk as the shipped one does. JSON logs, metrics and guards are on.

The sides take turns in short rounds, since a machine's speed drifts. The first rounds only warm them up, and each
figure is the median round's.
"""

import asyncio
import os
import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from benchmarks.load import cpu_seconds
from benchmarks.requests import PEERS, sensible
from benchmarks.row import Row
from dicewright_client import AsyncClient, AsyncPlayer
from tests.support.servers import ROOT, Process, Redis, Service, program

WARM_ROUNDS = 3
ROUNDS = 9
TABLES = 24
PEER = "boardgame.io"
PRODUCTION = {"NODE_ENV": "production"}
# A limit that is not the default applies on loopback too.
LIMITED = ("--request-rate", "6000000/minute")


class Side(NamedTuple):
    players: subprocess.Popen[str]
    servers: tuple[Process, ...]

    def microseconds(self, tables: int, at_once: int) -> float:
        self.tell(f"{tables} {at_once}")
        before = self.cpu()
        moves = self.tell("")
        return (self.cpu() - before) / moves * 1e6

    def tell(self, line: str) -> int:
        print(line, file=self.players.stdin, flush=True)
        return int(self.players.stdout.readline())

    def cpu(self) -> float:
        return sum(cpu_seconds(server.process.pid) for server in self.servers)


@contextmanager
def side(client: str, seats: tuple[Process, Process], *others: Process) -> Iterator[Side]:
    """The server of each seat, and the others whose CPU counts."""
    node = [program("node"), "--experimental-websocket", PEERS / "pool.players.mjs", client]
    command = [*([sys.executable, "-m", __name__] if client == "python" else node), *(str(it.port) for it in seats)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | PRODUCTION, text=True, **pipes) as players:
        try:
            yield Side(players, (*set(seats), *others))
        finally:
            players.kill()


def measure() -> Iterable[Row]:
    with ExitStack() as stack:
        enter = stack.enter_context
        peer = enter(Service(command=[program("node"), PEERS / "pool.server.cjs"], env=PRODUCTION))
        redis = enter(Redis("--appendonly", "yes", "--appendfsync", "always"))
        ours, replica = (enter(Service("--redis", redis.url, *LIMITED)) for _ in range(2))
        sides = {
            PEER: enter(side(PEER, (peer, peer))),
            "by the socket": enter(side("socket", (ours, ours), redis)),
            "through the Python client": enter(side("python", (ours, ours), redis)),
            "with each seat on its own replica": enter(side("socket", (ours, replica), redis)),
            "by HTTP alone": enter(side("http", (ours, ours), redis)),
        }
        for at_once, where, target in ((8, "eight tables at once", 1), (1, "a lone table", 2)):
            tables = TABLES if at_once > 1 else TABLES // 4
            rounds = [
                {name: each.microseconds(tables, at_once) for name, each in sides.items()}
                for _ in range(WARM_ROUNDS + ROUNDS)
            ]
            costs = {name: statistics.median(each[name] for each in rounds[WARM_ROUNDS:]) for name in sides}
            theirs = costs.pop(PEER)
            for name, cost in costs.items():
                bound = target if name in ("by the socket", "through the Python client") else None
                yield Row(f"A move that both seats hear, {where}, {name}", cost, "µs", PEER, theirs, at_most=bound)


async def play_in_python(ports: list[str]) -> None:
    """As `pool.players.mjs` does."""

    async def seat(stack: list[AsyncClient]) -> list[AsyncPlayer]:
        stack += (clients := [AsyncClient(f"http://127.0.0.1:{port}") for port in ports])
        table = await clients[0].create_session("pool-race")
        players = [await client.join(table["id"], table["invite"]) for client in clients]
        await players[0].refresh()
        return players

    async def take(player: AsyncPlayer) -> int:
        async for view in player.turns():
            await player.act(sensible(view["state"]["position"]["dice"]))
        return player.view["state"]["moves_made"]

    async def play_on(waiting: Iterator[list[AsyncPlayer]]) -> int:
        return sum([min(await asyncio.gather(*map(take, players))) for players in waiting])

    clients: list[AsyncClient] = []
    while line := await asyncio.to_thread(input):
        while clients:
            await clients.pop().close()
        tables, at_once = map(int, line.split())
        waiting = iter([await seat(clients) for _ in range(tables)])
        print(0, flush=True)
        await asyncio.to_thread(input)
        print(sum(await asyncio.gather(*(play_on(waiting) for _ in range(at_once)))), flush=True)


if __name__ == "__main__":
    asyncio.run(play_in_python(sys.argv[1:]))
