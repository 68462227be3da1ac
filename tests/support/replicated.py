"""Redis with replicas: under real Sentinels, or as a cluster. Both are handled alike.

with Sentinels(replicas=2) as store, Service(*store.flags) as service:
    old = store.primary()
    store.fail_over(old)    # or old.kill(), store.wait_for_successor(old) and store.bring_back(old)
    store.settle()
"""

import contextlib
import itertools

import redis
from redis.crc import key_slot

from .servers import Redis, free_port, require_slow_half, wait_until

PASSWORD = "hush"
NAME = "games"
# More than the kernel's buffers hold between two sockets.
BALLAST_BYTES = 24 << 20


class Node(Redis):
    def __init__(self, *flags):
        super().__init__("--masterauth", PASSWORD, "--repl-diskless-sync-delay", "0", *flags, password=PASSWORD)

    @property
    def replication(self):
        """Empty while it is down."""
        with contextlib.suppress(redis.ConnectionError):
            return self.client.info("replication")
        return {}

    @property
    def role(self):
        return self.replication.get("role")

    def follows(self, primary):
        ours = self.replication
        return (ours.get("master_port"), ours.get("master_link_status")) == (primary.port, "up")


class Sentinel(Redis):
    """Its periods are the defaults, since they decide for how long a replaced primary goes on taking writes."""

    def __init__(self, primary, quorum=1, down_after=3):
        super().__init__(password="watch")
        config = self.folder / "sentinel.conf"
        config.write_text(
            f"sentinel monitor {NAME} 127.0.0.1 {primary.port} {quorum}\nsentinel auth-pass {NAME} {PASSWORD}\n"
            f"sentinel down-after-milliseconds {NAME} {down_after * 1000}\nsentinel failover-timeout {NAME} 10000\n"
        )
        self.command[1:1] = [str(config), "--sentinel"]

    @property
    def primary_port(self):
        return self.client.sentinel_master(NAME)["port"]

    def is_ready(self, replicas, peers):
        """Whether it could fail over now."""
        primary, known = self.client.sentinel_master(NAME), self.client.sentinel_slaves(NAME)
        fit = [each for each in known if each["flags"] == "slave" and each["master-link-status"] == "ok"]
        return (primary["flags"], primary["num-other-sentinels"], len(fit)) == ("master", peers, replicas)


class Replicated(contextlib.ExitStack):
    """`nodes` hold the data, and `flags` make a service use them. `down_after` is in seconds."""

    def __enter__(self):
        require_slow_half("replicas")
        try:
            self._start()
            self.settle()
        except BaseException:
            self.close()
            raise
        return self

    def primaries(self):
        return [node for node in self.nodes if node.role == "master"]

    def replicas(self, primary):
        return [node for node in self.nodes if node.follows(primary)]

    def settle(self):
        """Wait until every node has its place again, and another failover could begin."""
        wait_until(self._is_settled, "the replicas to settle", 120)

    @contextlib.contextmanager
    def lagging(self, primary):
        """What the primary takes meanwhile dies with it. A replica that was only paused would find it in its socket."""
        key = next(key for key in map("ballast:{}".format, itertools.count()) if self.primary(key) is primary)
        with contextlib.ExitStack() as stack:
            for replica in self.replicas(primary):
                stack.enter_context(replica.paused())
            primary.client.pipeline(transaction=False).set(key, bytes(BALLAST_BYTES)).delete(key).execute()
            yield

    def _at(self, port):
        return next(node for node in self.nodes if node.port == port)


