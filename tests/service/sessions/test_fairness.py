import json
import secrets
import subprocess

import jwt
import pytest

import dicewright
import dicewright_client as api
from dicewright_service.sessions.packing import unpack
from tests.support.calling import client_for
from tests.support.servers import DICEWRIGHT, Redis, Service, program, wait_until
from tests.support.sockets import DOORS, Socket, by_socket
from tests.support.tables import Stream, Table, expect

SETUP = ("game", "players", "options", "seed", "player_seeds")
CLIENTS = {"http": client_for, "socket": by_socket}


def everything_in(redis):
    readers = {b"hash": redis.hgetall, b"list": lambda key: redis.lrange(key, 0, -1), b"string": redis.get}
    return {key: readers.get(redis.type(key), lambda key: redis.zrange(key, 0, -1))(key) for key in redis.scan_iter()}


def unpacked(redis):
    """Each update, and each kept answer, which follows 16 bytes of fingerprint."""
    (log,), (recent,) = redis.keys("*:log"), redis.keys("*:recent")
    answers = redis.lrange(recent, 0, -1)[1::2] + [
        value for key in redis.keys("*:answers") for value in redis.hvals(key)
    ]
    return [*map(unpack, redis.lrange(log, 0, -1)), *(unpack(answer[16:]) for answer in answers)]


def claims(token, keys):
    key = jwt.PyJWKSet.from_dict(keys)[jwt.get_unverified_header(token)["kid"]]
    return jwt.decode(token, key, algorithms=["EdDSA"], leeway=5)


def failed(verification):
    return [check["name"] for check in verification["checks"] if check["status"] == "failed"]


def make_key(path):
    subprocess.run([program("openssl"), "genpkey", "-algorithm", "ed25519", "-out", path], check=True)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("door", DOORS)
def test_until_the_end_the_seed_is_in_no_answer_event_push_error_or_log_and_no_token_is_stored(door):
    with Redis() as redis, Service("--redis", redis.url) as service, CLIENTS[door](service.url) as http:
        answers = []
        http.event_hooks["response"] = [lambda r: answers.append(f"{r.headers}{r.read().decode()}")]
        key = secrets.token_hex(16)
        setup = {"game": "duel-advanced", "clock": {"seconds": 500}}
        table = Table(http, opened=http.post("/v1/sessions", json=setup, headers={"Idempotency-Key": key}).json())
        with Stream(service.url, table) as stream, Socket(service.url) as follower:
            follower.follow(table, after=0)
            table.join(headers={"Idempotency-Key": key})
            table.join()
            for number in range(6):
                view = table.move(key=f"move {number}")
                table.act(view["to_move"], {"type": "nonsense"}, number + 1)
                table.act(0, {"type": "roll"}, 99)
                table.act(0, {"seed": 1}, 0)
                table.post("rematch", 0)
                table.try_join()
                table.view(after=0)
                table.verify(0)
                http.post("/v1/advice", json={"state": view["state"] | {"moves_made": -1}})
            http.get("/metrics")
            stream.until(view["version"])
            follower.pushed_until(view["version"])
        watched = "\n".join([*stream.lines, json.dumps(follower.heard)])
        shown, stored = "\n".join([*answers, watched]), repr([everything_in(redis.client), unpacked(redis.client)])
        end = expect(table.post("resign", 0), 200)
        seed, log = end["state"]["seed"], service.log

    dice_key = dicewright.rolls(seed, move=1, sides=[], player_seeds=end["state"]["player_seeds"])["key"]
    signed = "".join(
        str(jwt.decode(player["promise"], options={"verify_signature": False})) for player in table.players.values()
    )
    assert seed in stored
    assert table.opened["commitment"] in shown
    assert "getSession" in log
    assert any('"operation":"act"' in line and '"socket"' in line for line in log.splitlines()) == (door == "socket")
    for secret in (seed, dice_key):
        assert secret not in shown + signed + log
    for secret in (
        key,
        table.opened["invite"],
        table.opened["host_token"],
        *(p["token"] for p in table.players.values()),
    ):
        assert secret not in stored + log + watched
    assert table.id not in log


ROLES = ("nobody", "invite", "host", "seat 0", "seat 1", "another table's seat")
# For each route: the table's status in which it works, and the roles that may.
ROUTES = {
    "GET ": ("playing", ROLES),
    "GET /transcript": ("playing", ROLES),
    "GET /events": ("playing", ROLES),
    "POST /seats": ("waiting", ["invite"]),
    "POST /leave": ("waiting", ["seat 0", "seat 1"]),
    "POST /cancel": ("waiting", ["host"]),
    "POST /actions": ("playing", ["seat 0"]),
    "POST /resign": ("playing", ["seat 0", "seat 1"]),
    "POST /abort": ("playing", []),
    "POST /invites": ("playing", []),
    "POST /rematch": ("finished", ["host", "seat 0", "seat 1"]),
}


def test_the_roles_are_tried_on_every_session_route(service):
    paths = service.http.get("/openapi.json").json()["paths"]
    prefix = "/v1/sessions/{id}"
    # Shares need a lockstep table, and reclaiming a player. apps/test_access.py tries both.
    assert {*ROUTES, "POST /shares", "POST /reclaim"} == {
        f"{m.upper()} {p.removeprefix(prefix)}" for p in paths if p.startswith(prefix) for m in paths[p]
    }


