"""An app's client, and the check of webhooks, in Python and in Node."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import standardwebhooks

import dicewright
import dicewright_client as api
from tests.clients.api.flaky import at
from tests.clients.api.games import BANK, ROLL
from tests.support.apps import App
from tests.support.servers import wait_until

ODD_NAMES = ["u{1}", "a/b", "Zoë", "/a b+c&d=%2F?#", "...", "b\n"]


@pytest.fixture
def house(house_with_app):
    return house_with_app


@pytest.fixture
def fresh():
    return secrets.token_hex(4)


def seated(app, user, **fields):
    table = app.create_session("pool-challenge", reserved=[{"seat": 0, "user": user}], **fields)
    return app.join_for(table["id"], user)["id"]


def play_out(app, id, user):
    view = app.act_for(id, user, ROLL, moves_made=0)
    return view if "result" in view else app.act_for(id, user, BANK, moves_made=1)


def test_an_app_plays_for_a_user_and_every_checker_says_whose_word_that_is(app, client, fresh):
    id = seated(app, fresh, tag="#dice", metadata={"thread": "1"}, start_seconds=60)
    ended = play_out(app, id, fresh)
    assert (ended["metadata"], ended["tag"], ended["seats"][0]["by_app"]) == ({"thread": "1"}, "#dice", True)
    found = client.verify(client.get_transcript(id))
    assert found["verdict"] == "consistent"
    assert any("seat 0: they are the word of the app" in doubt for doubt in found["not_proved"])

    again = app.open_rematch(id)
    player = client.join(again["id"], again["invites"][0]["invite"])
    for view in player.turns():
        player.act(dicewright.suggest(view["state"]))
    found = player.verify()
    assert (found["verdict"], [check for check in found["checks"] if check["name"] == "by_app"]) == ("verified", [])


def test_a_player_with_a_device_verifies_a_game_against_one_with_none(app, client):
    table = app.create_session("duel-quick", reserved=[{"seat": 0, "user": "ada", "name": "Ada"}])
    player = client.join(table["id"], table["invites"][0]["invite"])
    assert app.join_for(table["id"], "bob", name="Bob", seat=1)["seats"][1]["name"] == "Bob"
    assert app.resign_for(table["id"], "bob")["result"]["winners"] == [0]
    player.refresh()
    found = player.verify()
    (check,) = (check for check in found["checks"] if check["name"] == "by_app")
    assert (found["verdict"], check["status"]) == ("verified", "skipped")
    assert check["detail"] == "An app played for seat 1, so those moves are the app's word."


def test_a_lockstep_table_of_an_apps_tells_each_turn_once(connect_in, house, chat, receiver):
    app, client = (connect_in("python", house.url, **it) for it in ({"as_app": True, "api_key": chat.keys[0]}, {}))
    reserved = [{"seat": seat, "user": user} for seat, user in enumerate("ab")]
    table = app.create_session("pool-race", options={"dice": 3, "target": 19}, reserved=reserved, lockstep=True)

    def play(player):
        for view in player.turns():
            player.act(view["legal_moves"][-1])
        return player.verify()["verdict"]

    with ThreadPoolExecutor() as threads:
        players = [client.join(table["id"], each["invite"]) for each in table["invites"]]
        assert list(threads.map(play, players)) == ["verified"] * 2
    turns = [each["data"]["to_move"] for each in receiver.until_finished(table["id"]) if each["type"] == "session.turn"]
    seats = [move["seat"] for move in client.get_transcript(table["id"])["moves"] if move["action"] == ROLL]
    assert (turns, turns[:3]) == (seats, [0, 1, 0])


def test_a_call_with_the_same_key_is_carried_out_once(app, fresh):
    key = secrets.token_hex(16)
    id = seated(app, fresh)
    first, second = (app.act_for(id, fresh, ROLL, moves_made=0, idempotency_key=key) for _ in range(2))
    assert first == second
    with pytest.raises(api.IdempotencyKeyReused):
        app.act_for(id, fresh, BANK, moves_made=1, idempotency_key=key)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_text_is_a_user_a_tag_and_a_board(app, client, chat, receiver, name):
    app.put_board(name, {"game": "pool-challenge", "max_games_per_user": 1, "public": True})
    id = seated(app, name, tag=name, board=name)
    score = play_out(app, id, name)["result"]["scores"][0]
    receiver.until_finished(id)
    entry = {"rank": 1, "user": name, "score": score, "games": 1, "session": id, "by_app": True}
    assert app.get_board(name, user=name)["entries"] == list(client.public_board_entries(chat.name, name)) == [entry]
    assert [table["id"] for table in app.sessions(user=name, tag=name, status="finished")] == [id]
    with pytest.raises(api.NoGamesLeft) as caught:
        seated(app, name, board=name)
    assert caught.value.seat == 0
    with pytest.raises(api.BoardInUse):
        app.put_board(name, {"game": "sevens"})

    app.delete_user(name)
    assert list(app.board_entries(name)) == list(app.sessions(user=name)) == []
    app.delete_board(name)
    with pytest.raises(api.NotFound):
        app.get_board(name)


@pytest.mark.parametrize("name", ["", ".", ".."])
def test_a_name_never_leads_to_another_route(app, host, proxy, name):
    if host != "node" and name:
        assert app.put_board(name, {"game": "sevens"})["board"] == name
    else:
        with pytest.raises(ValueError, match="must not be empty"):
            app.delete_board(name)
        assert not proxy.requests


def test_a_page_leads_to_the_next(app, receiver, fresh):
    app.put_board(fresh, {"game": "pool-challenge"})
    ids = [seated(app, user, tag=fresh, board=fresh) for user in "abc"]
    wait_until(lambda: all(map(receiver.taken, ids)), "the lists and the board")
    first = app.list_sessions(tag=fresh, limit=2)
    rest = app.list_sessions(tag=fresh, limit=2, cursor=first["next_cursor"])
    assert ([table["id"] for table in first["sessions"] + rest["sessions"]], "next_cursor" in rest) == (
        ids[::-1],
        False,
    )
    first = app.get_board(fresh, limit=2)
    assert first["entries"] + app.get_board(fresh, cursor=first["next_cursor"])["entries"] == list(
        app.board_entries(fresh)
    )


def test_the_entries_round_a_user_lead_up_the_board(app, client, chat, receiver, fresh):
    app.put_board(fresh, {"game": "pool-challenge", "public": True})
    ids = [seated(app, user, board=fresh) for user in "abcd"]
    wait_until(lambda: all(map(receiver.taken, ids)), "the board")
    entries = list(app.board_entries(fresh))
    own = app.get_board(fresh, user=entries[2]["user"], limit=1)
    above = app.get_board(fresh, cursor=own["previous_cursor"])
    assert (above["entries"], "previous_cursor" in above) == (entries[:2], False)
    assert client.get_public_board(chat.name, fresh, cursor=own["previous_cursor"]) == above


def test_a_board_is_searched(app, client, chat, receiver, fresh):
    app.put_board(fresh, {"game": "pool-challenge", "public": True})
    ids = [seated(app, user, board=fresh) for user in ("ann-1", "bob", "joanna")]
    wait_until(lambda: all(map(receiver.taken, ids)), "the board")
    first = app.get_board(fresh, search="ANN", limit=1)
    rest = client.get_public_board(chat.name, fresh, search="ANN", cursor=first["next_cursor"])
    assert sorted(entry["user"] for entry in first["entries"] + rest["entries"]) == ["ann-1", "joanna"]
    assert app.get_board(fresh, search="b&b")["entries"] == []
    assert client.get_public_board(chat.name, fresh, search="b&b")["entries"] == []


def test_tables_are_asked_for_by_game(app, proxy, fresh):
    assert app.list_sessions(game="sevens", tag=fresh)["sessions"] == list(app.sessions(game="sevens", tag=fresh)) == []
    assert ["game=sevens" in sent.path for sent in proxy.requests] == [True, True]
    with pytest.raises(api.InvalidRequest, match='the nearest is "sevens"'):
        app.list_sessions(game="sevns")


def test_an_iterator_asks_for_pages_as_it_needs_them_and_goes_past_an_empty_one(app, proxy):
    pages = [{"sessions": [1, 2], "next_cursor": "b"}, {"sessions": [], "next_cursor": "c"}, {"sessions": [3]}]
    proxy.fault = lambda call: call.answer(200, pages.pop(0))
    tables = app.sessions(tag="#a")
    assert ([next(tables), next(tables)], len(proxy.requests)) == ([1, 2], 1)
    assert list(tables) == [3]
    assert set(proxy.requests[-1].path.partition("?")[2].split("&")) == {"tag=%23a", "limit=100", "cursor=c"}


def test_a_put_whose_answer_is_a_passing_fault_is_sent_again(app, proxy, fresh):
    proxy.fault = at(fresh, lambda call: call.answer(503, {"code": "store_unavailable"}))
    assert app.put_board(fresh, {"game": "sevens"})["board"] == fresh
    assert len(proxy.requests) == 2


@pytest.fixture(params=["text", "bytes"])
def verify(request, host):
    """In Node, with plain headers or with those of `fetch`."""
    if host != "node":
        return lambda body, *rest: api.verify_webhook(body.encode() if request.param == "bytes" else body, *rest)
    name = "verifyRequest" if request.param == "bytes" else "verifyWebhook"
    return lambda *given: request.getfixturevalue("node").call(0, name, given)


@pytest.fixture
def delivery(house, chat, receiver):
    with chat.connect(house.url):
        table = chat.open("Zoë 🎲").fill()
    wait_until(lambda: receiver.taken(table.id), "a webhook")
    return next(each for each in receiver.tries if each.webhook["data"]["id"] == table.id)


def test_a_webhook_verifies_with_any_of_its_secrets(verify, delivery, chat):
    body, stranger = delivery.body.decode(), App().secrets[0]
    assert delivery.webhook["data"]["seats"][0]["user"] == "Zoë 🎲"
    for given in (*chat.secrets, chat.secrets, [stranger, chat.secrets[1]]):
        assert verify(body, delivery.headers, given) == delivery.webhook
    assert verify(body, {name.upper(): it for name, it in delivery.headers.items()}, chat.secrets) == delivery.webhook


def test_a_request_that_is_changed_old_or_a_strangers_is_refused(verify, delivery, chat):
    body, headers, secret = delivery.body.decode(), delivery.headers, chat.secrets[0]
    then = datetime.now(UTC) - timedelta(minutes=6)
    old = {
        "webhook-timestamp": str(int(then.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(secret).sign(headers["webhook-id"], then, body),
    }
    for wrong in (
        (body.replace("Zoë", "Eve"), headers, secret),
        (json.dumps(delivery.webhook), headers, secret),
        (body, headers, App().secrets),
        (body, headers | old, secret),
        (body, headers | {"webhook-id": "another"}, secret),
        (body, headers | {"webhook-timestamp": "soon"}, secret),
        *((body, headers | {"webhook-signature": bad}, secret) for bad in ("", "v1", "v1,é", "v1,a,b")),
        (body, {}, secret),
    ):
        with pytest.raises(api.BadWebhook):
            verify(*wrong)


@pytest.mark.parametrize("wrong", ["", "whsec_", [], None, "whsec_not base64!"])
def test_a_missing_or_damaged_secret_is_the_callers_mistake_and_no_forgery(verify, wrong):
    with pytest.raises(ValueError, match="webhook_secrets"):
        verify("{}", {}, wrong)
