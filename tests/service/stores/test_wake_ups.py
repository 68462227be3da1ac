"""A worker hears of other workers' commits to the sessions that it watches, and of nothing else."""

import queue
import secrets
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from redis.crc import key_slot

from dicewright_service.runtime import store_file
from dicewright_service.stores import Stored, StoreUnavailable
from dicewright_service.stores.redis.subscription import _Subscriber
from dicewright_service.stores.sessions import keys_of
from dicewright_service.stores.sqlite import polling
from tests.support.replicated import ReplicatedCluster, Sentinels
from tests.support.servers import Cluster, Redis, wait_until
from tests.support.stores import KINDS, opened


def some_ids(count=12):
    """By default, enough to fall on every node of a cluster."""
    return [secrets.token_hex(16) for _ in range(count)]


def commit(store, *ids, updates=(b"news",)):
    for id in ids:
        assert store.commit(id, store.load(id) or Stored(), b"record", updates)


class Listener:
    def __init__(self, store):
        self.store, self.heard = store, queue.Queue()
        store.listen(self.heard.put)

    def watch(self, *ids):
        for id in ids:
            self.store.watch(id)
        self.hears(*ids)
        return self

    def hears(self, *ids):
        """Those, and nothing before them."""
        assert Counter(self.heard.get(timeout=30) for _ in ids) == Counter(ids)


@pytest.mark.parametrize("updates", [[b"a", b"b"], []], ids=["updates", "none"])
def test_a_watcher_hears_once_of_its_watch_and_once_of_each_commit_by_another(store, other, updates):
    ids = some_ids()
    listener = Listener(store).watch(*ids)
    for _ in range(2):
        commit(other, *ids, updates=updates)
        listener.hears(*ids)
    assert listener.heard.empty()


def test_it_hears_nothing_of_its_own_commits_of_failed_ones_or_of_what_it_does_not_watch(store, other):
    own, shared, dropped, strange, last = (some_ids() for _ in range(5))
    listener, theirs = Listener(store).watch(*own, *shared, *dropped, *last), Listener(other).watch(*shared)
    for id in dropped:
        store.unwatch(id)
    commit(store, *own, *shared)
    commit(other, *dropped, *strange)
    assert not other.commit(own[0], Stored(), b"late")
    commit(other, *last)
    listener.hears(*last)
    theirs.hears(*shared)
    assert listener.heard.empty()


def test_a_session_can_be_watched_again_at_once(store, other, id):
    listener = Listener(store).watch(id)
    store.unwatch(id)
    listener.watch(id)
    commit(other, id)
    listener.hears(id)


@pytest.mark.slow
def test_ten_thousand_watches_share_their_writes(backend, store, other):
    def reads():
        return sum(server.client.info("stats")["total_reads_processed"] for server in backend[0])

    ids, before = some_ids(10_000), reads()
    listener = Listener(store).watch(*ids)
    assert reads() - before < 1000
    commit(other, *ids[::500])
    listener.hears(*ids[::500])
    for id in ids:
        store.unwatch(id)
    wait_until(lambda: not any(server.client.client_list("pubsub") for server in backend[0]), "the channels to go")


def traffic(backend):
    """How many commits have been announced."""
    servers, flags = backend
    if not servers:
        with closing(sqlite3.connect(flags[1] / store_file.NAME)) as sql:
            return sql.execute("SELECT coalesce(max(number), 0) FROM changes").fetchone()[0]
    stats = [server.client.info("commandstats") for server in servers]
    return sum(each.get(f"cmdstat_{name}", {}).get("calls", 0) for each in stats for name in ("publish", "spublish"))


def test_a_commit_is_announced_only_if_another_worker_listens(backend, store, other):
    ids = some_ids()
    Listener(store).watch(*ids)
    before = traffic(backend)
    commit(store, *ids)
    assert traffic(backend) == before
    commit(other, *ids)
    assert traffic(backend) == before + len(ids)


@pytest.mark.parametrize("backend", KINDS[1:], indirect=True)
def test_redis_sends_a_worker_nothing_for_its_neighbours_moves_or_its_own(backend, store, other, monkeypatch):
    ours, theirs, received, hear = some_ids(), some_ids(), [], _Subscriber._hear
    monkeypatch.setattr(_Subscriber, "_hear", lambda self, reply: (received.append(reply), hear(self, reply)))
    listener = Listener(store).watch(*ours)
    with opened(backend[1]) as third:
        neighbour = Listener(third.sessions).watch(*theirs)
        commit(store, *ours)
        commit(other, *theirs * 5, *ours)
        neighbour.hears(*theirs * 5)
        listener.hears(*ours)
    assert sum(reply[0] in (b"message", b"smessage") for reply in received) == 5 * len(theirs) + len(ours)


@pytest.fixture
def on_disk(tmp_path):
    with opened(["--data", tmp_path]) as ours, opened(["--data", tmp_path]) as theirs:
        yield ours.sessions, theirs.sessions, tmp_path / store_file.NAME


def test_on_disk_a_worker_that_has_fallen_behind_hears_of_all_that_it_watches(on_disk, id, monkeypatch):
    store, other, _ = on_disk
    monkeypatch.setattr(polling, "KEPT_CHANGES", 2)
    listener = Listener(store).watch(id)
    with store._database._reading:
        commit(other, id, *some_ids(3))
    listener.hears(id)
    assert store._database.value("SELECT count(*) FROM changes") == 2


