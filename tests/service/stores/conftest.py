"""The contract suites run on every store: SQLite, Redis, Valkey and a cluster of three primaries."""

import secrets
import shutil
from contextlib import ExitStack

import pytest

from tests.support.servers import Cluster, Redis
from tests.support.stores import KINDS, opened


@pytest.fixture(scope="module", params=KINDS)
def backend(request, tmp_path_factory):
    """A store's own servers, and the flags that make a service use them."""
    with ExitStack() as stack:
        if request.param == "sqlite":
            yield [], ["--data", tmp_path_factory.mktemp("store")]
        elif request.param == "cluster":
            cluster = stack.enter_context(Cluster())
            yield cluster.nodes, ["--redis", cluster.url, "--redis-cluster"]
        else:
            server = stack.enter_context(Redis(server=f"{request.param}-server", password="p4ss"))
            yield [server], ["--redis", server.url]


@pytest.fixture
def stores(backend):
    servers, flags = backend
    for server in servers:
        server.client.flushall()
    if not servers:
        shutil.rmtree(flags[1])
    with opened(flags) as stores:
        yield stores


@pytest.fixture
def other(backend, stores):
    """The same sessions, as another worker has them."""
    with opened(backend[1]) as theirs:
        yield theirs.sessions


@pytest.fixture
def store(stores):
    return stores.sessions


@pytest.fixture
def id():
    return secrets.token_hex(16)
