"""Both drivers take the steps of tests/conformance/driver/."""

import json

import pytest

from tests.clients.engine.hosts import output_of
from tests.conformance import driver_director, driver_scenes, socket_scenes
from tests.conformance.driver_runner import SCENES, Stage
from tests.support.servers import ROOT, program

RECORDED = json.loads(SCENES.read_text())


@pytest.mark.parametrize("play", driver_scenes.ALL, ids=lambda play: play.__name__)
def test_a_scene_holds_on_the_service_and_python_takes_its_recorded_steps(den, dens_redis, chat, play):
    played = driver_scenes.played(play, den.http, dens_redis.client, chat)
    turns, stage = RECORDED[play.__name__], Stage()
    assert [stage.take(turn) for turn in turns] == [turn["step"] for turn in turns]
    live, recorded = (driver_director.kinds(turn["step"] for turn in it) for it in (played, turns))
    assert live == recorded, "run `python -m tests.conformance.driver_scenes`"


@pytest.mark.parametrize("play", socket_scenes.ALL, ids=lambda play: play.__name__)
def test_a_scene_of_the_socket_holds_and_is_as_recorded(play):
    recorded = json.loads(socket_scenes.SOCKET_SCENES.read_text())
    assert socket_scenes.played(play) == recorded[play.__name__], "run `python -m tests.conformance.driver_scenes`"


@pytest.mark.slow
def test_typescript_takes_the_recorded_steps():
    taken = json.loads(output_of([program("node"), ROOT / "tests/conformance/driver_runner.mjs"]))
    assert taken == {name: [turn["step"] for turn in turns] for name, turns in RECORDED.items()}


@pytest.mark.slow
def test_typescripts_multiplexer_gives_the_recorded_orders():
    taken = json.loads(output_of([program("node"), ROOT / "tests/conformance/socket_runner.mjs"]))
    recorded = json.loads(socket_scenes.SOCKET_SCENES.read_text())
    assert taken == {name: [turn["taken"] for turn in turns] for name, turns in recorded.items()}
