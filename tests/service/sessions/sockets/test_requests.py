"""The socket is a second door to the same routes."""

import json
import secrets
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from dicewright_service.http.sockets.wire import MOST_MESSAGE_BYTES
from tests.support.apps import App
from tests.support.readers import roll_hugely
from tests.support.servers import Service
from tests.support.sockets import Socket, by_socket
from tests.support.spec import validator
from tests.support.tables import Table, expect, refusal

ROLL = {"action": {"type": "roll"}, "moves_made": 0}
KEY = "a-key-of-some-length"
ORIGIN = "https://game.example"


@pytest.fixture
def socket(service):
    with Socket(service.url) as socket:
        yield socket
    for message in socket.heard:
        validator("#/components/schemas/SocketMessage").validate(message)


def test_a_whole_game_goes_by_the_socket_and_verifies(host):
    with by_socket(host.url) as http:
        table = Table(http, "pool-challenge").fill()
        assert table.play_out() | {"updates": [], "rolls": [], "events": []} == host.http.get(table.path).json()
        assert table.transcript() == host.http.get(f"{table.path}/transcript").json()
        assert table.verify(0)["verdict"] == "verified"


def test_a_key_works_across_both_doors(service):
    table = Table(service.http, "pool-challenge").fill()
    with by_socket(service.url) as http:
        first = expect(table.post("actions", 0, ROLL, key="one", http=http), 200)
        assert expect(table.post("actions", 0, ROLL, key="one"), 200) == first
        again = table.post("actions", 0, ROLL | {"moves_made": 1}, key="one", http=http)
        assert refusal(again) == (422, "idempotency_key_reused")


@pytest.mark.parametrize(
    "body",
    [
        "{}",
        "[]",
        '{"moves_made":0,"moves_made":1}',
        '{"action":{"type":"fly"},"moves_made":0}',
        '{"action":{"type":"roll"},"moves_made":7.0}',
        '{"action":{"type":"roll"},"moves_made":1e999}',
        json.dumps({"action": "x" * 66_000}),
    ],
    ids=range(7),
)
def test_a_body_is_refused_as_rest_refuses_it(service, socket, body):
    table = Table(service.http, "pool-challenge").fill()
    path, token = f"{table.path}/actions", table.players[0]["token"]
    socket.connection.send(f'{{"id":1,"method":"POST","path":"{path}","token":"{token}","body":{body}}}')
    rest, answer = service.http.post(path, content=body, headers={"Authorization": f"Bearer {token}"}), socket.answer(1)
    assert (answer["status"], answer["body"]) == (rest.status_code, rest.json())
    assert rest.status_code >= 400
    assert f'"request_id":"{answer["request_id"]}"' in service.log


@pytest.mark.parametrize(
    ("message", "status", "words"),
    [
        (b'{"id":1,"unfollow":"a"}', 400, "binary"),
        ("", 400, "not a JSON object"),
        ("[1]", 400, "not a JSON object"),
        ('{"id":1,', 400, "not a JSON object"),
        ('{"x":' + "[" * 70_000, 400, "not a JSON object"),
        ('{"unfollow":"a"}', 422, "/id: is required"),
        ('{"id":"1","unfollow":"a"}', 422, "/id"),
        ('{"id":1e40,"unfollow":"a"}', 422, "/id"),
        ('{"id":7,"body":{"name":"\\ud83c"}}', 400, "half a character"),
        ('{"id":7,"body":{"seat":NaN}}', 400, "NaN"),
        ('{"id":7}', 422, "needs one of"),
        ('{"id":7,"folow":"a"}', 422, "follow"),
        ('{"id":7,"follow":"a/transcript"}', 422, "a session's id"),
        ('{"id":7,"follow":"a","unfollow":"a"}', 422, "does not go with"),
        ('{"id":7,"follow":"a","body":{}}', 422, "does not go with"),
        ('{"id":7,"follow":"a"}', 404, "no such session"),
        ('{"id":7,"path":"/v1/sessions"}', 422, "/method"),
        ('{"id":7,"method":"GET","path":"/v1/games"}', 404, "only the routes under"),
        ('{"id":7,"method":"GET","path":"/v1/sessions/../games"}', 404, "no such route"),
        ('{"id":7,"method":"GET","path":"/v1/sessions/a/actions"}', 405, "POST"),
        ('{"id":7,"method":"GET","path":"/v1/sessions/a/events"}', 422, "follow"),
        ('{"id":7,"method":"POST","path":"/v1/sessions/a/resign","token":"\\napp\\nuser"}', 422, "printable"),
    ],
    ids=range(22),
)
def test_a_malformed_message_gets_a_problem_and_the_socket_lives_on(socket, message, status, words):
    socket.connection.send(message)
    answer = socket.next()
    assert (answer["status"], answer["body"]["status"]) == (status, status)
    assert words in answer["body"]["detail"]
    assert answer.get("id") == (7 if '"id":7' in str(message) else None)
    socket.connection.send(['{"id":2.0,"after":null,', '"unfollow":"a"}'])
    assert socket.next() == {"id": 2, "status": 200}


def test_a_huge_message_closes_the_socket_and_says_why(socket):
    socket.connection.send(json.dumps({"id": 1, "unfollow": "a" * MOST_MESSAGE_BYTES}))
    with pytest.raises(ConnectionClosed) as closed:
        socket.next()
    assert closed.value.rcvd.code == 1009


