"""An app's own games, built into a script by the command in the docs."""

import json
from contextlib import closing

import pytest

import dicewright
from tests.clients.engine.hosts import PACKAGE
from tests.clients.engine.modern_game import MODERN_POSITION
from tests.clients.engine.outcomes import outcome
from tests.clients.native.driver import Driver, Remote
from tests.clients.native.seats import join, statuses, thrown
from tests.support.games import FOLDERS, installed_in, plugged_in
from tests.support.servers import Service

_games = plugged_in("yacht")


@pytest.fixture
def engine(engine_with_own_games):
    return engine_with_own_games


def test_yacht_passes_its_vectors(engine):
    for case in json.loads((FOLDERS["yacht"] / "vectors.json").read_bytes()):
        found = json.loads(engine.call(route=case["route"], body=json.dumps(case["request"])))
        assert outcome(found) == {it: case[it] for it in ("answer", "refusal") if it in case}, case["name"]


def test_yacht_is_played_offline_and_judged_as_python_judges_it(engine):
    setup, actions = {"game": "yacht", "players": 1, "seed": "demo"}, []
    step = engine.start(setup=setup)
    while "result" not in step:
        assert engine.describe(state=step["state"]) == dicewright.describe(step["state"])
        actions.append(engine.suggest(state=step["state"]))
        assert actions[-1] == dicewright.suggest(step["state"])
        step = engine.step(state=step["state"], action=actions[-1])
    proof = {"transcript": engine.replay(request=setup | {"actions": actions})["transcript"]}
    verdict = engine.verify(proof=json.dumps(proof))
    assert verdict == dicewright.verify(proof).to_dict()
    assert (verdict["verdict"], statuses(verdict)["moves"]) == ("consistent", "passed")
    proof["transcript"]["result"]["scores"][0] += 1
    assert engine.verify(proof=json.dumps(proof))["verdict"] == "failed"


def test_yacht_at_a_table_is_verified(engine, tickets, tmp_path):
    with Service(env=installed_in(tmp_path, "yacht")) as service:
        client = engine.connect(url=service.url, timeout=60, patience=120)
        player = join(client, client.create_session(table={"game": "yacht", "players": 1}), tickets)
        while (view := player.refresh())["status"] != "finished":
            player.act(action=dicewright.suggest(view["state"]))
        assert player.verify()["verdict"] == "verified"


def test_a_game_may_be_in_todays_javascript(engine):
    assert engine.start(setup={"game": "modern"})["state"]["position"] == MODERN_POSITION


@pytest.mark.parametrize("script", ["", "<html>", "// half a comment"])
def test_a_text_that_is_not_the_script_is_refused_at_once(engine, script):
    assert "the script does not load" in thrown(engine.reopen, script=script).message


@pytest.mark.kotlin
def test_rhino_says_which_of_the_two_scripts_it_needs():
    with closing(Driver("kotlin")) as driver:
        error = thrown(Remote(driver).reopen, script=(PACKAGE / "packaged/dicewright.js").read_text())
    assert (error.kind, "Rhino needs dicewright-rhino.js" in error.message) == ("IllegalArgumentException", True)
