"""The Expo example, as Metro bundles it: for Hermes, and for a browser in which it is then played."""

import functools
import json
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import dicewright
import dicewright_client
from tests.clients.api.flaky import Call
from tests.clients.api.house import BY_SOCKET, chat, den, dens_redis, proxy, receiver
from tests.clients.api.liars import CALL, SHAKE, bid
from tests.clients.api.lies import forge, lying
from tests.clients.engine.hosts import output_of
from tests.clients.expo.phone import Phone, press
from tests.clients.expo.strangers import (
    keeps_one_guest_and_leaves_the_queue_when_cancelled,
    plays_a_stranger_after_a_no_show_and_shows_the_rating,
)
from tests.clients.web.chromium import browser
from tests.clients.web.visitor import PHONE
from tests.clients.web.wake_locks import holds
from tests.support.servers import ROOT, program

__all__ = ["browser", "chat", "den", "dens_redis", "proxy", "receiver"]

APP = ROOT / "examples/expo"
HERMES_MAGIC = (0x1F1903C103BC1FC6).to_bytes(8, "little")
NO_ROOM_FOR_PROOFS = """() => {
  const setItem = Storage.prototype.setItem;
  Storage.prototype.setItem = function (name, text) {
    if (name.startsWith("proof ")) throw new Error("the disk is full");
    setItem.call(this, name, text);
  };
}"""


def export(folder, *flags):
    settings = ["CI=1", "EXPO_OFFLINE=1", "EXPO_NO_TELEMETRY=1", f"TMPDIR={folder}"]
    command = [program("node"), "node_modules/expo/bin/cli", "export", *flags, "--output-dir", folder / "out"]
    output_of(["env", *settings, *command], APP)
    return folder / "out"


@pytest.fixture
def house(den):
    return den


@pytest.fixture
def site(tmp_path):
    """The development build, which is what `npm start` serves."""
    folder = export(tmp_path, "--platform", "web", "--dev")
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@pytest.mark.timeout(900)
def test_it_is_bundled_for_hermes(tmp_path):
    (bytecode,) = export(tmp_path, "--platform", "android").glob("_expo/static/js/android/*.hbc")
    assert bytecode.read_bytes().startswith(HERMES_MAGIC)
    assert b"dicewright/1 commit" in bytecode.read_bytes()
    assert b"ExpoSecureStore" in bytecode.read_bytes()


def test_its_types_are_sound():
    output_of([program("node"), "node_modules/typescript/bin/tsc"], APP)


# One test, so that Metro runs once however the tests are shared out.
@BY_SOCKET
@pytest.mark.timeout(900)
def test_it_is_played_in_a_browser(site, browser, house, proxy):
    with dicewright_client.Client(house.url) as host:
        for story in (
            draws_only_from_the_secure_source,
            comes_back_after_a_restart_and_keeps_proofs_for_tickets,
            keeps_nothing_of_a_refused_join,
            keeps_the_ticket_of_an_unanswered_join,
            fetches_the_proof_of_a_game_that_ended_meanwhile,
            keeps_the_ticket_while_there_is_no_proof,
            stores_no_proof_that_android_could_not_read,
            refuses_a_game_when_full_and_deletes_only_when_asked,
            stays_awake_while_the_clock_matters,
            shows_only_the_persons_cup_offline,
            shows_only_the_seats_cup_at_a_table,
            asks_the_service_how_to_draw_a_game_that_it_lacks,
            keeps_one_guest_and_leaves_the_queue_when_cancelled,
            plays_a_stranger_after_a_no_show_and_shows_the_rating,
        ):
            proxy.fault = Call.forward
            with browser.new_context(viewport=PHONE) as context:
                phone = Phone(context.new_page(), site, host, proxy)
                story(phone)
                assert phone.errors == [], story.__name__
    assert proxy.pushes


def draws_only_from_the_secure_source(phone):
    assert phone.page.evaluate("__DEV__") is True
    play_offline(phone.page)
    assert len(phone.page.evaluate("drawn")) == 3  # a seed for each game
    phone.sit(lockstep=True)
    ticket = phone.stored("ticket")
    assert {ticket["player_seed"], ticket["share_secret"]} < set(phone.page.evaluate("drawn"))


