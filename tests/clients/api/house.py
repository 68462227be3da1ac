"""The service that every client is tested against, as fixtures."""

import pytest

from tests.clients.api.flaky import Proxy, no_socket, open_socket
from tests.support.apps import App, Receiver
from tests.support.games import installed_in
from tests.support.halves import slow
from tests.support.servers import Redis, Service
from tests.support.signers import SERVER

# By default a client takes whichever door it likes. These say which, and check that it did.
BOTH_DOORS = pytest.mark.parametrize("proxy", ["socket", slow("http")], indirect=True)
BY_SOCKET = pytest.mark.parametrize("proxy", ["socket"], indirect=True)
BY_HTTP = pytest.mark.parametrize("proxy", ["http"], indirect=True)


@pytest.fixture(scope="session")
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture(scope="session")
def chat(receiver):
    return App(receiver.url)


@pytest.fixture(scope="session")
def house(redis_server):
    """A real service whose key the tests hold, so that they can lie in its name, and whose waits are short."""
    flags = ["--redis", redis_server.url, "--no-rate-limit", "--heartbeat-seconds", 0.2, "--log-level", "warning"]
    with Service(*flags, env={"DICEWRIGHT_SIGNING_KEY": SERVER.pem}) as server:
        yield server


@pytest.fixture(scope="session")
def dens_redis():
    """Its own, or the other houses would meet tables of a game that they lack."""
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def den(dens_redis, chat, tmp_path_factory):
    """A house that has games with secrets, and an app."""
    flags = ["--redis", dens_redis.url, "--no-rate-limit", "--heartbeat-seconds", 0.2, "--apps", chat.entry]
    env = installed_in(tmp_path_factory.mktemp("games"), "liars-dice", "tricks") | {
        "DICEWRIGHT_SIGNING_KEY": SERVER.pem
    }
    with Service(*flags, "--seek-seconds", 300, "--log-level", "warning", env=env) as server:
        yield server


@pytest.fixture
def proxy(request, house):
    door = getattr(request, "param", None)
    with Proxy(house.url, upgrade=no_socket if door == "http" else open_socket) as server:
        server.insists_on_socket = door == "socket"
        yield server
    if door:
        assert server.doors_of_play <= {door}
        assert any(relay.calls for relay in server.sockets) == (door == "socket")
