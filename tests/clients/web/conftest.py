import pytest

from tests.clients.api.flaky import Proxy, no_socket
from tests.clients.web.chromium import browser
from tests.clients.web.visitor import Visitor

__all__ = ["browser"]


@pytest.fixture
def visit(browser, service):
    """Opens the page in a new browser profile. Afterwards no visitor may have met an error or called another host."""
    visitors = []

    def arrive(url=service.url, **options):
        options = {"reduced_motion": "reduce", "service_workers": "block", **options}
        visitors.append(Visitor(browser.new_context(**options), url))
        return visitors[-1]

    def faults():
        return [fault for visitor in visitors for fault in visitor.faults()]

    yield arrive
    in_the_test = faults()
    for visitor in visitors:
        # The test's own servers have stopped by now, and a page that follows a table tries them again.
        visitor.expects_failed_requests = True
        visitor.page.context.close()
    assert in_the_test + faults() == []


@pytest.fixture
def ada(visit):
    return visit()


@pytest.fixture
def proxy(service):
    """For a test that meddles with a table's requests, which go by the socket, where Playwright's routes miss them."""
    with Proxy(service.url) as proxy:
        yield proxy
        assert proxy.sockets or proxy.upgrade is no_socket
