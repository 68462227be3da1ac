"""Quick match as a newcomer meets it, on a server that was started with no flags."""

import re

from playwright.sync_api import expect

from tests.clients.web.access import LONG_NAME, audit
from tests.clients.web.steps import UNFORESEEN
from tests.clients.web.strangers import bring_in, choose_queue, give_name, waiting_in
from tests.clients.web.visitor import PHONE, PLAY_ON
from tests.support.servers import Service

MARKUP = "<img src=x> Zoë"


def test_two_strangers_meet_and_are_rated_and_a_third_alone_gets_a_computer(visit, servers):
    service = servers.enter_context(Service())
    ada, bob, cy = visit(service.url, viewport=PHONE), visit(service.url), visit(service.url)
    choose_queue(cy, "sevens")
    give_name(cy, "")
    cy.sees(re.compile(r"a computer steps in after \d+ more seconds?.*without a name.*by a colour"))
    audit(cy)

    # Both forms are ready first, so that neither waits long enough for a computer.
    for visitor, name in ((ada, LONG_NAME), (bob, MARKUP)):
        choose_queue(visitor, "pool-challenge")
        visitor.field("Your public name").fill(name)
    for visitor in (ada, bob):
        visitor.enter("Find a game")
    for visitor, rival in ((ada, MARKUP), (bob, LONG_NAME)):
        visitor.sees(re.compile("Lockstep.*This game is rated"), ".turn")
        visitor.sees(rival, ".scoreboard")
    bob.page.reload()
    for visitor in (ada, bob):
        visitor.page.locator(".playing").wait_for()
        visitor.page.evaluate(f"void ({PLAY_ON})(10000)")

    ratings = {}
    for visitor in (ada, bob):
        visitor.sees(UNFORESEEN, ".ending")
        token = visitor.kept("player")["token"]
        profile = service.http.get("/v1/players/me", headers={"Authorization": f"Bearer {token}"}).json()
        ratings[visitor] = rating = profile["ratings"]["pool-challenge"]["rating"]
        has_won = visitor.page.locator(".ending h2").inner_text() == "You win!"
        sign = "+" if has_won else "\N{MINUS SIGN}"
        visitor.sees(f"Your rating went from 1500 to {rating} ({sign}{abs(rating - 1500)})", ".ending")
        assert not [url for url in visitor.requests if token in url]
    assert min(ratings.values()) < 1500 < max(ratings.values())
    expect(ada.page.locator(".ending")).not_to_contain_text("Rematch")
    audit(ada)

    ada.follow("See the ladder")
    rows = ada.page.locator(".entries li")
    expect(rows.filter(has_text=MARKUP)).to_contain_text(f"{MARKUP}1 game · provisional{ratings[bob]}")
    expect(rows.and_(ada.page.locator("[aria-current]"))).to_contain_text(f"you · 1 game · provisional{ratings[ada]}")
    box, button = ada.field("Find a player").bounding_box(), ada.button("Find").bounding_box()
    assert (box["y"], box["height"]) == (button["y"], button["height"])
    audit(ada)

    bob.press("Play another stranger")
    bob.sees(f"Strangers see you as {MARKUP}. Your rating is {ratings[bob]}.")
    bob.press("Cancel")
    bob.follow("Your profile")
    assert waiting_in(service, "pool-challenge") == 0
    bob.sees(f"1 rated game · provisional{ratings[bob]}")
    bob.follow("Review: Dice Pool: Beat the Record")
    bob.sees(UNFORESEEN, ".verdict")
    bob.sees(f"In this proof you are {MARKUP}")
    elsewhere = visit(service.url)
    elsewhere.go("profile")
    bring_in(elsewhere, bob.kept("player")["token"])
    elsewhere.follow("Review")
    elsewhere.sees(f"In this game you are {MARKUP}")

    cy.sees("Not rated: a computer stepped in", ".turn")
    expect(cy.button("Hints")).to_be_visible()
    expect(cy.page.locator(".scoreboard li").filter(has=cy.page.locator(".computer-mark"))).to_contain_text("Computer")
