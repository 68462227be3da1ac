"""Time-outs, retries and long-polls."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients.api.flaky import Call, Holding, at, store_away
from tests.clients.api.games import ROLL
from tests.clients.native.seats import RACE, join, sit_alone, thrown
from tests.support.servers import wait_until


def problem(status, code, **headers):
    document = {"type": "about:blank", "title": "No", "status": status, "code": code, "detail": "no"}
    return lambda call: call.answer(status, document, {name.replace("_", "-"): it for name, it in headers.items()})


def test_a_move_is_made_once_however_its_answer_is_lost(client, proxy, tickets):
    _, player = sit_alone(client, tickets)
    proxy.fault = at("/actions", Call.drop_answer, Call.bad_gateway, lambda call: call.forward(cut_after=50))
    assert player.act(action=ROLL)["state"]["moves_made"] == 1
    keys = [request.headers["Idempotency-Key"] for request in proxy.sent_to("/actions")]
    assert (len(keys), len(set(keys)), len(keys[0])) == (4, 1, 64)


def test_retry_after_is_heeded_unless_it_outlasts_the_patience(client, proxy):
    proxy.fault = at("/games", problem(429, "rate_limited", Retry_After="1"))
    began = time.monotonic()
    assert client.games()
    assert time.monotonic() - began >= 1
    proxy.fault = problem(503, "busy", Retry_After="3600")
    assert thrown(client.games).kind == "BusyException"
    assert len(proxy.requests) == 3


def test_pauses_are_short_at_a_table_with_a_short_clock(connect, proxy, tickets):
    client = connect(patience=20)
    table = client.create_session(table=RACE | {"clock": {"seconds": 1}})
    player = join(client, table, tickets)
    proxy.fault = at(table["id"], *[Call.bad_gateway] * 14, store_away(60))
    assert player.refresh()["status"] == "waiting"


@pytest.mark.parametrize(
    ("fault", "kind", "code"),
    [
        (problem(418, "a_later_code"), "RefusalException", "a_later_code"),
        (lambda call: call.answer(200, b"<html>Sign in to the Wi-Fi</html>"), "BadAnswerException", "bad_answer"),
        (lambda call: call.answer(200, {"games": [{"id": 1}]}), "BadAnswerException", "bad_answer"),
        (lambda call: call.answer(302, b"", {"Location": "/healthz"}), "BadAnswerException", "bad_answer"),
    ],
    ids=["unknown-code", "html", "other-json", "redirect"],
)
def test_an_answer_that_will_not_get_better_is_not_asked_for_again(connect, proxy, fault, kind, code):
    proxy.fault = fault
    error = thrown(connect(api_key="a key").games)
    assert (error.kind, error.code) == (kind, code)
    assert [request.headers["X-API-Key"] for request in proxy.requests] == ["a key"]


def test_a_silent_service_is_unreachable(connect, proxy):
    proxy.fault = Call.stall
    assert thrown(connect(timeout=0.2, patience=0).games).kind == "UnreachableException"


def test_a_bad_setting_is_refused_without_repeating_a_secret(connect):
    assert "must start with http" in thrown(connect, url="dice.example").message
    message = thrown(connect, api_key="secret\n").message
    assert "printable ASCII" in message
    assert "secret" not in message


def test_a_cancelled_watcher_hangs_up_its_long_poll(client, proxy):
    table, holding = client.create_session(table=RACE), Holding()

    def cancelled_while_polling():
        assert client.watch(id=table["id"], seconds=1) is None
        return any("wait=25" in request.path or request.is_follow for request in proxy.requests)

    proxy.fault = holding
    wait_until(cancelled_while_polling, "a long-poll")
    assert holding.hung_up.wait(30)  # well before the poll's own time-out, of 85 seconds


def test_a_cancel_ends_a_request_however_early_it_comes(connect, proxy):
    client, proxy.fault = connect(timeout=3600), Call.stall
    assert [client.watch(id="table", seconds=step / 2000) for step in range(1, 41)] == [None] * 40


@pytest.mark.parametrize("seated", [False, True], ids=["onlooker", "player"])
def test_a_deadline_that_moves_with_no_update_reaches_the_app(client, proxy, house, tickets, seated):
    table, player = sit_alone(client, tickets)
    view = house.http.get(f"/v1/sessions/{table['id']}").json()
    put_off = view | {"move_deadline": "2100-01-01T00:00:00Z", "updates": []}
    waits = []

    def after_an_outage(call):
        if not call.is_news or call.is_push or waits:
            call.forward()
        else:
            waits.append(call.answer(200, put_off))

    proxy.fault = after_an_outage
    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(player.watch) if seated else pool.submit(client.watch, id=table["id"], seconds=60)
        wait_until(lambda: waits, "a wait for news")
        player.resign()
        assert (watcher.result()[1]["move_deadline"], watcher.result()[1]["updates"]) == (put_off["move_deadline"], [])
