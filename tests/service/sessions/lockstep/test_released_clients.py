"""The releases' real clients and checkers, against today's lockstep tables."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.lockstep import LockstepTable
from tests.support.release import EVERY_RELEASE, FIRST, SECOND
from tests.support.servers import wait_until
from tests.support.tables import expect

pytestmark = pytest.mark.slow

SHORT = {"players": 3, "options": {"target": 10}, "computers": [{"seat": 2}], "clock": {"seconds": 600}}

JOIN = """
import sys, dicewright_client as api
try:
    api.Client(sys.argv[1]).join(*sys.argv[2:])
except api.InvalidRequest as error:
    print(error.status, error)
"""

PLAY = """
import json, sys, dicewright, dicewright_client as api
client = api.Client(sys.argv[1])
table = client.create_session("sevens", players=2, options={"target": 10}, computers=[{"seat": 1}], lockstep=True)
player = client.join(table["id"], table["invite"])
for view in player.turns():
    player.act(dicewright.suggest(view["state"]))
print(json.dumps(player.verify()))
"""

WATCH = """
import json, sys, dicewright_client as api
client, id = api.Client(sys.argv[1]), sys.argv[2]
updates = client.updates(id)
first = next(updates)
open(sys.argv[3], "w").close()
print(json.dumps([[first, *updates], list(client.watch(id, poll=True))[-1]]))
"""


def test_the_first_releases_client_is_refused_a_seat_with_the_reason(service):
    table = LockstepTable(service.http, **SHORT)
    printed = FIRST.run_python(JOIN, service.url, table.id, table.opened["invite"])
    assert printed.startswith("422 invalid_request: /share_commitment: is required at a lockstep table")
    assert table.view()["version"] == 0


def test_the_second_releases_client_plays_and_proves_that_nobody_foresaw(service):
    found = json.loads(SECOND.run_python(PLAY, service.url))
    assert found["verdict"] == "verified"
    assert [check["status"] for check in found["checks"] if check["name"] == "unforeseen"] == ["passed"]


@EVERY_RELEASE
def test_its_watcher_follows_through_locks_and_a_drop(release, service, tmp_path):
    table = LockstepTable(service.http, **SHORT).fill()
    with ThreadPoolExecutor() as threads:
        watching = threads.submit(release.run_python, WATCH, service.url, table.id, tmp_path / "watching")
        wait_until(lambda: (tmp_path / "watching").exists() or watching.done(), "the watcher")
        table.lock()
        expect(table.post("resign", 1), 200)
        end = table.play_out()
        updates, last_view = json.loads(watching.result())
    assert table.transcript()["drops"]
    assert updates == table.view(after=0)["updates"]
    assert last_view["result"] == end["result"]


def checked_by(release, service, file):
    """What its `dicewright verify` makes of a lockstep game's transcript, and of a seat's proof."""
    table = LockstepTable(service.http, **SHORT).fill()
    lock = table.lock()
    table.play_out()
    kept = {name: table.players[0][name] for name in ("commitment", "seat", "player_seed", "promise")}
    keys = expect(service.http.get("/.well-known/jwks.json"), 200)
    for document in (table.transcript(), {"transcript": table.transcript(), **kept, "keys": keys, "locks": [lock]}):
        file.write_text(json.dumps(document))
        yield subprocess.run([release.program("dicewright"), "verify", file, "--json"], capture_output=True, text=True)


def test_the_first_releases_checker_says_unsupported_format_and_never_failed(service, tmp_path):
    for done in checked_by(FIRST, service, tmp_path / "game.json"):
        assert (done.returncode, done.stdout) == (2, "")
        assert "reads format 1, not 2" in done.stderr


def test_the_second_releases_checker_verifies(service, tmp_path):
    verdicts = [json.loads(done.stdout)["verdict"] for done in checked_by(SECOND, service, tmp_path / "game.json")]
    assert verdicts == ["consistent", "verified"]
