"""The wheel and a git URL each give a working service, with nothing of the checkout on the path."""

import pytest

import dicewright
from tests.support.installing import install, run
from tests.support.release import SECOND
from tests.support.servers import Service
from tests.support.tables import Table, expect


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_installed_copy_serves(source, tmp_path):
    home = install(tmp_path, source)
    names = "dicewright, dicewright_odds, dicewright_service, dicewright_client, dicewright_web"
    places = run(home / "bin/python", "-c", f"import {names}; print(*(m.__file__ for m in ({names})))", cwd=tmp_path)
    assert all(place.startswith(str(home)) for place in places.split())
    with Service(command=[home / "bin/dicewright", "serve"]) as service:
        for path in ("/", "/checker.html", "/docs", "/docs/docs.js", "/docs/swagger-ui-bundle.js", "/openapi.json"):
            assert service.http.get(path).status_code == 200, path
        table = Table(service.http, "pool-challenge").fill()
        assert expect(service.http.post("/v1/advice", json={"state": table.view()["state"]}), 200)["value"] == 37.5
        table.play_out()
        assert table.verify(0)["verdict"] == "verified"


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_pip_upgrades_the_last_release(source, tmp_path):
    home = install(tmp_path, source, over=SECOND)
    assert run(home / "bin/dicewright", "--version", cwd=tmp_path).split()[-1] == dicewright.__version__
    installed = [path.name for path in home.glob("lib/*/site-packages/dicewright-*")]
    assert installed == [f"dicewright-{dicewright.__version__}.dist-info"]
