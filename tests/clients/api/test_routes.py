import re
import sys

import pytest
import yaml

import dicewright
import dicewright_client as api
from dicewright_service.http.problems import KINDS
from tests.clients.api.flaky import at, no_socket
from tests.clients.api.games import BANK, ROLL, sit_alone
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.support.servers import ROOT, program
from tests.support.tables import Table

DEMO = {"game": "pool-challenge", "seed": "demo"}


@pytest.fixture
def house(house_with_app):
    return house_with_app


def use_the_stateless_routes(client):
    assert client.health()["status"] == client.ready()["status"] == "ok"
    assert client.get_game("sevens") in client.list_games()
    first = client.start("pool-challenge", seed="demo")
    rolled = client.step(first["state"], ROLL)
    assert rolled == dicewright.start(**DEMO).play("roll").to_dict()
    assert client.legal_moves(rolled["state"])["legal_moves"] == rolled["legal_moves"]
    assert client.observe(rolled, 0) == dicewright.observe(rolled, 0).to_dict()
    moves = [{"seat": 0, "action": ROLL, "rolls": rolled["rolls"]}]
    assert client.describe(first["state"], moves) == dicewright.describe(rolled["state"])
    assert client.rolls("demo", move=1, sides=[6] * 10)["rolls"] == rolled["rolls"]
    assert client.notation("/r d20")["rolls"] == [{"type": "roll", "notation": "d20"}]
    assert client.advice(first["state"])["value"] == pytest.approx(37.5)
    transcript = client.replay(DEMO, [ROLL, BANK])["transcript"]
    assert client.verify(transcript, commitment=first["commitment"])["verdict"] == "committed"
    assert client.review([transcript])["dice_tests"][0]["count"] == 10


def use_the_session_routes(client):
    table = client.create_session("duel-quick")
    assert not client.join(table["id"], table["invite"]).leave()["seats"][0]["taken"]
    assert client.cancel_session(table["id"], table["host_token"])["result"]["reason"] == "cancelled"

    player = sit_alone(client)
    updates = client.updates(player.id)
    assert next(updates)["version"] == 1
    assert player.act(ROLL)["rolls"] == next(updates)["rolls"]
    updates.close()
    assert player.resign()["result"] == client.get_transcript(player.id)["result"]
    again = client.rematch(player.id, player.ticket["token"])
    assert client.get_session(player.id, after=3, wait=5)["updates"][0]["events"][0]["session"] == again["id"]
    assert client.join(again["id"], again["invite"]).ticket["keys"] == client.get_keys()

    table = client.create_session("pool-challenge", lockstep=True)
    assert len(client.join(table["id"], table["invite"]).act(ROLL)["rolls"]) == 10


def use_the_apps_routes(app, anybody, name):
    made = app.put_board("BOARD", {"game": "pool-challenge", "public": True})
    assert made in app.list_boards()
    table = app.create_session("pool-challenge", board="BOARD", reserved=[{"seat": 0, "user": "USER"}])
    assert app.reinvite(table["id"], "USER")["seat"] == 0
    assert app.abort_session(table["id"])["result"]["reason"] == "abandoned"
    assert app.list_sessions(user="nobody") == {"sessions": []}
    assert app.get_board("BOARD") == anybody.get_public_board(name, "BOARD") == {**made, "entries": []}
    assert app.get_webhook_status()["status"] == app.resume_webhooks()["status"] == "sending"
    app.delete_user("USER")
    app.delete_board("BOARD")
    assert made not in app.list_boards()


def use_the_players_routes(app, anybody):
    guest = anybody.create_player(name="Ada")
    assert anybody.rename_player(guest["token"], "Eve") == anybody.get_player(guest["token"])
    assert anybody.get_player(guest["token"]) == {"user": guest["user"], "name": "Eve", "ratings": {}}
    assert anybody.list_player_sessions(guest["token"], status="finished", limit=5) == {"sessions": []}
    anybody.delete_player(guest["token"])
    with pytest.raises(api.Unauthorized):
        anybody.get_player(guest["token"])

    app.put_board("QUEUE", {"game": "duel-quick", "ranking": "rating"})
    token = app.create_player(user="seeker")["token"]
    assert anybody.seek(token, "QUEUE", wait=0) == {"status": "waiting"}
    assert [it["waiting"] for it in app.list_queues() if it["queue"] == "QUEUE"] == [1]
    anybody.leave_queue(token, "QUEUE")
    app.delete_board("QUEUE")
    with pytest.raises(api.NotFound):
        anybody.reclaim("0" * 32, token)