def test_one_tables_requests_are_carried_out_in_order_and_a_long_poll_holds_up_none(service, socket):
    trays = [Table(service.http, "tray").fill() for _ in range(3)]
    poll = socket.send(method="GET", path=f"{trays[0].path}?after=1&wait=60")
    ids = [
        socket.send(
            method="POST",
            path=f"{tray.path}/actions",
            token=tray.players[0]["token"],
            body={"action": {"type": "roll", "notation": "1d6"}, "moves_made": made},
        )
        for made in range(50)
        for tray in trays
    ]
    assert [socket.answer(id)["status"] for id in ids] == [200] * 150
    assert socket.answer(poll)["body"]["updates"][0]["move"] == 1


def test_a_wait_takes_no_other_route_out_of_its_turn(service, socket):
    tray = Table(service.http, "tray").fill()
    how = {"method": "POST", "path": f"{tray.path}/actions?wait=1", "token": tray.players[0]["token"]}
    ids = [
        socket.send(**how, body={"action": {"type": "roll", "notation": "1d6"}, "moves_made": made})
        for made in range(20)
    ]
    assert [socket.answer(id)["status"] for id in ids] == [200] * 20


def test_a_long_answer_comes_whole_among_short_ones(service, socket):
    tray = Table(service.http, "tray").fill()
    roll_hugely(tray, 6)
    ids = [socket.send(method="GET", path=tray.path + route) for route in ("?after=0", "", "/transcript", "")]
    expected = [tray.view(after=0), tray.view(), tray.transcript(), tray.view()]
    assert [socket.answer(id)["body"] for id in ids] == expected


@pytest.fixture(scope="module")
def guarded():
    app = App()
    limits = ("--max-streams-per-caller", "3", "--table-rate", "6/hour")
    with Service("--api-key", KEY, "--apps", app.entry, "--cors-origin", ORIGIN, *limits) as service:
        app.connect(service.url)
        yield service, app


def test_a_key_comes_with_the_upgrade_or_in_a_message(guarded):
    service, _ = guarded
    opening = {"method": "POST", "path": "/v1/sessions", "body": {"game": "sevens"}}
    with Socket(service.url) as socket:
        assert socket.ask(**opening)["status"] == 401
        assert socket.ask(api_key="wrong")["status"] == 401
        socket.send(api_key=KEY)
        id = socket.ask(**opening)["body"]["id"]
    with Socket(service.url) as socket:
        assert socket.ask(follow=id)["status"] == 401
    with Socket(service.url, additional_headers={"X-API-Key": KEY}) as socket:
        assert socket.ask(follow=id)["status"] == 200
        answers = [socket.ask(**opening) for _ in range(6)]
    assert [answer["status"] for answer in answers] == [201] * 5 + [429]
    assert answers[-1]["retry_after"] > 0
    with pytest.raises(InvalidStatus, match="401"):
        Socket(service.url, additional_headers={"X-API-Key": "wrong"})


def test_only_an_allowed_origin_or_the_services_own_page_may_open_one(guarded):
    service, _ = guarded
    for origin in (ORIGIN, service.url):
        with Socket(service.url, origin=origin) as socket:
            assert socket.ask(api_key=KEY)["status"] == 200
    for origin in (f"{ORIGIN}.evil.example", "null"):
        with pytest.raises(InvalidStatus, match="401"):
            Socket(service.url, origin=origin)


def test_a_follow_counts_as_a_stream_and_only_its_own_app_is_pushed_what_is_private(guarded):
    service, app = guarded
    tables = [app.open("ada", "bob", tag="private") for _ in range(4)]
    with Socket(service.url, additional_headers={"X-API-Key": app.keys[0]}) as own, Socket(service.url) as other:
        assert [own.ask(follow=table.id)["status"] for table in (*tables, tables[0])] == [200, 200, 200, 429, 200]
        assert app.http.get(tables[0].path, params={"wait": 0}).status_code == 429
        assert own.ask(unfollow=tables[1].id)["status"] == own.ask(follow=tables[3].id)["status"] == 200
        other.follow(tables[0])
        tables[0].seat("ada")
        assert (own.push()["view"]["tag"], other.push()["view"].get("tag")) == ("private", None)


def test_sockets_with_no_key_cannot_take_the_places_of_those_with_one():
    with Service("--api-key", KEY, "--max-streams", "40") as service, ExitStack() as stack:
        keyed = stack.enter_context(Socket(service.url))
        assert keyed.ask(api_key=KEY)["status"] == 200
        strangers = []
        for _ in range(50):
            strangers.append(stack.enter_context(Socket(service.url)))
            assert strangers[-1].ask(api_key="")["status"] == 200
        with pytest.raises(ConnectionClosed):
            strangers[0].next()
        assert keyed.ask(method="POST", path="/v1/sessions", body={"game": "sevens"})["status"] == 201


def test_every_message_counts_against_the_rate():
    with Service("--request-rate", "5/hour") as service, Socket(service.url) as socket:
        for message in ("junk", '{"id":1,"unfollow":"a"}', '{"id":1,"follow":"a"}') * 2:
            socket.connection.send(message)
            socket.next()
        assert [answer["status"] for answer in socket.heard] == [400, 200, 404, 400, 429, 429]


def test_a_request_that_is_no_upgrade_is_told_so(service):
    answer = service.http.get("/v1/socket")
    assert refusal(answer) == (400, "malformed_request")
    assert "proxy" in answer.json()["detail"]
    headers = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Key": secrets.token_hex(3)}
    assert refusal(service.http.get("/v1/socket", headers=headers)) == (400, "malformed_request")
