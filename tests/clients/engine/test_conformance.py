import json

import pytest

from tests.clients.engine.hosts import HOSTS, answers, output_of
from tests.clients.engine.outcomes import outcome
from tests.clients.engine.twins import flags_to_register
from tests.conformance.runner import cases
from tests.conformance.seat_cases import FOLDER
from tests.support.servers import program


@pytest.mark.parametrize("own_games", [False, True])
def test_the_seat_passes_every_vector(own_games, tmp_path):
    flags = flags_to_register(tmp_path) if own_games else []
    found = json.loads(output_of([program("node"), *flags, FOLDER.with_name("seat_runner.mjs")]))
    listed = json.loads((FOLDER / "cases.json").read_text())
    assert found == [case["outcome"] for case in listed if case.get("own_games", False) == own_games]


@pytest.mark.parametrize("host", HOSTS)
def test_the_script_passes_every_vector(host):
    vectors = cases()
    assert vectors
    found = answers(host, [(case["route"], json.dumps(case["request"]), case.get("checker")) for case in vectors])
    for case, text in zip(vectors, found, strict=True):
        expected = {name: case[name] for name in ("answer", "refusal") if name in case}
        # As text, since to Python 1 and true are equal.
        assert json.dumps(outcome(json.loads(text)), sort_keys=True) == json.dumps(expected, sort_keys=True), case[
            "name"
        ]
