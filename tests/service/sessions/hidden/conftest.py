"""Two replicas on a Redis of their own, with the games that hide and two apps."""

import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.apps import App, Receiver
from tests.support.games import installed_in
from tests.support.servers import Redis, Service

# The service, but a new table takes its seed from the file `seed` if there is one.
RIGGED = """
from gevent import monkey; monkey.patch_all()
from pathlib import Path
from dicewright_service.sessions.opening import Opening
start, file = Opening.start, Path("seed")
Opening.start = lambda *given: start(*given).with_seed(file.read_text()) if file.exists() else start(*given)
from dicewright_service.cli import main; main()
"""


@pytest.fixture(scope="session")
def house(tmp_path_factory):
    with ExitStack() as stack:
        enter = stack.enter_context
        redis, receiver = enter(Redis()), enter(Receiver())
        app, other = App(receiver.url), App()
        env = installed_in(tmp_path_factory.mktemp("hiding"), "liars-dice", "tricks")
        env["DICEWRIGHT_APPS"] = app.entry + other.entry
        first = enter(Service("--redis", redis.url, env=env, command=[sys.executable, "-P", "-c", RIGGED, "serve"]))
        second = enter(Service("--redis", redis.url, env=env))
        enter(app.connect(first.url))
        yield SimpleNamespace(first=first, second=second, redis=redis, receiver=receiver, app=app, other=other, env=env)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack
