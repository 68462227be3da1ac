"""One real service on each kind of store, with two apps. `chat` has a receiver, and `other` has none."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.apps import App, Receiver
from tests.support.halves import slow
from tests.support.servers import Cluster, Service
from tests.support.spec import assert_as_specified


def _hosted(stack, flags):
    receiver = stack.enter_context(Receiver())
    chat, other, small = App(receiver.url), App(), App(max_boards=1, max_sessions=2)
    service = stack.enter_context(Service(*flags, env={"DICEWRIGHT_APPS": chat.entry + other.entry + small.entry}))
    stack.enter_context(chat.connect(service.url))
    stack.enter_context(small.connect(service.url))
    stack.enter_context(other.connect(service.url, event_hooks={"response": [assert_as_specified]}))
    return SimpleNamespace(service=service, receiver=receiver, chat=chat, other=other, small=small)


@pytest.fixture(scope="session")
def on_redis(redis_server):
    with ExitStack() as stack:
        yield _hosted(stack, ["--redis", redis_server.url])


@pytest.fixture(scope="session")
def on_disk():
    with ExitStack() as stack:
        yield _hosted(stack, [])


@pytest.fixture(scope="module")
def on_cluster():
    with ExitStack() as stack:
        yield _hosted(stack, ["--redis", stack.enter_context(Cluster()).url, "--redis-cluster"])


@pytest.fixture(params=["redis", "disk", slow("cluster")])
def hosted(request):
    return request.getfixturevalue(f"on_{request.param}")
