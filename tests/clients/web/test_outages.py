"""What the page says while the service is away, and that it stops saying so afterwards."""

import pytest
from playwright.sync_api import expect

from tests.clients.api.flaky import Call
from tests.clients.web.steps import only

EVERY_CALL = "**/{v1/**,healthz,readyz}"


@pytest.fixture
def ada(visit):
    ada = visit()
    ada.expects_failed_requests = True
    return ada


def cut_off(visitor):
    visitor.page.route(EVERY_CALL, lambda route: route.abort())


def restore(visitor):
    visitor.page.unroute_all(behavior="ignoreErrors")


def test_the_best_computer_waits_for_a_hung_service_only_once(ada):
    ada.start("pool-race", "computer", level="best", dice=12, target=100, finish_round=True, seed="demo")
    ada.page.route(EVERY_CALL, lambda _: None)
    ada.play_on()
    ada.sees("It plays at the normal level until then")
    assert ada.page.locator("[role=log] li", has_text="Jade rerolls").count() > 1
    assert sum(url.endswith("/v1/advice") for url in ada.requests) == 1
    restore(ada)
    ada.has_no_notice()


def test_word_of_a_move_that_did_not_get_through_goes_with_the_outage(visit, proxy):
    ada = visit(proxy.url)
    ada.expects_failed_requests = True
    ada.start("pool-race", "online", level="normal", dice=30)
    proxy.fault = Call.drop_request
    ada.press("Roll 30 dice")
    expect(ada.button("Roll 30 dice")).to_be_visible()
    ada.sees("The connection is lost.")
    proxy.fault, proxy.upgrade = (lambda call: call.answer(502, b"Bad Gateway"),) * 2
    ada.sees("The server is not working just now. The game is kept")
    proxy.fault = Call.forward
    ada.has_no_notice()


def test_hints_come_back_by_themselves(ada):
    ada.start("pool-challenge", "alone", seed="demo")
    cut_off(ada)
    ada.press("Roll 10 dice", "Hints")
    ada.sees("The normal computer would play", ".hints")
    restore(ada)
    ada.sees("Bank", ".hints ol")


def test_a_refusal_in_set_up_is_in_plain_words_and_goes_with_its_cause(visit, proxy):
    ada = visit(proxy.url)
    ada.expects_failed_requests = True
    fault = {"pointer": "/options/finish_round", "detail": "must be off while `easy_boosts` is on"}
    problem = {"code": "invalid_request", "detail": "/options/finish_round: must be off", "errors": [fault]}
    proxy.fault = only("/v1/sessions", lambda call: call.answer(422, problem))
    ada.go("new/pool-race/online")
    ada.press("Open the table")
    ada.sees("The server refused that: the finish round must be off while “Easy boosts” is on.")
    ada.field("Target").fill("50")
    ada.has_no_notice()


def test_word_of_full_storage_goes_when_there_is_room_again(ada):
    ada.start("sevens", "device")
    ada.page.evaluate("""() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage[size] = "x".repeat(size) } catch {}
    }""")
    ada.press("Hints", "Throw 6 dice")
    ada.sees("storage is full")
    ada.page.evaluate("delete localStorage[2 ** 22]")
    ada.play_on(1)
    ada.has_no_notice()
    assert "on" in ada.all_kept("preference")


def test_a_link_to_one_of_the_servers_own_games_waits_for_their_list(ada, service):
    game = service.http.get("/v1/games/sevens").json() | {"id": "eights", "name": "Eights"}
    held = []
    ada.page.route("**/v1/games", lambda route: held.append(route))
    with ada.page.expect_request("**/v1/games"):
        ada.go("new/eights")
    ada.sees("Finding the game")
    held[0].abort()
    ada.page.route("**/v1/games", lambda route: route.fulfill(json={"games": [game]}))
    ada.sees("Eights", "h1")
