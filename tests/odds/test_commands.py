import json
import os

import click
import pexpect
import pytest
from click.testing import CliRunner

import dicewright
from dicewright_service import odds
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
        assert seat["start"] + seat["luck"] - seat["mistakes"] + seat["opponent_mistakes"] == pytest.approx(seat["end"])
    for rival in ("easy", "normal"):
        match = json.loads(run("simulate", "duel-advanced", "best", rival, "--games", 80, "--json").stdout)
        assert match["standings"][0]["win_rate_interval"][0] > 0.5

    table = tmp_path / "duel-advanced-0-2-0.dice-table"
    os.truncate(table, 1000)
    assert not odds.advise(state_at("duel-advanced", damage_dice=[[4], [4]]))["exact"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "pool-race"], "no exact solver"),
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
    other = play("pool-race", 1)[1]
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
        (lambda game: game | {"format": 2}, "reads format 1"),
        (lambda game: game | {"game": "\x1b[31m"}, "unknown game"),
        (lambda game: game | {"moves": game["moves"][1:]}, "/moves/0 move 1 breaks the rules"),
    ],
)
def test_review_names_the_file_that_it_cannot_use(tmp_path, change, cause):
    game = play("pool-race", 1)[1]
    (tmp_path / "good.json").write_text(json.dumps(game))
    (tmp_path / "bad.json").write_text(json.dumps(change(game)))
    result = run("review", tmp_path / "good.json", tmp_path / "bad.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "bad.json" in result.stderr
    assert cause in result.stderr
