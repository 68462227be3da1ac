"""`dicewright admin`, beside a running service."""

import json
import secrets
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import dicewright_client as api
from dicewright_service.runtime.keys import pem_of
from tests.cli.running import run
from tests.support.apps import App, Receiver
from tests.support.halves import slow
from tests.support.people import Person
from tests.support.servers import Service, wait_until
from tests.support.stores import new_store, succeed
from tests.support.tables import Table, expect, refusal

RUDE = "Rude name"


@pytest.fixture(scope="module", params=["disk", slow("redis"), slow("cluster")])
def site(request, tmp_path_factory):
    with ExitStack() as stack:
        store = new_store(stack, request.param, tmp_path_factory.mktemp("admin"))
        app = App((receiver := stack.enter_context(Receiver())).url)
        service = stack.enter_context(Service(*store, "--apps", app.entry))
        stack.enter_context(app.connect(service.url))

        def admin(*arguments):
            status, output = run("admin", *arguments, *store, "--json")
            return json.loads(output)["error"] if status else json.loads(output)

        yield SimpleNamespace(service=service, http=service.http, app=app, receiver=receiver, admin=admin, store=store)


def test_it_lists_open_tables_and_who_opened_them(site):
    guests, apps, over = Table(site.http), site.app.open("ada"), Table(site.http)
    guests.join(name='Eve" 1:"Ada')
    expect(over.post("cancel", token=over.opened["host_token"]), 200)
    listed = {table["id"]: table for table in site.admin("tables")["tables"]}
    assert over.id not in listed
    assert (listed[guests.id]["opener"], listed[apps.id]["opener"]) == ("127.0.0.1", f"app-{site.app.name}")
    assert guests.id not in str(site.admin("tables", "--opener", f"app-{site.app.name}"))
    (line,) = (line for line in succeed("admin", "tables", *site.store).splitlines() if guests.id in line)
    assert line.split()[1] == "waiting"
    assert line.endswith(r'sevens  0:"Eve\" 1:\"Ada"')


def test_it_ends_a_table_and_the_players_proof_holds(site):
    with api.Client(site.service.url) as client:
        table = client.create_session("pool-challenge")
        player = client.join(table["id"], table["invite"])
        assert site.admin("end", table["id"][:8].upper())["result"]["reason"] == "abandoned"
        player.refresh()
        found = player.verify()
    assert (found["verdict"], found["on_trust"][0]) == ("verified", "ending")
    assert table["id"] not in str(site.admin("tables"))
    assert "the session has ended" in site.admin("end", f"{site.service.url}/#/watch/{table['id']}")


def test_it_replaces_a_seats_name_in_all_that_the_table_has_told(site):
    table = Table(site.http, "duel-quick")
    expect(table.post("leave", table.join(name="Rude leaver")["seat"]), 200)
    table.join(name=RUDE)
    table.join(name="Bob")
    table.move()
    assert site.admin("rename-seat", table.id, 0, "Player 1")["name"] == "Player 1"
    told = json.dumps(table.view(after=0))
    assert ("Rude" in told, "Player 1 joins" in told, "Player 1 rolls" in told) == (False, True, True)
    site.admin("rename-seat", table.id, 0)
    assert "Player 1" not in json.dumps(table.view(after=0))
    assert table.move()["state"]["moves_made"] == 2


def on_a_board(site, name):
    user, board = secrets.token_hex(4), site.app.put_board(public=True)
    table = site.app.open(reserved=[{"seat": 0, "user": user, "name": name}], board=board).fill()
    table.play_out()
    site.receiver.until_finished(table.id)
    return user, board, table


def test_it_replaces_a_users_name_and_leaves_their_score(site):
    user, board, table = on_a_board(site, RUDE)
    (before,) = site.app.entries(board)
    assert site.admin("rename-user", site.app.name, user, "Anon") == {
        "app": site.app.name,
        "user": user,
        "tables": 1,
        "boards": 1,
        "name": "Anon",
    }
    assert site.app.entries(board) == [before | {"name": "Anon"}]
    assert "Rude" not in json.dumps([table.view(after=0), site.app.listed(user=user)])


def test_it_erases_a_user(site):
    user, board, table = on_a_board(site, RUDE)
    assert site.admin("erase-user", site.app.name, user)["boards"] == 1
    assert (site.app.entries(board), site.app.listed(user=user)) == ([], [])
    assert "Rude" not in json.dumps(table.view(after=0))


