import subprocess
import sys

import pytest

from tests.support.servers import ROOT
from tests.support.tables import Table


def example(name, *arguments, folder=None):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=folder, text=True, **pipes)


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


@pytest.mark.slow
def test_a_seat_with_secrets_is_played_by_advice(den, tmp_path):
    table = Table(den.http, "liars-dice", options={"dice": 1}, computers=[{"seat": 1}])
    with example("play_a_seat.py", table.id, table.opened["invite"], "--url", den.url, folder=tmp_path) as robot:
        lines = robot.communicate()[0].splitlines()
    assert lines[-1].startswith("dice_verified: "), lines
    assert [line[:10] for line in lines if line[7:11] == "has "] == ["Seat 0 has"]
