"""The clock on the page is the server's."""

import re
import time

from playwright.sync_api import expect

from tests.support.servers import Redis, Service
from tests.support.tables import Table

RUNNING = re.compile("0:(10|0[1-9])")


def seated_and_watching(visit, server, seconds):
    """The watcher's browser has no socket."""
    table = Table(server.http, players=2, clock={"seconds": seconds, "on_timeout": "resign"})
    screens = [visit(server.url), visit(server.url)]
    screens[1].page.add_init_script("delete window.WebSocket")
    screens[0].join(f"{server.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")
    screens[1].go(f"watch/{table.id}")
    for screen in screens:
        screen.expects_failed_requests = True
        screen.sees("Waiting for 1 more player")
    table.join()
    all_show(screens, RUNNING)
    return table, screens


def all_show(screens, left):
    for screen in screens:
        expect(screen.page.get_by_role("timer")).to_have_text(left)


def test_after_the_server_was_stopped_for_longer_than_the_clock_both_screens_have_the_new_deadline(visit):
    with Service() as server:
        table, screens = seated_and_watching(visit, server, 10)
        before = table.view()
        server.kill()
        all_show(screens, "0:00")
        for screen in screens:
            screen.sees("The connection is lost.", ".notice")
            assert "network" not in screen.page.locator(".notice").inner_text()
        server.start()
        all_show(screens, RUNNING)
        after = table.view()
        assert (after["version"], after["move_deadline"] > before["move_deadline"]) == (before["version"], True)


def test_with_redis_down_the_server_is_blamed_and_the_clock_stops(visit):
    with Redis() as redis, Service("--redis", redis.url) as server:
        _, screens = seated_and_watching(visit, server, 8)
        with redis.paused():
            for screen in screens:
                screen.sees("The server cannot reach its tables just now. The game is kept", ".notice")
                screen.sees("Clock stopped")
                assert "network" not in screen.page.locator("main").inner_text()
        for screen in screens:
            screen.has_no_notice()


def test_a_device_whose_own_clock_is_wrong_shows_the_time_that_is_left(ada, service):
    ada.page.clock.set_system_time(time.time() + 120)
    ada.go(f"watch/{Table(service.http, players=2, clock={'seconds': 600}).fill().id}")
    all_show([ada], re.compile(r"9:\d\d"))
