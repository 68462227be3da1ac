import json
import re
import subprocess
import sys

import dicewright
from tests.support.servers import ROOT
from tests.support.tables import Table


def example(name, *arguments, folder=None):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=folder, text=True, **pipes)


def test_the_chat_bot_hosts_a_game_that_its_players_can_verify(house):
    chat = [
        "ada: !new seven",
        "ada: !new pool-challenge 2",
        "eve: !new sevens",
        "ada: nice weather",
        "ada: !join " + "x" * 300,
        "ada: !join north: wind",
        "ada: !join again",
        "b\x1b[2Jb: !join south",
        "eve: !play 1",
        "eve: !stop",
        "ada: !play 0",
        "ada: !play one",
        "ada: !play 1",
        "ada: !play 1 7",
        # Whoever is to move rolls and banks, until one of them has missed the record too often.
        *(f"{name}: !play {move}" for _ in range(60) for name in ("ada", "b\x1b[2Jb") for move in (2, 1, 2)),
        "eve: !new sevens",
    ]
    with example("chat_bot.py", "--url", house.url) as bot:
        said, _ = bot.communicate("\n".join(chat))
    assert bot.returncode == 0, said
    transcript = json.loads(re.search(r"your seed: (.*)", said)[1])
    commitment = re.search(r"commitment: (\w+)", said)
    found = dicewright.verify(transcript, commitment=commitment[1], seat=0, player_seed="north: wind")
    assert (found.verdict, transcript["result"]["reason"]) == ("verified", "finished")
    assert (
        commitment.start() < said.index("takes seat 0") < said.rindex("!play one of") < said.index(transcript["seed"])
    )
    first_turn = said.partition("b?[2Jb, !play")[0]
    assert (first_turn.count("Sorry, ada"), first_turn.count("Not now, eve")) == (5, 3)
    assert "\x1b" not in said
    # The chat ended with a second table open, whose seed is revealed too.
    assert dicewright.commitment(said.split()[-1]) == re.findall(r"commitment: (\w+)", said)[1]


def test_a_seat_is_played_on_after_a_crash(house, tmp_path):
    table = Table(house.http, "sevens", players=2, options={"target": 5})
    arguments = ("play_a_seat.py", table.id, table.opened["invite"], "--url", house.url)
    with example(*arguments, folder=tmp_path) as first:
        assert first.stdout.readline() == f"Playing seat 0 of {table.id}.\n"
        first.kill()
    assert (tmp_path / "ticket.json").stat().st_mode & 0o077 == 0

    table.join()
    with example(*arguments, folder=tmp_path) as second:
        result = table.play_out()["result"]
        said, _ = second.communicate()
    assert (second.returncode, result["reason"]) == (0, "finished"), said
    assert said.splitlines()[-1].startswith("verified: ")

    with example("play_a_seat.py", "another", "table", "--url", house.url, folder=tmp_path) as third:
        assert "ticket.json is for another table" in third.communicate()[0]
