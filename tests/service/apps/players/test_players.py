"""Guests and apps' users: their tokens, their names, their lists and their erasing."""

import json
import secrets

import pytest

from dicewright_service.http.app import create_app
from dicewright_service.runtime import store_file
from dicewright_service.runtime.apps import Apps
from dicewright_service.runtime.settings import Settings
from dicewright_service.stores import Stores
from tests.support.apps import App
from tests.support.calling import client_for
from tests.support.people import ME, Person
from tests.support.servers import wait_until
from tests.support.spec import assert_as_specified
from tests.support.tables import expect, refusal

UNAUTHORIZED = (401, "unauthorized")
NAME = "Zoë {Secret}"


@pytest.fixture
def phone(hosted):
    with client_for(hosted.service.url, event_hooks={"response": [assert_as_specified]}) as http:
        yield http


def in_process(*apps, **settings):
    entries = Apps().read("".join(app.entry for app in apps)) if apps else None
    return create_app(Settings(log_level="error", apps=entries, **settings)).test_client()


def told(table):
    return json.dumps(table.view(after=0), ensure_ascii=False)


def with_a_record(app, person, **fields):
    board = app.put_board()
    table = app.open(reserved=[{"seat": 0, "user": person.user, "name": NAME}], board=board, **fields).fill()
    table.play_out()
    wait_until(lambda: person.listed(status="finished"), "the list")
    return table, board


def test_a_guest_is_known_by_a_token_that_no_log_holds(hosted, phone):
    named, nameless = Person.guest(phone, name=NAME), Person.guest(phone)
    assert expect(named.ask("GET"), 200) == {"user": named.user, "name": NAME, "ratings": {}}
    assert expect(nameless.ask("GET"), 200) == {"user": nameless.user, "ratings": {}}
    assert named.listed() == []
    spliced = named.token[:24] + nameless.token[24:]
    for wrong in (spliced, named.token[:24], named.token.upper(), named.token + "0", named.user, "{*}"):
        assert refusal(phone.get(ME, headers={"Authorization": f"Bearer {wrong}"})) == UNAUTHORIZED
    assert refusal(phone.get(ME)) == UNAUTHORIZED
    assert named.token[24:] not in hosted.service.log


def test_an_apps_user_gets_a_fresh_token_that_stops_the_last(hosted, phone):
    first = Person.of(hosted.other, phone, f"a/b {{{secrets.token_hex(4)}}}", name=NAME)
    second, namesake = Person.of(hosted.other, phone, first.user), Person.of(hosted.chat, phone, first.user)
    assert refusal(first.ask("GET")) == UNAUTHORIZED
    assert [expect(it.ask("GET"), 200).get("name") for it in (second, namesake)] == [NAME, None]
    assert expect(Person.of(hosted.other, phone, first.user, name="Ada").ask("GET"), 200)["name"] == "Ada"


def test_a_new_name_is_shown_wherever_the_old_one_was(hosted, phone):
    app, person = hosted.other, Person.of(hosted.other, phone, name=NAME)
    table, board = with_a_record(app, person)
    proof = table.transcript()
    for method, name in (("PATCH", "Ada"), ("PUT", "Grace")):
        assert expect(person.ask(method, body={"name": name}), 200) == expect(person.ask("GET"), 200)
        assert [app.entries(board)[0]["name"], person.listed()[0]["seats"][0]["name"]] == [name, name]
        assert (f"{name} joins" in told(table), NAME in told(table)) == (True, False)
    version = table.view()["version"]
    expect(person.rename("Grace"), 200)
    assert (table.view()["version"], table.transcript()) == (version, proof)
    assert "name" not in expect(person.rename(""), 200)
    assert ("name" in app.entries(board)[0], "Grace" in told(table)) == (False, False)


def test_a_players_list_has_their_own_tables_without_what_only_the_app_sees(hosted, phone):
    app, person, private = (
        hosted.other,
        Person.of(hosted.other, phone),
        {"metadata": {"k": "private"}, "tag": "private"},
    )
    ids = [app.open(person.user, **private).id, app.open("rival", person.user, game="sevens", **private).fill().id]
    app.open("rival")
    hosted.chat.open(person.user)
    wait_until(lambda: hosted.chat.listed(user=person.user) and person.listed(status="playing"), "the lists")
    wait_until(lambda: person.listed(status="waiting"), "the list")
    theirs = [{name: it[name] for name in it.keys() - private} for it in app.listed(user=person.user, tag="private")]
    assert (person.listed(), [table["id"] for table in theirs]) == (theirs, ids[::-1])
    page = expect(person.ask("GET", f"{ME}/sessions", limit=1), 200)
    assert page["sessions"] + person.listed(cursor=page["next_cursor"]) == theirs
    for filter in ("user", "tag"):
        assert refusal(person.ask("GET", f"{ME}/sessions", **{filter: "rival"})) == (422, "invalid_request")


