"""Every route, as everybody who might call it, through each door that leads to it."""

from contextlib import ExitStack
from functools import cache, partial

import httpx
import pytest
from websockets.exceptions import InvalidStatus

import dicewright
from dicewright_service.http.app import create_app
from dicewright_service.runtime.apps import Apps
from dicewright_service.runtime.callers import Caller
from dicewright_service.runtime.settings import Settings
from tests.support.apps import App
from tests.support.lockstep import LockstepTable
from tests.support.people import Person
from tests.support.servers import Service
from tests.support.sockets import DOORS, Socket, by_socket
from tests.support.spec import spec
from tests.support.tables import Table, expect

OPERATOR_KEY = "the-operators-own-key"
FLAGS = {"apps_only": ["--apps-only"], "api_keys": ["--api-key", OPERATOR_KEY]}
# The first is a user of the app, with a seat at its table. The second is one too, and the third has the first's id.
PLAYERS = {"player", "other player", "other app's player"}
CALLERS = {"nobody", "watcher", "guest", "seat", "host", "app", "other app", *PLAYERS}
# Written out here, and not taken from the routes, so that a change to who may do what has to be made twice.
EVERYBODY, ID_HOLDERS = CALLERS, CALLERS - {"nobody"}
APPS = {"app", "other app"}
ALLOWED = {
    **dict.fromkeys(("health", "ready", "getKeys", "getPublicBoard", "openSocket"), (["anybody"], EVERYBODY)),
    **dict.fromkeys(("listGames", "getGame", "verify"), (["player"], EVERYBODY)),
    **dict.fromkeys(("start", "step", "legalMoves", "observe", "describe", "replay", "rolls"), (["caller"], EVERYBODY)),
    **dict.fromkeys(("advice", "review", "notation"), (["caller"], EVERYBODY)),
    "createSession": (["caller", "app"], EVERYBODY),
    **dict.fromkeys(("getSession", "follow", "streamSession"), (["watcher", "seat", "app"], ID_HOLDERS)),
    "getTranscript": (["watcher"], ID_HOLDERS),
    "joinSession": (["guest", "app"], {"guest", "app"}),
    **dict.fromkeys(("act", "resign"), (["seat", "app"], {"seat", "app"})),
    **dict.fromkeys(("leaveSession", "giveShare"), (["seat"], {"seat"})),
    "cancelSession": (["host"], {"host"}),
    "rematch": (["seat", "host", "app"], {"seat", "host", "app"}),
    **dict.fromkeys(("abortSession", "reinvite", "getBoard"), (["app"], {"app"})),
    # These reach only what is the caller's own, so another app gets an answer of its own.
    **dict.fromkeys(("listSessions", "listBoards", "putBoard", "deleteBoard", "deleteUser"), (["app"], APPS)),
    **dict.fromkeys(("getWebhookStatus", "resumeWebhooks"), (["app"], APPS)),
    "createPlayer": (["stranger", "app"], EVERYBODY),
    **dict.fromkeys(("getPlayer", "renamePlayer", "setPlayerName", "deletePlayer"), (["user"], PLAYERS)),
    "listPlayerSessions": (["user"], PLAYERS),
    "reclaimSeat": (["user"], {"player"}),
    "listQueues": (["stranger", "user", "app"], EVERYBODY),
    **dict.fromkeys(("seek", "leaveQueue"), (["user"], PLAYERS - {"other app's player"})),
}
OF_PLAYERS = [name for name, (declared, _) in ALLOWED.items() if {"user", "stranger"} & set(declared)]
QUEUE = "sevens"  # the house has one of this name, and so has the app
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, item in spec()["paths"].items()
    for method, operation in item.items()
}
BY_SOCKET = {name for name, (_, path, _) in OPERATIONS.items() if path.startswith("/v1/sessions")} - {"streamSession"}
CASES = [("http", name) for name in OPERATIONS if name != "openSocket"]
CASES += [pytest.param("socket", name, marks=pytest.mark.slow) for name in ("openSocket", "follow", *sorted(BY_SOCKET))]
OPERATIONS["follow"] = OPERATIONS["getSession"]


