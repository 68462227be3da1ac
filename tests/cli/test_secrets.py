"""Games that hide, and moves with numbers, in the terminal."""

import json
import os
import re

import pexpect
import pytest

import dicewright
from tests.cli.running import run
from tests.support.games import installed_in, plugged_in
from tests.support.servers import DICEWRIGHT

_games = plugged_in("liars-dice", "tricks")
LIARS = ("play", "liars-dice", "--seed", "demo")
CUPS = ("2 3 3 5 6", "2 3 3 4 5")  # of its first round
CLEAR = "\x1b[H\x1b[2J\x1b[3J"


def shown(text):
    return [seat for seat, cup in enumerate(CUPS) if cup in text]


def test_a_real_terminal_is_wiped_between_two_people_and_when_they_leave(tmp_path):
    env = {**os.environ, **installed_in(tmp_path, "liars-dice"), "TERM": "xterm"}
    arguments = [*DICEWRIGHT[1:], *LIARS, "--humans", "2"]
    with pexpect.spawn(DICEWRIGHT[0], arguments, timeout=120, env=env, encoding="utf-8") as terminal:

        def screen_after(keys, prompt):
            terminal.send(keys)
            terminal.expect_exact(prompt)
            assert CLEAR in terminal.before
            return terminal.before.rpartition(CLEAR)[2]

        terminal.expect_exact("Pass the device to seat 0, who then presses Enter > ")
        assert shown(screen_after("\r", "shake (Enter) > ")) == []
        terminal.send("\r")
        terminal.expect_exact("face=2..6 > ")
        assert shown(terminal.before) == [0]
        # An Enter too many must not lift the next cup.
        between = screen_after("bid 2 3\r\r", "Pass the device to seat 1, who then presses Enter > ")
        assert (shown(between), "Seat 0 bids 2 threes." in between) == ([], True)
        terminal.send("peek\r")
        terminal.expect_exact("Press only Enter")
        assert shown(terminal.before) == []
        second = screen_after("\r", "call > ")
        assert (shown(second), "Seat 0 bids 2 threes." in second, "holds ? ? ? ? ?" in second) == ([1], True, True)
        left = screen_after("quit\r", pexpect.EOF)
        assert (shown(left), "demo" in left, "left unfinished" in left) == ([], False, True)


def test_each_person_reads_their_own_draw_and_then_what_they_missed():
    output = run("play", "tricks", "--seed", "demo", "--humans", 2, input="\n\n2\n\n\n10\n\n\n")[1]
    _, first, second = re.split(r"Pass the device to seat \d", output)
    assert re.findall(r"Seat \d draws [\d ]+", first) == ["Seat 0 draws 2 4", "Seat 0 draws 9"]
    assert first.index("draws 9") < first.index("Seat 0: press Enter to hide that")
    assert re.findall(r"Seat \d (?:draws|plays the) [\d ]+", second)[:2] == ["Seat 1 draws 10 6", "Seat 0 plays the 2"]
    assert ("Seat 0 draws" in second, "\x1b" in output) == (False, False)


def test_against_the_computer_nothing_is_given_away_by_asking_saving_or_resuming(tmp_path, monkeypatch):
    monkeypatch.setattr("dicewright_odds._selection.HINT_WORK", 20_000)
    file = tmp_path / "game.json"
    played = run(*LIARS, "--save", file, input="\nhint\nhelp\nrules\nbid 1 2\nquit\n")[1]
    resumed = run("play", "--resume", file)[1]
    assert "as the game imagines it" in played
    assert "Seat 0 bids 1 two.\nSeat 1 bids" in resumed
    for output in (played, resumed):
        assert (shown(output), "demo" in output) == ([0], False)
    assert shown(run("play", "--resume", file, "--humans", 2)[1]) == []


def test_a_save_that_fails_does_not_print_the_secrets(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    status, output = run(*LIARS, "--save", "/dev/full", input="\n")
    (rescued,) = tmp_path.iterdir()
    assert (status, "demo" in output, f"it is in {rescued} instead" in output) == (1, False, True)
    assert json.loads(rescued.read_text())["seed"] == "demo"


def test_everything_is_shown_at_the_end_and_not_before():
    before, after = run("play", "tricks", "--seed", "demo", "--humans", 0)[1].split("What was hidden")
    assert ("draws" in before, "demo" in before) == (False, False)
    for told in ("rolls seen by nobody: 8 1 1 8", "told to seat 1: Seat 1 draws 10 6.", "Seed: demo"):
        assert told in after


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        *(
            (it, "Seat 0 bids 4 sixes.")
            for it in (
                "bid 4 6",
                "bid count=4 face=6",
                "face=6, count = 4",
                "b 4 face=6",
                "4,6",
                "Bid 4 sixes",
                "4 sixes",
            )
        ),
        ("", "Type one of these, or help: bid count=1..10 face=2..6."),
        ("bid", "Bid takes count and face, as in bid 1 2."),
        ("bid 4", "Bid takes count and face"),
        ("bid 4 6 6", "Bid takes count and face"),
        ("bid cuont=4 face=6", "Bid has no cuont; it takes count and face"),
        ("bid count=4 count=5", "Give count only once."),
        ("bid count=four face=6", "Count must be one whole number."),
        ("bid 11 6", "Count must be from 1 to 10 now."),
        ("bid -1 6", "Count must be from 1 to 10 now."),
        ("bid 4 1", "Face must be from 2 to 6 now."),
        ("bid 4-6", "Type whole numbers"),
    ],
)
def test_a_bid_is_typed_with_or_without_its_names(typed, answer):
    assert answer in run(*LIARS, input=f"\n{typed}\n")[1]


def test_numbers_with_gaps_are_offered_as_a_list_and_a_hint_is_refused_with_its_cause():
    output = run("play", "tricks", "--seed", "demo", "--hints", input="\nhint\n")[1]
    assert "Seat 0: play card=2,4 > hint\nThis game hides things and has no `imagine`" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "liars-dice", "--table-dice"], "typed in table dice would see"),
        ([*LIARS, "--save", "-"], "holds all that is hidden"),
        (["solve", "liars-dice"], "cannot be solved"),
    ],
)
def test_what_would_not_keep_a_secret_is_refused(arguments, cause):
    status, output = run(*arguments)
    assert (status, cause in output) == (2, True)


def test_a_review_writes_a_bid_as_it_is_typed_and_the_cups_as_they_were_seen(monkeypatch):
    monkeypatch.setattr("dicewright_odds._hidden.review.HINT_WORK", 10_000)
    moves = [{"type": "shake"}, {"type": "bid", "numbers": {"count": 2, "face": 6}}, {"type": "call"}]
    transcript = dicewright.replay({"game": "liars-dice", "options": {"dice": 1}, "seed": "demo"}, moves).transcript
    output = run("review", "-", input=json.dumps(transcript))[1]
    assert re.search(r"move 2: bid count=2 face=6 cost \d+%; better was bid count=1 face=\d\n", output)
    assert "on the table: seat 0 holds 2; seat 1 holds ?;" in output
