"""Someone at the page, who finds things by their roles and words."""

import json
import re

from playwright.sync_api import expect

from tests.support.servers import ROOT

WEB = ROOT / "clients" / "web"
BUILT = WEB / "dicewright_web" / "static"
PATIENCE_MS = 60_000
FAILED_REQUEST = re.compile("Failed to load resource|WebSocket connection to .* failed")
PHONE = {"width": 360, "height": 640}
# The browser maps it to the loopback address, but like a LAN address it is no secure context.
LAN_NAME = "table.test"

# Runs in the page, since a duel takes a hundred moves. It presses the button that stands out, but banks a pool.
PLAY_ON = """async (most) => {
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const made = () => document.querySelector(".playing")?.dataset.moves;
  while (most > 0 && !document.querySelector(".ending")) {
    const move = document.querySelector('.controls .moves .primary:not([aria-disabled="true"])')
      ?? document.querySelector(".controls .moves button:last-child");
    const before = made();
    const slider = document.querySelector(".hand-over input");
    slider?.stepUp();
    slider?.dispatchEvent(new Event("change"));
    [...document.querySelectorAll(".waiting button"), move].forEach((button) => button?.click());
    do await pause(); while (move && made() === before && !document.querySelector(".notice"));
    if (move) most--;
  }
}"""

SETTLED = """async () => {
  while (document.querySelector("[data-settling]")) await new Promise((resolve) => setTimeout(resolve, 20));
}"""


class Visitor:
    def __init__(self, context, url):
        self.url = url
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors = []
        # Each by its address, even if it went by the socket.
        self.requests = []
        self.shares = []
        self.sockets = []
        # The browser logs an error for each request that fails, so a test of such a failure says that it expects some.
        self.expects_failed_requests = False
        # A breach of the content security policy is logged as an error too.
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("request", lambda it: it.url.endswith("/shares") and self.shares.append(it.post_data_json))
        self.page.on("websocket", self._overhear)

    def _overhear(self, socket):
        def note(text):
            message = json.loads(text)
            if path := message.get("path"):
                self.requests.append(self.url + path)
                self.shares += [message["body"]] if path.endswith("/shares") else []

        self.sockets.append(socket)
        self.requests.append(socket.url.replace("ws", "http", 1))
        socket.on("framesent", note)

    def faults(self):
        errors = [error for error in self.errors if not (self.expects_failed_requests and FAILED_REQUEST.search(error))]
        return errors + [url for url in self.requests if not url.startswith((self.url, "data:", "blob:"))]

    def new_tab(self):
        """Another tab of the same browser. Its faults count as this visitor's."""
        tab = Visitor(self.page.context, self.url)
        tab.errors = self.errors
        return tab

    def go(self, address=""):
        self.page.goto(f"{self.url}/#/{address}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def enter(self, *names):
        """As `press`, but by keyboard, for which the page need not settle."""
        for name in names:
            self.button(name).press("Enter")

    def tap(self, control):
        """Waits until the page takes taps. Playwright would too, but more slowly, and it scrolls as it tries."""
        control.wait_for()
        self.page.evaluate(SETTLED)
        control.click()

    def take_over(self):
        """Round one device, as the next player."""
        self.page.get_by_role("slider").press("ArrowRight")

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def field(self, label):
        return self.page.get_by_label(re.compile(f"^{label}")).and_(self.page.locator("input, select, textarea"))

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def has_no_notice(self):
        expect(self.page.locator(".notice")).to_have_count(0)

    def tap_in(self, *faces):
        for face in faces:
            self.tap(self.page.locator(".keys").get_by_role("button", name=str(face), exact=True))

    def start(self, game, mode, *, names=(), level=None, **fields):
        self.go(f"new/{game}/{mode}")
        for number, name in enumerate(names, 1):
            self.field(f"Name of player {number}").fill(name)
        if level:
            self.field("Who plays as player 2").select_option(level)
        for name, value in fields.items():
            field = self.field(name.capitalize().replace("_", " "))
            if value is True:
                field.check()
            elif name == "clock":
                field.select_option(value)
            else:
                field.fill(str(value))
        self.press("Open the table" if mode == "online" else "Start the game")
        self.page.locator(".playing, .chairs").wait_for()

    def invite_link(self):
        return self.field("Invite link").input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.field("Your name").fill(name)
        self.page.get_by_role("button", name=re.compile("Take a")).click()
        self.page.wait_for_url("**/#/table/**")

    def play_on(self, moves=10_000):
        self.page.locator(".playing").wait_for()
        self.page.evaluate(PLAY_ON, moves)

    def has_seen(self, moves):
        expect(self.page.locator(".playing")).to_have_attribute("data-moves", str(moves))

    def scores(self):
        return [int(score) for score in self.page.locator(".score").all_inner_texts()]

    def faces(self, within=".heap"):
        return [int(die.get_attribute("aria-label")) for die in self.page.locator(f"{within} .die[aria-label]").all()]

    def all_kept(self, kind):
        stored = self.page.evaluate("({...localStorage})")
        return [json.loads(text)["data"] for key, text in stored.items() if key.startswith(f"dicewright:{kind}:")]

    def kept(self, kind):
        """The data of this browser's only saved record of that kind."""
        (data,) = self.all_kept(kind)
        return data

    def download(self, control):
        with self.page.expect_download() as coming:
            control.click()
        return coming.value.path().read_bytes()

    def pasted(self):
        """What is on the clipboard, found by pasting it into a blank tab."""
        tab = self.page.context.new_page()
        tab.set_content("<textarea></textarea>")
        tab.locator("textarea").press("Control+v")
        text = tab.locator("textarea").input_value()
        tab.close()
        return text