class House:
    def __init__(self, stack, door, **settings):
        self.app, self.other, self.closed = apps = App(guests=True), App(guests=True), App()
        entries = "".join(app.entry for app in apps)
        if door == "http":
            flask = create_app(Settings(log_level="error", apps=Apps().read(entries), stream_seconds=0.1, **settings))
            self.apps = flask.extensions["apps"]
            self.http = httpx.Client(base_url="http://127.0.0.1", transport=httpx.WSGITransport(flask))
            for app in apps:
                app.connect("http://127.0.0.1", transport=httpx.WSGITransport(flask))
        else:
            flags = [flag for name in settings for flag in FLAGS[name]]
            self.url = stack.enter_context(Service("--apps", entries, *flags)).url
            self.http = stack.enter_context(by_socket(self.url))
            for app in apps:
                stack.enter_context(app.connect(self.url))
        self.app.put_board(QUEUE, "sevens", players=2, ranking="rating")

    def player(self, caller, path):
        user = "ada" if caller != "other player" and path.startswith("/v1/sessions/") else None
        return Person.of(self.other if caller == "other app's player" else self.app, self.http, user)

    def lay_table(self, name):
        """One of the app's tables, ready for that operation, with the body that it takes and a seat's token."""
        if name == "giveShare":
            table = LockstepTable(self.app.http, "pool-challenge").fill()
            return table, table.answer(table.lock(), 0), table.players[0]["token"]
        table = self.app.open("ada", "bob", tag="the app's alone")
        token = (table.join(invite=table.invite(0)) if name == "reclaimSeat" else table.seat("ada"))["token"]
        if name in ("act", "resign", "rematch", "reclaimSeat"):
            table.seat("bob")
        if name in ("rematch", "streamSession"):
            table.post("abort")
        return table, {"action": {"type": "roll"}, "moves_made": 0} if name == "act" else {}, token

    def call(self, name, caller, **headers):
        method, path, operation = OPERATIONS[name]
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
        id, tokens = "sevens", {caller: self.player(caller, path).token} if caller in PLAYERS else {}
        if path.startswith("/v1/sessions/") or ALLOWED[name][0] == ["user"]:
            table, own_body, token = self.lay_table(name)
            body = own_body if "{id}" in path else body
            id = "0" * 32 if caller == "nobody" else table.id
            tokens |= {"seat": token, "host": table.opened["host_token"], "guest": table.opened["invite"]}
            if caller in APPS and name in ("joinSession", "act", "resign"):
                body["user"] = "bob" if name == "joinSession" else "ada"
            elif name == "reinvite":
                body["user"] = "bob"
            elif name == "joinSession":
                body["invite"] = table.invite(1) if caller == "guest" else tokens.get(caller, "a guess")
        headers |= {"Authorization": f"Bearer {tokens[caller]}"} if caller in tokens else {}
        if name == "createPlayer":
            body = {} if caller in APPS else {"app": self.app.name}
        if name == "review":
            body = {"transcripts": [dicewright.replay({"game": "pool-challenge"}, [{"type": "roll"}]).transcript]}
        if caller in APPS:
            headers["X-API-Key"] = (self.app if caller == "app" else self.other).keys[0]
        board = "new" if name == "putBoard" else self.app.put_board(public=True)
        url = path.format(id=id, app=self.app.name, board=board, user="ada", queue=QUEUE)
        url += f"?app={self.app.name}" if name == "listQueues" else ""
        if name == "openSocket":
            answer = self.open_socket(headers)
        elif name == "follow":
            answer = self.follow(id, table, headers)
        else:
            answer = self.http.request(method, url, json=body if "requestBody" in operation else None, headers=headers)
        assert answer.is_success or answer.status_code in (401, 404), answer.text
        assert caller == "app" or "the app's alone" not in answer.text
        return answer

    def open_socket(self, headers):
        try:
            with Socket(self.url, additional_headers=headers) as socket:
                return httpx.Response(socket.ask(unfollow="nothing")["status"])
        except InvalidStatus as refusal:
            return httpx.Response(refusal.response.status_code)

    def follow(self, id, table, headers):
        """Its body is all that the socket was sent. A change at the table is pushed just if the follow was allowed."""
        with Socket(self.url) as socket:
            socket.send(api_key=headers.get("X-API-Key", ""))
            token = headers.get("Authorization", "").removeprefix("Bearer ")
            status = socket.ask(follow=id, token=token)["status"]
            table.seat("bob")
            socket.ask(unfollow=id, token=token)
        assert any("view" in message for message in socket.heard) == (status == 200)
        return httpx.Response(status, json=socket.heard)


