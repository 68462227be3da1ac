"""Lockstep in a tab that is really in the background. Playwright keeps every tab in view, so this does without it."""

import contextlib
import json

import httpx
from websockets.sync.client import connect

from tests.clients.web.chromium import FLAGS
from tests.clients.web.steps import UNFORESEEN, throw_again
from tests.support.lockstep import LockstepTable
from tests.support.servers import Process, program, wait_until

THROWS = 5
TICK_MS = 50
TICK = f"""{{
  window.gaps = [];
  let last = performance.now();
  setInterval(() => {{ gaps.push(performance.now() - last); last = performance.now() }}, {TICK_MS});
}}"""


class Chromium(Process):
    """With none of the flags by which test tools turn throttling off."""

    def __init__(self):
        super().__init__()
        self.command = [program("chromium"), *FLAGS, "--headless", "--no-sandbox", "--no-first-run"]
        self.command += ["--disable-background-networking", "--disable-dev-shm-usage", f"--user-data-dir={self.folder}"]
        self.command += [f"--remote-debugging-port={self.port}", "about:blank"]

    def ask(self, what):
        return httpx.put(f"http://127.0.0.1:{self.port}/json/{what}", trust_env=False, timeout=60)

    def answers(self):
        with contextlib.suppress(httpx.TransportError):
            return self.ask("version").is_success


class Tab:
    def __init__(self, debugger):
        self.debugger = debugger

    def call(self, method, **params):
        self.debugger.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self.debugger.recv(60)).get("result", {})

    def evaluate(self, script):
        return self.call("Runtime.evaluate", expression=script).get("result", {}).get("value")

    def sees(self, text):
        wait_until(lambda: text in (self.evaluate("document.body?.innerText") or ""), repr(text))


def test_a_tab_whose_timers_are_throttled_gives_every_share(service):
    table = LockstepTable(service.http, "pool-race", players=2, clock={"seconds": 600}, options={"dice": 100})
    table.join(name="Bob")
    with Chromium() as chromium, connect(chromium.ask("new").json()["webSocketDebuggerUrl"], proxy=None) as debugger:
        tab = Tab(debugger)
        tab.call("Page.navigate", url=f"{service.url}/#/join/{table.id}/{table.opened['invite']}")
        tab.sees("Take a seat")
        tab.evaluate("document.querySelector('[type=submit]').click()")
        tab.sees("Bob is playing")
        tab.evaluate(TICK)
        wait_until(lambda: tab.evaluate(f"gaps.some((gap) => gap < {2 * TICK_MS})"), "the timers to run")

        chromium.ask("new")
        wait_until(lambda: tab.evaluate("document.hidden"), "the tab to be hidden")
        wait_until(lambda: tab.evaluate("gaps.at(-1) > 900"), "the timers to be throttled")
        tab.evaluate("gaps = []")
        for _ in range(THROWS):
            throw_again(table)
        wait_until(lambda: tab.evaluate("gaps.length") >= 3, "some ticks")
        # A busy machine delays a tick, and so shortens the next gap. But only throttling makes them so few.
        assert tab.evaluate("gaps.reduce((sum, gap) => sum + gap) / gaps.length") > 10 * TICK_MS

        table.post("resign", 0)
        tab.call("Page.bringToFront")
        tab.sees(UNFORESEEN)
        assert tab.evaluate("document.querySelectorAll('.commentary .checked').length") == THROWS
