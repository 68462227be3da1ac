"""An app's public board, and its records in the checker."""

import re
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.clients.web.access import LONG_NAME, audit
from tests.clients.web.visitor import PHONE
from tests.support.apps import App
from tests.support.servers import Service, wait_until

BOARD, USER, NAME = "week/1 <b>é</b> 100%", "a/b?{1}#", "<img src=x> Zoë"


@pytest.fixture(scope="module")
def site():
    """One record by the app and one by invite, and more users with no score than a page holds."""
    app = App()
    with Service("--apps", app.entry, "--apps-only", "--no-rate-limit") as service, app.connect(service.url):
        rules = {"free_options": ["record"], "max_games_per_user": 3, "closes_at": "2999-01-01T00:00:00Z"}
        app.put_board(BOARD, public=True, **rules)
        app.put_board("private")
        app.open(board=BOARD, reserved=[{"seat": 0, "user": USER, "name": NAME}]).fill().play_out()
        table = app.open(board=BOARD, options={"record": 9}, reserved=[{"seat": 0, "user": "ada", "name": LONG_NAME}])
        table.join(invite=table.invite(0))
        table.play_out()
        for number in range(49):
            app.open(f"u-{number}", board=BOARD).fill()

        def entries():
            found = app.entries(BOARD, limit=100)
            return len(found) == 51 and "score" in found[1] and {entry["user"]: entry for entry in found}

        address = f"board/{app.name}/{quote(BOARD, safe='')}"
        yield SimpleNamespace(url=service.url, app=app, address=address, entries=wait_until(entries, "the board"))


def test_a_stranger_reads_a_board_and_checks_a_record_with_one_tap(visit, site):
    eve = visit(site.url)
    eve.go(site.address)
    eve.sees(BOARD, within="h1")
    eve.sees("Dice: 10 · Attempts: 1 · 3 games each · Closes")
    rows = eve.page.locator(".entries li")
    expect(rows.filter(has_text=NAME)).to_contain_text("played by the app: the moves are its word")
    expect(rows.filter(has_text=LONG_NAME)).to_contain_text("played on a device")
    expect(rows).to_have_count(50)
    eve.press("Show more")
    expect(rows).to_have_count(51)
    expect(eve.button("Show more")).to_have_count(0)
    expect(rows.get_by_role("link")).to_have_count(2)
    audit(eve)

    eve.follow(f"Check {NAME}")
    eve.sees(f"{NAME}: {site.entries[USER]['score']}", within="h1")
    eve.sees(f"signed as the game of {USER}. The app played for that user")
    eve.sees("Consistent", within=".verdict")
    eve.sees("they are the word of the app")
    audit(eve)

    eve.follow("See the board")
    eve.follow(f"Check {LONG_NAME}")
    eve.sees("This server signed this game; the dice add up", within=".verdict")
    expect(eve.page.locator("main")).not_to_contain_text(re.compile("made? up|you kept|You gave"))
    expect(eve.page.locator("main")).not_to_contain_text("The app played")


def test_a_user_is_found_and_back_from_their_record_keeps_the_search(visit, site):
    def one_at_a_time(route):
        """As on a huge board, where most pages of a search are empty."""
        if "search=" in route.request.url and "cursor=" not in route.request.url:
            return route.fulfill(json=route.fetch().json() | {"entries": [], "next_cursor": top})
        return route.continue_()

    top, eve = f"{0:019}-{0:016}-{0:024}", visit(site.url, viewport=PHONE)
    eve.page.route("**/v1/apps/**", one_at_a_time)
    eve.go(site.address)
    rows = eve.page.locator(".entries li")
    for text, said in (("nobody", "Nobody on this board matches"), ("u-4", "10 matches"), ("X> zoe", "1 match.")):
        eve.field("Find a player").fill(text)
        eve.press("Find")
        eve.sees(said)
    audit(eve)
    eve.follow(f"Check {NAME}")
    eve.sees("Consistent", within=".verdict")
    eve.page.go_back()
    expect(eve.field("Find a player")).to_have_value("X> zoe")
    expect(rows).to_contain_text([NAME])
    eve.field("Find a player").fill("")
    expect(rows).to_have_count(50)


