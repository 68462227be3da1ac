"""Sessions, alarms, quotas and reservations, on every store."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from dicewright_service.stores import Admission, Answer, Stored
from dicewright_service.stores.clock import Reading
from dicewright_service.stores.errors import StoreClosed
from dicewright_service.stores.sessions import RECENT_ANSWERS
from tests.support.servers import Service, wait_until
from tests.support.tables import Stream, Table


def test_a_commit_writes_the_record_the_updates_and_the_answer_together(store, id):
    assert store.load(id) is None
    assert store.commit(id, Stored(), b"first")
    assert store.commit(id, store.load(id), b"second \xff", [b"a", b"b", b"c"], Answer("key", b"\x00answer"))

    assert store.load(id) == store.load(id, "other") == (2, b"second \xff", 3, None)
    assert store.load(id, "key") == (2, b"second \xff", 3, b"\x00answer")
    assert [store.updates(id, *span) for span in [(0, 3), (1, 2), (2, 9), (0, 0), (3, 3)]] == [
        [b"a", b"b", b"c"],
        [b"b"],
        [b"c"],
        [],
        [],
    ]


def test_catching_up_gives_the_session_and_enough_of_its_later_updates(store, id):
    assert store.catch_up(id, 0) == (None, [])
    updates = [b"%02d" % number for number in range(40)]
    store.commit(id, Stored(), b"record", updates)
    for after in (0, 23, 39, 40, 41):
        assert store.catch_up(id, after) == (store.load(id), updates[after:])
    assert store.catch_up(id, 1, enough=5) == (store.load(id), updates[1:4])


@pytest.mark.parametrize(
    "old", [Stored(), Stored(2, b"first", 1), Stored(1, b"lost in a failover", 1), Stored(1, b"first", 2)]
)
def test_a_commit_on_another_revision_record_or_log_changes_nothing(store, id, old):
    store.commit(id, Stored(), b"first", [b"a"])
    assert not store.commit(id, old, b"other", [b"b"], Answer("key", b"answer"), time.time() - 1)
    assert (store.load(id, "key"), store.updates(id, 0, 9)) == ((1, b"first", 1, None), [b"a"])


@pytest.mark.parametrize("how", [{}, {"lasting": True}], ids=str)
def test_a_commit_never_replaces_an_answer(store, id, how):
    store.commit(id, Stored(), b"first", answer=Answer("key", b"answer", **how))
    assert not store.commit(id, store.load(id), b"second", [b"a"], Answer("key", b"other", **how))
    assert (store.load(id, "key"), store.updates(id, 0, 9)) == ((1, b"first", 0, b"answer"), [])


def test_old_answers_make_way_for_new_ones_unless_they_are_lasting(store, id):
    for revision in range(RECENT_ANSWERS + 2):
        store.commit(id, Stored(revision), b"", answer=Answer(f"key {revision}", b"kept", revision == 0))
    assert [store.load(id, f"key {revision}").answer for revision in range(3)] == [b"kept", None, b"kept"]


def test_a_session_that_is_gone_is_not_brought_back(store, id):
    assert not store.commit(id, Stored(3), b"late", [b"a"])
    assert (store.load(id), store.updates(id, 0, 9)) == (None, [])


def test_of_racing_commits_exactly_one_wins(store, id):
    store.commit(id, Stored(), b"")
    with ThreadPoolExecutor(16) as racers:
        won = list(racers.map(lambda n: store.commit(id, Stored(1), b"%d" % n, [b"%d" % n]), range(50)))
    assert won.count(True) == 1
    assert store.updates(id, 0, 99) == [store.load(id).record] == [b"%d" % won.index(True)]


def test_an_ended_session_is_kept_until_its_time_and_then_goes_whole(store, id):
    store.commit(id, Stored(), b"over", [b"a"], Answer("key", b"answer"), time.time() + 600)
    assert store.load(id, "key") == (1, b"over", 1, b"answer")
    store.commit(id, store.load(id), b"over", [b"b"], keep_until=time.time() + 0.2)
    wait_until(lambda: store.load(id) is None, "the session to expire")
    assert store.updates(id, 0, 9) == []
    assert store.commit(id, Stored(), b"anew", answer=Answer("key", b"answer"))


def test_the_first_reservation_holds_until_it_expires(stores):
    store = stores.reservations
    assert store.get("name") is None
    assert [store.reserve("name", value) for value in (b"first", b"second")] == [b"first", b"first"]
    store.reserve("brief", b"first", 0.1)
    wait_until(lambda: store.reserve("brief", b"second") == b"second", "the reservation to expire")
    assert store.get("name") == b"first"


def test_an_alarm_rings_when_due_and_again_until_it_is_cleared(stores):
    store = stores.alarms
    for name, at in [("late", 30), ("second", 20.5), ("first", 10)]:
        store.set(name, at)
    assert store.claim(9, 99, 10) == []
    assert store.claim(25, 40, 1) == ["first"]
    assert store.claim(25, 41, 10) == ["second"]
    assert store.claim(25, 99, 10) == []
    store.clear("second")
    assert store.claim(50, 99, 10) == ["late", "first"]


def test_the_next_alarm_is_known_and_all_can_be_hastened(stores):
    store = stores.alarms
    store.hasten()
    assert store.next_at() is None
    for name, at in [("c", 30), ("b", 20.5), ("a", 10)]:
        store.set(name, at)
    stores.reminders.set("of another kind", 5)
    store.clear()
    store.clear("a", "never set")
    assert store.next_at() == 20.5
    store.hasten()
    assert (store.claim(1, 99, 10), stores.reminders.next_at()) == (["b", "c"], 5)


def test_requests_are_counted_until_their_window_ends(stores):
    store = stores.quotas
    assert [store.hit(name, 2, 600)[0] for name in "aab"] == [2, 4, 2]
    assert 500 < store.hit("a", 1, 600)[1] <= 600
    store.hit("brief", 100, 1)
    wait_until(lambda: store.hit("brief", 1, 1)[0] == 1, "the next window")


def test_the_clock_adds_up_outages_and_stands_still_in_a_store_that_is_closed(stores):
    clock = stores.clock
    first = clock.tick()
    assert first == Reading(pytest.approx(time.time(), abs=60), 1)
    clock.set(ticked_at=first.ticked_at - 100, restored=7)
    second = clock.tick()
    assert second == Reading(second.ticked_at, 2, pytest.approx(130, abs=30), second.ticked_at, restored=7)
    for field in ("restoring", "retired_at"):
        clock.require_open()
        clock.set(ticked_at=5, **{field: 1})
        assert clock.tick() == clock.read() == second._replace(ticked_at=5, **{field: 1})
        with pytest.raises(StoreClosed):
            clock.require_open()
        clock.set(ticked_at=clock.now(), **{field: 0})
        second = clock.tick()


def test_open_sessions_are_capped_for_each_caller_and_in_all(stores):
    store = stores.quotas
    admitted = [store.admit(id, caller, 2, 3) for id, caller in zip("aabcde", "xxxxyy", strict=True)]
    assert admitted == [0, 0, 0, Admission.CALLER_FULL, 0, Admission.ALL_FULL]
    store.release("a")
    store.release("a")
    assert store.count_open() == 2
    assert [store.admit(id, "x", 2, None) for id in "cf"] == [Admission.ADMITTED, Admission.CALLER_FULL]
    assert store.admit("f", "x", None, None) is Admission.ADMITTED


def test_an_open_session_has_its_opener(stores):
    store = stores.quotas
    for id, caller in zip("abc", "xxy", strict=True):
        store.admit(id, caller, None, None)
    store.release("a")
    assert [store.opener(id) for id in "abcd"] == [None, "x", "y", None]


def test_a_charge_is_added_to_what_an_account_still_owes(stores):
    store, now = stores.quotas, int(time.time())
    store.charge({"x": 100.5, "y": 10}, now)
    store.charge({"x": 1, "y": 1}, now + 50)
    assert store.paid_up_at(["x", "y", "z"]) == [now + 101.5, now + 51, 0]


def test_an_empty_store_is_ready_and_has_room(store):
    store.check()
    assert not store.is_crowded()


@pytest.mark.slow
def test_a_real_service_runs_clocks_streams_and_limits_on_it(backend, store):
    servers, flags = backend
    with ExitStack() as stack:
        first = stack.enter_context(Service(*flags, "--table-rate", "6/hour"))
        second = stack.enter_context(Service(*flags, "--table-rate", "6/hour"))
        setup = {"players": 2, "clock": {"seconds": 1}, "options": {"target": 1}}
        tables = [Table((first, second)[n % 2].http, **setup) for n in range(6)]
        streams = [stack.enter_context(Stream(second.url, table)) for table in tables]
        for server in servers:
            server.client.script_flush()
        for table in tables:
            table.fill()

        for table, stream in zip(tables, streams, strict=True):
            end = table.wait_for_end()
            assert stream.until(end["version"]) == table.view(after=0)["updates"]
            assert all(move["auto"] for move in table.transcript()["moves"])
            assert table.verify(0)["verdict"] == "verified"
        assert first.http.post("/v1/sessions", json={"game": "sevens"}).status_code == 429
