"""An upgrade from each real release: its service stops, today's takes over its Redis, and its clients play on."""

import json

import pytest

import dicewright_client as api
from tests.support.release import EVERY_RELEASE, Released
from tests.support.servers import Redis, Service, wait_until
from tests.support.tables import Stream, Table

pytestmark = [pytest.mark.slow, EVERY_RELEASE]

SETUP = {"players": 2, "options": {"target": 25}}

PLAY = """
import json, sys, dicewright, dicewright_client as api
client = api.Client(sys.argv[1])
table = client.create_session("sevens", players=2, options={"target": 25})
players = [client.join(table["id"], table["invite"]) for _ in range(2)]
first_ticket = json.loads(json.dumps(players[1].ticket))
while "result" not in (view := players[0].refresh()):
    mover = players[view["to_move"]]
    mover.refresh()
    mover.act(dicewright.suggest(view["state"]))
print(json.dumps([[player.verify()["verdict"] for player in players], first_ticket]))
"""


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


def test_its_client_plays_and_verifies_a_game(release, service):
    verdicts, _ = json.loads(release.run_python(PLAY, service.url))
    assert verdicts == ["verified"] * 2


def test_a_game_that_it_began_is_streamed_retried_and_played_to_its_end(release, redis):
    with Released("--redis", redis.url, release=release) as old:
        table = Table(old.http, **SETUP).fill()
        begun = table.view()
        first = table.move(begun, key="first")
        old.stop()
    with Service("--redis", redis.url) as new, Stream(new.url, table) as stream:
        for player in table.players.values():
            table.http = player["http"] = new.http
        assert table.move(begun, key="first") == first
        assert stream.until(table.play_out()["version"]) == table.view(after=0)["updates"]
        assert table.move(begun, key="first") == first
        assert table.verify(0)["verdict"] == table.verify(1)["verdict"] == "verified"


def test_todays_client_takes_up_its_ticket_and_reads_the_updates_that_it_stored(release, redis):
    with Released("--redis", redis.url, release=release) as old:
        _, ticket = json.loads(release.run_python(PLAY, old.url))
        old.stop()
    with Service("--redis", redis.url) as new, api.Client(new.url) as client:
        player = client.resume(ticket)
        assert player.view["updates"][-1]["status"] == "finished"
        assert player.verify()["verdict"] == "verified"


def test_a_clock_that_it_started_runs_on_without_it(release, redis):
    with Released("--redis", redis.url, release=release) as old:
        table = Table(old.http, "duel-quick", clock={"seconds": 3, "on_timeout": "resign"}).fill()
    with Service("--redis", redis.url) as new:
        table.http = new.http
        wait_until(lambda: table.view()["status"] == "finished", "the clock")
        assert table.view()["result"]["reason"] == "timeout"
        assert table.verify(0)["verdict"] == "verified"
