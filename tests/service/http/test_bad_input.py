"""Bad input on the real server gets a problem document: never a 500, and never HTML."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import dicewright
from dicewright_service.http.guards.access import Who
from dicewright_service.http.routes import ALL
from tests.support.servers import Service, wait_until
from tests.support.tables import expect, refusal

WITH_BODIES = [
    route.path.replace("{id}", "0" * 32)
    for routes in ALL
    for route in routes
    if route.body and route.method == "POST" and route.by != (Who.APP,)  # a stranger is refused before the body is read
]
MALFORMED = {
    "it is empty": b"",
    "ends too soon": b'{"game": ',
    "appears twice": b'{"game": "sevens", "game": "pool-race"}',
    "NaN is not": b'{"players": NaN}',
    "-Infinity is not": b'{"players": -Infinity}',
    "too large": b'{"players": 1e999}',
    "a number is too large": b'{"players": ' + b"9" * 5000 + b"}",
    "nested more than": b"[" * 30_000 + b"]" * 30_000,
    "32 deep": b'{"options":' * 40 + b"1" + b"}" * 40,
    "lone surrogate": rb'{"seed": "\ud800"}',
    "half a character": rb'{"\udfff": 1}',
    "not valid UTF-8": b'{"seed": "Zo\xeb"}',
}


def raw(service, request):
    with socket.create_connection(("127.0.0.1", service.port), timeout=30) as connection:
        connection.sendall(request)
        reader = connection.makefile("rb")
        head = b"".join(iter(reader.readline, b"\r\n")).decode().lower()
        assert "content-type: application/problem+json" in head
        return json.loads(reader.read(int(head.partition("content-length: ")[2].split()[0])))


@pytest.mark.parametrize("path", WITH_BODIES)
def test_malformed_json_is_named_on_every_route(service, path):
    for cause, body in MALFORMED.items():
        response = service.http.post(path, content=body)
        assert refusal(response) == (400, "malformed_json")
        assert cause in response.json()["detail"]
    empty = [] if path == "/v1/players" else [b"{}"]  # a guest need give nothing
    for body in (b"null", b"7", b'"text"', b"[1]", b'{"_schema": 1}', *empty):
        assert refusal(service.http.post(path, content=body)) == (422, "invalid_request")


@pytest.mark.parametrize(
    ("body", "pointer", "words"),
    [
        ({"players": 2.9}, "/players", "not a fraction"),
        ({"players": "3"}, "/players", "not text"),
        ({"players": True}, "/players", "not true"),
        ({"players": 10**30}, "/players", "from 2 to 5"),
        ({"options": {"target": 10**30}}, "/options/target", "from 1 to 1000"),
        ({"table_dice": "yes"}, "/table_dice", "true or false"),
        ({"seed": 12345678901234567890}, "/seed", "put it in quotes"),
        ({"player_seeds": ["a", 2, "c", "d"]}, "/player_seeds/1", "put it in quotes"),
        ({"plyers": 2}, "/plyers", 'the nearest is "players"'),
        ({"a/b~": 2}, "/a~1b~0", "unknown field"),
        ({"options": {"traget": 2}}, "/options/traget", 'the nearest is "target"'),
    ],
)
def test_a_wrong_field_is_pointed_at(service, body, pointer, words):
    (error,) = expect(service.http.post("/v1/start", json={"game": "sevens", **body}), 422)["errors"]
    assert error["pointer"] == pointer
    assert words in error["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_body_is_json_whatever_its_type_and_encoding(service, encoding):
    text = '{"game": "sevens", "seed": "Zoë 🎲", "players": 2.0, "options": {"dice": null}, "actions": null}'
    response = service.http.post("/v1/start", content=text.encode(encoding), headers={"Content-Type": "text/plain"})
    assert expect(response, 200) == dicewright.start("sevens", seed="Zoë 🎲", players=2).to_dict()


@pytest.mark.parametrize(("path", "limit"), [("/v1/start", 64 * 1024), ("/v1/replay", 16 * 1024 * 1024)])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_reach_its_limit_and_not_pass_it(service, path, limit, chunked):
    body = json.dumps({"game": "sevens"} | ({"actions": []} if "replay" in path else {})).encode()
    for size, status in [(limit, 200), (limit + 1, 413)]:
        content = body.ljust(size)
        assert service.http.post(path, content=iter([content]) if chunked else content).status_code == status


def test_a_body_that_is_announced_as_too_long_is_refused_unread(service):
    problem = raw(service, b"POST /v1/verify HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999999\r\n\r\n")
    assert problem["code"] == "too_large"


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"nonsense\r\n\r\n",
        b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\nHost: x\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\nBad Header: 1\r\n\r\n",
        b"POST /v1/start HTTP/1.1\r\nHost: x\r\nContent-Length: -1\r\n\r\n",
        b"POST /v1/start HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n{}\r\n0\r\n\r\n",
    ],
    ids=["line", "long", "header", "length", "chunk"],
)
def test_broken_http_is_a_problem_too(service, request_bytes):
    assert raw(service, request_bytes)["code"] == "malformed_request"


def test_wrong_routes_and_methods(service):
    for path in ("/v2/start", "/v1//games", "/v1/games/", "/docs/nothing.js", "/docs/..%2f__init__.py", "/%ff"):
        assert refusal(service.http.get(path)) == (404, "not_found")
    response = service.http.get("/v1/step")
    assert (refusal(response), response.headers["Allow"]) == ((405, "method_not_allowed"), "OPTIONS, POST")


@pytest.mark.slow
def test_other_requests_are_answered_while_a_long_replay_is_in_hand():
    actions = [{"type": "roll"}] * 20_000
    body = {"game": "duel-quick", "table_dice": True, "actions": [{**action, "thrown": [7]} for action in actions]}
    with Service() as service, ThreadPoolExecutor() as pool:
        (worker,) = psutil.Process(service.process.pid).children()
        replaying = pool.submit(service.http.post, "/v1/replay", json=body)
        (child,) = wait_until(worker.children, "the replay to leave the worker")
        child.suspend()
        assert service.http.post("/v1/start", json={"game": "sevens"}).status_code == 200
        assert service.http.post("/v1/replay", json={**body, "actions": body["actions"][:500]}).status_code == 200
        assert not replaying.done()
        child.resume()
        assert expect(replaying.result(), 200)["result"]["reason"] == "move_limit"

        for child in worker.children():
            child.kill()
        wait_until(lambda: all(child.status() == "zombie" for child in worker.children()), "the children to end")
        assert service.http.post("/v1/replay", json=body).status_code == 200
