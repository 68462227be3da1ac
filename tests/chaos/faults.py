"""What goes wrong: with the replicas and with Redis, each in its own time so that they overlap."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.support.servers import wait_until


def kill_a_worker(site, luck):
    master = psutil.Process(luck.choice(site.replicas).process.pid)
    luck.choice(wait_until(master.children, "a worker")).kill()


def kill_a_replica(site, luck):
    _kill_and_restart([luck.choice(site.replicas)], luck)


def kill_both_replicas(site, luck):
    _kill_and_restart(site.replicas, luck)


def kill_redis(site, luck):
    _kill_and_restart([site.redis], luck)


def kill_redis_while_it_rewrites_its_file(site, luck):
    site.redis.client.bgrewriteaof()
    time.sleep(luck.uniform(0, 0.05))
    _kill_and_restart([site.redis], luck)


def pause_redis(site, luck):
    """For longer than the service waits, so that writes which it has given up on are made after all."""
    with site.redis.paused():
        time.sleep(luck.uniform(1.3, 2.5))


def cut_the_subscriptions(site, _luck):
    site.redis.client.client_kill_filter(_type="pubsub")


def _kill_and_restart(processes, luck):
    for process in processes:
        process.kill()
    time.sleep(luck.uniform(0.1, 1))
    for process in processes:
        process.start()


OF_REPLICAS = (kill_a_worker, kill_a_replica, kill_both_replicas)
OF_REDIS = (kill_redis, kill_redis_while_it_rewrites_its_file, pause_redis, cut_the_subscriptions)


def storm(site, seed, seconds):
    """Every fault at least once, and on until the time is up. Counts them by name."""
    ends_at = time.monotonic() + seconds

    def rounds(faults):
        luck, done = random.Random(f"{seed} {faults[0].__name__}"), []
        while True:
            for fault in luck.sample(faults, len(faults)):
                if len(done) >= len(faults) and time.monotonic() > ends_at:
                    return done
                time.sleep(luck.uniform(0.5, 1.5) * min(seconds / 2, 24) / len(faults))
                fault(site, luck)
                done.append(fault.__name__)

    with ThreadPoolExecutor() as threads:
        return Counter(name for done in threads.map(rounds, (OF_REPLICAS, OF_REDIS)) for name in done)
