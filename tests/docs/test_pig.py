"""The example of adding a game, really installed."""

import os
import subprocess
import sys

import pytest

from tests.docs.pages import ROOT, blocks
from tests.support.servers import DICEWRIGHT, Service
from tests.support.tables import Table, expect

PIG = ROOT / "examples" / "pig"


@pytest.fixture(scope="module")
def with_pig(tmp_path_factory):
    """The environment of a Python that has Pig installed."""
    target = tmp_path_factory.mktemp("pig")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", target, PIG], check=True)
    return {"PYTHONPATH": str(target)}


@pytest.mark.parametrize(("name", "language"), [("dicewright_pig.py", "python"), ("pyproject.toml", "toml")])
def test_the_page_shows_the_whole_package(name, language):
    page = (ROOT / "docs" / "adding-a-game.md").read_text()
    assert (PIG / name).read_text() in [text for _, text in blocks(page, language)]


def test_pig_passes_the_suite_for_every_game(with_pig):
    command = [sys.executable, "-m", "pytest", "-q", "--noconftest", "tests/rules/test_every_game.py", "-k", "pig"]
    env = {**os.environ, **with_pig, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout  # 5 if no test matched


def test_pig_plays_in_the_terminal(with_pig):
    command = [*DICEWRIGHT, "play", "pig", "--seed", "demo"]
    output = subprocess.check_output(command, env={**os.environ, **with_pig}, input="roll\nhold\n", text=True)
    assert "Seat 0 scores 2." in output
    assert "Seat 1 rolls" in output


def test_pig_is_in_the_catalogue_and_plays_on_every_route(with_pig):
    with Service(env=with_pig) as service:

        def post(route, **body):
            return expect(service.http.post(f"/v1/{route}", json=body), 200)

        entry = expect(service.http.get("/v1/games/pig"), 200)
        assert entry in expect(service.http.get("/v1/games"), 200)["games"]
        assert (entry["name"], entry["defaults"]) == ("Pig", {"target": 100})

        setup, roll = {"game": "pig", "options": {"target": 20}, "seed": "demo"}, {"type": "roll"}
        step = post("step", state=post("start", **setup)["state"], action=roll)
        assert step["state"]["position"] == {"seat": 0, "turn_total": 2, "scores": [0, 0]}
        assert post("legal-moves", state=step["state"])["legal_moves"] == [roll, {"type": "hold"}]
        advice = post("advice", state=step["state"])
        assert (advice["best"], advice["exact"]) == (roll, False)
        replayed = post("replay", **setup, actions=[roll])
        assert replayed["state"] == step["state"]
        assert post("verify", transcript=replayed["transcript"])["verdict"] == "consistent"

        table = Table(service.http, "pig", options={"target": 20}, computers=[{"seat": 1}]).fill()
        assert table.play_out()["result"]["reason"] == "finished"
        assert table.verify(0)["verdict"] == "verified"
        assert post("review", transcripts=[table.transcript()])["dice_tests"][0]["sides"] == 6