@pytest.fixture(scope="module", params=DOORS)
def caller(request, service):
    with CLIENTS[request.param](service.url) as http:
        yield http


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("role", ROLES)
def test_every_route_with_every_role(service, caller, route, role):
    status, allowed = ROUTES[route]
    table = Table(service.http, players=3 if status == "waiting" else 2)
    secret = {
        "nobody": "",
        "invite": table.opened["invite"],
        "host": table.opened["host_token"],
        "seat 0": table.join()["token"],
        "seat 1": table.join()["token"],
        "another table's seat": Table(service.http).join()["token"],
    }[role]
    if status == "finished":
        table.post("resign", 0)
    method, path = route.split(" ")
    body = {"/seats": {"invite": secret}, "/actions": {"action": {"type": "throw"}, "moves_made": 0}}.get(path)
    before = table.view(after=0)

    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    with caller.stream(method, table.path + path, json=body, headers=headers) as response:
        if role in allowed:
            assert response.is_success
        else:
            assert response.status_code == (409 if (path, role) == ("/actions", "seat 1") else 401)
            assert table.view(after=0) == before


def test_promises_and_the_receipt_say_what_they_should_to_an_ordinary_jwt_library(service, replica):
    table = Table(service.http, players=2, options={"target": 9})
    table.join(replica.http, seat=1, player_seed="south")
    table.join(player_seed="north")
    end, keys = table.play_out(), replica.http.get("/.well-known/jwks.json").json()

    tokens = [table.opened["promise"], table.players[1]["promise"], table.players[0]["promise"], end["receipt"]]
    created, first, second, receipt = (claims(token, keys) for token in tokens)
    for signed in (created, first, second, receipt):
        assert (signed["session"], signed["commitment"]) == (table.id, end["commitment"])
        assert (signed["game"], signed["players"], signed["options"]) == ("sevens", 2, {"target": 9})
    assert [signed["player_seeds"] for signed in (created, first, second)] == [
        ["", ""],
        ["", "south"],
        ["north", "south"],
    ]
    assert (first["seat"], second["seat"]) == (1, 0)
    assert created["deadline"] == second["deadline"] == pytest.approx(created["iat"] + 30 * 86400, abs=2)
    assert (receipt["result"], receipt["moves"]) == (end["result"], end["state"]["moves_made"])
    assert "d" not in keys["keys"][0]


def test_rewritten_actions_fail_though_their_dice_are_true(service, tmp_path):
    table = Table(service.http, "pool-challenge", options={"dice": 50}).fill()
    table.play_out()
    true = table.transcript()
    setup = {name: true[name] for name in SETUP}
    faces = list(dicewright.start(**setup).play("roll").state.position.dice[:1])
    other = dicewright.replay(
        setup, [{"type": "roll"}, {"type": "reroll", "faces": faces}, {"type": "bank"}]
    ).transcript
    forged = true | other

    assert dicewright.verify(other).verdict == "consistent"
    assert failed(table.verify(0, forged)) == ["receipt"]
    assert failed(table.verify(0, {name: value for name, value in forged.items() if name != "receipt"})) == ["receipt"]
    (tmp_path / "keys.json").write_bytes(service.http.get("/.well-known/jwks.json").content)
    for transcript, exit_code in [(true, 0), (forged, 1)]:
        command = [*DICEWRIGHT, "verify", "-", "--key", tmp_path / "keys.json"]
        assert subprocess.run(command, input=json.dumps(transcript), text=True).returncode == exit_code


def test_a_game_from_another_server_is_said_to_be_one_whatever_keys_its_proof_lists(service, on_disk):
    with api.Client(on_disk.url) as client:
        table = client.create_session("pool-challenge")
        player = client.join(table["id"], table["invite"])
        player.act({"type": "roll"})
        player.act({"type": "bank"})
        proof, own, kid = player.proof(), player.verify(), client.get_keys()["keys"][0]["kid"]
        at_home = client.verify(proof)
    assert (own["signed_by"], own["on_trust"]) == ({"kid": kid, "known": "given"}, ["foresight", "joins"])
    assert at_home["signed_by"] == {"kid": kid, "known": "this_server"}
    for posted in (proof, {**proof, "keys": None}):
        found = service.http.post("/v1/verify", json=posted).json()
        assert (found["verdict"], found["signed_by"]) == ("verified", {"kid": kid, "known": "proof"})
        assert found["headline"].startswith("This game was not played on this server")
        assert "the server" not in json.dumps(found).lower()


@pytest.mark.slow
def test_a_seed_withheld_past_the_deadline_is_overdue_and_an_honest_server_reveals_it_in_time():
    with Service("--session-seconds", "3") as service:
        table = Table(service.http, players=2, clock={"seconds": 999}).fill()
        withheld = table.transcript()
        verification = wait_until(lambda: (found := table.verify(0, withheld)).get("overdue") and found, "the deadline")

        assert (verification["verdict"], failed(verification)) == ("failed", ["deadline"])
        assert table.wait_for_end()["result"]["reason"] == "abandoned"
        assert table.verify(0)["verdict"] == "verified"


@pytest.mark.slow
def test_rotating_the_key_keeps_old_sessions_verifiable_with_the_key_that_players_saved(tmp_path):
    old, new = make_key(tmp_path / "old.pem"), make_key(tmp_path / "new.pem")
    stages = [[], ["--signing-key", old], ["--signing-key", new, "--retired-key", old]]
    tables, saved = [], []
    with Redis() as redis:
        for flags in stages:
            with Service("--redis", redis.url, *flags) as service:
                saved.append(service.http.get("/.well-known/jwks.json").json())
                tables.append(Table(service.http, "pool-challenge").fill())
                for table, keys in zip(tables, saved, strict=True) if flags is stages[-1] else ():
                    table.http = table.players[0]["http"] = service.http
                    assert claims(table.play_out()["receipt"], {"keys": keys["keys"][:1]})["kind"] == "receipt"
                    assert table.verify(0)["verdict"] == "verified"
    assert [len(keys["keys"]) for keys in saved] == [1, 2, 3]
