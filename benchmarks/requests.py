"""What a step costs, and a session move over HTTP that nobody hears of, beside a bare Flask echo.

Every side has one gunicorn worker, and plays the default `pool-race` by one policy; the echo is sent the bodies of the
steps. The service runs with JSON logs, metrics and guards on. CPU is the server's own, and for a session move Redis's
too, with an idempotency key on each move. The sides take turns in short rounds, since a machine's speed drifts.
Latency is measured with random arrivals at 70% of the rate that the side has just reached flat out; both are medians.
"""

import itertools
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

import dicewright
from benchmarks.load import Load, Talk, cpu_seconds, post
from benchmarks.row import Row
from tests.support.servers import Redis, Service
from tests.support.tables import Table

PEERS = Path(__file__).parent / "peers"
ROUNDS = 25
REQUESTS = 200
LINES = 8
LATENCY_ROUNDS = 5
LATENCY_REQUESTS = 1000
LATE_MOVE = 10_000
ECHO = "Flask echo"
KEEP = ("--keepalive-seconds", "600")

Policy = Callable[[list[int]], dict[str, Any]]


class Side(NamedTuple):
    port: int
    talk: Callable[[], Talk]
    pids: tuple[int, ...]

    def load(self, lines: int) -> Load:
        return Load(self.port, [self.talk() for _ in range(lines)])


def sensible(dice: list[int]) -> dict[str, Any]:
    low = [face for face in dice if face < 4]
    return {"type": "reroll", "faces": low} if low else {"type": "bank" if dice else "roll"}


def endless(dice: list[int]) -> dict[str, Any]:
    return {"type": "reroll", "faces": dice} if dice else {"type": "roll"}


def step_bodies() -> list[bytes]:
    step, bodies = dicewright.start("pool-race"), []
    while not step.result:
        action = sensible(list(step.state.position.dice))
        bodies.append(msgspec.json.encode({"state": step.state.to_dict(), "action": action}))
        step = step.play(action)
    return bodies


def posting(path: str, bodies: list[bytes], headers: str = "") -> Callable[[], Talk]:
    requests = [post(path, body, headers) for body in bodies]
    return lambda: (request for request in itertools.cycle(requests))


def playing(tables: Iterator[Table], policy: Policy) -> Callable[[], Talk]:
    def talk() -> Talk:
        for table in tables:
            view = table.view()
            while "to_move" in view:
                state, token = view["state"], table.players[view["to_move"]]["token"]
                body = msgspec.json.encode(
                    {"action": policy(state["position"]["dice"]), "moves_made": state["moves_made"]}
                )
                headers = f"Authorization: Bearer {token}\r\nIdempotency-Key: {os.urandom(16).hex()}\r\n"
                view = msgspec.json.decode((yield post(f"{table.path}/actions", body, headers)))

    return talk


def long_tables(service: Service, count: int) -> Iterator[Table]:
    """Opened beforehand, with the longest target, so that only moves are measured."""
    return iter([Table(service.http, "pool-race", options={"target": 2000}).fill() for _ in range(count)])


def microseconds(sides: dict[str, Side], rounds: int = ROUNDS, lines: int = LINES) -> dict[str, list[float]]:
    """What a request costs each of a side's processes."""
    with ExitStack() as stack:
        loads = {name: stack.enter_context(side.load(lines)) for name, side in sides.items()}
        for load in loads.values():
            load.run(REQUESTS)  # to warm up
        costs = {name: [0.0] * len(side.pids) for name, side in sides.items()}
        for _ in range(rounds):
            for name, side in sides.items():
                before = [cpu_seconds(pid) for pid in side.pids]
                loads[name].run(REQUESTS)
                for index, pid in enumerate(side.pids):
                    costs[name][index] += (cpu_seconds(pid) - before[index]) / (rounds * REQUESTS) * 1e6
    return costs


def rates_and_p99s(sides: dict[str, Side]) -> dict[str, tuple[float, float]]:
    rates: dict[str, list[float]] = {name: [] for name in sides}
    p99s: dict[str, list[float]] = {name: [] for name in sides}
    with ExitStack() as stack:
        loads = {name: stack.enter_context(side.load(4 * LINES)) for name, side in sides.items()}
        for _ in range(LATENCY_ROUNDS):
            for name, load in loads.items():
                began = time.perf_counter()
                load.run(2 * REQUESTS)
                rates[name].append(2 * REQUESTS / (time.perf_counter() - began))
                latencies = load.run(LATENCY_REQUESTS, 0.7 * rates[name][-1])
                p99s[name].append(statistics.quantiles(latencies, n=100)[-1] * 1000)
    return {name: (statistics.median(rates[name]), statistics.median(p99s[name])) for name in sides}


def measure() -> Iterable[Row]:
    with (
        Redis() as redis,
        Service(command=[sys.executable, "-P", PEERS / "echo.py"]) as echo,
        Service("--redis", redis.url, "--no-rate-limit", *KEEP) as service,
        Service("--redis", redis.url, "--request-rate", "600000/minute", *KEEP) as limited,
    ):
        bodies, ours = step_bodies(), (service.process.pid, redis.process.pid)
        sides = {
            ECHO: Side(echo.port, posting("/echo", bodies), (echo.process.pid,)),
            "step": Side(service.port, posting("/v1/step", bodies), ours[:1]),
            "limited": Side(limited.port, posting("/v1/step", bodies), (limited.process.pid, redis.process.pid)),
            "move": Side(service.port, playing(long_tables(service, 120), sensible), ours),
        }
        parts = microseconds(sides)
        cost = {name: sum(each) for name, each in parts.items()}
        yield Row("`/v1/step`, CPU", cost["step"], "µs", ECHO, cost[ECHO], at_most=1.2)
        yield Row("`/v1/step` with a rate limit in Redis, CPU", cost["limited"], "µs", ECHO, cost[ECHO], at_most=1.6)
        yield Row("A session move, the service's CPU", parts["move"][0], "µs", ECHO, cost[ECHO])
        yield Row("A session move, with Redis's CPU", cost["move"], "µs", ECHO, cost[ECHO], at_most=2.2)

        speeds = rates_and_p99s({name: sides[name] for name in (ECHO, "step", "move")})
        echo_rate, echo_p99 = speeds[ECHO]
        for name, words in (("step", "`/v1/step`"), ("move", "A session move")):
            rate, p99 = speeds[name]
            yield Row(f"{words}, saturation of one worker", rate, "a second", ECHO, echo_rate)
            yield Row(f"{words}, p99 at 70% of that", p99, "ms", ECHO, echo_p99)

        old = Table(service.http, "pool-race").fill()
        with Load(service.port, [playing(iter([old]), endless)()]) as load:
            load.run(LATE_MOVE)
        young = Table(service.http, "pool-race").fill()
        ages = {"old": old, "young": young}
        parts = microseconds(
            {age: Side(service.port, playing(iter([t]), endless), ours) for age, t in ages.items()}, 15, 1
        )
        yield Row(
            "A session move after 10,000 others, CPU",
            sum(parts["old"]),
            "µs",
            "in a new game",
            sum(parts["young"]),
            at_most=1.2,
        )
