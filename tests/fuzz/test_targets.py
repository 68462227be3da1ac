import json
import random
from pathlib import Path

import pytest

import dicewright
from tests.fuzz import targets

FINDINGS = sorted((Path(__file__).parent / "findings").glob("*.json"))


def test_the_targets_hold_on_every_finding_and_on_a_seeded_sample():
    rng = random.Random(1)
    found = [json.loads(path.read_text()) for path in FINDINGS]
    sample = [targets.request_for(rng.randbytes(24)) for _ in range(2000)]
    assert {route for route, _ in sample} == set(targets.TARGETS)
    for route, request in [(finding["route"], finding["request"]) for finding in found] + sample:
        targets.TARGETS[route](request)


def test_the_targets_notice_a_reader_that_lets_a_bad_state_in(monkeypatch):
    monkeypatch.setattr(dicewright.Fields, "require", lambda *_: None)
    state = dicewright.start("sevens", seed="demo").play("throw").state.to_dict()
    state["position"]["dice"] = [2]
    with pytest.raises(KeyError):
        targets.state({"state": state})
