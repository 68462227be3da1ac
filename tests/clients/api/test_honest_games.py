"""Many honest games, with all that can go wrong at an honest table. None may be called unfair, or fail its proof.

HONEST_SEED=anything plays others.
"""

import json
import os
import random
import time
from collections import Counter
from contextlib import contextmanager, suppress

import httpx
import pytest

import dicewright
import dicewright_client as api
from tests.clients.api.flaky import Proxy, unlucky
from tests.clients.engine.added_games import HIDING, script_in
from tests.clients.engine.hosts import SCRIPT, answers
from tests.support.games import register
from tests.support.servers import Service

AT_ONCE = 40
DOUBTS = ("given up", "no record of sending", "the house made", "was dropped", "you kept no lock")
GAMES = [
    ("pool-challenge", {"dice": 3}, [1, 1, 2, 3]),
    ("pool-race", {"dice": 4, "target": 8}, [2, 3]),
    ("sevens", {"target": 1}, [2, 3]),
    ("duel-quick", {}, [2]),
]
GAMES_THAT_HIDE = [("liars-dice", {"dice": 1}, [2, 3, 4]), ("liars-dice", {"dice": 2}, [2]), ("tricks", {}, [2, 3])]


@contextmanager
def shrugging():
    """A refusal, a lost answer and a proxy's error page are all in a day's play. An accusation is not."""
    try:
        yield
    except api.DicewrightError as error:
        if not (isinstance(error, api.ServiceError | api.Unreachable) or error.status == 502):
            raise


class Lossy(httpx.HTTPTransport):
    """Loses one request in twenty, and as many answers."""

    def __init__(self, luck):
        super().__init__(verify=False, limits=httpx.Limits(keepalive_expiry=1))
        self.luck = luck

    def handle_request(self, request):
        chance = self.luck.random()
        if chance > 0.05:
            response = super().handle_request(request)
            if chance > 0.1:
                return response
            response.read()
            response.close()
        raise httpx.ReadError("lost")


class Device:
    """An app that has nothing but its last saved ticket whenever it starts."""

    def __init__(self, client, ticket=None):
        self.client, self.ticket, self.player = client, ticket, None

    def save(self, ticket):
        self.ticket = json.loads(json.dumps(ticket))

    def join(self, table):
        self.player = self.client.join(table["id"], table["invite"], save=self.save)

    def do_something(self, luck):
        if not self.player or luck.random() < 0.03:
            self.player = self.client.resume(self.ticket, save=self.save)
        player, chance = self.player, luck.random()
        status = player.view["status"]
        if status == "waiting" and chance < 0.25:
            player.leave()
        elif status == "playing" and chance < 0.05:
            player.resign()
        elif player.my_turn and chance < 0.9:
            player.act(dicewright.suggest(player.view["state"]), wait=False)
        else:
            player.refresh()


def game(luck, client, steady, games):
    """Yields after each request, so that games take turns and their clocks run out. At last it returns the proofs."""
    name, options, sizes = luck.choice(games)
    players = luck.choice(sizes)
    clock = luck.choice([None, None, *({"seconds": 1, "on_timeout": then} for then in ("move", "resign"))])
    computers = [{"seat": seat, "level": "easy"} for seat in range(1, players) if luck.random() < 0.3]
    lockstep = luck.random() < 0.4 and not (clock and clock["on_timeout"] == "move") and games is GAMES
    setup = {"players": players, "options": options, "clock": clock, "computers": computers, "lockstep": lockstep}
    table = steady.create_session(name, **setup)
    devices = []
    for turn in range(luck.randrange(4, 40)):
        views = [device.player.view for device in devices if device.player]
        status = max(views, key=lambda view: view["version"])["status"] if views else "waiting"
        if status == "finished":
            break
        with shrugging():
            take_a_turn(luck, client, table, devices, waiting=status == "waiting" and turn < 8)
        devices = [device for device in devices if device.ticket]
        yield
    if clock and luck.random() < 0.2:
        idle_until = time.monotonic() + 1.3
        while time.monotonic() < idle_until:
            yield time.sleep(0.001)
    return list(proofs_at_the_end(luck, steady, table, devices))


def take_a_turn(luck, client, table, devices, waiting):
    if not devices or (waiting and luck.random() < 0.6):
        devices.append(Device(client))
        devices[-1].join(table)
    elif luck.random() < 0.06:
        devices.append(Device(client, luck.choice(devices).ticket))
    else:
        moving = [device for device in devices if device.player and device.player.my_turn]
        luck.choice(moving if moving and luck.random() < 0.8 else devices).do_something(luck)