class Sentinels(Replicated):
    """A primary and its replicas. `node_flags` go to each of them."""

    def __init__(self, *node_flags, replicas=1, sentinels=1, down_after=3):
        super().__init__()
        self.nodes = [Node(*node_flags) for _ in range(1 + replicas)]
        self.sentinels = [Sentinel(self.nodes[0], sentinels // 2 + 1, down_after) for _ in range(sentinels)]
        self.url = self.url_of(*(sentinel.port for sentinel in self.sentinels))
        self.flags = ["--redis", self.url]

    @staticmethod
    def url_of(*ports):
        hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
        return f"redis+sentinel://:{PASSWORD}@{hosts}/{NAME}/0?sentinel_password=watch"

    def primary(self, _key=None):
        return self._at(self.sentinels[0].primary_port)

    def fail_over(self, old, sentinel=None):
        """As an operator would. The old primary learns of it only many seconds after this returns."""
        (sentinel or self.sentinels[0]).client.execute_command("SENTINEL FAILOVER", NAME)
        self.wait_for_successor(old)

    def wait_for_successor(self, old):
        wait_until(lambda: all(each.primary_port != old.port for each in self.sentinels), "a new primary", 120)

    def bring_back(self, node):
        """Start a node that was killed, as a replica."""
        command = node.command
        node.command = [*command, "--replicaof", "127.0.0.1", str(self.primary().port)]
        node.start()
        node.command = command

    def _start(self):
        primary, *replicas = map(self.enter_context, self.nodes)
        for replica in replicas:
            replica.client.replicaof("127.0.0.1", primary.port)
        # A Sentinel looks for replicas as it starts, and then only every ten seconds.
        wait_until(lambda: self.replicas(primary) == replicas, "replication")
        for sentinel in self.sentinels:
            self.enter_context(sentinel)

    def _is_settled(self):
        primary, replicas, peers = self.primary(), len(self.nodes) - 1, len(self.sentinels) - 1
        agreed = all(each.primary_port == primary.port and each.is_ready(replicas, peers) for each in self.sentinels)
        return agreed and len(self.replicas(primary)) == replicas


class ReplicatedCluster(Replicated):
    """Three primaries with a replica each. `node_flags` go to all six."""

    def __init__(self, *node_flags, down_after=3):
        super().__init__()
        flags = ("--cluster-enabled", "yes", "--cluster-node-timeout", str(down_after * 1000), *node_flags)
        self._buses = [free_port() for _ in range(6)]
        self.nodes = [Node(*flags, "--cluster-port", str(bus)) for bus in self._buses]
        self.url = self.nodes[0].url
        self.flags = ["--redis", self.url, "--redis-cluster"]

    def primary(self, key=""):
        """The one that holds that key."""
        slot, witness = key_slot(key.encode()), next(node for node in self.nodes if node.role)
        return next(self._at(port) for first, last, port in _slots(witness) if first <= slot <= last)

    def fail_over(self, old):
        """As an operator would."""
        self.replicas(old)[0].client.execute_command("CLUSTER FAILOVER")
        self.wait_for_successor(old)

    def wait_for_successor(self, old):
        def is_replaced():
            return all(port != old.port for node in self.nodes if node.role for *_, port in _slots(node))

        wait_until(is_replaced, "a new primary", 120)

    def bring_back(self, node):
        """Start a node that was killed. The others tell it that it is a replica."""
        node.start()

    def _start(self):
        for node in self.nodes:
            self.enter_context(node)
        for index, node in enumerate(self.nodes[:3]):
            node.client.execute_command("CLUSTER SET-CONFIG-EPOCH", index + 1)
            node.client.execute_command("CLUSTER ADDSLOTSRANGE", index * 16384 // 3, (index + 1) * 16384 // 3 - 1)
        self._meet()
        wait_until(lambda: all(len(_slots(node)) == 3 for node in self.nodes), "the cluster to form")
        for primary, replica in zip(self.nodes[:3], self.nodes[3:], strict=True):
            replica.client.execute_command("CLUSTER REPLICATE", primary.client.execute_command("CLUSTER MYID"))
        self._meet()

    def _meet(self):
        """Each tells every other what it is, which is quicker than gossip."""
        for (node, _), (other, bus) in itertools.combinations(zip(self.nodes, self._buses, strict=True), 2):
            node.client.execute_command("CLUSTER MEET", "127.0.0.1", other.port, bus)

    def _is_settled(self):
        if [len(self.replicas(primary)) for primary in self.primaries()] != [1, 1, 1]:
            return False
        for node in self.nodes:
            known = node.client.execute_command("CLUSTER NODES").values()
            flags = sorted(each["flags"].removeprefix("myself,") for each in known)
            is_up = node.client.execute_command("CLUSTER INFO")["cluster_state"] == "ok"
            if not is_up or flags != ["master"] * 3 + ["slave"] * 3:
                return False
        return True


def _slots(node):
    return [(first, last, primary[1]) for first, last, primary, *_ in node.client.execute_command("CLUSTER", "SLOTS")]
