"""Empty stores of each kind, and the commands that work on them."""

import subprocess

from .servers import DICEWRIGHT, Cluster, Redis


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