@pytest.mark.parametrize("by", ["the player", "the app"])
def test_erasing_stops_the_token_and_leaves_nothing_for_a_later_user_of_that_id(hosted, phone, by):
    app, person = hosted.other, Person.of(hosted.other, phone, name=NAME)
    table, board = with_a_record(app, person)
    running = app.open(person.user)
    running.join(phone, invite=running.invite(0))
    wait_until(lambda: person.listed(status="playing"), "the list")
    deleting = person.ask("DELETE") if by == "the player" else app.http.delete(f"/v1/users/{person.user}")
    assert expect(deleting, 200) == {"deleted": person.user}
    assert [refusal(person.ask(method)) for method in ("GET", "DELETE")] == [UNAUTHORIZED] * 2
    assert (NAME in told(table), app.entries(board), app.listed(user=person.user)) == (False, [], [])
    later = Person.of(app, phone, person.user)
    assert (expect(later.ask("GET"), 200).get("name"), later.listed()) == (None, [])
    assert refusal(later.reclaim(running)) == (404, "not_found")


def test_what_is_wrong_with_a_new_player_is_named():
    closed, open_to_all = App(), App(guests=True)
    http = in_process(closed, open_to_all)
    guest = http.post("/v1/players", json={"app": open_to_all.name}).json["user"]
    for app, body, status, cause in (
        (None, {"user": "ada"}, 401, "`user` needs an app's key"),
        (None, {"user": "ada", "app": open_to_all.name}, 401, "`user` needs an app's key"),
        (None, {"app": closed.name}, 404, "no app of that name that takes guests"),
        (None, {"app": "nowhere"}, 404, "no app of that name that takes guests"),
        (None, {"name": "\x1b[2J"}, 422, "control character"),
        (None, {"name": "A" * 41}, 422, "1 to 40"),
        (closed, {}, 422, "guests = true"),
        (closed, {"app": open_to_all.name, "user": "ada"}, 422, "the app whose key this is"),
        (closed, {"app": "~house"}, 422, "the app whose key this is"),
        (open_to_all, {"user": guest}, 422, "the form of a guest's"),
    ):
        answer = http.post("/v1/players", json=body, headers={"X-API-Key": app.keys[0]} if app else {})
        assert (answer.status_code, cause in answer.json["detail"]) == (status, True), answer.json
    assert http.post("/v1/players", json={}, headers={"X-API-Key": open_to_all.keys[0]}).status_code == 201


def test_new_guests_are_limited_by_address_and_an_apps_own_users_are_not():
    http = in_process(app := App(), guest_rate="2/day")

    def make(address, headers=None, **body):
        """The address only names a caller. Nothing is sent there."""
        return http.post("/v1/players", json=body, headers=headers, environ_base={"REMOTE_ADDR": address})

    answers = [make("192.0.2.1") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert "--guest-rate" in answers[-1].json["detail"]
    assert make("192.0.2.2").status_code == 201
    assert {make("192.0.2.1", {"X-API-Key": app.keys[0]}, user=user).status_code for user in "abc"} == {201}


def test_a_token_is_stored_only_as_a_hash_and_waits_for_an_app_that_is_no_longer_served(tmp_path):
    app, folder = App(guests=True), str(store_file.prepare(tmp_path).parent)
    before, after = in_process(app, data=folder), in_process(data=folder, guests=False)
    stores = Stores.open(Settings(data=folder))
    assert before.get("/v1/queues").status_code == 200
    assert stores.rows.is_empty()
    for name in (app.name, "~house"):
        token = before.post("/v1/players", json={"app": name}).json["token"]
        refused = after.get(ME, headers=(bearer := {"Authorization": f"Bearer {token}"}))
        assert (refused.status_code, f"{name}, which the service no longer serves" in refused.text) == (404, True)
        assert before.get(ME, headers=bearer).status_code == 200
        assert token[24:] not in str(list(stores.rows.read()))
    assert not stores.rows.is_empty()
    stores.close()


def test_a_service_with_no_sessions_has_no_players():
    http = in_process(sessions=False)
    for method, path in (("POST", "/v1/players"), ("GET", ME), ("DELETE", ME), ("GET", f"{ME}/sessions")):
        answer = http.open(path, method=method, json={})
        assert (answer.status_code, answer.json["detail"]) == (404, "this service hosts no sessions")
