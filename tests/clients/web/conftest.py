import pytest
from playwright.sync_api import expect, sync_playwright

from tests.clients.web.visitor import LAN_NAME, PATIENCE_MS, Visitor
from tests.support.servers import program

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Not for the whole session: while Playwright runs, no other test in this process could use asyncio.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)


@pytest.fixture
def visit(browser, service):
    """Opens the page in a new browser profile. Afterwards no visitor may have met an error or called another host."""
    visitors = []

    def arrive(url=service.url, **options):
        options = {"reduced_motion": "reduce", "service_workers": "block", **options}
        visitors.append(Visitor(browser.new_context(**options), url))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults()] == []


@pytest.fixture
def ada(visit):
    return visit()
