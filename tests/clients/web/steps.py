"""What a visitor does and sees on screens that several files test."""

import threading

from playwright.sync_api import expect

from tests.clients.api.flaky import at
from tests.clients.web.visitor import BUILT
from tests.support.servers import wait_until
from tests.support.tables import Table
from tests.support.tables import expect as answer

CHECKER = (BUILT / "checker.html").as_uri()


def choose(visitor, data, name="game.json"):
    visitor.page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    visitor.sees(name, ".drop")


UNFORESEEN = "could foresee the dice, not even the house"


class Held:
    """A proxy's fault that holds the first request to a route until `release`. With `answered`, only its answer."""

    def __init__(self, ending, *, answered=False):
        self.began, self._released = threading.Event(), threading.Event()
        self._fault = at(ending, self._hold_answer if answered else self._hold_request)

    def __call__(self, call):
        self._fault(call)

    def release(self):
        assert self.began.wait(60)
        self._released.set()

    def _wait(self, *_):
        self.began.set()
        self._released.wait(60)

    def _hold_request(self, call):
        self._wait()
        call.forward()

    def _hold_answer(self, call):
        call.forward(rewrite=self._wait)


def only(ending, fault):
    """A proxy's fault for every request to a route."""
    return lambda call: fault(call) if call.route.endswith(ending) else call.forward()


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
