import json

import pytest

import dicewright
from tests.cli.running import run, spawn


def test_it_shows_the_working():
    status, output = spawn("rolls", "--seed", "skip-417", "3d6")
    assert status == 0
    assert "fc4e460c46759e7b" in output
    assert "fc = 252  skipped" in output
    assert output.endswith("faces: 1 5 1\n")


@pytest.mark.parametrize("dice", [["d20", "d4", "d4"], ["20,4,4"], ["D20", "2d4"]])
def test_json_is_the_answer_of_the_route(dice):
    _, output = run("rolls", "--seed", "demo", "--player-seed", "a", "--player-seed", "b", "--move", 9, "--json", *dice)
    assert json.loads(output) == dicewright.rolls("demo", player_seeds=["a", "b"], move=9, sides=[20, 4, 4])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["six"], "is not a die"),
        ([""], "is not a die"),
        (["0d6"], "is not a die"),
        (["d1"], "sides must be from 2 to 256"),
        (["999999999d6"], "at most 1000 dice"),
        (["6", "--move", "0"], "--move: must be from 1 to 20000"),
        (["6", "--player-seed", "a\nb"], "--player-seed: must hold no control character"),
    ],
)
def test_bad_input_names_the_cause(arguments, cause):
    status, output = run("rolls", "--seed", "demo", *arguments)
    assert status == 2
    assert cause in output
