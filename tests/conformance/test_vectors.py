import json
import subprocess
import sys
from pathlib import Path

import pytest

import dicewright
from dicewright.testing._vectors import ROUTES, outcome
from tests.conformance import record, runner

HERE = Path(__file__).parent


@pytest.mark.parametrize("game", [game["id"] for game in dicewright.catalogue()])
def test_every_game_has_a_playthrough(game):
    assert (HERE / "playthroughs" / f"{game}.txt").exists(), "run: python -m tests.conformance.record"


def test_the_recorded_files_are_up_to_date():
    paths = [*HERE.glob("vectors/**/*.json"), *HERE.glob("playthroughs/*"), HERE / "seat/cases.json"]
    committed = {path: path.read_text() for path in paths}
    fresh = record.files()
    stale = [path.name for path in committed | fresh if committed.get(path) != fresh.get(path)]
    assert not stale, "if the change is meant, run: python -m tests.conformance.record"


def test_the_core_passes_every_vector_with_only_the_standard_library():
    rules = Path(dicewright.__file__).parent.parent
    done = subprocess.run([sys.executable, "-S", runner.__file__], env={"PYTHONPATH": rules}, capture_output=True)
    assert json.loads(done.stdout) == {"cases": len(runner.cases()), "failed": []}
    assert done.returncode == 0


def test_the_vectors_reach_every_route_and_every_refusal():
    cases = runner.cases()
    assert {case["route"] for case in cases} == set(ROUTES) - {"suggest"}  # which the service lacks
    codes = {case["refusal"]["code"] for case in cases if "refusal" in case}
    assert codes == {error.code for error in dicewright.RulesError.__subclasses__()}
    assert len({case["name"] for case in cases}) == len(cases)


def test_the_runner_notices_a_wrong_answer(tmp_path):
    case = next(case for case in runner.cases() if case["route"] == "start" and "answer" in case)
    case["answer"]["state"]["format"] = True
    (tmp_path / "wrong.json").write_text(json.dumps([case]))
    assert runner.run(tmp_path) == {"cases": 1, "failed": [case["name"]]}


def test_the_service_answers_as_the_vectors_say(flask_client):
    keys = flask_client.get("/.well-known/jwks.json").get_json()
    for case in runner.cases():
        # A server has a clock, so it compares a running session's deadline with the time.
        checks = {check["name"] for check in case.get("answer", {}).get("checks", ())}
        if "checker" not in case and ("deadline" not in checks or case["request"]["transcript"].get("seed")):
            if "signatures" in checks:  # it has keys of its own too, and the vectors are not signed with them
                case = case | outcome("verify", case["request"], known_keys=keys)
            got = flask_client.post(f"/v1/{case['route']}", json=case["request"]).get_json()
            if "refusal" in case:
                extras = {name: got[name] for name in ("legal_moves", "sides") if name in got}
                got = {"code": got["code"], "pointer": got["errors"][0]["pointer"], **extras}
            assert got == case.get("answer", case.get("refusal")), case["name"]
