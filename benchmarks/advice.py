"""Advice and reviews on the real server, with one worker and an empty folder of solutions.

Warm advice is the median time of /v1/advice over the positions of a whole game, each asked in turn with a /v1/step
in the same position. A first answer is the first request for its solution or estimate; the slowest that we know are
tried, and steps are timed meanwhile. `dicewright solve` runs with the options that give the largest solution, and with
the defaults for the figure of an independent solver. A review is timed on a body near the limit and on an eighth of it.
A first hint's CPU is that of `advise` in a fresh process with no solutions, and includes loading NumPy.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import dicewright
from benchmarks.row import Row
from dicewright.host import registry
from dicewright_odds import choose
from tests.support.games import installed_in, module_of
from tests.support.servers import DICEWRIGHT, Service

ADVANCED_START = 0.514076
EXACT = {
    "pool-challenge": {"game": "pool-challenge"},
    "pool-challenge, 24 dice against 100": {"game": "pool-challenge", "options": {"dice": 24, "record": 100}},
    "pool-challenge, 36 dice against 150": {"game": "pool-challenge", "options": {"dice": 36, "record": 150}},
    "pool-race, as Play now": {"game": "pool-race", "options": {"target": 100, "finish_round": True}},
    "sevens for two": {"game": "sevens", "players": 2},
    "duel-quick": {"game": "duel-quick"},
    "duel-traditional": {"game": "duel-traditional"},
    "duel-advanced": {"game": "duel-advanced"},
}
# With the moves already made: near the move limit, only playouts on the rules themselves will do.
SLOW = [
    ({"game": "pool-race", "options": {"target": 100, "finish_round": True}}, 1),
    ({"game": "pool-race", "options": {"dice": 20, "target": 2000, "finish_round": True}}, 1),
    ({"game": "sevens", "players": 2, "options": {"target": 250}}, 1),
    ({"game": "sevens", "players": 5, "options": {"target": 1000}}, 1),
    ({"game": "pool-challenge", "options": {"dice": 36, "record": 140, "attempts": 10}}, 1),
    ({"game": "pool-challenge", "options": {"dice": 24, "attempts": 10}}, 1),
    ({"game": "pool-challenge", "options": {"dice": 100, "record": 420, "attempts": 10}}, 1),
    ({"game": "pool-challenge", "players": 8, "options": {"dice": 100, "attempts": 10}}, 1),
    ({"game": "pool-challenge", "players": 8, "options": {"dice": 100, "attempts": 10}}, 19_000),
    ({"game": "pool-race", "players": 8, "options": {"dice": 100, "target": 2000, "finish_round": True}}, 1),
    ({"game": "pool-race", "players": 8, "options": {"dice": 20, "target": 2000, "finish_round": True}}, 1),
    ({"game": "pool-race", "players": 8, "options": {"dice": 1, "target": 2000}}, 1),
    ({"game": "pool-race", "players": 8, "options": {"dice": 1, "target": 2000}}, 10_000),
    ({"game": "sevens", "players": 5, "options": {"target": 1000}}, 19_000),
    ({"game": "duel-quick", "options": {"confirm_crits": True}}, 1),
    ({"game": "duel-advanced", "options": {"confirm_crits": True, "fumble_rolls": 3}}, 1),
]


ADDED = [{"game": "yacht"}, {"game": "pig"}, {"game": "farkle"}, {"game": "gammon"}]
FIRST_HINT = """
import json, os, sys, time
import dicewright, dicewright_odds
state, began = dicewright.State.from_dict(json.load(sys.stdin)), time.thread_time()
dicewright_odds.advise(state)
print(time.thread_time() - began, flush=True)
os._exit(0)  # without waiting for a solution in the background
"""


def measure() -> Iterable[Row]:
    yield from first_hints()
    with (
        tempfile.TemporaryDirectory() as tables,
        Service("--no-sessions", "--workers", 1, "--tables", tables) as server,
    ):
        yield from first_answers(server)
        yield from solves(server, tables)
        for name, setup in EXACT.items():
            yield warm(server, name, setup)
        yield from reviews(server)


def seconds(server: Service, path: str, body: dict) -> float:
    data, began = json.dumps(body, separators=(",", ":")), time.perf_counter()
    server.http.post(path, content=data, timeout=300).raise_for_status()
    return time.perf_counter() - began


def whole_game(setup: dict, seed: int) -> list[dict]:
    """The /v1/step bodies of a game between easy players."""
    state, rng, bodies = dicewright.start(**setup, seed=str(seed)).state, random.Random(seed), []
    while state.to_move is not None:
        bodies.append({"state": state.to_dict(), "action": choose(state, "easy", rng)})
        state = dicewright.step(state, bodies[-1]["action"]).state
    return bodies


def first_hints() -> Iterable[Row]:
    taken = {}
    for setup, moves_made in [*SLOW, *((setup, 1) for setup in ADDED)]:
        name = setup["game"]
        if setup in ADDED:
            registry()[name] = getattr(module_of(name), name.title())
        start = dicewright.start(**setup, seed="demo")
        state = start.play(start.legal_moves[0]).state.to_dict() | {"moves_made": moves_made}
        with tempfile.TemporaryDirectory() as folder:
            env = os.environ | installed_in(Path(folder), *[name] * (setup in ADDED)) | {"DICEWRIGHT_TABLES": folder}
            said = subprocess.check_output(
                [sys.executable, "-c", FIRST_HINT], input=json.dumps(state).encode(), env=env
            )
        kind = name if setup in ADDED else "a built-in game"
        taken[kind] = max(taken.get(kind, 0), float(said))
    for kind, cpu in taken.items():
        yield Row(f"CPU for the slowest first hint, {kind}", cpu, "s", at_most=2)


def first_answers(server: Service) -> Iterable[Row]:
    step, firsts, meanwhile = whole_game(EXACT["duel-quick"], 1)[0], [], []
    idle = median(seconds(server, "/v1/step", step) for _ in range(200))
    with ThreadPoolExecutor(1) as pool:
        for setup, moves_made in SLOW:
            start = dicewright.start(**setup, seed="demo")
            state = start.play(start.legal_moves[0]).state.to_dict() | {"moves_made": moves_made}
            asked = pool.submit(seconds, server, "/v1/advice", {"state": state})
            while not asked.done():
                meanwhile.append(seconds(server, "/v1/step", step))
                time.sleep(0.05)
            firsts.append(asked.result())
    yield Row("Advice, the slowest first answer", max(firsts), "s", at_most=10)
    yield Row("A step while advice is worked out", 1000 * median(meanwhile), "ms", "idle", 1000 * idle)
    yield Row("The slowest such step", 1000 * max(meanwhile), "ms", at_most=250)


def solves(server: Service, tables: str) -> Iterable[Row]:
    for name, flags in (("defaults", []), ("largest", ["-o", "fumble_rolls=3", "-o", "easy_boosts=true"])):
        began = time.perf_counter()
        solver = subprocess.Popen([*DICEWRIGHT, "solve", "--tables", tables, *flags], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(solver.pid, 0)
        assert status == 0
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        yield Row(f"Solving duel-advanced, {name}", time.perf_counter() - began, "s", at_most=180)
        yield Row(f"Solving duel-advanced, {name}: peak memory", peak, "MB", at_most=1000)
    advice = server.http.post("/v1/advice", json={"state": dicewright.start("duel-advanced").state.to_dict()}).json()
    yield Row(f"duel-advanced, distance from {ADVANCED_START}", abs(advice["value"] - ADVANCED_START), "", at_most=1e-6)


def warm(server: Service, name: str, setup: dict) -> Row:
    bodies = [body for seed in range(50) for body in whole_game(setup, seed)][:150]
    assert server.http.post("/v1/advice", json={"state": bodies[0]["state"]}).json()["exact"]
    advice = [(seconds(server, "/v1/advice", {"state": at["state"]}), seconds(server, "/v1/step", at)) for at in bodies]
    ours, steps = (1000 * median(times) for times in zip(*advice, strict=True))
    return Row(f"Warm advice, {name}", ours, "ms", "a step", steps, at_most=10)


def reviews(server: Service) -> Iterable[Row]:
    transcripts, sizes = [], []
    while sum(sizes) < 15_500_000:
        setup = EXACT[("duel-traditional", "sevens for two")[len(sizes) % 2]]
        actions = [body["action"] for body in whole_game(setup, len(sizes))]
        transcripts.append(dicewright.replay({**setup, "seed": str(len(sizes))}, actions).transcript)
        sizes.append(len(json.dumps(transcripts[-1], separators=(",", ":"))))
    small, large = (
        seconds(server, "/v1/review", {"transcripts": transcripts[:count]}) / (sum(sizes[:count]) / 1e6)
        for count in (len(sizes) // 8, len(sizes))
    )
    yield Row("Review of 15.5 MB", large, "s/MB", "an eighth of it", small, at_most=1.5)
