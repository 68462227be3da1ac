"""The socket through the shipped nginx, and games on it while replicas stop and Redis fails over."""

import json
import random
import time

import pytest
from websockets.exceptions import InvalidStatus

from tests.chaos import checks, faults
from tests.chaos.plans import ENDLESS, Plan
from tests.chaos.run import play
from tests.deploy.topology import DEPLOY, Nginx, TlsNginx, Topology, edited, fixed_replicas
from tests.support.servers import Service, wait_until
from tests.support.sockets import Socket
from tests.support.tables import Table

ORIGIN = "https://game.example"
MOST_STREAMS = 3


@pytest.fixture(scope="module")
def replica():
    flags = ("--trusted-proxy", "127.0.0.1/32", "--cors-origin", ORIGIN, "--heartbeat-seconds", 0.2)
    with Service(*flags, "--max-streams-per-caller", MOST_STREAMS) as service:
        yield service


@pytest.fixture(params=["compose", "kubernetes", "tls"])
def proxy(request, replica, tmp_path):
    replicas = fixed_replicas(replica.port)
    if request.param == "kubernetes":
        replicas = edited(DEPLOY / "kubernetes/replicas.conf", {"dicewright:8000": f"127.0.0.1:{replica.port}"})
    with TlsNginx(replicas, tmp_path) if request.param == "tls" else Nginx(replicas) as nginx:
        yield nginx


def test_the_services_own_page_and_an_allowed_one_are_pushed_each_move(replica, proxy):
    table, tls = Table(replica.http).fill(), getattr(proxy, "trusted", None)
    for origin in (proxy.url, ORIGIN):
        with Socket(proxy.url, origin=origin, ssl=tls) as socket:
            socket.follow(table)
            assert table.move() == socket.push()["view"]
    for origin in (replica.url, "https://other.example"):
        with pytest.raises(InvalidStatus, match="401"):
            Socket(proxy.url, origin=origin, ssl=tls)


def test_pings_keep_an_idle_socket_open_and_both_logs_name_it(replica):
    table = Table(replica.http).fill()
    with Nginx(fixed_replicas(replica.port), changes={"read_timeout 120s": "read_timeout 2s"}) as proxy:
        with Socket(proxy.url, source_address=("127.0.0.2", 0)) as socket:
            socket.follow(table, token=table.players[0]["token"])
            time.sleep(3)
            assert table.move() == socket.push()["view"]
        line = json.loads(
            wait_until(lambda: [it for it in proxy.log.splitlines() if "request_id" in it], "its line")[0]
        )
    assert (line["path"], line["status"], line["caller"]) == ("/v1/socket", "101", "127.0.0.2")
    assert f'"caller":"127.0.0.2","socket":"{line["request_id"]}"' in replica.log


def test_the_cap_on_sockets_follows_the_callers_real_address(replica):
    with Nginx(fixed_replicas(replica.port)) as proxy:

        def open_from(address):
            forged = {"X-Forwarded-For": f"203.0.113.{random.randrange(256)}"}
            return Socket(proxy.url, source_address=(address, 0), additional_headers=forged)

        sockets = [open_from("127.0.0.3") for _ in range(MOST_STREAMS)]
        with pytest.raises(InvalidStatus, match="429"):
            open_from("127.0.0.3")
        for socket in (*sockets, open_from("127.0.0.4")):
            socket.connection.close()


def test_games_on_sockets_outlast_a_rolling_restart_and_a_failover():
    setups = (ENDLESS, ENDLESS | {"lockstep": True, "clock": {"seconds": 3600}}, ENDLESS | {"computers": [{"seat": 1}]})
    plans = [
        Plan(f"table {number}", setup, thinks=0.05, resigns_after=10, doors=("socket",))
        for number, setup in enumerate(setups)
    ]

    def moves_by_socket(site):
        lines = (line for replica in site.replicas for line in replica.log.splitlines())
        return sum('"operation":"act","status":200' in line and '"socket"' in line for line in lines)

    def play_on(site):
        before = moves_by_socket(site)
        wait_until(lambda: moves_by_socket(site) > before + 20, "more moves by socket")

    def storm():
        for replica in site.replicas:
            play_on(site)
            assert replica.stop() == 0
            play_on(site)
            replica.start()
        faults.kill_a_primary(site, random.Random(1))
        play_on(site)

    with Topology(store="sentinel") as site:
        site.outages = []
        records, _ = play(site.url, plans, storm=storm)
        logs = "".join(replica.log for replica in site.replicas)
    assert [text for texts in checks.findings(records).values() for text in texts] == []
    assert all(record.doors["calls to reconnect"] and record.doors["pushed updates"] for record in records)
    assert not any(words in logs for words in ("graceful timeout", "SIGKILL", "Traceback", '"stack"'))
