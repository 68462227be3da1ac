"""What goes wrong: with the replicas, the store, callers and receivers, each in its own time so that they overlap."""

import random
import re
import resource
import shutil
import signal
import socket
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import psutil

from dicewright_client import DicewrightError, SessionDamaged
from tests.chaos.apps import OF_RECEIVERS
from tests.chaos.callers import OF_CALLERS, ROLL, seated, stranger
from tests.chaos.patches import DEATHS_IN_MID_MATCH, patched
from tests.support.apps import without
from tests.support.servers import Service, skewed, wait_until


def kill_a_worker(site, luck):
    master = psutil.Process(luck.choice(site.replicas).process.pid)
    with suppress(psutil.NoSuchProcess):  # it was on its way out after a SIGHUP
        luck.choice(wait_until(master.children, "a worker")).kill()


def remove_the_metrics_folders(site, _luck):
    for folder in Path(site.env["TMPDIR"]).glob("dicewright-metrics-*"):
        shutil.rmtree(folder, ignore_errors=True)


def send_a_replica_sighup(site, luck):
    luck.choice(site.replicas).process.send_signal(signal.SIGHUP)


def kill_a_replica(site, luck):
    _kill_and_restart([luck.choice(site.replicas)], luck)


def kill_both_replicas(site, luck):
    _kill_and_restart(site.replicas, luck)


def stop_both_replicas_for_longer_than_a_clock(site, luck):
    for replica in site.replicas:
        replica.kill()
    _stay_down(site, luck)
    for replica in site.replicas:
        replica.start()


def set_a_replicas_clock_wrong(site, luck):
    """It stays so: 40 seconds fast on the first replica, and as slow on the second."""
    for replica, seconds in zip(site.replicas, (40, -40), strict=True):
        replica.command[: replica.command.index("serve")] = skewed(seconds)
    _kill_and_restart(site.replicas[:1], luck)


def kill_a_replica_between_a_commit_and_its_outbox(site, _luck):
    """A third one, which never gets round to its outboxes. So the moment cannot be missed."""
    with Service(*site.flags, env=site.env, command=without("Relay", "Sender")) as replica:
        site.apps[0].play_one(replica.url)


def kill_both_replicas_during_a_delivery(site, luck):
    app, has_come, killed = site.apps[0], threading.Event(), threading.Event()
    app.hold = lambda: (has_come.set(), killed.wait(60))
    app.play_one(site.url)
    wait_until(has_come.is_set, "a webhook", 300)
    for replica in site.replicas:
        replica.kill()
    killed.set()
    _kill_and_restart(site.replicas, luck)


def kill_a_replica_in_a_rush_of_seekers(site, luck):
    site.crowd.rush()
    time.sleep(luck.uniform(0, 0.5))
    kill_a_replica(site, luck)


def kill_a_replica_in_mid_match(site, luck):
    """A third one, which dies at one of the steps between pairing two seekers and telling them."""
    with Service(*site.flags, env=site.env, command=patched(luck.choice(DEATHS_IN_MID_MATCH))) as replica:
        site.crowd.send_a_pair(site.url, first_to=replica.url)
        replica.process.wait(300)


def kill_redis(site, luck):
    _kill_and_restart([site.redis], luck)


def kill_redis_while_it_rewrites_its_file(site, luck):
    site.redis.client.bgrewriteaof()
    time.sleep(luck.uniform(0, 0.05))
    _kill_and_restart([site.redis], luck)


def pause_redis(site, luck):
    """For longer than the service waits, so that writes which it has given up on are made after all."""
    with site.redis.paused():
        _stay_down(site, luck)


def fill_redis(site, luck):
    _refuse_writes(site, luck, "maxmemory")


def make_redis_read_only(site, luck):
    _refuse_writes(site, luck, "min-replicas-to-write")


def lose_a_key(site, luck):
    """Of a table that is opened for it, which must then be refused by name."""
    with stranger(site) as client:
        player = seated(client)
        player.act(ROLL)
        part = luck.choice(["log", "session"])
        site.redis.client.delete(f"dicewright:{{{player.id}}}:{part}")
        for request in (player.resign, lambda: client.get_transcript(player.id)):
            with suppress(SessionDamaged):
                request()
                site.findings.append(f"a table that had lost its {part} key was served")