def comes_back_after_a_restart_and_keeps_proofs_for_tickets(phone):
    games = ((False, "verified"), (True, "verified"), (False, "failed"))
    for count, (lockstep, verdict) in enumerate(games, 1):
        if verdict == "failed":
            phone.proxy.fault = lying("/transcript", lambda it: forge(it, seed="another"))
        phone.sit(clock={"seconds": 600}, lockstep=lockstep)
        phone.press("roll")
        phone.sees("the pool is worth")
        phone.page.reload()
        phone.press("bank")
        phone.sees(f"Verdict: {verdict}")
        assert phone.host.get_session(phone.table["id"])["state"]["moves_made"] == 2
        phone.stores(*["proof"] * count)
        phone.sees(phone.stored("proof")["checked"]["headline"])
        phone.press("Close the table")

        phone.page.reload()
        press(phone.kept.filter(has_text=phone.table["id"]), "Share the proof")
        shared = phone.page.evaluate("shared")
        found = dicewright.verify(json.loads(shared))
        assert found.verdict == verdict
        assert ("unforeseen", "passed") in [(it.name, it.status) for it in found.checks] or not lockstep
        assert phone.table["invite"] not in shared + phone.kept.filter(has_text=phone.table["id"]).inner_text()
    phone.join()
    phone.sees("That game is over")
    expect(phone.kept).to_have_count(3)


def keeps_nothing_of_a_refused_join(phone):
    phone.join("https://example.com/")
    phone.sees("not an invite link")
    phone.open_table()
    for invite, refusal in (("mistyped", "unauthorized"), (phone.table["invite"], "table_full")):
        if invite != "mistyped":
            phone.host.join(phone.table["id"], invite)
        phone.join(phone.link.replace(phone.table["invite"], invite))
        expect(phone.online.get_by_role("alert")).to_contain_text(refusal)
        phone.stores()


def keeps_the_ticket_of_an_unanswered_join(phone):
    def garble(call):
        call.forward(rewrite=(lambda it: it.clear()) if call.route.endswith("/seats") else None)

    phone.proxy.fault = garble
    phone.open_table()
    phone.join()
    phone.sees("malformed")
    phone.stores("ticket")
    phone.proxy.fault = Call.forward
    phone.press("Open the table")
    phone.sees("You have seat 0")


def fetches_the_proof_of_a_game_that_ended_meanwhile(phone):
    phone.sit("sevens", players=2)
    phone.press("Close the table")
    phone.stores("ticket")
    phone.host.join(phone.table["id"], phone.table["invite"]).resign()
    phone.page.reload()
    phone.sees("Verdict: verified")
    phone.stores("proof")

    phone.sit("sevens", players=2)
    phone.host.cancel_session(phone.table["id"], phone.table["host_token"])
    phone.stores("proof", "proof")


def keeps_the_ticket_while_there_is_no_proof(phone):
    phone.page.evaluate(NO_ROOM_FOR_PROOFS)
    phone.sit()
    phone.press("roll", "bank")
    phone.sees("the disk is full")
    phone.sees("Verdict: verified")
    phone.stores("last-link", "ticket")

    # A house that has lost could deny the table, and the ticket is all the evidence that there is.
    gone = {"Content-Type": "application/problem+json", "Access-Control-Allow-Origin": "*"}
    phone.proxy.fault = lambda call: call.answer(404, b'{"code": "not_found", "detail": "no such table"}', gone)
    phone.page.reload()
    phone.sees("no such table")
    expect(phone.kept).to_have_count(1)
    phone.stores("last-link", "ticket")

    phone.proxy.fault = Call.forward
    phone.page.reload()
    phone.stores("proof")


def stores_no_proof_that_android_could_not_read(phone):
    phone.sit()
    phone.press("Close the table")
    ticket = phone.stored("ticket")
    ticket["keys"]["padding"] = "x" * 1_500_000
    phone.page.evaluate(
        "([name, text]) => void (localStorage[name] = text)", [f"ticket {phone.link}", json.dumps(ticket)]
    )
    phone.press("Open the table", "roll", "bank")
    phone.sees("too large to keep here")
    phone.press("Share the proof")
    assert dicewright.verify(json.loads(phone.page.evaluate("shared"))).verdict == "verified"
    phone.stores("last-link", "ticket")


