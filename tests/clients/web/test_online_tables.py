import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.clients.api.flaky import Call, no_socket
from tests.clients.web.visitor import LAN_NAME
from tests.support.servers import ROOT, Service, wait_until
from tests.support.tables import Table

MARKUP = "<script>alert(1)</script><img src=x>$1"


def sit_down_together(ada, bob, game="pool-race", **options):
    ada.start(game, "online", names=["Ada"], **options)
    bob.join(ada.invite_link(), "Bob")
    ada.sees("Your turn")


def test_two_browsers_and_a_watcher_play_through_a_reload_to_a_verdict(visit, service):
    ada, bob, eve = visit(), visit(), visit()
    ada.start("pool-race", "online", names=["Ada"], dice=30, target=1, finish_round=True)
    invite = ada.invite_link()
    eve.page.goto(ada.field("Watch link").input_value())
    eve.sees("Waiting for 1 more player")
    expect(eve.field("Invite link")).to_have_count(0)
    bob.join(invite, MARKUP)

    ada.play_on(2)
    bob.press("Roll 30 dice")
    bob.has_seen(3)
    faces = bob.faces()
    bob.page.reload()
    for visitor in (ada, bob, eve):
        visitor.has_seen(3)
        assert visitor.faces() == faces
        visitor.sees(f"{MARKUP} rolls", "[role=log]")
        expect(visitor.page.locator("main img, main script")).to_have_count(0)
    expect(eve.page.locator(".controls .moves")).to_have_count(0)
    bob.play_on()

    for visitor, verdict in ((ada, "Verified"), (bob, "Verified"), (eve, "Committed")):
        visitor.sees(verdict, ".ending")
    ticket = bob.kept("seat")["ticket"]
    assert ada.scores() == service.http.get(f"/v1/sessions/{ticket['session']}").json()["result"]["scores"]
    assert not any("/v1/verify" in url for url in bob.requests)
    secrets = (ticket["token"], ticket["invite"])
    addresses = [bob.page.url, *(url.partition("#")[0] for url in bob.requests)]
    assert [address for address in addresses if any(secret in address for secret in secrets)] == []
    assert ticket["token"] not in invite


def test_one_socket_carries_all_of_a_tabs_tables(visit, service, proxy):
    ada = visit(proxy.url)
    ada.start("sevens", "online", lockstep=True)
    ada.start("pool-race", "online", level="normal", dice=30)
    ada.press("Roll 30 dice")
    ada.has_seen(1)
    (relay,) = proxy.sockets
    wait_until(lambda: relay.follows == {seat["ticket"]["session"] for seat in ada.all_kept("seat")}, "two follows")
    assert [request.door for request in proxy.sent_to("/actions")] == ["socket"]


@pytest.mark.parametrize("lockstep", [{}, {"lockstep": True}], ids=["ordinary", "lockstep"])
def test_where_the_socket_is_blocked_a_whole_game_goes_by_http(visit, proxy, lockstep):
    proxy.upgrade, ada = no_socket, visit(proxy.url)
    ada.expects_failed_requests = True
    ada.start("pool-race", "online", level="normal", dice=30, target=1, finish_round=True, **lockstep)
    ada.play_on()
    ada.sees("Jade rolls", "[role=log]")
    ada.sees("Verified", ".ending")
    ada.has_no_notice()
    assert (bool(proxy.upgrades), proxy.doors_of_play) == (True, {"http"})


def test_an_invite_leaves_the_address_bar_and_outlives_a_reload(visit, service):
    table, bob = Table(service.http, players=2), visit()
    bob.go(f"join/{table.id}/{table.opened['invite']}")
    expect(bob.page).to_have_url(f"{service.url}/#/join/{table.id}")
    bob.page.reload()
    bob.press("Take a seat")
    bob.sees("Waiting for 1 more player")
    bob.press("Leave the table")
    bob.sees("Pull up a chair")
    assert not any(seat["taken"] for seat in service.http.get(table.path).json()["seats"])


def test_a_wrong_invite_says_what_to_do(ada, service):
    ada.expects_failed_requests = True
    ada.go(f"join/{Table(service.http).id}/wrong")
    ada.press("Take a seat")
    ada.sees("The invite is missing or wrong. Ask for the link again")


