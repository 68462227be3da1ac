"""A run: tables play through an unreliable network while something else goes wrong."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import redis

from tests.chaos.table import Table


def play(url, plans, *, spoilt_share=0, storm=lambda: None, store=None):
    """Returns the tables' records, and what `storm` returned. `store` is the Redis client for any sabotage."""
    calm = threading.Event()
    tables = [Table(url, plan, spoilt_share, calm) for plan in plans]
    for table in tables:
        table.start()
        if table.plan.sabotage:
            threading.Thread(target=_sabotage, args=(store, table), daemon=True).start()
    try:
        outcome = storm()
    finally:
        calm.set()
    with ThreadPoolExecutor(len(tables)) as threads:
        list(threads.map(Table.finish, tables))
    return [table.record for table in tables], outcome


def _sabotage(store, table):
    """A sabotage is a generator, which yields whenever it has to wait."""
    while not table.over.wait(0.01):
        with suppress(redis.RedisError):  # Redis is being restarted, or refuses writes: begin again
            for _ in table.plan.sabotage(store, table):
                if table.over.wait(0.01):
                    break
            return
