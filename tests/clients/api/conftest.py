from contextlib import ExitStack, closing

import pytest

from dicewright_client import AppClient, AsyncAppClient, AsyncClient, Client
from tests.clients.api.bridge import Node, bundle
from tests.clients.api.house import chat, den, dens_redis, house, proxy, receiver
from tests.clients.api.looped import Loop, Looped
from tests.support.halves import slow
from tests.support.servers import Service

__all__ = ["chat", "den", "dens_redis", "house", "proxy", "receiver"]


@pytest.fixture(scope="session")
def house_with_app(redis_server, chat):
    """Apart from `house`, since a service with apps refuses a key that it does not know."""
    with Service("--redis", redis_server.url, "--no-rate-limit", "--apps", chat.entry) as server:
        yield server


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    bridge = Node(bundle(tmp_path_factory.mktemp("client") / "client.js"))
    yield bridge
    bridge.close()


@pytest.fixture
def connect_in(request, house):
    """Makes a client: in `python`, on `asyncio`, in `node`, or as on a `phone`, with no streams and few globals."""

    def make(host, url, as_app=False, **options):
        options = {"timeout": 60, "patience": 120} | options
        if host == "python":
            return made.enter_context((AppClient if as_app else Client)(url, **options))
        if host == "asyncio":
            loop = made.enter_context(closing(Loop()))
            client = (AsyncAppClient if as_app else AsyncClient)(url, **options)
            return made.enter_context(closing(Looped(loop, client)))
        return request.getfixturevalue("node").client("app" if as_app else host, url, **options)

    with ExitStack() as made:
        yield make


@pytest.fixture(params=["python", slow("asyncio"), slow("node")])
def host(request):
    return request.param


@pytest.fixture
def connect(connect_in, host, proxy):
    return lambda url=None, **options: connect_in(host, url or proxy.url, **options)


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def app(connect, chat):
    return connect(as_app=True, api_key=chat.keys[0])