def cut_the_subscriptions(site, _luck):
    site.redis.client.client_kill_filter(_type="pubsub")


def refuse_the_subscriptions(site, luck):
    site.redis.client.execute_command("ACL SETUSER default -subscribe")
    cut_the_subscriptions(site, luck)
    time.sleep(luck.uniform(1, 2))
    site.redis.client.execute_command("ACL SETUSER default +subscribe")


def make_redis_a_replica(site, luck):
    """As a failover leaves the old primary. Its new one never answers, so it keeps its data."""
    with socket.create_server(("127.0.0.1", 0)) as primary:
        site.redis.client.replicaof(*primary.getsockname())
        _stay_down(site, luck)
        site.redis.client.replicaof("NO", "ONE")


def kill_a_worker_in_mid_commit(site, _luck):
    _freeze_in_mid_commit(site)[1].kill()


def kill_a_replica_in_mid_commit(site, luck):
    _kill_and_restart([_freeze_in_mid_commit(site)[0]], luck)


def pause_a_worker_in_mid_commit(site, luck):
    _, worker = _freeze_in_mid_commit(site)
    _stay_down(site, luck)
    worker.resume()


def fill_the_disk(site, luck):
    """By a limit on the size of files, which needs no privilege. Their logs cannot be written either."""
    for replica in site.replicas:
        wait_until(replica.answers, "a worker")
    _limit_files(site, 0)
    _stay_down(site, luck)
    with suppress(httpx.TransportError):  # a worker was on its way out after a SIGHUP
        if (status := site.replicas[0].http.post("/v1/sessions", json={"game": "sevens"}).status_code) != 503:
            site.findings.append(f"a new table on a full disk was answered {status}")
    _limit_files(site, resource.getrlimit(resource.RLIMIT_FSIZE)[0])


def hold_the_write_lock(site, luck):
    """As a careless `sqlite3` shell would."""
    with closing(sqlite3.connect(site.data / "store.sqlite3", timeout=0, isolation_level=None)) as database:

        def lock():
            with suppress(sqlite3.OperationalError):
                return database.execute("BEGIN IMMEDIATE")

        wait_until(lock, "the write lock")
        _stay_down(site, luck, longest=8)


def fail_over_as_planned(site, luck):
    site.redis.fail_over(luck.choice(site.redis.primaries()))
    site.redis.settle()


def kill_a_primary(site, luck):
    """While its replica lags, so that the last writes really are gone. It comes back as a replica."""
    with site.redis.lagging(old := luck.choice(site.redis.primaries())):
        time.sleep(luck.uniform(0.2, 1))
        old.kill()
    _stay_down(site, luck)
    site.redis.wait_for_successor(old)
    site.redis.bring_back(old)
    site.redis.settle()


def kill_a_primarys_replica(site, luck):
    (node,) = site.redis.replicas(luck.choice(site.redis.primaries()))
    node.kill()
    time.sleep(luck.uniform(1, 3))
    site.redis.bring_back(node)
    site.redis.settle()


def pause_a_primarys_replica(site, luck):
    (node,) = site.redis.replicas(luck.choice(site.redis.primaries()))
    with node.paused():
        time.sleep(luck.uniform(1, 3))
    site.redis.settle()


def cut_every_connection_to_a_primary(site, luck):
    client = luck.choice(site.redis.primaries()).client
    for kind in ("normal", "pubsub"):
        client.client_kill_filter(_type=kind)
    site.redis.settle()


def _processes(replica):
    master = psutil.Process(replica.process.pid)
    return [master, *master.children(recursive=True)]


