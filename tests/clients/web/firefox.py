"""Someone at the page in Firefox."""

import contextlib
import socket

import pytest
from selenium import webdriver

from tests.clients.web.visitor import PATIENCE_MS, PHONE
from tests.clients.web.webdriver_visitor import WebDriverVisitor
from tests.support.servers import program

# All that Firefox would fetch or report by itself.
SWITCHED_OFF = (
    "app.normandy.enabled",
    "app.update.enabled",
    "browser.newtabpage.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.blockedURIs.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.safebrowsing.update.enabled",
    "browser.search.update",
    "browser.topsites.contile.enabled",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.blocklist.enabled",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
)


def preferences(proxy_port):
    """Should any request for another host be left, it has no DNS, and a proxy on the loopback that refuses it."""
    return dict.fromkeys(SWITCHED_OFF, False) | {
        "browser.region.network.url": "",
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 1,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": proxy_port for scheme in ("http", "ssl")},
        "ui.prefersReducedMotion": 1,
    }


@contextlib.contextmanager
def firefox():
    with socket.socket() as proxy, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "localhost,127.0.0.1")  # for Selenium's own calls to geckodriver
        proxy.bind(("127.0.0.1", 0))
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        options.add_argument("-headless")
        options.enable_bidi = True
        for name, value in preferences(proxy.getsockname()[1]).items():
            options.set_preference(name, value)
        # Without this variable a released Firefox ignores `services.settings.server`.
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
        with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
            driver.set_script_timeout(PATIENCE_MS / 1000)
            yield driver


class FirefoxVisitor(WebDriverVisitor):
    def new_tab(self):
        self.driver.switch_to.new_window("tab")
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=PHONE)
        return self.driver.current_window_handle
