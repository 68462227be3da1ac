"""One suite for every store: memory, Redis, Valkey and a cluster of three primaries."""

import queue
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from dicewright_service.stores import Admission, Answer, MemoryStore, RedisStore
from dicewright_service.stores.contract import RECENT_ANSWERS
from tests.support.servers import Cluster, Redis, Service, wait_until
from tests.support.tables import Stream, Table

KINDS = ("memory", "redis", "valkey", "cluster")


@pytest.fixture(scope="module", params=KINDS)
def backend(request):
    """A store's own servers, and the flags that make a service use them."""
    with ExitStack() as stack:
        if request.param == "memory":
            yield [], []
        elif request.param == "cluster":
            cluster = stack.enter_context(Cluster())
            yield cluster.nodes, ["--redis", cluster.url, "--redis-cluster"]
        else:
            server = stack.enter_context(Redis(server=f"{request.param}-server", password="p4ss"))
            yield [server], ["--redis", server.url]


@pytest.fixture
def store(backend):
    servers, flags = backend
    for server in servers:
        server.client.flushall()
    store = RedisStore(flags[1], cluster="--redis-cluster" in flags) if flags else MemoryStore()
    yield store
    store.close()


@pytest.fixture
def id():
    return secrets.token_hex(16)


def test_a_commit_writes_the_record_the_updates_and_the_answer_together(store, id):
    assert store.load(id) is None
    assert store.commit(id, 0, b"first")
    assert store.commit(id, 1, b"second \xff", [b"a", b"b", b"c"], Answer("key", b"\x00answer"))

    assert store.load(id) == store.load(id, "other") == (2, b"second \xff", None)
    assert store.load(id, "key") == (2, b"second \xff", b"\x00answer")
    assert [store.updates(id, *span) for span in [(0, 3), (1, 2), (2, 9), (0, 0), (3, 3)]] == [
        [b"a", b"b", b"c"],
        [b"b"],
        [b"c"],
        [],
        [],
    ]


@pytest.mark.parametrize("revision", [0, 2])
def test_a_commit_at_another_revision_changes_nothing(store, id, revision):
    store.commit(id, 0, b"first", [b"a"])
    assert not store.commit(id, revision, b"other", [b"b"], Answer("key", b"answer"), time.time() - 1)
    assert (store.load(id, "key"), store.updates(id, 0, 9)) == ((1, b"first", None), [b"a"])


def test_old_answers_make_way_for_new_ones_unless_they_are_lasting(store, id):
    for revision in range(RECENT_ANSWERS + 2):
        store.commit(id, revision, b"", answer=Answer(f"key {revision}", b"kept", lasting=revision == 0))
    assert [store.load(id, f"key {revision}").answer for revision in range(3)] == [b"kept", None, b"kept"]


def test_a_session_that_is_gone_is_not_brought_back(store, id):
    assert not store.commit(id, 3, b"late", [b"a"])
    assert (store.load(id), store.updates(id, 0, 9)) == (None, [])


def test_of_racing_commits_exactly_one_wins(store, id):
    store.commit(id, 0, b"")
    with ThreadPoolExecutor(16) as racers:
        won = list(racers.map(lambda n: store.commit(id, 1, b"%d" % n, [b"%d" % n]), range(50)))
    assert won.count(True) == 1
    assert store.updates(id, 0, 99) == [store.load(id).record] == [b"%d" % won.index(True)]


def test_an_ended_session_is_kept_until_its_time_and_then_goes_whole(store, id):
    store.commit(id, 0, b"over", [b"a"], Answer("key", b"answer"), time.time() + 600)
    assert store.load(id, "key") == (1, b"over", b"answer")
    store.commit(id, 1, b"over", [b"b"], keep_until=time.time() + 0.2)
    wait_until(lambda: store.load(id) is None, "the session to expire")
    assert store.updates(id, 0, 9) == []


def test_the_first_reservation_holds_until_it_expires(store):
    assert store.reserved("name") is None
    assert [store.reserve("name", value) for value in (b"first", b"second")] == [b"first", b"first"]
    store.reserve("brief", b"first", 0.1)
    wait_until(lambda: store.reserve("brief", b"second") == b"second", "the reservation to expire")
    assert store.reserved("name") == b"first"


def test_an_alarm_rings_when_due_and_again_until_it_is_cleared(store):
    for name, at in [("late", 30), ("second", 20.5), ("first", 10)]:
        store.set_alarm(name, at)
    assert store.claim_alarms(9, 99, 10) == []
    assert store.claim_alarms(25, 40, 1) == ["first"]
    assert store.claim_alarms(25, 41, 10) == ["second"]
    assert store.claim_alarms(25, 99, 10) == []
    store.clear_alarm("second")
    assert store.claim_alarms(50, 99, 10) == ["late", "first"]


def test_open_sessions_are_capped_for_each_caller_and_in_all(store):
    admitted = [store.admit(id, caller, 2, 3) for id, caller in zip("aabcde", "xxxxyy", strict=True)]
    assert admitted == [0, 0, 0, Admission.CALLER_FULL, 0, Admission.ALL_FULL]
    store.release("a")
    store.release("a")
    assert store.count_open() == 2
    assert [store.admit(id, "x", 2, None) for id in "cf"] == [Admission.ADMITTED, Admission.CALLER_FULL]
    assert store.admit("f", "x", None, None) is Admission.ADMITTED


def test_updates_are_counted_for_whoever_opened_the_session(store):
    for id, caller in zip("abc", "xxy", strict=True):
        store.admit(id, caller, None, None)
    assert [store.spend(id, 5) for id in "abcd"] == [5, 10, 5, 0]
    store.release("a")
    assert [store.spent(caller) for caller in "xyz"] == [10, 5, 0]


def test_a_listener_hears_of_each_session_with_new_updates(store):
    heard = queue.Queue()
    store.listen(heard.put)
    assert heard.get(timeout=30) is None
    ids = [secrets.token_hex(16) for _ in range(12)]  # enough to fall on every node of a cluster
    for id in ids:
        store.commit(id, 0, b"quiet")
        store.commit(id, 1, b"news", [b"a"])
    assert sorted(heard.get(timeout=30) for _ in ids) == sorted(ids)
    assert heard.empty()


def test_an_empty_store_is_ready_and_has_room(store):
    store.check()
    assert not store.is_crowded()


def test_a_real_service_runs_clocks_streams_and_limits_on_it(backend, store):
    servers, flags = backend
    with ExitStack() as stack:
        first = stack.enter_context(Service(*flags, "--table-rate", "6/hour"))
        second = stack.enter_context(Service(*flags, "--table-rate", "6/hour")) if flags else first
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
