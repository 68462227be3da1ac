import httpx
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dicewright_client import Client
from dicewright_service.keys import pem_of
from tests.clients.api.bridge import Node, bundle
from tests.clients.api.flaky import Proxy
from tests.support.servers import Service


@pytest.fixture(scope="session")
def signing_key():
    return Ed25519PrivateKey.generate()


@pytest.fixture(scope="session")
def house(redis_server, signing_key):
    """A real service whose key the tests hold, so that they can lie in its name, and whose waits are short."""
    flags = ["--redis", redis_server.url, "--no-rate-limit", "--heartbeat-seconds", 0.2, "--log-level", "warning"]
    with Service(*flags, env={"DICEWRIGHT_SIGNING_KEY": pem_of(signing_key).decode()}) as server:
        yield server


@pytest.fixture
def proxy(house):
    with Proxy(house.url) as server:
        yield server


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    bridge = Node(bundle(tmp_path_factory.mktemp("client") / "client.js"))
    yield bridge
    bridge.close()


@pytest.fixture
def connect_in(request, house):
    """Makes a client: in `python`, in `node`, or as on a `phone`, which has no streams and few globals."""

    def make(host, url, **options):
        options = {"timeout": 60, "patience": 120} | options
        if host != "python":
            return request.getfixturevalue("node").client(host, url, **options)
        return Client(url, http=http, **options)

    # A client's own would spend longer on reading certificates than most tests take.
    with httpx.Client(verify=False, trust_env=False, limits=httpx.Limits(keepalive_expiry=2)) as http:
        yield make


@pytest.fixture(params=["python", "node"])
def host(request):
    return request.param


@pytest.fixture
def connect(connect_in, host, proxy):
    return lambda url=None, **options: connect_in(host, url or proxy.url, **options)


@pytest.fixture
def client(connect):
    return connect()