def proofs_at_the_end(luck, steady, table, devices):
    tickets = [device.ticket for device in devices]
    players = []
    for ticket in tickets:
        with suppress(api.ServiceError):  # a join that never arrived, at a table that is now full
            players.append(steady.resume(ticket))
    with suppress(api.ServiceError):
        steady.cancel_session(table["id"], table["host_token"])
    for player in players:
        with suppress(api.ServiceError):
            player.resign()
    transcript = steady.get_transcript(table["id"])
    # Either as the device last saved it, however long ago, or after a last look.
    if luck.random() < 0.5:
        return (api.proof_of(ticket, transcript) for ticket in tickets if "joining" not in ticket)
    return (player.proof() for player in players)


def play(count, service, luck, client, steady, games=GAMES):
    proofs, running = [], []
    for begun in range(count + 1):
        if service and begun in (count // 3, 2 * count // 3):
            service.kill()
            service.start()
        while len(running) >= (AT_ONCE if begun < count else 1):
            for one in list(running):
                try:
                    next(one)
                except StopIteration as end:
                    running.remove(one)
                    proofs += end.value
        running += [game(luck, client, steady, games)] if begun < count else []
    return proofs


def judge(proofs, script=SCRIPT):
    """Every proof holds. Returns how often each kind of honest trouble came up."""
    kinds = Counter()
    found = [dicewright.verify(proof, now=time.time()).to_dict() for proof in proofs]
    for proof, verification in zip(proofs, found, strict=True):
        transcript, seat = proof["transcript"], proof["seat"]
        seated = transcript["player_seeds"][seat] == proof["player_seed"]
        due = "unrevealed" if "seed" not in transcript else "verified" if seated else "committed"
        assert verification["verdict"] == due, (verification["summary"], proof)
        doubts = " ".join(verification["not_proved"])
        kinds.update([due, transcript.get("result", {}).get("reason")])
        kinds.update(words for words in DOUBTS if words in doubts)
        kinds.update(check["status"] for check in verification["checks"] if check["name"] == "unforeseen")
    calls = [("verify", json.dumps(proof), {"now": 0}) for proof in proofs[::10]]
    assert list(map(json.loads, answers("node", calls, script))) == found[::10]
    print(len(proofs), "proofs:", dict(kinds))
    return kinds


@pytest.fixture
def luck():
    return random.Random(os.environ.get("HONEST_SEED", ""))


@pytest.fixture
def restarting(redis_server):
    with Service("--redis", redis_server.url, "--no-rate-limit", "--log-level", "warning") as service:
        yield service


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_two_thousand_games_with_the_python_client(restarting, luck):
    with httpx.Client(transport=Lossy(luck)) as http, api.Client(restarting.url, timeout=60, patience=120) as steady:
        client = api.Client(restarting.url, http=http, timeout=60, patience=0, keys=steady.get_keys())
        kinds = judge(play(2000, restarting, luck, client, steady))
    troubles = {"finished", "resigned", "timeout", "cancelled", *DOUBTS}
    assert {kind for kind, count in kinds.items() if count >= 10} >= {"verified", "committed", "passed", *troubles}


@pytest.mark.slow
def test_a_hundred_games_with_the_typescript_client(restarting, luck, node):
    with Proxy(restarting.url, unlucky(luck.random(), 0.1)) as proxy:
        client = node.client("node", proxy.url, timeout=60, patience=0)
        steady = node.client("node", restarting.url, timeout=60, patience=120)
        assert judge(play(100, restarting, luck, client, steady))["verified"] > 50


@pytest.mark.slow
@pytest.mark.parametrize("host", ["python", "node"])
def test_games_that_hide(den, host, connect_in, luck, monkeypatch, tmp_path_factory):
    """The Python seats have the rules, and the TypeScript ones do not."""
    register(monkeypatch, *HIDING)
    with Proxy(den.url, unlucky(luck.random(), 0.1)) as proxy:
        client, steady = connect_in(host, proxy.url, patience=0), connect_in(host, den.url)
        proofs = play(25, None, luck, client, steady, GAMES_THAT_HIDE)
    kinds = judge(proofs, script_in(tmp_path_factory.getbasetemp()))
    assert kinds["verified"] > 15
