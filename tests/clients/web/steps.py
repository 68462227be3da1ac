"""What a visitor does and sees on screens that several files test."""

from playwright.sync_api import expect

from tests.clients.web.visitor import BUILT
from tests.support.servers import wait_until
from tests.support.tables import Table
from tests.support.tables import expect as answer

CHECKER = (BUILT / "checker.html").as_uri()


def choose(visitor, data, name="game.json"):
    visitor.page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    visitor.sees(name, ".drop")


UNFORESEEN = "could foresee the dice, not even the house"


def shares_sent_by(tab):
    sent = []
    tab.page.on("request", lambda request: request.url.endswith("/shares") and sent.append(request.post_data_json))
    return sent


def throw_again(table):
    """Seat 0 of a lockstep pool throws, and stays to move. This ends once the other seats have given their shares."""
    state = table.view()["state"]
    made = state["moves_made"]
    action = {"type": "reroll", "faces": [max(state["position"]["dice"])]} if made else {"type": "roll"}
    table.share(answer(table.act(0, action, made), 200)["lock"], 0)
    wait_until(lambda: "lock" not in table.view(), "the page's share")


def roll(visitor, notation, label=""):
    made = visitor.page.locator(".history li").count()
    visitor.field("Notation").fill(notation)
    visitor.field("Label").fill(label)
    expect(visitor.button("Roll")).to_be_enabled()
    visitor.press("Roll")
    expect(visitor.page.locator(".history li")).to_have_count(made + 1)


def end(visitor):
    expect(visitor.button("End the tray")).to_be_enabled()
    visitor.press("End the tray", "Yes, end it")


def rolled_by_api(service, *actions):
    table = Table(service.http, "tray").fill()
    for made, action in enumerate(actions):
        answer(table.act(0, {"type": "roll", **action}, made), 200)
    return table
