"""What hiding adds to a move that four seats hear of.

Each game is played with its secrets and without them, by one policy, at one worker, at eight tables at once. On both
sides each seat has a connection of its own, and follows with its token. No move is made until all four have heard of
the last, so no view stands for two. The figure is the CPU of the worker and of Redis, which syncs each move to disk.
JSON logs, metrics and guards are on. The sides take turns in short rounds, and each figure is the median round's.
"""

import asyncio
import os
import shutil
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from websockets.asyncio.client import connect

from benchmarks.load import cpu_seconds, post
from benchmarks.moves import LIMITED
from benchmarks.requests import PEERS
from benchmarks.row import Row
from tests.support.games import installed_in
from tests.support.servers import Redis, Service
from tests.support.tables import Table

WARM_ROUNDS = 1
ROUNDS = 9
TABLES = 8
SEATS = 4
MOVES = 50
GAMES = {"liars-dice": "Liar's Dice", "cups": "a game with secrets in every move"}
# With five, the answer to an open shake is so long that it is pushed as well, which would flatter the other side.
FEWER_DICE = {"dice": 4}

View = dict[str, Any]


class Seat:
    def __init__(self, table: Table, number: int) -> None:
        self.table, self.token = table, table.players[number]["token"]


class BySocket(Seat):
    how = "by the socket"

    async def open(self, port: int) -> View:
        self.socket = await connect(f"ws://127.0.0.1:{port}/v1/socket", proxy=None, compression=None)
        return await self._ask(follow=self.table.id)

    async def act(self, move: dict[str, Any]) -> View:
        return await self._ask(method="POST", path=f"{self.table.path}/actions", body=move, key=os.urandom(16).hex())

    async def hear(self, after: int) -> View:
        return msgspec.json.decode(await self.socket.recv())["view"]

    async def close(self) -> None:
        await self.socket.close()

    async def _ask(self, **message: object) -> View:
        await self.socket.send(msgspec.json.encode({"id": 1, "token": self.token, **message}), text=True)
        return msgspec.json.decode(await self.socket.recv())["body"]


class ByLongPoll(Seat):
    how = "by long-polls"

    async def open(self, port: int) -> View:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.headers = f"Authorization: Bearer {self.token}\r\n"
        return await self.hear(0)

    async def act(self, move: dict[str, Any]) -> View:
        headers = f"{self.headers}Idempotency-Key: {os.urandom(16).hex()}\r\n"
        return await self._ask(post(f"{self.table.path}/actions", msgspec.json.encode(move), headers))

    async def hear(self, after: int) -> View:
        line = f"GET {self.table.path}?after={after}&wait=30 HTTP/1.1"
        return await self._ask(f"{line}\r\nHost: bench\r\n{self.headers}\r\n".encode())

    async def close(self) -> None:
        self.writer.close()

    async def _ask(self, request: bytes) -> View:
        self.writer.write(request)
        length = (await self.reader.readuntil(b"\r\n\r\n")).partition(b"Content-Length: ")[2].split()[0]
        return msgspec.json.decode(await self.reader.readexactly(int(length)))


Way = type[BySocket] | type[ByLongPoll]


async def play(seats: list[BySocket | ByLongPoll], views: list[View]) -> None:
    for made in range(MOVES):
        mover, version = views[0]["to_move"], views[0]["version"]
        # In Liar's Dice, that is about five bids to a call.
        move = {"action": views[mover]["legal_moves"][:20][-1], "moves_made": made}
        hearing = [asyncio.create_task(seat.hear(version)) for seat in seats if seat is not seats[mover]]
        await asyncio.sleep(0)
        answer = await seats[mover].act(move)
        views = await asyncio.gather(*hearing)
        views.insert(mover, answer)
        assert [view["version"] for view in views] == [version + 1] * SEATS


async def microseconds(service: Service, redis: Redis, game: str, way: Way) -> float:
    options = FEWER_DICE if game.endswith("liars-dice") else {}
    tables = [Table(service.http, game, players=SEATS, options=options).fill() for _ in range(TABLES)]
    seated = [[way(table, number) for number in range(SEATS)] for table in tables]
    views = [[await seat.open(service.port) for seat in seats] for seats in seated]
    before = cpu_seconds(service.process.pid) + cpu_seconds(redis.process.pid)
    await asyncio.gather(*map(play, seated, views))
    spent = cpu_seconds(service.process.pid) + cpu_seconds(redis.process.pid) - before
    await asyncio.gather(*(seat.close() for seats in seated for seat in seats))
    return spent / (TABLES * MOVES) * 1e6


def installed(folder: Path) -> dict[str, str]:
    shutil.copy(PEERS / "dicewright_cups.py", folder)
    twins = ("open-cups", "open-liars-dice")
    for name in twins:
        (folder / f"dicewright_{name.replace('-', '_')}.py").write_text("from dicewright_cups import *")
    return installed_in(folder, *GAMES, *twins)


def measure() -> Iterable[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Redis("--appendonly", "yes", "--appendfsync", "always") as redis,
        Service("--redis", redis.url, *LIMITED, env=installed(Path(folder))) as service,
    ):
        for game, name in GAMES.items():
            for way in (BySocket, ByLongPoll):
                rounds = [
                    [asyncio.run(microseconds(service, redis, side, way)) for side in (game, f"open-{game}")]
                    for _ in range(WARM_ROUNDS + ROUNDS)
                ]
                hidden, shown = map(statistics.median, zip(*rounds[WARM_ROUNDS:], strict=True))
                what = f"A move that four seats hear {way.how}, in {name}"
                yield Row(what, hidden, "µs", "with nothing hidden", shown, at_most=1.5)
