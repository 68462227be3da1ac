"""What a release left in Redis. The samples are never recorded again.

`redis-a2915c2.json` is a whole Redis, with what its players kept and were shown. So that it does not go stale, its
tables were given a century, and each key that expires gets the time that it had left.
"""

import json
from contextlib import contextmanager
from pathlib import Path

from .apps import AppTable
from .lockstep import LockstepTable
from .servers import Redis, Service
from .tables import Table

WHOLE = json.loads(Path(__file__).with_name("redis-a2915c2.json").read_text())


def fill(client, sample):
    """Writes a sample into an empty Redis."""
    for key, (command, *arguments) in sample["redis"].items():
        client.execute_command(command, key, *(text.encode("latin-1") for text in arguments))
    for key, seconds in sample.get("seconds_left", {}).items():
        client.expire(key, seconds)


@contextmanager
def serving(sample, *flags):
    """Today's service, on a Redis of its own that holds the sample."""
    with Redis() as redis:
        fill(redis.client, sample)
        with Service("--redis", redis.url, *flags) as service:
            yield service


def table_of(http, kept):
    """One of a sample's `tables`, with its players back in their seats. An app's table needs that app's `http`."""
    if "shares" in kept:
        table = LockstepTable(http, opened=kept["opened"], shares=kept["shares"])
    else:
        table = (AppTable if "invites" in kept["opened"] else Table)(http, opened=kept["opened"])
    table.players = {player["seat"]: player for player in kept["players"]}
    return table