def test_back_from_a_record_far_down_the_board_returns_to_it(visit, site):
    board, eve = site.app.put_board(public=True, options={"dice": 1}), visit(site.url, viewport=PHONE)
    for number in range(53):
        site.app.open(f"u-{number}", board=board, options={"dice": 1}).fill().play_out()
    wait_until(lambda: sum("session" in each for each in site.app.entries(board, limit=100)) == 53, "the board")
    eve.go(f"board/{site.app.name}/{board}")
    eve.press("Show more")
    rows = eve.page.locator(".entries li")
    last = rows.nth(52).get_by_role("link")
    address = last.get_attribute("href")
    for go_back in (eve.page.go_back, lambda: eve.follow("See the board")):
        eve.tap(eve.page.locator(f'.entries [href="{address}"]'))
        eve.sees("Consistent", within=".verdict")
        eve.page.reload()
        go_back()
        expect(eve.page.locator(f'[aria-current] [href="{address}"]')).to_be_in_viewport()
    eve.press("Show higher places")
    expect(rows).to_have_count(53)


def test_a_board_that_says_more_than_the_game_is_caught(visit, site):
    eve, entry = visit(site.url), site.entries[USER]
    board = site.app.http.get(f"/v1/boards/{quote(BOARD, safe='')}").json() | {"entries": [entry]}
    lies = {
        "Its score is not the one on the board": {"entries": [entry | {"score": 99}]},
        "Its receipt is not for this user": {"entries": [site.entries["ada"] | {"user": USER}]},
        "the board does not say so": {"entries": [entry | {"by_app": False}]},
        "other options": {"options": board["options"] | {"dice": 5}},
        "another game": {"game": "sevens"},
    }
    for words, lie in lies.items():
        eve.page.route("**/v1/apps/**", lambda route, _, lie=lie: route.fulfill(json=board | lie))
        eve.page.goto("about:blank")
        eve.go(f"{site.address}/{quote(USER, safe='')}")
        eve.sees("Do not trust this record", within="h1")
        eve.sees(words)
        expect(eve.page.locator("main")).not_to_contain_text("and this score, and is signed")


def test_a_link_to_nothing_says_so(visit, site):
    eve = visit(site.url)
    eve.expects_failed_requests = True
    for address, words in (
        (f"board/{site.app.name}/private", "This board cannot be shown"),
        (f"{site.address}/u-1", "There is no such record"),
        (site.address[:-1], "Nothing at this address"),
    ):
        eve.go(address)
        eve.sees(words, within="h1")


def test_a_player_takes_a_reserved_seat_by_its_link_and_is_not_asked_to_pass_that_on(visit, site):
    reserved = [
        {"seat": 0, "user": "a", "name": "Ada"},
        {"seat": 1, "user": "b", "name": "Bob"},
        {"seat": 2, "user": "c"},
    ]
    table, bob = site.app.open(game="pool-race", players=3, reserved=reserved), visit(site.url)
    bob.join(f"{site.url}/#/join/{table.id}/{table.invite(1)}", "Robert")
    expect(bob.page.locator(".chairs li")).to_contain_text(["Adanot here yet", "Bobyou", "Reserved seat"])
    expect(bob.field("Watch link")).to_have_count(1)
    expect(bob.field("Invite link")).to_have_count(0)


def test_a_player_with_a_new_invite_takes_their_seat_back_in_a_running_game(visit, site):
    table = site.app.open("lost", game="pool-challenge", options={"dice": 30})
    old, new = visit(site.url), visit(site.url)
    old.expects_failed_requests = True
    old.join(f"{site.url}/#/join/{table.id}/{table.invite(0)}", "Ada")
    old.sees("Player 0 starts the game")
    invite = site.app.http.post(f"{table.path}/invites", json={"user": "lost"}).json()["invite"]
    new.go(f"join/{table.id}/{invite}")
    new.press("Take my seat back")
    new.play_on()
    new.sees("Consistent", ".ending")