def test_it_finds_renames_and_erases_players_and_the_houses_too(site):
    guest, own = Person.guest(site.http, name=f'{RUDE}" too'), Person.of(site.app, site.http, name=RUDE)
    Person.guest(site.http, name="Ada")
    found = site.admin("players", "rUDE")["players"]
    assert [(it["app"], it["user"], "expires_at" in it) for it in found] == [
        (site.app.name, own.user, False),
        ("~house", guest.user, True),
    ]
    assert (
        site.admin("players", "rude", "--app", "~house") == site.admin("players", guest.user) == {"players": found[1:]}
    )
    assert run("admin", "players", guest.user, *site.store)[1].endswith(rf'"{guest.user}"  "{RUDE}\" too"' + "\n")
    for app, person in (("~house", guest), (site.app.name, own)):
        assert site.admin("rename-user", app, person.user, "Anon")["name"] == person.ask("GET").json()["name"] == "Anon"
        assert site.admin("erase-user", app, person.user)["user"] == person.user
        assert refusal(person.ask("GET")) == (401, "unauthorized")
        assert site.admin("players", person.user) == {"players": []}


def test_it_erases_a_table_with_the_score_that_rests_on_it(site):
    _, board, table = on_a_board(site, "Ada")
    running = site.app.open("ada", game="tray").fill()
    expect(running.act(0, {"type": "roll", "notation": "d6", "label": "a rude label"}, 0), 200)
    wait_until(lambda: site.receiver.taken(running.id), "the first webhook")
    site.receiver.stop()
    try:
        for each in (table, running):
            assert site.admin("erase-table", each.id) == {"erased": each.id}
            for path in (each.path, f"{each.path}/transcript"):
                assert refusal(site.http.get(path)) == (404, "not_found")
    finally:
        site.receiver.start()
    assert [(entry["games"], entry.get("score")) for entry in site.app.entries(board)] == [(1, None)]
    last = site.receiver.until_finished(running.id)[-1]
    assert last["data"]["result"]["reason"] == "abandoned"
    assert "rude" not in json.dumps(last)
    assert running.id not in str(site.admin("tables"))


def test_a_mistake_is_named_and_changes_nothing(site):
    table = Table(site.http, computers=[{"seat": 1}], players=3)
    for arguments, cause in (
        (("end", "0" * 32), "no such table"),
        (("end", "00000000"), "no open table has an id"),
        (("tables", "--opener", "nobody"), "Those with the most are"),
        (("erase-table", "all"), "must be a table's id"),
        (("rename-seat", table.id, 3, "Ada"), "seats 0 to 2"),
        (("rename-seat", table.id, 1, "Ada"), "no person sits at seat 1"),
        (("rename-seat", table.id, 0, "Ada"), "no person sits at seat 0"),
        (("rename-seat", table.id, 0, "A" * 41), "40"),
        (("rename-seat", table.id, 0, "\x1b[2J"), "control character"),
        (("rename-seat", table.id, 0, "\u3164"), "something visible"),
        (("rename-user", site.app.name, "nobody", " "), "something visible"),
        (("rename-user", site.app.name, "nobody", "Ada"), "no table and no record"),
        (("erase-user", "no-such-app", "ada"), "no table and no record"),
    ):
        assert cause in site.admin(*arguments)
    assert table.view()["version"] == 0


def test_it_will_not_end_a_table_with_another_key_than_its_players_hold(tmp_path):
    (key := tmp_path / "key.pem").write_bytes(pem_of(Ed25519PrivateKey.generate()))
    store = ("--data", tmp_path / "store")
    with Service(*store, "--signing-key", key) as service:
        table = Table(service.http, "pool-challenge").fill()
        status, output = run("admin", "end", table.id, *store)
        assert (status, "--signing-key" in output, table.view()["status"]) == (1, True, "playing")
        assert run("admin", "end", table.id, *store, "--signing-key", key) == (0, f"Ended table {table.id}.\n")
        assert table.verify(0)["signed_by"]["known"] == "this_server"
        assert len(service.http.get("/.well-known/jwks.json").json()["keys"]) == 1
    assert "there is no store" in run("admin", "tables", "--data", tmp_path / "typo")[1]
