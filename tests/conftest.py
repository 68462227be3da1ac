import pytest

from dicewright_service.http.app import create_app
from tests.support.servers import Redis, Service


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICEWRIGHT_TABLES", str(tmp_path_factory.mktemp("tables")))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        for name in ("PORT", "REDIS_URL", "DICEWRIGHT_REDIS", "DICEWRIGHT_DATA"):  # a developer's own store
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def flask_client():
    """The app in this process, for tests that make many calls and need no real server."""
    return create_app().test_client()


@pytest.fixture(scope="session")
def redis_server():
    """A real Redis that many tests share. One that stops or flushes it starts its own."""
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def service(redis_server):
    """A real `dicewright serve` on that Redis, shared likewise."""
    with Service("--redis", redis_server.url) as server:
        yield server
