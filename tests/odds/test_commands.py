import json
import os
import shlex

import click
import pexpect
import pytest
from click.testing import CliRunner

import dicewright
import dicewright_odds as odds
from dicewright_odds._duel.estimate import BoostEstimator
from dicewright_odds._selection import solver_for
from dicewright_service.cli import main
from tests.odds.search import play, state_at
from tests.support.servers import DICEWRIGHT


def run(*arguments, **kwargs):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **kwargs)


def in_a_terminal(*arguments):
    command = [*DICEWRIGHT, *map(str, arguments)]
    with pexpect.spawn(command[0], command[1:], timeout=280, encoding="utf-8") as child:
        output = child.read()
    assert child.exitstatus == 0, output
    return output


@pytest.mark.slow
def test_solve_makes_the_advanced_duel_exact(tmp_path, monkeypatch):
    output = in_a_terminal("solve", "--tables", tmp_path)
    assert "%|" in output
    assert "seat 0 at the start: win probability 0.514076" in output

    monkeypatch.setenv("DICEWRIGHT_TABLES", str(tmp_path))
    assert "already solved" in run("solve", "duel-advanced").output
    assert odds.advise(state_at("duel-advanced"))["exact"]
    assert not odds.advise(state_at("duel-advanced", options={"easy_boosts": True}, damage_dice=[[4], [4]]))["exact"]
    (found,) = odds.review([play("duel-advanced", 1)[1]])["game_reviews"]
    for seat in found["seat_reviews"]:
        assert seat["start"] + seat["luck"] - seat["mistakes"] + seat["opponent_mistakes"] == pytest.approx(
            seat["end"], abs=1e-8
        )
    match = json.loads(run("simulate", "duel-advanced", "--paired", "--games", 60, "--json").stdout)
    assert match["standings"][0]["edge_interval"][0] > 0

    # The estimate that stands in for the solution.
    for state in [each for seed in range(3) for each in play("duel-advanced", seed)[0][:40:5]]:
        position, solver = state.position, solver_for(state.game, state.position)
        estimator = BoostEstimator(state.game, 0.25)
        margin = getattr(estimator.estimate(position), "margin", 1e-9)
        assert margin < 0.04
        for action, value in estimator.candidates(position):
            assert value == pytest.approx(solver.move_value(position, action), abs=margin)

    solution = tmp_path / "duel-advanced-0-2-0.dice-table"
    os.truncate(solution, 1000)
    assert not odds.advise(state_at("duel-advanced", damage_dice=[[4], [4]]))["exact"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "pool-race", "--players", "3"], "no exact solver"),
        (["solve", "duel-advnced"], 'the nearest is "duel-advanced"'),
        (["solve", "-o", "fumble_rolls=9"], "must be from 2 to 3"),
        (["simulate", "duel-quick", "best"], "at least 2 levels"),
        (["simulate", "duel-quick", "best", "easy", "easy"], "no more than the 2 seats"),
        (["simulate", "duel-quick", "best", "hard"], "'hard' is not one of"),
        (["simulate", "duel-quick", "--seed", "x" * 255], "200 bytes at most"),
    ],
    ids=lambda given: " ".join(given)[:50] if isinstance(given, list) else "",
)
def test_a_wrong_command_line_names_the_cause(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_solve_fails_at_once_if_it_could_not_keep_the_table(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DICEWRIGHT_TABLES", str(tmp_path / "file" / "tables"))
    result = run("solve")
    assert result.exit_code == 1
    assert "cannot write to" in result.stderr


def test_simulate_shows_progress_and_gives_the_same_match_for_a_seed():
    arguments = ("simulate", "duel-quick", "normal", "easy", "--games", 20)
    shown, piped = in_a_terminal(*arguments), run(*arguments)
    assert "%|" in shown
    assert piped.stderr == ""
    assert piped.stdout.splitlines()[-2:] == click.unstyle(shown).splitlines()[-2:]
    assert run(*arguments, "--seed", "other").stdout != piped.stdout


def test_review_reads_transcripts_replays_and_lists(tmp_path):
    replay = dicewright.replay({"game": "pool-challenge", "seed": "demo"}, [{"type": "roll"}, {"type": "bank"}])
    other = play("duel-quick", 1)[1]
    files = {"one.json": replay.to_dict(), "list.json": [other], "request.json": {"transcripts": [other]}}
    for name, document in files.items():
        (tmp_path / name).write_text(json.dumps(document), "utf-16")
    result = run("review", "--json", "-", *(tmp_path / name for name in files), input=json.dumps(other))
    assert json.loads(result.stdout) == odds.review([other, replay.transcript, other, other])

    text = run("review", "--moves", tmp_path / "one.json").stdout
    assert "Seat 0: start 37.50, luck +5.00, mistakes -6.50, end 36.00" in text
    assert "move 2: bank cost 6.50; best was reroll 2 2 3 3 3 3" in text
    assert "42.50  luck +5.00" in text
    assert "Verdict: Too few rolls" in text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: [], "holds no transcript"),
        (lambda game: [game, "text"], "bad.json #2: it is not a transcript"),
        (lambda game: game | {"format": 4}, "reads formats 1 to 3"),
        (lambda game: game | {"game": "\x1b[31m"}, "unknown game"),
        (lambda game: game | {"moves": game["moves"][1:]}, "/moves/0 move 1 breaks the rules"),
    ],
)
def test_review_names_the_file_that_it_cannot_use(tmp_path, change, cause):
    game = play("pool-race", 1, options={"dice": 4, "target": 30})[1]
    (tmp_path / "good.json").write_text(json.dumps(game))
    (tmp_path / "bad.json").write_text(json.dumps(change(game)))
    result = run("review", tmp_path / "good.json", tmp_path / "bad.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "bad.json" in result.stderr
    assert cause in result.stderr


def test_review_tests_real_dice_from_files_and_from_what_is_pasted(tmp_path):
    (tmp_path / "wolf.csv").write_text(
        "Face;White\r\n1;3246\r\n2;3449\r\n3;2897\r\n4;2841\r\n5;3635\r\n6;3932", "utf-8-sig"
    )
    (tmp_path / "coin.json").write_text('{"dice": [{"name": "\\u001b[31mcoin", "sides": 2, "counts": [50, 50]}]}')
    text = run("review", tmp_path / "wolf.csv", tmp_path / "coin.json", "-", input="3 1 4 1 5 6 2", color=True).stdout
    assert text.startswith("Read 3 dice: wolf.csv: White, a d6, 20,000 rolls; ")
    assert "wolf.csv: White is biased: 6 came up 3,932 times in 20,000" in text
    assert "?[31mcoin, d2: looks fair" in text
    assert "seen 2 1 1 1 1 1" in text

    pasted = "red,blue\n1,2\n6,4\n3,6"
    assert json.loads(run("review", "--json", "-", input=pasted).stdout) == odds.review(sheet={"text": pasted})


def test_review_prints_a_command_to_paste_for_each_choice(tmp_path):
    rows = [f"{roll % 6 + 1},{roll * 7 % 6 + 1},{roll}.5" for roll in range(60)]
    (file := tmp_path / "Ada's dice.csv").write_text("\n".join(["Red d20,Blue,Seconds", *rows, "2,7,", "Total,,99"]))
    result = run("review", file, "--sides", 6)
    for label in ("leave it out", "leave it out", "a d6", "leave those out"):
        assert (result.exit_code, result.stdout) == (2, "")
        said = [line.strip() for line in result.stderr.splitlines()]
        program, *arguments = shlex.split(said[said.index(f"{label}:") + 1])
        result = run(*arguments)
    assert (program, arguments[1]) == ("dicewright", str(file))
    assert arguments[2:] == shlex.split("--sides 6 --columns auto,auto,none --sizes 6 --skip-lines 63 --skip-odd 2")
    assert result.stdout.startswith("Read 2 dice: Red d20, a d6, 61 rolls; Blue, a d6, 60 rolls.\n")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_review_says_when_rolls_are_not_utf_8(tmp_path, encoding):
    (file := tmp_path / "rolls.csv").write_text("Würfel\n1\n6\n4", encoding)
    for refused in (run("review", file), run("review", "-", input=file.read_bytes())):
        assert (refused.exit_code, refused.stdout) == (2, "")
        assert "It is not UTF-8 text. Save it as CSV UTF-8" in refused.stderr


def test_review_names_a_flag_that_is_wrong():
    assert "'--sizes': give whole numbers" in run("review", "-", "--sizes", "d6", input="1 6 4").stderr
    assert "--columns must be one of auto, rolls" in run("review", "-", "--columns", "roll", input="1 6 4").stderr
