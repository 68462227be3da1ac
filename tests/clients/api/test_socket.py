"""One socket for all of a client's tables, and HTTP where there can be none."""

import pytest

import dicewright_client as api
from tests.clients.api.flaky import Call, no_socket, open_socket, store_away
from tests.clients.api.games import BANK, EVERY_HOST, ROLL, play_out, sit_alone, versions
from tests.clients.api.house import BOTH_DOORS, BY_SOCKET
from tests.support.halves import slow
from tests.support.lockstep import LockstepTable
from tests.support.servers import Service, wait_until
from tests.support.tables import Table

LATER = "2100-01-01T00:00:00.000Z"


def doors(proxy):
    """Of all requests to tables but those for a transcript."""
    return {it.door for it in proxy.requests if it.route.startswith("/v1/sessions") and "transcript" not in it.route}


def following(client, table):
    """A watcher that has heard of the table's first player, and so follows it."""
    views = client.watch(table.id)
    next(views)
    table.join()
    assert versions([next(views)]) == [1]
    return views


@BY_SOCKET
@EVERY_HOST
def test_many_tables_and_seats_share_one_connection(client, proxy):
    tables = [client.create_session("pool-race", players=2) for _ in range(3)]
    seats = [[client.join(table["id"], table["invite"]) for _ in range(2)] for table in tables]
    turns = [[player.turns() for player in pair] for pair in seats]
    for seat in range(2):
        for action in (ROLL, BANK):
            for pair, waits in zip(seats, turns, strict=True):
                next(waits[seat])
                pair[seat].act(action)
    for first, _ in seats:
        first.resign()
    assert [list(wait) for waits in turns for wait in waits] == [[]] * 6
    assert {player.verify()["verdict"] for pair in seats for player in pair} == {"verified"}
    assert (len(proxy.upgrades), doors(proxy)) == (1, {"socket"})


@BY_SOCKET
def test_what_one_seat_is_answered_reaches_the_others_without_its_secrets(client, proxy, house):
    table = Table(house.http, "pool-race", players=3)
    views = following(client, table)
    first = client.join(table.id, table.opened["invite"])
    assert next(views) == table.view(after=1)
    watching = first.watch(after=2)
    next(watching)
    client.join(table.id, table.opened["invite"])
    assert next(watching) == first.view == next(views) == table.view(after=2)
    assert proxy.pushes == []


@BY_SOCKET
def test_two_seats_of_a_lockstep_table_on_one_client(client, proxy):
    table = client.create_session("pool-race", players=2, lockstep=True, clock={"seconds": 600})
    first, second = (client.join(table["id"], table["invite"]) for _ in range(2))
    views = [player.watch(after=2) for player in (first, second)]
    for view in views:
        next(view)
    first.act(ROLL, wait=False)
    assert "lock" in next(views[1])
    while not next(views[0])["state"]["moves_made"]:
        pass
    assert first.ticket["seen"] == second.ticket["seen"] != []


@BY_SOCKET
def test_a_watcher_that_changes_its_view_changes_nobody_elses(client, house):
    table = Table(house.http, "pool-race", players=2)
    one, other = following(client, table), client.watch(table.id, after=1)
    next(other)
    table.join()
    next(one)["updates"][0].clear()
    assert next(other) == table.view(after=1)


@BY_SOCKET
@pytest.mark.parametrize("mishap", ["cut", "reconnect", "nonsense"])
def test_a_watcher_goes_on_where_it_was(client, proxy, house, mishap):
    table = Table(house.http, "pool-challenge")
    views = following(client, table)
    relay = proxy.sockets[0]
    relay.hang_up() if mishap == "cut" else relay.tell({"reconnect": True} if mishap == "reconnect" else b"<html>")
    assert relay.closed.wait(60)
    table.play_out()
    assert versions(views) == [2, 3]
    assert (len(proxy.sockets), doors(proxy)) == (2, {"socket"})


@pytest.mark.slow
@BY_SOCKET
def test_a_game_outlasts_a_service_that_is_told_to_stop(connect, proxy, house, redis_server):
    table = Table(house.http, "pool-race", players=2)
    with Service("--redis", redis_server.url) as leaving:
        proxy.upstream = leaving.url
        client = connect(patience=0)
        views = following(client, table)
        proxy.upstream = house.url
        assert leaving.stop() == 0
    assert proxy.sockets[0].closed.wait(60)
    table.join()
    assert client.get_session(table.id)["version"] == 2
    assert (versions([next(views)]), doors(proxy)) == ([2], {"socket"})


@pytest.mark.parametrize(
    "upgrade",
    [no_socket, Call.drop_request, lambda call: call.answer(200, b"<html>Log in</html>"), slow(Call.stall)],
    ids=["older", "cut", "portal", "hanging"],
)
def test_a_game_is_played_by_http_where_the_socket_is_blocked(connect, proxy, upgrade):
    proxy.upgrade = upgrade
    client = connect(patience=0, timeout=3600)
    assert play_out(sit_alone(client)).verify()["verdict"] == "verified"
    assert doors(proxy) == {"http"}


