"""The screen stays on for as long as a locked phone would lose on time."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.access import audit
from tests.clients.web.visitor import LAN_NAME, PHONE
from tests.clients.web.wake_locks import holds, watch_wake_locks
from tests.support.lockstep import LockstepTable
from tests.support.servers import wait_until
from tests.support.tables import Table

ADVICE = "Turn off auto-lock"
# Playwright keeps every page visible. A browser that hides one also takes its locks away.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) for (const lock of granted) lock.release();
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
# Effects run after the next paint.
EFFECTS = "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 200)))"
SLOW_GRANT = """() => {
  const request = navigator.wakeLock.request;
  navigator.wakeLock.request = (type) => new Promise((resolve) => (window.grant = resolve)).then(() => request(type));
}"""


@pytest.fixture
def ada(visit):
    visitor = visit(viewport=PHONE)
    watch_wake_locks(visitor.page)
    return visitor


def lockstep(service, players=2, seconds=600, **setup):
    return LockstepTable(service.http, players=players, clock={"seconds": seconds}, **setup)


def sit(visitor, table):
    visitor.join(f"{visitor.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")
    visitor.page.locator(".playing, .chairs").wait_for()


def is_not_warned(visitor):
    expect(visitor.page.get_by_text(ADVICE)).to_have_count(0)


def never_asked(visitor):
    visitor.page.evaluate(EFFECTS)
    assert visitor.page.evaluate("answers") == 0


def test_one_lock_lasts_from_the_lobby_to_the_end(ada, service):
    table = lockstep(service)
    sit(ada, table)
    ada.sees("Waiting for 1 more player")
    holds(ada.page, 1)
    table.join()
    ada.has_seen(0)
    ada.press("Share")
    holds(ada.page, 1)
    is_not_warned(ada)
    table.post("resign", 1)
    holds(ada.page, 0)
    assert ada.page.evaluate("answers") == 1


def test_a_lockstep_seat_keeps_the_screen_on_away_from_its_table(ada, service):
    table = lockstep(service)
    sit(ada, table)
    ada.go()
    ada.sees("is waiting for players")
    holds(ada.page, 1)
    table.post("cancel", token=table.opened["host_token"])
    holds(ada.page, 0)


def test_it_is_taken_again_on_coming_back_and_let_go_on_leaving(ada, service):
    sit(ada, Table(service.http, clock={"seconds": 600}))
    holds(ada.page, 1)
    ada.page.evaluate(SET_HIDDEN, True)
    holds(ada.page, 0)
    is_not_warned(ada)
    ada.page.evaluate(SET_HIDDEN, False)
    holds(ada.page, 1)
    ada.go()
    holds(ada.page, 0)
    for hidden in (True, False):
        ada.page.evaluate(SET_HIDDEN, hidden)
    ada.page.evaluate(EFFECTS)
    assert ada.page.evaluate("answers") == 2
    ada.page.go_back()
    holds(ada.page, 1)


def test_a_lock_that_comes_after_the_player_has_left_is_let_go(ada, service):
    ada.go()
    ada.page.evaluate(SLOW_GRANT)
    sit(ada, Table(service.http, clock={"seconds": 600}))
    wait_until(lambda: ada.page.evaluate("'grant' in window"), "the request")
    ada.go()
    expect(ada.page.locator(".chairs")).to_have_count(0)
    ada.page.evaluate("grant()")
    wait_until(lambda: ada.page.evaluate("granted[0]?.released"), "the release")


def test_a_player_who_resigns_may_sleep_while_the_others_play_on(ada, service):
    table = lockstep(service, players=3)
    table.join()
    table.join()
    sit(ada, table)
    holds(ada.page, 1)
    ada.press("Resign", "Yes, resign")
    holds(ada.page, 0)
    assert table.view()["status"] == "playing"


def test_a_short_clock_and_a_slow_lockstep_table_with_other_people_need_it_too(ada, service):
    for table in (Table(service.http, players=2, clock={"seconds": 300}), lockstep(service, seconds=86_400)):
        sit(ada, table)
        holds(ada.page, 1)
        ada.go()
        holds(ada.page, 0)


def test_the_screen_may_sleep_where_nothing_is_lost_by_it(ada, service):
    ada.go(f"watch/{lockstep(service).id}")
    ada.sees("Waiting for 2 more players")
    never_asked(ada)
    alone = lockstep(service, seconds=86_400, computers=[{"seat": 1}])
    for table in (Table(service.http, players=2), Table(service.http, players=2, clock={"seconds": 86_400}), alone):
        sit(ada, table)
        never_asked(ada)


def test_a_refusal_is_told_and_the_next_tap_asks_again(ada, service):
    ada.page.context.grant_permissions([])  # which denies all the others
    sit(ada, lockstep(service))
    ada.sees("This browser is not keeping your screen on")
    ada.page.context.clear_permissions()
    ada.tap(ada.page.get_by_text("Waiting for 1 more player").first)
    holds(ada.page, 1)
    is_not_warned(ada)
    ada.page.evaluate("granted[0].release()")  # as a phone does when its battery runs low
    ada.sees(ADVICE)


def test_over_plain_http_the_player_is_told_what_to_do_and_can_play(visit, service):
    bob = visit(f"http://{LAN_NAME}:{service.port}", viewport=PHONE)
    sit(bob, lockstep(service, computers=[{"seat": 1}]))
    assert bob.page.evaluate("'wakeLock' in navigator") is False
    bob.sees("Over plain http, this page cannot keep your screen on")
    bob.sees(ADVICE)
    bob.page.evaluate(EFFECTS)
    expect(bob.page.get_by_text(ADVICE)).to_be_in_viewport(ratio=0.99)
    audit(bob)
    bob.press("Got it")
    is_not_warned(bob)
    bob.play_on(1)
    bob.sees("checked")
