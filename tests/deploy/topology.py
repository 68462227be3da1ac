"""What deploy/ describes, as local processes. Of the shipped configuration only paths and addresses are changed."""

import contextlib
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import redis

from tests.support.calling import client_for
from tests.support.replicated import ReplicatedCluster, Sentinels
from tests.support.servers import ROOT, Process, Service, program

DEPLOY = ROOT / "deploy"
STORES = ("redis", "sqlite", "sentinel", "cluster")


def edited(path, changes):
    text = Path(path).read_text()
    for old, new in changes.items():
        assert old in text, f"{path} no longer has {old!r}"
        text = text.replace(old, new)
    return text


def read_env(path):
    lines = (line for line in Path(path).read_text().splitlines() if line and not line.startswith("#"))
    return dict(line.split("=", 1) for line in lines)


def copy_with_secrets(folder):
    """A copy of deploy/ in which `make-secrets` has run."""
    copy = shutil.copytree(DEPLOY, folder / "deploy", ignore=shutil.ignore_patterns("secrets"))
    subprocess.run([copy / "make-secrets"], check=True, capture_output=True)
    return copy


def fixed_replicas(*ports):
    """replicas.conf with a list of ports in place of Docker's DNS."""
    text = edited(DEPLOY / "nginx/replicas.conf", {"resolver 127.0.0.11:53": "# no resolver"})
    line = next(line for line in text.splitlines(keepends=True) if "server service:8000 resolve" in line)
    return text.replace(line, "".join(line.replace("service:8000 resolve", f"127.0.0.1:{port}") for port in ports))


class Nginx(Process):
    """`listen` has further changes to listen.conf, and `changes` to nginx.conf."""

    def __init__(self, replicas, *, listen=None, changes=None):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        files = {
            "nginx.conf": edited(DEPLOY / "nginx/nginx.conf", {" /tmp/": f" {self.folder}/", **(changes or {})}),
            "listen.conf": edited(DEPLOY / "nginx/listen.conf", {**(listen or {}), "8080": f"127.0.0.1:{self.port}"}),
            "replicas.conf": replicas,
        }
        for name, text in files.items():
            (self.folder / name).write_text(text)
        self.command = [program("nginx"), "-e", "stderr", "-c", str(self.folder / "nginx.conf")]
        # Started by root, its workers would become a user who cannot enter the folder.
        self.command += ["-g", "user root;"] if os.geteuid() == 0 else []
        self.http = client_for(self.url)

    def answers(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def __exit__(self, *_):
        self.http.close()
        super().__exit__()


class TlsNginx(Nginx):
    """With the TLS lines of listen.conf. `trusted` is for its callers."""

    def __init__(self, replicas, folder):
        request = "req -x509 -newkey ed25519 -nodes -keyout tls.key -out tls.crt -subj /CN=test -addext"
        command = [program("openssl"), *request.split(), "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        super().__init__(replicas, listen={"listen 8080;": "", "#tls ": "", "/etc/nginx/tls": str(folder)})
        self.url = f"https://127.0.0.1:{self.port}"
        self.trusted = ssl.create_default_context(cafile=folder / "tls.crt")


class ShippedRedis(Process):
    """`flags` override redis.conf."""

    def __init__(self, secrets, *flags):
        super().__init__()
        self.secrets = secrets
        changes = {
            "port 6379": f"bind 127.0.0.1\nport {self.port}",
            "dir /data": f"dir {self.folder}",
            "/etc/redis/": f"{self.secrets}/",
        }
        (self.folder / "redis.conf").write_text(edited(DEPLOY / "redis/redis.conf", changes))
        self.command = [program("redis-server"), str(self.folder / "redis.conf"), *flags]
        shipped_url = read_env(self.secrets / "service.env")["DICEWRIGHT_REDIS"]
        self.url = shipped_url.replace("@redis:6379", f"@127.0.0.1:{self.port}")
        self.client = redis.Redis.from_url(self.url, socket_timeout=10)

    def answers(self):
        with contextlib.suppress(redis.ConnectionError):
            return self.client.ping()


class Topology(contextlib.ExitStack):
    """nginx, two replicas and one of `STORES`. `flags` and `how` go to each replica, and `apps` into the apps file.

    Only the single Redis is shipped. `redis` is that server, the Sentinels or the cluster. `data` is SQLite's folder.
    """

    def __init__(self, *flags, store="redis", redis_flags=(), apps="", **how):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(prefix="dicewright-test-"))
        self.data = self.folder / "data"
        secrets = copy_with_secrets(self.folder) / "secrets"
        with (secrets / "apps.toml").open("a") as file:
            file.write(apps)
        self.env = read_env(DEPLOY / "service.env") | {
            "DICEWRIGHT_SIGNING_KEY": str(secrets / "signing-key.pem"),
            "DICEWRIGHT_APPS": str(secrets / "apps.toml"),
            "DICEWRIGHT_TABLES": str(self.folder / "tables"),
            "TMPDIR": str(self.folder),  # a replica that is killed cannot tidy up
        }
        self.env["DICEWRIGHT_TRUSTED_PROXY"] += ",127.0.0.1/32"
        if store == "sqlite":
            self.redis, self.flags = None, (*flags, "--data", self.data)
        elif store == "redis":
            self.redis, self.flags = ShippedRedis(secrets, *redis_flags), flags
            self.env["DICEWRIGHT_REDIS"] = self.redis.url
        else:
            kind = {"sentinel": partial(Sentinels, sentinels=3), "cluster": ReplicatedCluster}[store]
            self.redis = kind(*redis_flags, down_after=5)
            self.flags = (*flags, *self.redis.flags)
        self.replicas = [Service(*self.flags, env=self.env, **how) for _ in range(2)]
        self.nginx = Nginx(fixed_replicas(*(replica.port for replica in self.replicas)))
        self.url, self.http = self.nginx.url, self.nginx.http

    def __enter__(self):
        with contextlib.ExitStack() as starting:
            starting.callback(shutil.rmtree, self.folder, ignore_errors=True)
            for process in filter(None, (self.redis, *self.replicas, self.nginx)):
                starting.enter_context(process)
            self.push(starting.pop_all())
        return self
