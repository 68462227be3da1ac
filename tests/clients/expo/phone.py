"""The Expo example in a browser, as a test drives it."""

import json

from playwright.sync_api import expect

from tests.clients.web.visitor import PATIENCE_MS
from tests.clients.web.wake_locks import watch_wake_locks
from tests.support.servers import wait_until

# With this, whatever is drawn from Math.random is the same each time. `drawn` has all that came from the secure source.
WEAK_RANDOM = """{
  Math.random = () => 0.5;
  const fill = crypto.getRandomValues.bind(crypto);
  window.drawn = [];
  crypto.getRandomValues = (bytes) => {
    drawn.push(Array.from(fill(bytes), (byte) => byte.toString(16).padStart(2, "0")).join(""));
    return bytes;
  };
  navigator.share = async ({ text }) => void (window.shared = text);
}"""


class Phone:
    """The example in a browser profile of its own, and a host who opens tables for it."""

    def __init__(self, page, url, host, proxy):
        self.page, self.host, self.proxy = page, host, proxy
        self.errors = []
        self.online = page.get_by_test_id("online")
        self.kept = page.get_by_test_id("kept")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.add_init_script(WEAK_RANDOM)
        watch_wake_locks(page)
        page.goto(url)

    def open_table(self, game="pool-challenge", **setup):
        self.table = self.host.create_session(game, **setup)
        self.link = f"{self.proxy.url}/#/join/{self.table['id']}/{self.table['invite']}"

    def join(self, link=None):
        self.online.get_by_label("Invite link").fill(link or self.link)
        self.press("Join")

    def sit(self, *game, **setup):
        self.open_table(*game, **setup)
        self.join()
        self.sees("You have seat")

    def play(self):
        self.online.get_by_label("Service address").fill(f"{self.proxy.url}/")
        self.press("Play")

    def token(self):
        (token,) = self.page.evaluate("Object.entries(localStorage).filter(([name]) => name.startsWith('guest.'))")
        return token[1]

    def press(self, *names):
        press(self.online, *names)

    def sees(self, text):
        expect(self.online).to_contain_text(text)

    def stored(self, kind):
        return json.loads(self.page.evaluate("(name) => localStorage[name]", f"{kind} {self.link}"))

    def stores(self, *kinds):
        """Waits until these are all that storage holds."""
        names = "Object.keys(localStorage).map((name) => name.split(/[ .]/)[0]).sort()"
        wait_until(lambda: self.page.evaluate(names) == sorted(kinds), f"storage to hold only {kinds}")


def press(part, *names):
    for name in names:
        part.get_by_role("button", name=name, exact=True).click()
