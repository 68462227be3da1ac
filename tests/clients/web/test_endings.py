"""After an online game: who won, and the rematch."""

import re

from playwright.sync_api import expect

from tests.support.lockstep import LockstepTable
from tests.support.servers import Service, wait_until
from tests.support.tables import Table


def sit_at(visitor, table):
    visitor.join(f"{visitor.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")


def finish_with_bob(ada, server):
    """A table at which Bob, who has no browser, has resigned."""
    table = Table(server.http, players=2)
    table.join(name="Bob")
    sit_at(ada, table)
    table.post("resign", 0)
    ada.sees("You win!", ".ending")
    return table


def bobs_rematch(table):
    return Table(table.http, opened=table.post("rematch", 0).json())


def test_whoever_resigned_is_not_told_that_they_won(ada, service):
    # The first to bank anything wins, and that will be the computer with Ada's seat.
    table = Table(service.http, "pool-race", players=3, options={"dice": 60, "target": 1})
    sit_at(ada, table)
    table.join(name="Bob")
    table.join(name="Cy")
    ada.press("Resign", "Yes, resign")
    view = table.wait_for_end()
    assert (view["result"]["winners"], view["standings"]) == ([0], [3, 1, 1])

    expect(ada.page.locator(".ending h2")).to_have_text("Bob and Cy share the win")
    ada.sees("Ada\u2019s stand-in did best, but whoever is out comes last.", ".ending")
    expect(ada.page.locator(".tags")).to_have_text(["you · resigned · 3rd", "winner", "winner"])
    ada.sees("Ada\u2019s stand-in wins.", "[role=log]")
    ada.sees("banked by Ada\u2019s stand-in", ".tray")
    ada.go()
    ada.sees("Bob and Cy won", ".kept")


def tags(visitor):
    return expect(visitor.page.locator(".tags"))


def test_where_everybody_resigned_nobody_wins(ada, service):
    table = Table(service.http, "pool-race", players=3, options={"dice": 60, "target": 1})
    table.join(name="Bob")
    table.join(name="Cy")
    sit_at(ada, table)
    ada.press("Resign", "Yes, resign")
    ada.sees("resigned", ".scoreboard")
    table.post("resign", 1), table.post("resign", 0)
    ada.sees("Nobody wins", ".ending")
    ada.sees("Every player was out, and stand-ins finished the game.", ".ending")
    tags(ada).to_have_text(["resigned", "resigned", "you · resigned"])
    ada.go()
    ada.sees("Nobody won", ".kept")


def test_a_stand_in_that_tied_did_not_do_best(ada, service):
    def is_tied(table):
        table.post("resign", 0)
        return {0} < set(table.play_out()["result"]["winners"])

    tables = (Table(service.http, players=3, options={"target": 1}).fill() for _ in range(1000))
    ada.go(f"watch/{next(filter(is_tied, tables)).id}")
    ada.sees("Amber\u2019s stand-in tied for the best result, but whoever is out comes last.", ".ending")


def test_a_seat_that_was_late_is_not_said_to_have_resigned(ada, service):
    slow = Table(service.http, players=2, clock={"seconds": 1, "on_timeout": "resign"}).fill()
    silent = LockstepTable(service.http, players=2, clock={"seconds": 3}).fill()
    silent.lock()
    three = LockstepTable(service.http, players=3, clock={"seconds": 3}).fill()
    lock = three.lock()
    three.share(lock, 0), three.share(lock, 1)
    for table, ending, told in (
        (slow, "Amber ran out of time.", ["out of time", "winner"]),
        (silent, "Neither player\u2019s share of the throw came in time", ["out of time", "out of time"]),
        (three, "No person was left", ["out of time", "out of time", "dropped"]),
    ):
        ada.go(f"watch/{table.id}")
        ada.sees(ending, ".ending")
        expect(ada.page.locator(".tags")).to_have_text([re.compile(f"^{tag}$") for tag in told])
        assert "resign" not in ada.page.locator("[role=log]").inner_text()


def test_every_place_is_shown_for_a_game_in_the_browser_too(ada):
    ada.go("new/sevens/computer")
    ada.field("Target").fill("20")
    ada.field("Seed").fill("places")
    ada.press("Start the game")
    ada.play_on()
    assert ada.scores() == [16, 23, 16, 8]
    places = ["you · joint 2nd", "normal computer · 4th", "normal computer · joint 2nd", "normal computer · winner"]
    tags(ada).to_have_text(places)


def test_people_with_no_names_keep_the_ones_they_were_given_in_a_rematch(visit):
    host, guest = visit(), visit()
    host.start("pool-race", "online")
    guest.join(host.invite_link(), "")
    host.press("Resign", "Yes, resign")
    guest.press("Rematch")
    host.press("Join the rematch")
    guest.sees("Your turn")
    for visitor, name in ((host, "Amber"), (guest, "Jade")):
        expect(visitor.page.locator(".scoreboard .name")).to_have_text(["Jade", "Amber"])
        expect(visitor.page.locator(".scoreboard li", has_text="you").locator(".name")).to_have_text(name)


def test_the_commentary_says_what_the_service_says_of_named_people(ada, service):
    table = Table(service.http, players=2, options={"target": 1})
    table.join(name="Seat 1")
    table.join(name="Bob")
    table.play_out()
    ada.go(f"watch/{table.id}")
    lines = [" ".join(event["named_text"] for event in update["events"]) for update in table.view(after=0)["updates"]]
    expect(ada.page.locator("[role=log] li")).to_have_text(lines[::-1])


def test_a_rematch_that_was_called_off_is_followed_by_a_new_one(ada, service):
    table = finish_with_bob(ada, service)
    ada.press("Rematch", "Close the table")
    ada.sees("The last rematch was called off.")

    second = bobs_rematch(table)
    ada.press("Join the rematch")
    ada.sees("Waiting for 1 more player")
    second.post("cancel", token=second.opened["host_token"])
    ada.follow("Back to the last game")

    ada.press("Rematch")
    ada.sees("Waiting for 1 more player")
    bobs_rematch(table).join(name="Bob")
    ada.sees("Your turn")
    ada.page.go_back()
    ada.follow("Go to the rematch")
    ada.sees("Your turn")


def test_a_rematch_moves_everybody_on_by_a_seat_whoever_sits_down_first(ada, service):
    table = finish_with_bob(ada, service)
    bob = Table(table.http, opened=table.post("rematch", 0, {"rotate": True}).json())
    assert bob.join(name="Bob")["seat"] == 1
    ada.press("Join the rematch")
    ada.sees("Your turn")

    bob.post("resign", 1)
    ada.press("Rematch")
    ada.sees("Waiting for 1 more player")
    assert [seat["taken"] for seat in bob.post("rematch", 1).json()["seats"]] == [False, True]


def test_a_rematch_that_is_offered_after_the_stream_has_ended_is_shown(visit):
    with Service("--rematch-seconds", 0.1) as server:
        ada = visit(server.url)
        table = finish_with_bob(ada, server)
        wait_until(lambda: server.http.get(f"{table.path}/events?after=3").status_code == 204, "the stream to end")
        bobs_rematch(table)
        ada.press("Join the rematch")
        ada.sees("Waiting for 1 more player")
        ada.page.close()
