"""Dart's one socket. The rest of the suite goes through it too."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.clients.api.flaky import Call, Proxy, no_socket, open_socket
from tests.clients.api.games import BANK, ROLL, versions
from tests.clients.native.driver import Driver, Remote
from tests.clients.native.seats import RACE, join, sit_alone, thrown
from tests.support.servers import wait_until
from tests.support.tables import Table

pytestmark = pytest.mark.parametrize("language", [pytest.param("dart", marks=pytest.mark.dart)], indirect=True)


def follows(proxy):
    return set(proxy.sockets[-1].follows) if proxy.sockets else set()


def connected(client, proxy):
    """A first call may go by HTTP, if the socket is slow to open."""
    wait_until(lambda: client.create_session(table=RACE) and proxy.requests[-1].door == "socket", "a socket")
    proxy.requests.clear()
    return client


def test_every_table_shares_it(connect, proxy, tmp_path):
    client = connected(connect(api_key="a key"), proxy)
    tables = [client.create_session(table=RACE | {"lockstep": it}) for it in (False, True)]
    players = [join(client, table, str(tmp_path / seat)) for table in tables for seat in "ab"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda player: player.play_out(), players))
    assert {player.verify()["verdict"] for player in players} == {"verified"}
    by_http = {it.route.rsplit("/")[-1] for it in proxy.requests if it.door == "http"}
    assert (by_http, [it.headers["X-API-Key"] for it in proxy.upgrades]) == ({"jwks.json", "transcript"}, ["a key"])
    assert any(it.is_follow for it in proxy.requests)


@pytest.mark.parametrize(
    "end",
    [lambda it: it.hang_up(), lambda it: it.tell({"reconnect": True}), lambda it: it.tell(b"<html>")],
    ids=["cut", "reconnect", "garbage"],
)
def test_a_watcher_resumes_on_a_new_one_with_no_gap(client, proxy, house, end):
    table = Table(house.http, "pool-challenge")
    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(connected(client, proxy).watch, id=table.id, seconds=60)
        wait_until(lambda: follows(proxy), "a follow")
        first = proxy.sockets[0]
        end(first)
        table.join()
        table.act(0, ROLL, 0)
        wait_until(lambda: proxy.sockets[-1] is not first and follows(proxy), "another follow")
        table.act(0, BANK, 1)
        assert versions(watcher.result()) == list(range(1, table.view()["version"] + 1))
    assert first.closed.wait(30)
    assert {it.door for it in proxy.requests} == {"socket"}


@pytest.mark.parametrize("block", [no_socket, Call.stall, Call.drop_request, lambda call: call.answer(200, b"Sign in")])
def test_http_takes_over_where_it_is_blocked(client, proxy, tickets, block):
    proxy.upgrade = block
    _, player = sit_alone(client, tickets, lockstep=True)
    player.play_out()
    assert (player.verify()["verdict"], proxy.doors_of_play, bool(proxy.upgrades)) == ("verified", {"http"}, True)


def test_an_upgrade_is_not_redirected_with_the_api_key(connect, proxy, house):
    with Proxy(house.url) as elsewhere:
        proxy.upgrade = lambda call: call.answer(302, b"", {"Location": f"{elsewhere.url}/v1/socket"})
        assert connect(api_key="a key").create_session(table=RACE)
        assert (len(proxy.upgrades), elsewhere.upgrades, elsewhere.requests) == (1, [], [])


def test_your_own_http_client_opens_none(connect, proxy, tickets):
    sit_alone(connect(own_http=True), tickets)[1].play_out()
    assert (proxy.upgrades, proxy.doors_of_play) == ([], {"http"})


def test_a_silent_one_times_out_and_is_replaced(connect, proxy):
    client = connected(connect(timeout=2, patience=0), proxy)
    proxy.fault = Call.stall
    assert "was not answered within 2.0 seconds" in thrown(client.create_session, table=RACE).message
    assert proxy.sockets[0].closed.wait(30)
    proxy.fault = Call.forward
    assert client.create_session(table=RACE)


def test_closing_the_client_ends_it_and_its_calls(client, proxy):
    table = connected(client, proxy).create_session(table=RACE)
    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(client.watch, id=table["id"], seconds=60)
        wait_until(lambda: follows(proxy), "a follow")
        client.close()
        assert thrown(watcher.result).kind == "StateError"
    assert proxy.sockets[0].closed.wait(30)
    assert thrown(client.games).kind == "StateError"


@pytest.mark.parametrize("upgrade", [open_socket, Call.stall], ids=["open", "opening"])
def test_it_does_not_keep_a_program_from_ending(language, proxy, upgrade):
    proxy.upgrade = upgrade
    with closing(Driver(language)) as driver:  # which closes its engine, and no client
        client = Remote(driver).connect(url=proxy.url, timeout=60, patience=60)
        connected(client, proxy) if upgrade is open_socket else client.create_session(table=RACE)
        began = time.monotonic()
    # An idle connection would hold it for 15 seconds, and a socket for 60.
    assert (time.monotonic() - began < 10, len(proxy.upgrades)) == (True, 1)