def test_on_disk_so_does_one_that_was_taken_for_gone(on_disk, id):
    store, other, _ = on_disk
    listener = Listener(store).watch(id)
    other._database.change("DELETE FROM listeners")
    listener.hears(id)
    commit(other, id)
    listener.hears(id)


@pytest.fixture
def on_redis():
    with Redis() as redis, opened(["--redis", redis.url]) as ours, opened(["--redis", redis.url]) as theirs:
        yield ours.sessions, theirs.sessions, redis


def test_a_broken_subscription_is_made_again_and_hides_no_commit_from_another_worker(on_redis, id):
    store, other, redis = on_redis
    listener = Listener(store).watch(id)
    (ours,) = redis.client.client_list("pubsub")
    theirs = Listener(other).watch(id)
    redis.client.client_kill_filter(_id=ours["id"])
    commit(store, id)
    theirs.hears(id)
    listener.hears(id)
    commit(other, id)
    listener.hears(id)


def test_a_user_who_may_not_count_listeners_publishes_all_the_same(on_redis, id):
    store, other, redis = on_redis
    redis.client.execute_command("ACL SETUSER default -pubsub")
    listener = Listener(store).watch(id)
    commit(other, id)
    listener.hears(id)


@pytest.mark.slow
@pytest.mark.parametrize("refused", ["-subscribe", "-publish", "resetchannels"])
def test_wake_ups_that_redis_refuses_are_logged_and_done_without(on_redis, id, refused, caplog):
    store, other, redis = on_redis
    redis.client.execute_command("ACL SETUSER default", refused)
    listener = Listener(store).watch(id)
    commit(other, id)
    listener.hears(id)
    assert caplog.text.count("refuses to publish or subscribe") == 1


def test_its_own_commit_that_may_have_been_made_is_a_hint(on_redis, id):
    store, _, redis = on_redis
    listener = Listener(store).watch(id)
    redis.client.config_set("maxmemory", 1)
    with pytest.raises(StoreUnavailable):
        commit(store, id)
    listener.hears(id)


def test_a_watch_made_while_redis_is_away_takes_effect_when_it_is_back(on_redis, id):
    store, _, redis = on_redis
    listener = Listener(store)
    redis.kill()
    store.watch(id)
    redis.start()
    listener.hears(id)


@pytest.mark.slow
def test_watches_follow_a_slot_that_moves_and_the_others_are_left_alone():
    going, staying = "f", "b"  # on the first node
    late = next(id for id in map(str, range(10**6)) if key_slot(id.encode()) < 5000)
    with Cluster() as cluster:
        flags = ["--redis", cluster.url, "--redis-cluster"]
        with opened(flags) as ours, opened(flags) as theirs:
            listener = Listener(ours.sessions).watch(going, staying)
            target = cluster.nodes[1].client.execute_command("CLUSTER MYID")
            for id in (going, late):
                for node in (cluster.nodes[1], cluster.nodes[0], cluster.nodes[2]):
                    node.client.execute_command("CLUSTER", "SETSLOT", key_slot(id.encode()), "NODE", target)
                if id == late:  # by a map that is out of date
                    ours.sessions.watch(id)
                listener.hears(id)
                commit(theirs.sessions, id)
                listener.hears(id)
            commit(theirs.sessions, staying)
            listener.hears(staying)
            for node in cluster.nodes:
                assert not [name for name in node.client.execute_command("CLUSTER INFO") if "publish" in name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "dies"), [(Sentinels, True), (ReplicatedCluster, False), (ReplicatedCluster, True)], ids=str
)
def test_watches_follow_a_failover(kind, dies, id):
    with kind() as servers, opened(servers.flags) as ours:
        listener, old = Listener(ours.sessions).watch(id), servers.primary(keys_of(id)[0])
        if dies:
            old.kill()
            servers.wait_for_successor(old)
        else:
            servers.fail_over(old)
        listener.hears(id)
        new = servers.primary(keys_of(id)[0])
        assert new is not old
        wait_until(lambda: new.client.client_list("pubsub"), "the subscription to move")
        verb = "PUBLISH" if kind is Sentinels else "SPUBLISH"
        assert new.client.execute_command(verb, f"dicewright:{{{id}}}:changed", "another") == 1
        listener.hears(id)


@pytest.mark.slow
def test_a_watch_that_begins_after_a_failover_leaves_the_old_primary(id):
    with ReplicatedCluster() as servers, opened(servers.flags) as ours:
        key = keys_of(id)[0]
        old = servers.primary(key)
        # A subscriber that is already connected there, and has nothing to be told of.
        listener = Listener(ours.sessions).watch(id)
        ours.sessions.unwatch(id)
        wait_until(lambda: not old.client.client_list("pubsub"), "the watch to end")
        servers.fail_over(old)
        servers.settle()
        listener.watch(id)
        wait_until(lambda: servers.primary(key).client.client_list("pubsub"), "the subscription to move", 15)
        assert servers.primary(key).client.execute_command("SPUBLISH", f"dicewright:{{{id}}}:changed", "another") == 1
