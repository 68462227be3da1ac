"""A move and a whole game's check in the Kotlin and the Dart library, through their typed methods.

Each call is timed by the clock inside the library's process, so it includes the trip to the engine's thread or isolate
and the JSON both ways. Rhino only interprets, as on Android. JavaScriptCore has its compiler turned off, as in an iOS
app. The moves are those of `pool-race` for two with ten dice, after as many to warm up. A move at a table includes its
request on loopback, checking the answer and saving the ticket twice. Each check is of a game that the library has
not seen, so no signature is remembered. A frame is a sixtieth of a second.

A library's own cost of a move is the CPU of its whole process, less the JVM's compiler, as Android compiles ahead.
It plays alone at a new table and at an old one, in short rounds by turns, and every move throws.

The script checks a signature without BigInt. That is timed in turns with noble-ed25519, which needs it, in one process
of each engine. Our side includes reading the token and the key. Both sides make tables for their first signature.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

import psutil

import dicewright
from benchmarks.requests import KEEP, endless
from benchmarks.row import Row
from dicewright_client import Client
from tests.clients.api.games import play_out
from tests.clients.engine.hosts import PACKAGE, SCRIPT, command
from tests.clients.native.driver import Driver, Remote, old_androids_jars
from tests.support.servers import Service
from tests.support.signers import SERVER

RUNTIMES = {"kotlin": "Kotlin on Rhino", "dart": "Dart on JavaScriptCore"}
FRAME_MS = 1000 / 60
MOVES = 1000
CHECKS = 5
SIGNATURES = 100
LATE_MOVE = 2000
ROUNDS = 10
THROWS = 20
TABLE: dict[str, Any] = {"game": "pool-race", "computers": [{"seat": 1}]}


IN_TURNS = """
import * as noble from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { fromBase64url, toUtf8 } from "./dist/text.js";

noble.hashes.sha512 = sha512;
const bytes = (text) => new Uint8Array(fromBase64url(text));
const sides = [
  (token) => JSON.parse(Dicewright.call("signed", JSON.stringify({ token, keys: { keys: [key] } }))).signed,
  (token, cut) =>
    noble.verify(bytes(token.slice(cut + 1)), toUtf8(token.slice(0, cut)), bytes(key.x), { zip215: false }),
];
const times = tokens.map((token) => sides.map((side) => {
  const began = Date.now();
  if (!side(token, token.lastIndexOf("."))) throw new Error("a signature does not hold");
  return Date.now() - began;
}));
print(JSON.stringify(times));
"""


def measure() -> Iterator[Row]:
    yield from signatures("javascriptcore", "JavaScriptCore")
    yield from signatures("quickjs", "QuickJS")
    old_androids_jars()  # which a phone need not make
    with Service() as service:
        proofs = {lockstep: [played(service, lockstep) for _ in range(CHECKS)] for lockstep in (False, True)}
        for language, name in RUNTIMES.items():
            began = time.perf_counter()
            with closing(Driver(language, {"JSC_useJIT": "0"})) as driver:
                engine = Remote(driver)
                engine.start(setup={"game": "pool-race"})
                yield Row(f"{name}: from starting the process to a first game", time.perf_counter() - began, "s")
                moves = offline_moves(engine, 2 * MOVES)[MOVES:]
                yield Row(f"{name}: a move", median(moves), "ms", at_most=round(FRAME_MS / 4, 1))
                yield Row(f"{name}: a move, 99th percentile", quantiles(moves, n=100)[-1], "ms")
                for lockstep in (False, True):
                    kind = "a lockstep" if lockstep else "an ordinary"
                    yield Row(f"{name}: a move at {kind} table", median(seated_moves(engine, service, lockstep)), "ms")
                    count = median(len(it["transcript"]["moves"]) for it in proofs[lockstep])
                    checks = [check(engine, it) for it in proofs[lockstep]]
                    yield Row(f"{name}: checking {kind} game of {count:.0f} moves", median(checks), "ms")
    yield from own_costs()


def own_costs() -> Iterator[Row]:
    with Service("--no-rate-limit", *KEEP) as service:
        for language, name in RUNTIMES.items():
            flags = ["-XX:-UseDynamicNumberOfCompilerThreads"] if language == "kotlin" else []
            with closing(Driver(language, {"JSC_useJIT": "0"}, flags=flags)) as driver:
                client = Remote(driver).connect(url=service.url, timeout=60, patience=60)
                for lockstep in (False, True):
                    young, old = early_and_late(client, service, lockstep)
                    what = f"{name}: its own CPU for {'a lockstep' if lockstep else 'an ordinary'} move"
                    yield Row(what, young, "ms")
                    yield Row(f"{what}, after {LATE_MOVE:,} moves", old, "ms", "in a new game", young, at_most=1.2)


def early_and_late(client: Remote, service: Service, lockstep: bool) -> list[float]:
    with tempfile.TemporaryDirectory() as tickets:
        spare, *sides = [resumed(client, service, lockstep, tickets, moves) for moves in (0, 0, LATE_MOVE)]
        for _ in range(ROUNDS):
            play_a_round(spare)
        rounds = [[play_a_round(side) for side in sides] for _ in range(ROUNDS)]
    return [mean(side) for side in zip(*rounds, strict=True)]


def resumed(client: Remote, service: Service, lockstep: bool, tickets: str, moves: int) -> Remote:
    """The library's player, at a table where Python has made the first moves for it."""
    with Client(service.url) as python:
        table = python.create_session("pool-race", players=1, clock={"seconds": 3600}, lockstep=lockstep)
        player = python.join(table["id"], table["invite"])
        for _ in range(moves):
            player.act(endless(player.view["state"]["position"]["dice"]))
    folder = Path(tickets, f"table-{table['id']}")
    folder.mkdir()
    (folder / "ticket.json").write_text(json.dumps(player.ticket))
    seated: Remote = client.resume(id=table["id"], tickets=tickets)
    return seated