def _limit_files(site, size):
    for replica in site.replicas:
        for process in _processes(replica):
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def _freeze_in_mid_commit(site):
    """Stops a worker while it has SQLite's write lock, which is byte 120 of the `-shm` file. Gives its replica too."""

    def writer():
        inode = (site.data / "store.sqlite3-shm").stat().st_ino
        lock = re.search(rf"WRITE (\d+) \w+:\w+:{inode} 120 ", Path("/proc/locks").read_text())
        return lock and int(lock[1])

    def catch():
        with suppress(psutil.NoSuchProcess, FileNotFoundError):
            ours = {each.pid: (replica, each) for replica in site.replicas for each in _processes(replica)}
            if (pid := writer()) in ours:
                ours[pid][1].suspend()
                time.sleep(0.01)  # for the signal to arrive
                if writer() == pid:
                    return ours[pid]
                ours[pid][1].resume()
        return None

    def catch_one_of_many():
        """A few quiet tables hold the lock too seldom to be caught at it. Each of these probes commits too."""
        with suppress(OSError), socket.create_connection(("127.0.0.1", random.choice(site.replicas).port), 1) as line:
            line.sendall(b"GET /readyz HTTP/1.1\r\nHost: x\r\n\r\n" * 200)
            return next(filter(None, (catch() for _ in range(30))), None)
        return None

    return wait_until(catch_one_of_many, "a commit", 120)


def _refuse_writes(site, luck, setting):
    before = site.redis.client.config_get(setting)[setting]
    site.redis.client.config_set(setting, 1)
    _stay_down(site, luck)
    site.redis.client.config_set(setting, before)


def _stay_down(site, luck, longest=2.5):
    down = time.time()
    time.sleep(luck.uniform(1.3, longest))
    site.outages.append((down, time.time()))


def _kill_and_restart(processes, luck):
    for process in processes:
        process.kill()
    time.sleep(luck.uniform(0.1, 1))
    for process in processes:
        process.start()


OF_REPLICAS = (
    kill_a_worker,
    remove_the_metrics_folders,
    send_a_replica_sighup,
    kill_a_replica,
    kill_both_replicas,
    stop_both_replicas_for_longer_than_a_clock,
    kill_a_replica_between_a_commit_and_its_outbox,
    kill_both_replicas_during_a_delivery,
    kill_a_replica_in_a_rush_of_seekers,
    kill_a_replica_in_mid_match,
)
# Those that share SQLite share a machine, and so its clock.
OF_MACHINES = (*OF_REPLICAS, set_a_replicas_clock_wrong)
OF_REDIS = (
    kill_redis,
    kill_redis_while_it_rewrites_its_file,
    pause_redis,
    fill_redis,
    make_redis_read_only,
    make_redis_a_replica,
    refuse_the_subscriptions,
    lose_a_key,
    cut_the_subscriptions,
)
# These need the replicas to be running, so they take turns with the replicas' own faults.
OF_COMMITS = (kill_a_worker_in_mid_commit, kill_a_replica_in_mid_commit, pause_a_worker_in_mid_commit, fill_the_disk)
OF_PRIMARIES = (
    fail_over_as_planned,
    kill_a_primary,
    kill_a_primarys_replica,
    pause_a_primarys_replica,
    cut_every_connection_to_a_primary,
)
# By store. Within a group, one fault follows another.
FAULTS = {
    "redis": (OF_MACHINES, OF_REDIS, OF_CALLERS, OF_RECEIVERS),
    "sqlite": (OF_REPLICAS + OF_COMMITS, (hold_the_write_lock,), OF_CALLERS, OF_RECEIVERS),
    "sentinel": (OF_MACHINES, OF_PRIMARIES, OF_CALLERS, OF_RECEIVERS),
    "cluster": (OF_MACHINES, OF_PRIMARIES, OF_CALLERS, OF_RECEIVERS),
}


def storm(site, store, seed, seconds, size):
    """Every fault at least once, and on until the time is up. Counts them by name."""
    ends_at, site.size, site.outages, site.findings = time.monotonic() + seconds, size, [], []

    def rounds(faults):
        luck, done = random.Random(f"{seed} {faults[0].__name__}"), []
        while True:
            for fault in luck.sample(faults, len(faults)):
                if len(done) >= len(faults) and time.monotonic() > ends_at:
                    return done
                time.sleep(luck.uniform(0.5, 1.5) * min(seconds / 2, 24) / len(faults))
                try:
                    fault(site, luck)
                except DicewrightError as error:
                    site.findings.append(f"{fault.__name__} met {error!r}")
                done.append(fault.__name__)

    with ThreadPoolExecutor() as threads:
        return Counter(name for done in threads.map(rounds, FAULTS[store]) for name in done)