@pytest.fixture(scope="module")
def houses():
    """Gives the house with that door and those settings."""
    with ExitStack() as stack:
        yield cache(partial(House, stack))


@pytest.mark.parametrize(("door", "name"), CASES)
def test_each_route_is_open_to_those_whom_it_declares_and_no_others(houses, door, name):
    house = houses(door)
    declared, allowed = ALLOWED[name]
    answers = {caller: house.call(name, caller) for caller in CALLERS}
    assert OPERATIONS[name][2]["x-who"] == declared
    assert {caller for caller, answer in answers.items() if answer.is_success} == allowed
    if "app" in declared and "other app" not in allowed:
        assert answers["other app"].status_code == 404


@pytest.mark.parametrize(("door", "name"), CASES)
def test_flags_close_routes_but_never_those_of_an_apps_table(houses, door, name):
    house, for_apps_only, with_keys = houses(door), houses(door, apps_only=True), houses(door, api_keys=(OPERATOR_KEY,))
    declared, allowed = ALLOWED[name]
    caller = min(allowed - APPS, default="watcher")
    assert for_apps_only.call(name, caller).is_success == (caller in allowed and "caller" not in declared)
    assert with_keys.call(name, caller).is_success == (caller in allowed and declared[0] not in ("caller", "player"))
    if OPERATIONS[name][1].startswith("/v1/"):
        assert house.call(name, caller, **{"X-API-Key": "a-key-that-was-replaced"}).status_code == 401


@pytest.mark.parametrize("name", [name for name in OF_PLAYERS if name != "reclaimSeat"])
def test_the_houses_players_need_the_operators_key_and_a_house(houses, name):
    method, path, operation = OPERATIONS[name]
    body = {"name": "Ada"} if "requestBody" in operation else None

    def status(headers=None, **settings):
        """For a guest whom the store had before the service was given those settings."""
        house = houses("http", **settings)
        token = house.apps.players.new_guest("~house", None, Caller("test", local=True))["token"]
        bearer = {} if "stranger" in ALLOWED[name][0] else {"Authorization": f"Bearer {token}"}
        return house.http.request(
            method, path.format(queue=QUEUE), json=body, headers=bearer | (headers or {})
        ).status_code

    with_keys = {"api_keys": (OPERATOR_KEY,)}
    assert status() == status({"X-API-Key": OPERATOR_KEY}, **with_keys) < 300
    assert [status(**with_keys), status(apps_only=True), status(guests=False)] == [401, 404, 404]


@pytest.mark.parametrize("name", OF_PLAYERS)
def test_an_apps_players_need_no_house(houses, name):
    assert houses("http", guests=False).call(name, "player").is_success


def test_the_queues_of_an_app_without_guests_are_shown_only_to_it_and_its_players(houses):
    house = houses("http")
    own, others = (Person.of(app, house.http) for app in (house.closed, house.app))
    url, query = "/v1/queues", {"app": house.closed.name}
    answers = [person.ask("GET", url, **query) for person in (own, others)]
    answers += [http.get(url, params=query) for http in (house.closed.http, house.app.http, house.http)]
    assert [answer.status_code for answer in answers] == [200, 404, 200, 404, 404]


@pytest.mark.parametrize("door", DOORS)
def test_an_operators_key_is_no_app_and_its_tables_still_need_it(houses, door):
    with_keys, keyed = houses(door, api_keys=(OPERATOR_KEY,)), {"X-API-Key": OPERATOR_KEY}
    table = Table(
        with_keys.http, opened=expect(with_keys.http.post("/v1/sessions", json={"game": "sevens"}, headers=keyed), 201)
    )
    assert [table.http.get(table.path, headers=headers).status_code for headers in ({}, keyed)] == [401, 200]
    assert with_keys.http.get("/v1/sessions", headers=keyed).status_code == 401
    assert with_keys.app.http.post(f"{table.path}/abort").status_code == 404