@pytest.mark.slow
def test_a_socket_is_taken_up_once_it_is_no_longer_blocked(client, proxy, house):
    table = Table(house.http, "pool-race", players=2)
    proxy.upgrade = no_socket
    views = following(client, table)
    proxy.upgrade = open_socket
    wait_until(lambda: client.get_session(table.id) and "socket" in doors(proxy), "the socket")
    table.join()
    assert versions([next(views)]) == [2]
    assert proxy.requests[-1].is_follow


def test_half_a_character_is_refused_without_a_wait(connect_in, house, host):
    table = Table(house.http, "pool-race", players=2)
    client = connect_in(host, house.url, patience=0, timeout=10)
    client.join(table.id, table.opened["invite"], name="Ada 🎲")
    assert table.view()["seats"][0]["name"] == "Ada 🎲"
    with pytest.raises(api.MalformedJson if host == "node" else ValueError, match="surrogate"):
        client.join(table.id, table.opened["invite"], name="Bo \ud83c")


@BY_SOCKET
def test_an_error_has_all_that_it_has_by_http(connect, proxy):
    client = connect(patience=0)
    with pytest.raises(api.NotFound) as missing:
        client.get_session("0" * 32)
    assert (missing.value.status, bool(missing.value.request_id)) == (404, True)
    proxy.fault = store_away(7)
    with pytest.raises(api.StoreUnavailable) as away:
        client.create_session("sevens")
    assert (away.value.status, away.value.retry_after) == (503, 7)


@pytest.mark.slow
def test_a_request_that_is_not_answered_times_out(connect, proxy):
    proxy.fault = Call.stall
    with pytest.raises(api.TimedOut, match="POST /v1/sessions was not answered within 2 seconds"):
        connect(timeout=2, patience=0).create_session("sevens")
    assert doors(proxy) == {"socket"}


@BY_SOCKET
def test_a_table_that_nobody_waits_on_is_unfollowed(client, proxy, house):
    table = Table(house.http, "pool-challenge")
    views = following(client, table)
    assert proxy.sockets[0].follows == {table.id}
    table.play_out()
    list(views)
    wait_until(lambda: not proxy.sockets[0].follows, "the unfollow")


@BY_SOCKET
def test_a_share_that_another_gives_is_shown(client, proxy, house):
    table = LockstepTable(house.http, "pool-race", players=2, clock={"seconds": 600})
    views = following(client, table)
    table.join()
    lock = table.lock()
    while "lock" not in next(views):
        pass
    table.share(lock, 0)
    shown = next(views)
    assert (shown["updates"], shown["lock"]["waiting_for"]) == ([], [1])


@BOTH_DOORS
@pytest.mark.parametrize("follow", ["watch", "poll"])
def test_a_deadline_that_an_outage_moved_is_shown_at_once(client, proxy, house, follow):
    table = Table(house.http, "pool-race", players=2, clock={"seconds": 600})
    table.join()
    player = client.join(table.id, table.opened["invite"])
    views = player.watch(poll=follow == "poll")
    next(views)

    def outage(call):
        if not call.is_news:
            return call.forward()
        proxy.fault = lambda call: call.forward(rewrite=lambda view: view.update(move_deadline=LATER))
        return call.drop_request()

    proxy.fault = outage
    shown = next(views)
    assert (shown["updates"], shown["move_deadline"], player.view) == ([], LATER, shown)


@BY_SOCKET
def test_a_watcher_gives_up_when_told_to_or_refused(client, proxy, house):
    table = Table(house.http, "pool-challenge")

    def at_each_follow(fault):
        proxy.fault = lambda call: fault(call) if call.is_news else call.forward()

    at_each_follow(Call.drop_request)
    with pytest.raises(api.Unreachable):
        list(client.watch(table.id, patience=0.3))
    at_each_follow(lambda call: call.answer(404, {"code": "not_found", "detail": "gone"}))
    with pytest.raises(api.NotFound):
        list(client.watch(table.id))
    at_each_follow(lambda call: call.answer(200, {"version": 7}))
    with pytest.raises(api.BadAnswer, match="not a view"):
        list(client.watch(table.id))


@BY_SOCKET
def test_a_table_beyond_the_callers_streams_is_still_looked_at(client, proxy, house):
    table = Table(house.http, "pool-challenge")
    views = client.watch(table.id)
    next(views)
    refusal = {"code": "rate_limited", "detail": "too many streams"}
    proxy.fault = lambda call: call.answer(429, refusal, {"Retry-After": 0}) if call.is_news else call.forward()
    table.fill().play_out()
    assert versions(views) == [1, 2, 3]
