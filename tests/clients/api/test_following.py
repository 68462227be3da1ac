import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicewright_client as api
from tests.clients.api.flaky import Call, at
from tests.clients.api.games import EVERY_HOST, versions
from tests.clients.api.house import BOTH_DOORS, BY_HTTP
from tests.support.servers import Service, wait_until
from tests.support.tables import Table

# Text that trips a reader which decodes each chunk alone, or breaks lines where JavaScript and Python do.
NAME = "Zoë \u2028 Å 🎲 %41 data:"
NOTE = "a\x85b\u2029c"  # a name may not hold U+0085, but other text may


@pytest.fixture
def table(house):
    return Table(house.http, "pool-challenge")


def follow_late(following, table):
    """All that is left of an iterator, which first looks at the empty table and then hears of the whole game."""
    assert next(following)["version"] == 0
    table.join(name=NAME)
    table.play_out()
    return list(following)


def bare_updates(client, table, **options):
    """The stream's own updates, of a game that is played after the first look."""
    table.join()
    updates = client.updates(table.id, **options)
    first = next(updates)
    table.play_out()
    return [first, *updates]


def event(update):
    return f"id: {update['version']}\ndata: {json.dumps(update, ensure_ascii=False)}\n\n".encode()


@EVERY_HOST
@BOTH_DOORS
@pytest.mark.parametrize("poll", [False, True])
def test_each_move_brings_the_current_view(client, proxy, table, host, poll):
    views = client.watch(table.id, poll=poll)
    assert next(views) == table.view()
    for version, happen in enumerate([lambda: table.join(name=NAME), table.move, table.move]):
        happen()
        assert next(views) == table.view(after=version)
    assert list(views) == []
    assert len(proxy.sent_to("/events")) == (0 if poll or host == "phone" or proxy.sockets else 1)
    assert any("&wait=" in sent.path for sent in proxy.requests) == (poll or (host == "phone" and not proxy.sockets))


@pytest.mark.parametrize("follow", ["watch", "updates"])
def test_a_game_that_has_ended_is_not_waited_for(client, table, follow):
    table.fill().play_out()
    assert [news["version"] for news in getattr(client, follow)(table.id, after=2)] == [3]
    assert list(client.updates(table.id, after=3)) == []


@BY_HTTP
def test_a_stream_is_resumed_wherever_it_is_cut(client, proxy, table):
    def cut(end):
        def fault(call):
            log = table.view(after=1)["updates"]
            call.open_stream(b"".join(map(event, log))[:end])

        return fault

    # Within the first event's id, within its data, and just before the blank line that completes the second.
    proxy.fault = at("/events", Call.bad_gateway, cut(3), cut(100), cut(-1))
    assert bare_updates(client, table) == table.view(after=0)["updates"]
    assert len(proxy.sent_to("/events")) == 5
    assert proxy.sent_to("/events")[-1].path.endswith("?after=2")


@BY_HTTP
def test_repeats_are_dropped_and_gaps_are_filled(client, proxy, table):
    def replaying(*numbers):
        def fault(call):
            log = table.view(after=0)["updates"]
            call.open_stream(b"".join(event(log[number - 1]) for number in numbers))
            call.stall()

        return fault

    proxy.fault = at("/events", replaying(1, 3), replaying(2, 2, 1, 3))
    assert bare_updates(client, table) == table.view(after=0)["updates"]


@BY_HTTP
def test_a_stream_may_come_a_byte_at_a_time_with_any_line_ends_and_new_events(client, proxy, house):
    table = Table(house.http, "duel-quick")

    def dribble(call):
        call.open_stream(b"event: chat\r\ndata: hello\r\n\r\n: heartbeat\r\n\r\n")
        for byte in event(table.view(after=1)["updates"][0] | {"note": NOTE}).replace(b"\n", b"\r\n"):
            call.wfile.write(bytes([byte]))
            threading.Event().wait(0.002 if byte > 127 else 0)
        call.stall()

    table.join()
    proxy.fault = at("/events", dribble)
    updates = client.updates(table.id)
    next(updates)
    table.join(name=NAME)
    update = next(updates)
    assert (update["events"][0]["name"], update["note"]) == (NAME, NOTE)
    updates.close()
    assert len(proxy.sent_to("/events")) == 1


@pytest.mark.parametrize(("opening", "silence"), [(b"event: reconnect\ndata: {}\n\n", 600), (b": hi\n\n", 0.5)])
@BY_HTTP
def test_a_stream_that_says_reconnect_or_goes_silent_is_replaced(connect, proxy, table, opening, silence):
    def hold(call):
        call.open_stream(opening)
        call.stall()

    proxy.fault = at("/events", hold)
    assert versions(follow_late(connect(silence=silence).watch(table.id), table)) == [1, 2, 3]