def play_a_round(player: Remote) -> float:
    """Gives the milliseconds of CPU for each move."""
    view = player.look_at()[2]
    began = own_seconds(player.driver.pid)
    for _ in range(THROWS):
        view = player.act(action=endless(view["state"]["position"]["dice"]))
    return (own_seconds(player.driver.pid) - began) / THROWS * 1000


def own_seconds(pid: int) -> float:
    process = psutil.Process(pid)
    seconds = sum(process.cpu_times()[:2])
    for thread in process.threads():
        with suppress(OSError):  # the thread has ended
            if "Compil" in Path(f"/proc/{pid}/task/{thread.id}/comm").read_text():
                seconds -= thread.user_time + thread.system_time
    return float(seconds)


def signatures(host: str, name: str) -> Iterator[Row]:
    tokens = [SERVER.sign({"kind": "promise", "number": number}) for number in range(SIGNATURES)]
    source = f"const key = {json.dumps(SERVER.jwk)}, tokens = {json.dumps(tokens)};{IN_TURNS}"
    esbuild = [str(PACKAGE / "node_modules/.bin/esbuild"), "--bundle", "--target=es2020"]
    with tempfile.NamedTemporaryFile("w", suffix=".js") as file:
        file.write(SCRIPT.read_text() + subprocess.check_output(esbuild, input=source, cwd=PACKAGE, text=True))
        file.flush()
        times = json.loads(subprocess.check_output([*command(host), file.name], env=os.environ | {"JSC_useJIT": "0"}))
    for what, part in (("The first signature", times[:1]), ("A later signature", times[1:])):
        ours, theirs = map(mean, zip(*part, strict=True))
        yield Row(f"{what} in {name}", ours, "ms", "noble-ed25519, with BigInt", theirs, at_most=1)


def offline_moves(engine: Remote, count: int) -> list[float]:
    times: list[float] = []
    while len(times) < count:
        step = engine.start(setup={"game": "pool-race", "seed": f"bench-{len(times)}"})
        while "result" not in step:
            step = engine.step(state=step["state"], action=dicewright.suggest(step["state"]))
            times.append(engine.driver.microseconds / 1000)
    return times


def seated_moves(engine: Remote, service: Service, lockstep: bool) -> Iterator[float]:
    client = engine.connect(url=service.url, timeout=60, patience=60)
    table = client.create_session(table={**TABLE, "lockstep": lockstep})
    with tempfile.TemporaryDirectory() as tickets:
        player = client.join(id=table["id"], invite=table["invite"], tickets=tickets)
        while (view := player.refresh())["status"] != "finished":
            if view.get("to_move") == 0:
                player.act(action=dicewright.suggest(view["state"]))
                yield engine.driver.microseconds / 1000


def played(service: Service, lockstep: bool) -> Any:
    with Client(service.url) as client:
        table = client.create_session(**TABLE, lockstep=lockstep)
        return play_out(client.join(table["id"], table["invite"])).proof()


def check(engine: Remote, proof: Any) -> float:
    assert engine.verify(proof=json.dumps(proof))["verdict"] == "verified"
    return float(engine.driver.microseconds / 1000)
