"""Real servers for tests and benchmarks, each on a free loopback port."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import redis

from tests.support.calling import client_for

ROOT = Path(__file__).parents[2]
DICEWRIGHT = [sys.executable, "-P", "-m", "dicewright_service"]
SETTINGS = re.compile(r"DICEWRIGHT_|(PORT|REDIS_URL)$")

# Below the range that the kernel gives to outgoing connections, so that a stopped server can have its port back.
# Each of pytest's processes has its own: two that found one port free at once would both talk to one server.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = range(11_000 + _WORKER, 20_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
_turns = itertools.count(os.getpid() * 97)

in_quick_test = False  # set for each test by halves.py


def skewed(seconds):
    """The command, on a machine whose clock is that fast."""
    clock = f"import time; real = time.time; time.time = lambda: real() + {seconds}"
    return [sys.executable, "-P", "-c", f"{clock}; from dicewright_service.cli import main; main()"]


def free_port():
    while True:
        port = _PORTS[next(_turns) % len(_PORTS)]
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def require_slow_half(what):
    if in_quick_test:
        raise RuntimeError(f"`make test` runs without {what}: mark this test @pytest.mark.slow")


def program(name):
    """The path of a real program. A missing one fails the test."""
    if name != "redis-server":
        require_slow_half(name)
    path = shutil.which(name, path=os.pathsep.join([str(ROOT / ".tools/bin"), os.environ["PATH"], "/usr/sbin"]))
    if not path:
        raise RuntimeError(f"{name} is not installed; `make programs` installs it")
    return path


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return value


class Process:
    """A server in a process group of its own. As a context manager it starts, and at the end is killed."""

    def __init__(self, port=None):
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dicewright-test-"))
        self.command = []
        self.env = {}
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def answers(self):
        raise NotImplementedError

    def start(self):
        env = {name: value for name, value in os.environ.items() if not SETTINGS.match(name)} | self.env
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=env, stdout=log, stderr=log, start_new_session=True
            )

        def ready():
            if self.process.poll() is not None:
                raise RuntimeError(f"{self.command[0]} ended at start-up:\n{self.log}")
            return self.answers()

        wait_until(ready, f"{self.command[0]} to answer")
        return self

    def stop(self):
        """Shut down as an operator would."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        if self.process and self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    @contextlib.contextmanager
    def paused(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Redis(Process):
    """A `redis-server`, or whichever `server` speaks like one."""

    def __init__(self, *flags, server="redis-server", password=None, port=None):
        super().__init__(port)
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}/0"
        self.command = [program(server), "--port", str(self.port), "--bind", "127.0.0.1", "--save", "", *flags]
        self.command += ["--requirepass", password] if password else []
        self.client = redis.Redis.from_url(self.url, socket_timeout=10)

    def answers(self):
        with contextlib.suppress(redis.ConnectionError):
            return self.client.ping()


class Cluster(contextlib.ExitStack):
    """A Redis Cluster of three primaries."""

    def __enter__(self):
        require_slow_half("a cluster")
        with contextlib.ExitStack() as starting:
            buses = [free_port() for _ in range(3)]
            flags = ("--cluster-enabled", "yes", "--cluster-port")
            self.nodes = [starting.enter_context(Redis(*flags, str(bus), password="s3cret")) for bus in buses]
            for index, node in enumerate(self.nodes):
                node.client.execute_command("CLUSTER ADDSLOTSRANGE", index * 16384 // 3, (index + 1) * 16384 // 3 - 1)
                node.client.execute_command("CLUSTER MEET", "127.0.0.1", self.nodes[0].port, buses[0])
            wait_until(self.is_whole, "the cluster to form")
            self.push(starting.pop_all())
        self.url = self.nodes[0].url
        return self

    def table_apart_from_the_clock(self, open_table):
        """A table whose node does not have the store's clock, and that node."""
        while True:
            table = open_table()
            (node,) = [node for node in self.nodes if node.client.keys(f"*{table.id}*:session")]
            if not node.client.keys("dicewright:clock"):
                return table, node

    def is_whole(self):
        return all(node.client.execute_command("CLUSTER INFO")["cluster_state"] == "ok" for node in self.nodes)


class Service(Process):
    """`dicewright serve` on gunicorn. `http` is a client for it."""

    def __init__(self, *flags, env=None, command=(*DICEWRIGHT, "serve"), port=None):
        super().__init__(port)
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*map(str, command), "--port", str(self.port), *map(str, flags)]
        own = dict.fromkeys(("TMPDIR", "XDG_DATA_HOME"), str(self.folder))
        self.env = {"DICEWRIGHT_TABLES": str(self.folder / "tables"), **own, **(env or {})}
        self.data = self.folder / "dicewright"  # its store, unless it is given another
        self.http = client_for(self.url)

    def answers(self):
        with contextlib.suppress(httpx.TransportError):
            return self.http.get("/healthz").status_code == 200

    def __exit__(self, *_):
        self.http.close()
        super().__exit__()