@BY_HTTP
def test_heartbeats_renew_a_watchers_patience(client, proxy, table):
    def beat_and_close(call):
        call.open_stream(b"retry: 1000\n\n")
        for _ in range(3):
            threading.Event().wait(0.05)
            call.wfile.write(b": heartbeat\n\n")

    proxy.fault = at("/events", *[beat_and_close] * 4)
    assert versions(follow_late(client.watch(table.id, patience=0.3), table)) == [1, 2, 3]


@BY_HTTP
def test_a_proxy_that_holds_streams_back_is_got_round_by_polling(connect, proxy, table):
    def playing_once_polled(call):
        if call.path.endswith("&wait=1"):
            table.fill().play_out()
        call.stall() if call.is_stream else call.forward()

    proxy.fault = playing_once_polled
    assert versions(connect(silence=0.2).watch(table.id)) == [1, 2, 3]


def test_a_long_poll_that_runs_out_is_made_again(connect, proxy, table):
    views = connect(silence=1).watch(table.id, poll=True)
    next(views)
    with ThreadPoolExecutor() as pool:
        pool.submit(lambda: wait_until(lambda: len(proxy.requests) >= 3, "a second poll") and table.join())
        assert versions([next(views)]) == [1]


@pytest.mark.parametrize("poll", [False, True])
def test_a_watcher_may_stay_for_the_rematch(client, table, poll):
    table.fill().play_out()
    views = client.watch(table.id, until_rematch=True, poll=poll)
    assert next(views)["status"] == "finished"
    again = table.post("rematch", 0).json()
    assert [view["rematch"] for view in views] == [again["id"]]


@BY_HTTP
def test_a_games_own_event_is_not_taken_for_a_rematch(client, proxy, table):
    def as_a_plug_in(update):
        if "move" in update:
            update["events"].append({"type": "rematch", "seat": 0, "text": "Seat 0 wants another go."})

    proxy.fault = lambda call: call.forward(rewrite=as_a_plug_in)
    table.join()
    updates = client.updates(table.id, until_rematch=True)
    next(updates)
    table.play_out()
    again = table.post("rematch", 0).json()
    assert list(updates)[-1]["events"][0].get("session") == again["id"]


@pytest.mark.parametrize("poll", [False, True])
def test_a_watcher_stops_when_no_rematch_can_come(client, table, poll):
    table.post("cancel", token=table.opened["host_token"])
    assert versions(client.watch(table.id, until_rematch=True, poll=poll)) == [1]


@BY_HTTP
def test_a_watcher_gives_up_when_told_to_or_refused(client, proxy, table):
    proxy.fault = lambda call: call.drop_request() if call.is_stream else call.forward()
    with pytest.raises(api.Unreachable):
        list(client.watch(table.id, patience=0.3))
    proxy.fault = at("/events", lambda call: call.answer(404, {"code": "not_found", "detail": "gone"}))
    with pytest.raises(api.NotFound):
        list(client.watch(table.id))
    proxy.fault = at("/events", lambda call: call.open_stream(b"data: 7\n\n"))
    with pytest.raises(api.BadAnswer, match="not an update"):
        list(client.watch(table.id))


def test_a_view_with_a_gap_is_refused(client, proxy, table):
    table.fill().play_out()
    proxy.fault = lambda call: call.forward(rewrite=lambda view: view["updates"].pop(1))
    with pytest.raises(api.BadAnswer, match="every update from version 0 to 3"):
        list(client.watch(table.id))


@BY_HTTP
def test_a_watcher_that_leaves_hangs_up(client, proxy, table):
    hung_up = threading.Event()

    def notice(call):
        call.open_stream(event(table.view(after=0)["updates"][0]))
        call.stall()
        hung_up.set()

    proxy.fault = at("/events", notice)
    views = client.watch(table.id)
    next(views)
    table.join()
    next(views)
    assert not hung_up.is_set()
    views.close()
    assert hung_up.wait(60)


@pytest.mark.slow
@BOTH_DOORS
def test_watchers_outlast_a_service_that_stops(connect_in, proxy, table, house, redis_server):
    with Service("--redis", redis_server.url) as leaving:
        proxy.upstream = leaving.url
        watchers = [connect_in(host, proxy.url).watch(table.id) for host in ("python", "node")]
        assert [next(views)["version"] for views in watchers] == [0, 0]
        table.join()
        assert [next(views)["version"] for views in watchers] == [1, 1]
        proxy.upstream = house.url
        assert leaving.stop() == 0
    table.play_out()
    assert [versions(views) for views in watchers] == [[2, 3], [2, 3]]


@pytest.mark.slow
def test_a_version_given_as_text_is_not_blamed_on_the_service(connect_in, house):
    client = connect_in("node", house.url)
    table = client.create_session("pool-challenge")
    client.join(table["id"], table["invite"])
    with pytest.raises(ValueError, match="`after` must be a number"):
        next(client.watch(table["id"], after="1"))
