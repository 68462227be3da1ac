"""Many tabs of one browser."""

import pytest
from playwright.sync_api import expect

from tests.clients.api.flaky import no_socket
from tests.clients.web.visitor import PHONE, SETTLED
from tests.support.tables import Table


def test_seven_tabs_on_tables_all_keep_up_and_leave_room_for_a_move(ada, service):
    table = Table(service.http, players=2).fill()
    tabs = [ada.new_tab() for _ in range(7)]
    for tab in tabs:
        tab.go(f"watch/{table.id}")
        tab.has_seen(0)
    table.move()
    for tab in tabs:
        tab.has_seen(1)
    ada.start("pool-race", "online", level="normal", dice=30)
    ada.press("Roll 30 dice")
    ada.has_seen(1)
    assert [len(tab.sockets) for tab in tabs] == [1] * 7


def test_where_the_socket_is_blocked_a_hidden_tab_hangs_up_its_stream(visit, service, proxy):
    proxy.upgrade, ada = no_socket, visit(proxy.url)
    ada.expects_failed_requests = True
    with ada.page.expect_request("**/events*"):
        ada.go(f"watch/{Table(service.http).id}")
    with ada.page.expect_event("requestfailed", lambda request: "/events" in request.url):
        ada.page.evaluate("""() => {
          Object.defineProperty(document, "hidden", { value: true });
          document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""")


@pytest.mark.parametrize("mode", ["computer", "online"])
def test_a_game_that_is_forgotten_in_one_tab_does_not_come_back_from_another(ada, mode):
    ada.start("pool-race", mode, level="normal", dice=30)
    ada.press("Roll 30 dice")
    ada.has_seen(1)
    tab = ada.new_tab()
    tab.page.on("dialog", lambda question: question.accept())
    tab.go()
    tab.tap(tab.page.get_by_role("button", name="Forget"))
    ada.sees("That game is not here" if mode == "computer" else "This browser has no seat here")
    expect(ada.page.locator(".controls .moves button")).to_have_count(0)
    assert ada.all_kept("game") == ada.all_kept("seat") == []


def test_a_seated_player_who_opens_the_watch_link_is_led_to_their_seat(visit, service):
    ada, table = visit(viewport=PHONE), Table(service.http, players=2)
    ada.join(f"{ada.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")
    for seated in ("Leave the table", "Your turn"):
        ada.go(f"watch/{table.id}")
        ada.sees("You have a seat at this table.")
        ada.page.evaluate(SETTLED)
        expect(ada.page.get_by_role("link", name="Go back as Ada")).to_be_in_viewport(ratio=1)
        ada.follow("Go back as Ada")
        ada.sees(seated)
        table.try_join()


def test_one_tab_plays_the_computer_and_another_takes_over_when_it_closes(ada):
    ada.start("pool-race", "computer", level="best", dice=4, target=60, seed="demo")
    tab, asked = ada.new_tab(), []
    tab.page.goto(ada.page.url)
    tab.has_seen(0)
    ada.page.on("request", lambda request: asked.append(request.url))
    tab.page.route("**/v1/advice", lambda _: None)
    tab.press("Roll 4 dice")
    with tab.page.expect_request("**/v1/advice"):
        tab.page.get_by_role("button", name="Bank").click()
    ada.has_seen(3)
    assert asked == []

    tab.page.close(run_before_unload=True)
    expect(ada.button("Roll 4 dice")).to_be_visible()
    assert asked
