"""One suite for the Kotlin and the Dart library. `make test-kotlin` and `make test-dart` build them and run it."""

from contextlib import closing

import pytest

from tests.clients.api.house import chat, den, dens_redis, house, proxy, receiver
from tests.clients.engine.added_games import TWINS, write_wagers
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.clients.engine.modern_game import MODERN
from tests.clients.native.driver import Driver, Remote
from tests.support.games import FOLDERS
from tests.support.servers import program

__all__ = ["chat", "den", "dens_redis", "house", "proxy", "receiver"]


@pytest.fixture(scope="session", params=[pytest.param(it, marks=getattr(pytest.mark, it)) for it in ("kotlin", "dart")])
def language(request):
    return request.param


@pytest.fixture(scope="session")
def driver(language):
    driver = Driver(language)
    yield driver
    driver.close()


@pytest.fixture
def engine(driver):
    engine = Remote(driver)
    engine.rig()  # real randomness, a real clock and a store that works
    return engine


@pytest.fixture(scope="session")
def own_scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "modern.ts").write_text(MODERN)
    games = [FOLDERS["yacht"] / "yacht.ts", *TWINS, write_wagers(folder), "modern.ts"]
    output_of([program("node"), PACKAGE / "packaged/builder/command.js", *games, "--out", "."], folder)
    return folder


@pytest.fixture(scope="module")
def engine_with_own_games(language, own_scripts):
    with closing(Driver(language)) as driver:
        script = own_scripts / ("dicewright-rhino.js" if language == "kotlin" else "dicewright.js")
        Remote(driver).reopen(script=script.read_text())
        yield Remote(driver)


@pytest.fixture
def connect(engine, proxy):
    return lambda **options: engine.connect(**{"url": proxy.url, "timeout": 60, "patience": 120, **options})


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def tickets(tmp_path):
    return str(tmp_path / "tickets")
