"""Someone at the page in WebKit, the only engine on an iPhone. This is its build for GTK, which needs a display."""

import contextlib
import os
import subprocess

import pytest
from selenium import webdriver

from tests.clients.web.visitor import PATIENCE_MS, PHONE
from tests.clients.web.webdriver_visitor import WebDriverVisitor
from tests.support.servers import program, wait_until

# The driver has no way to the console, so errors are heard in the page, once it has loaded.
LISTEN = """if (!window.errors) {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""


@contextlib.contextmanager
def virtual_display():
    """Yields its name. Xvfb picks a free number, and prints it when it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextlib.contextmanager
def webkit(display, home, url):
    """A browser of its own, which writes its downloads in `home`."""
    # Or the browser's toolbar would keep the window wider than a phone.
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "DISPLAY": display,
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
        "NO_AT_BRIDGE": "1",  # and no desktop
    }
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "localhost,127.0.0.1")  # for Selenium's own calls to the driver
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_script_timeout(PATIENCE_MS / 1000)
            driver.set_window_size(**PHONE)
            yield WebKitVisitor(driver, url, home)


class WebKitVisitor(WebDriverVisitor):
    def __init__(self, driver, url, home):
        super().__init__(driver, url)
        self.home = home
        self.errors = []

    def open(self, url):
        self.note_errors()
        super().open(url)
        self.driver.execute_script(LISTEN)

    def reload(self):
        self.note_errors()
        self.driver.refresh()
        self.driver.execute_script(LISTEN)

    def note_errors(self):
        self.errors += self.driver.execute_script("return window.errors?.splice(0) ?? []")
        return self.errors

    def download(self, name):
        """Presses a button, and returns the path of the file that it saves."""
        before = set(self.home.glob("*.json"))
        self.press(name)
        (file,) = wait_until(lambda: {it for it in self.home.glob("*.json") if it.stat().st_size} - before, "the file")
        return file