def test_every_route_of_the_spec_has_a_method(client, connect, app, chat, proxy):
    use_the_apps_routes(app, client, chat.name)
    use_the_players_routes(app, client)
    use_the_stateless_routes(client)
    use_the_session_routes(client)
    proxy.upgrade = no_socket
    use_the_session_routes(connect())
    requests = proxy.requests + proxy.upgrades
    used = {(sent.method.lower(), re.sub(r"/([0-9a-f]{32}|sevens)", "/{id}", sent.route)) for sent in requests}
    for text, name in (
        ("boards/QUEUE", "boards/BOARD"),
        ("QUEUE", "{queue}"),
        ("BOARD", "{board}"),
        ("USER", "{user}"),
        (chat.name, "{app}"),
    ):
        used = {(method, route.replace(text, name)) for method, route in used}
    used.add(("put", "/v1/players/me"))  # the same as PATCH, for platforms that cannot send that
    paths = yaml.load((ROOT / "openapi.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["paths"]
    assert used == {(method, path) for path in paths for method in paths[path]}


def test_real_dice_are_reviewed_with_or_without_games(client, host):
    def review(**request):
        return client.review(**request) if host != "node" else client.review(request)

    dice = [{"name": "Red", "sides": 20, "counts": [14] * 18 + [13, 35]}]
    assert review(dice=dice)["verdict"] == "biased"
    both = review(sheet={"text": "1 6 4"}, transcripts=[dicewright.replay(DEMO, [ROLL]).transcript])
    assert [test["count"] for test in both["dice_tests"]] == [3, 10]


def test_a_typed_roll_is_read_or_asked_about(client):
    with pytest.raises(api.AmbiguousNotation) as caught:
        client.notation("2d6ro<2")
    roll20, avrae = caught.value.choices
    assert (roll20.pop("dialects"), avrae.pop("dialects")) == (["roll20"], ["avrae"])
    assert client.notation("2d6ro<2", dialect="roll20") == roll20 != avrae


def test_every_code_of_the_service_has_a_class(connect, proxy):
    client = connect(patience=0)
    for code, kind in KINDS.items():
        proxy.fault = lambda call, code=code, kind=kind: call.answer(kind.status, {"code": code, "detail": "why"})
        with pytest.raises(getattr(api, code.title().replace("_", ""))) as caught:
            client.list_games()
        assert (caught.value.code, caught.value.status, str(caught.value)) == (code, kind.status, f"{code}: why")


def test_errors_carry_what_a_program_needs(client, house):
    with pytest.raises(api.InvalidRequest, match="sevens") as caught:
        client.start("seven")
    assert caught.value.errors[0]["pointer"] == "/game"
    assert caught.value.request_id

    with pytest.raises(api.MoreDiceNeeded) as caught:
        client.step(client.start("duel-quick", table_dice=True)["state"], ROLL)
    assert caught.value.sides == 20

    player = sit_alone(client)
    with pytest.raises(api.IllegalAction) as caught:
        player.act(BANK)
    assert caught.value.legal_moves == [ROLL]
    player.act(ROLL)
    with pytest.raises(api.StaleMove) as caught:
        player.act(BANK, moves_made=0)
    assert caught.value.moves_made == 1

    full = Table(house.http, "pool-challenge").fill()
    with pytest.raises(api.TableFull):
        client.join(full.id, full.opened["invite"])


@pytest.mark.parametrize("code", ["out_of_dice", "constructor"])
def test_an_unknown_code_is_still_a_clear_error(client, proxy, code):
    proxy.fault = at("/games", lambda call: call.answer(409, {"code": code, "detail": "none left"}))
    with pytest.raises(api.ServiceError, match=f"{code}: none left") as caught:
        client.list_games()
    assert (type(caught.value).__name__, caught.value.code) == ("ServiceError", code)


@pytest.mark.parametrize(("status", "body"), [(502, b"<h1>Bad Gateway"), (200, b"<p>Wi-Fi login"), (200, b"[]")])
def test_an_answer_that_is_not_the_services_says_so(connect, proxy, status, body):
    proxy.fault = lambda call: call.answer(status, body)
    with pytest.raises(api.BadAnswer, match=f"/v1/games got a {status} .*{re.escape(body.decode())}") as caught:
        connect(patience=0).list_games()
    assert caught.value.status == status


def test_a_redirect_is_not_followed_with_the_api_key(connect, proxy):
    proxy.fault = at("/games", lambda call: call.answer(307, headers={"Location": f"{proxy.url}/healthz"}))
    with pytest.raises(api.BadAnswer, match="307"):
        connect(api_key="secret").list_games()
    assert len(proxy.requests) == 1


def test_an_id_stays_in_its_place_in_the_url(client, proxy):
    with pytest.raises(api.NotFound):
        client.get_transcript("../games?é#")
    assert proxy.requests[0].path == "/v1/sessions/..%2Fgames%3F%C3%A9%23/transcript"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"url": "localhost:8000"}, "http://"),
        ({"timeout": 0}, "above 0"),
        ({"timeout": "soon"}, "above 0"),
        ({"api_key": "secret\n"}, "line break"),
    ],
)
def test_bad_settings_are_refused_at_once(connect, options, words):
    with pytest.raises(ValueError, match=words) as caught:
        connect(**options)
    assert "secret" not in str(caught.value)


def test_the_python_documents_are_the_specs():
    fresh = output_of([sys.executable, "clients/python/write_documents.py"], ROOT)
    assert (ROOT / "clients/python/dicewright_client/documents.py").read_text() == fresh, "run `make openapi`"


@pytest.mark.slow
def test_the_typescript_types_are_the_specs():
    output_of([program("npm"), "run", "types", "--", "--check"], PACKAGE)


def test_a_proxy_for_the_way_out_is_not_used_for_this_machine(house, proxy, monkeypatch):
    for name in ("NO_PROXY", "no_proxy", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    with api.Client(house.url, patience=0) as client:
        assert client.health()["status"] == "ok"
    assert not proxy.requests
