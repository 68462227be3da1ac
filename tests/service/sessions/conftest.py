import pytest

from tests.support.servers import Service


@pytest.fixture(scope="session")
def replica(redis_server):
    """A second service process on the shared Redis."""
    with Service("--redis", redis_server.url, "--heartbeat-seconds", "0.5") as server:
        yield server


@pytest.fixture(scope="session")
def on_disk():
    with Service("--workers", "3") as server:
        yield server


@pytest.fixture(params=["service", "on_disk"], ids=["redis", "disk"])
def host(request):
    """A real service on each kind of store."""
    return request.getfixturevalue(request.param)