def test_two_tabs_of_one_browser_share_a_table_with_a_clock_then_resign_and_rematch(ada, service):
    bob = ada.new_tab()
    sit_down_together(ada, bob, "duel-quick", clock="300")
    expect(bob.page.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    ada.press("Roll the d20")
    for visitor in (ada, bob):
        visitor.has_seen(1)
        visitor.page.reload()
    ada.sees("Bob\u2019s turn")
    bob.sees("Your turn")

    bob.press("Resign", "Yes, resign")
    ada.sees("You win!Bob resigned.Verified", ".ending")
    bob.press("Rematch")
    bob.sees("Waiting for 1 more player")
    ada.press("Join the rematch")
    bob.sees("Your turn")
    ada.has_seen(0)


def test_plain_http_on_a_lan_plays_checks_and_copies(visit, service):
    ada = visit(f"http://{LAN_NAME}:{service.port}")
    ada.start("pool-race", "online")
    assert ada.page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
    ada.press("Copy invite link")
    ada.sees("Copied")
    assert ada.pasted() == ada.invite_link()

    ada.start("sevens", "online", level="normal", target=1)
    ada.play_on()
    ada.sees("Jade throws", "[role=log]")
    ada.sees("Verified", ".ending")


def test_a_server_that_changes_its_story_is_caught(ada):
    def forge(route):
        transcript = route.fetch().json()
        transcript["moves"][0]["rolls"][0]["face"] = transcript["moves"][0]["rolls"][0]["face"] % 6 + 1
        route.fulfill(json=transcript)

    ada.page.route("**/transcript", forge)
    ada.start("pool-race", "online", level="easy", dice=30, target=1)
    ada.play_on()
    ada.sees("Failed", ".ending")
    ada.follow("Check and review")
    ada.sees("Move 1 is not recorded as you saw it.")


def test_a_lost_connection_is_told_and_mends_itself(visit, redis_server):
    with Service("--redis", redis_server.url) as server:
        ada, bob = visit(server.url), visit(server.url)
        ada.expects_failed_requests = bob.expects_failed_requests = True
        sit_down_together(ada, bob, dice=30)
        server.kill()
        bob.sees("The connection is lost. The game is kept on the server")
        server.start()
        expect(ada.page.locator(".notice")).to_have_count(0)
        ada.press("Roll 30 dice")
        bob.has_seen(1)
        expect(bob.page.locator(".notice")).to_have_count(0)


def deafen(proxy, fault):
    """Once the page follows its table, the next news meets that fault."""
    wait_until(lambda: any(relay.follows for relay in proxy.sockets), "the page to follow")
    faults = [fault]
    proxy.fault = lambda call: (faults.pop() if call.is_push and faults else Call.forward)(call)


def swallow(push):
    push.close_connection = False


def move_elsewhere(visitor, service, action, moves_made):
    ticket = visitor.kept("seat")["ticket"]
    headers = {"Authorization": f"Bearer {ticket['token']}"}
    body = {"action": action, "moves_made": moves_made}
    service.http.post(f"/v1/sessions/{ticket['session']}/actions", json=body, headers=headers).raise_for_status()


def test_a_phone_that_wakes_with_a_dead_socket_catches_up_at_once(visit, service, proxy):
    ada = visit(proxy.url)
    ada.start("pool-race", "online", level="normal", dice=30)
    deafen(proxy, Call.stall)
    move_elsewhere(ada, service, {"type": "roll"}, 0)
    wait_until(lambda: proxy.pushes, "the news to be held up")
    ada.has_seen(0)
    with ada.page.expect_websocket(timeout=12_000):  # before a request would time out
        ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    ada.has_seen(1)


def test_a_refused_move_says_why_and_shows_the_table_as_it_is(visit, service, proxy):
    ada = visit(proxy.url)
    ada.expects_failed_requests = True
    ada.start("pool-race", "online", level="normal", dice=30)
    deafen(proxy, swallow)
    move_elsewhere(ada, service, {"type": "roll"}, 0)
    ada.press("Roll 30 dice")
    ada.sees("The game had moved on, so your move was not made.")
    ada.has_seen(1)
    ada.sees("so your move was not made.")
    move_elsewhere(ada, service, {"type": "bank"}, 1)
    ada.has_no_notice()


def test_an_expired_table_says_so(visit):
    with Service("--idle-seconds", 0.5) as server:
        eve = visit(server.url)
        eve.expects_failed_requests = True
        eve.go(f"watch/{Table(server.http).id}")
        eve.sees("The server closed the table before every seat was taken.")
        for screen in ("watch", "join"):
            eve.go(f"{screen}/{'0' * 32}")
            eve.sees("This table is gone")
            eve.sees("Open a new table")


def test_a_game_from_another_package_is_played_on_a_server_with_an_api_key(visit, tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation", "--target"]
    subprocess.run([*install, tmp_path, ROOT / "examples" / "pig"], check=True)
    key = "a-key-that-is-long-enough-0123456789"
    with Service("--api-key", key, env={"PYTHONPATH": str(tmp_path)}) as server:
        ada = visit(server.url)
        ada.expects_failed_requests = True
        ada.go()
        ada.field("API key").fill(key)
        ada.press("Use this key")
        ada.sees("House games")
        ada.start("pig", "online", level="normal", target=2)
        expect(ada.page.locator(".controls button")).to_have_text(["Roll"])
        ada.play_on()
        ada.sees("Dice verified", ".ending")
        ada.sees("this checker lacks the game's rules", ".ending")
        ada.press("API")
        assert key not in ada.page.locator("dialog").inner_text()


def run_copied_curl(visitor):
    visitor.press("API", "Copy as curl")
    visitor.sees("Copied", "dialog")
    shown = json.loads(visitor.page.get_by_role("region", name="Answer").inner_text())
    command = ["bash", "-c", f"{visitor.pasted()} --silent --noproxy '*'"]
    return shown, json.loads(subprocess.check_output(command))


def test_the_drawers_curl_gets_the_answer_shown_for_a_local_move(ada):
    ada.start("pool-challenge", "alone", seed="it's $(a) `seed` \\ é  !")
    ada.press("Roll 10 dice")
    shown, answered = run_copied_curl(ada)
    assert answered == shown
    assert len(shown["rolls"]) == 10


def test_the_drawers_curl_gets_the_answer_shown_for_an_online_move(ada):
    ada.start("pool-race", "online", level="normal", dice=30)
    ada.press("Roll 30 dice")
    ada.has_seen(1)
    shown, answered = run_copied_curl(ada)
    assert answered == shown
    assert len(shown["rolls"]) == 30
    assert ada.kept("seat")["ticket"]["token"] not in ada.page.locator("dialog").inner_text()