def refuses_a_game_when_full_and_deletes_only_when_asked(phone):
    phone.sit()
    phone.press("roll", "bank")
    phone.stores("proof")
    finished = phone.stored("proof")
    large = json.dumps(finished | {"proof": finished["proof"] | {"padding": "x" * 1_000_000}})
    others = {f"proof {phone.link}a": large, f"proof {phone.link}b": large, f"ticket {phone.link}c": "{damaged"}
    phone.page.evaluate("(others) => void Object.assign(localStorage, others)", others)
    phone.page.reload()
    phone.open_table()
    phone.join()
    phone.sees("There is no room for another game")
    assert not phone.host.get_session(phone.table["id"])["seats"][0]["taken"]

    press(phone.kept.nth(1), "Delete", "Keep it", "Delete")
    phone.stores("proof", "proof", "proof", "ticket")
    phone.press("Delete the proof for good")
    press(phone.kept.filter(has_text="cannot be read"), "Delete", "Delete the seat for good")
    phone.stores("proof", "proof")
    phone.press("Join")
    phone.sees("You have seat 0")


def stays_awake_while_the_clock_matters(phone):
    for setup in ({}, {"clock": {"seconds": 86_400}}):
        phone.sit(**setup)
        phone.press("roll")
        phone.sees("the pool is worth")
        assert phone.page.evaluate("answers") == 0
        phone.press("Close the table")
    for setup in ({"lockstep": True, "clock": {"seconds": 86_400}}, {"clock": {"seconds": 600}}):
        phone.sit("sevens", players=2, **setup)
        phone.sees("The table is waiting")
        holds(phone.page, 1)
        phone.press("Close the table")
        holds(phone.page, 0)
        phone.join()
        other = phone.host.join(phone.table["id"], phone.table["invite"])
        phone.sees("The table is playing")
        holds(phone.page, 1)
        other.resign()
        holds(phone.page, 0)
        phone.press("Close the table")


def sees_cups(part, *cups):
    for seat, cup in enumerate(cups):
        expect(part.get_by_test_id(f"cup {seat}").get_by_role("img")).to_have_text([str(face) for face in cup])


def shows_only_the_persons_cup_offline(phone):
    phone.page.context.set_offline(True)
    part = phone.page.get_by_test_id("secrets")
    press(part, "shake")
    expect(part.get_by_test_id("cup 0").get_by_role("img")).to_have_text([re.compile("^[1-6]$")] * 5)
    expect(part.get_by_test_id("cup 1").get_by_label("face down")).to_have_count(5)
    expect(part).to_contain_text("Seat 0 has")
    assert "Seat 1 has" not in part.inner_text()
    press(part, *["raise count"] * 9, *["raise face"] * 4, "Bid 10 sixes")
    expect(part).to_contain_text("Seat 1 calls 10 sixes")


def shows_only_the_seats_cup_at_a_table(phone):
    phone.open_table("liars-dice", options={"dice": 1})
    other = phone.host.join(phone.table["id"], phone.table["invite"])
    phone.join()
    phone.sees("The table is playing")
    theirs = other.act(SHAKE)["state"]["position"]["cups"][0]
    other.act(bid(1, 5))
    mine = phone.host.get_session(other.id, token=phone.stored("ticket")["token"])["state"]["position"]["cups"][1]
    sees_cups(phone.online, "?", mine)
    expect(phone.online.get_by_test_id("picked")).to_have_text("Bid 1 six")
    phone.press("lower face")
    expect(phone.online.get_by_test_id("picked")).to_be_disabled()
    assert "Seat 0 has" not in phone.online.inner_text()
    phone.press("raise count", "Bid 2 fives")
    next(other.turns())
    other.act(CALL)
    phone.sees("Verdict: verified")
    sees_cups(phone.online, theirs, mine)


def asks_the_service_how_to_draw_a_game_that_it_lacks(phone):
    phone.sit("tricks", computers=[{"seat": 1}])
    phone.press("deal")
    phone.online.get_by_test_id("picked").click()
    phone.sees("takes the trick")


def play_offline(page):
    page.context.set_offline(True)
    offline = page.get_by_test_id("offline")
    press(offline, "roll")
    expect(offline.get_by_role("button", name="reroll")).to_be_disabled()
    offline.get_by_role("button").first.click()
    press(offline, "reroll")
    expect(offline).to_contain_text(re.compile("Seat 0 rerolls"))
    again = offline.get_by_role("button", name=re.compile("^(bank|Play again)$"))
    if again.inner_text().lower() == "bank":  # unless the reroll went bust
        again.click()
    press(offline, "Play again", "roll")
    page.context.set_offline(False)


def test_the_page_shows_its_source_of_random_bytes():
    assert (APP / "src/random.ts").read_text() in (ROOT / "docs/expo.md").read_text()
