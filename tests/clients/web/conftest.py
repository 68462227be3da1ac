from contextlib import ExitStack

import pytest

from tests.clients.api.flaky import Proxy, no_socket
from tests.clients.web.chromium import browser
from tests.clients.web.visitor import Visitor

__all__ = ["browser"]


@pytest.fixture
def servers():
    """For those that must outlast the pages, since a page that follows a table logs an error when one stops."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def visit(browser, service, servers):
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


@pytest.fixture
def proxy(service, servers):
    """For a test that meddles with a table's requests, which go by the socket, where Playwright's routes miss them."""
    proxy = servers.enter_context(Proxy(service.url))
    yield proxy
    assert proxy.sockets or proxy.upgrade is no_socket
