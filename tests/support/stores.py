"""Empty stores of each kind, and the commands that work on them."""

import subprocess
from contextlib import closing

from dicewright_service.runtime import store_file
from dicewright_service.stores import Connection, Database, Stores

from .halves import slow
from .servers import DICEWRIGHT, Cluster, Redis

KINDS = ("sqlite", "redis", slow("valkey"), slow("cluster"))


def opened(flags):
    if flags[0] == "--data":
        return closing(Stores.on_sqlite(Database(store_file.prepare(flags[1]))))
    return closing(Stores.on_redis(Connection(flags[1], cluster="--redis-cluster" in flags)))


def new_store(stack, kind, folder):
    """The flags for one, which lasts as long as `stack`."""
    if kind == "disk":
        return ["--data", folder / "store"]
    if kind == "redis":
        return ["--redis", stack.enter_context(Redis()).url]
    return ["--redis", stack.enter_context(Cluster()).url, "--redis-cluster"]


def succeed(*arguments):
    """What `dicewright` printed."""
    done = subprocess.run([*DICEWRIGHT, *map(str, arguments)], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
