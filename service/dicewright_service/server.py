"""Running an app on gunicorn, with gevent workers so that one can hold thousands of idle streams."""

import resource
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
import orjson
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

from .settings import Settings
from .wire.problems import MEDIA_TYPE, TITLES, Problem

# gunicorn's default of 1,000 would let idle streams starve every request.
CONNECTIONS = 12_000


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        # gunicorn answers broken HTTP by itself, in HTML, and has no hook for that.
        util.write_error = _write_problem
        super().init_process()

    def handle_exit(self, *arguments: Any) -> None:
        super().handle_exit(*arguments)
        # Streams never finish by themselves. Spawned, because a signal handler must not block.
        if house := getattr(getattr(self, "wsgi", None), "extensions", {}).get("house"):
            gevent.spawn(house.close)

    def handle_request(self, *arguments: Any) -> None:
        # Without this, one keep-alive connection that always has a request ready would keep the worker to itself.
        gevent.sleep(0)
        super().handle_request(*arguments)


class Server(BaseApplication):  # type: ignore[misc]
    """`make_app` runs in each worker, once gevent has patched it, so it should do its own imports."""

    def __init__(self, settings: Settings, make_app: Callable[[], Any]) -> None:
        self.settings = settings
        self.make_app = make_app
        super().__init__()

    def load_config(self) -> None:
        host = self.settings.host
        config = {
            "bind": f"[{host}]:{self.settings.port}" if ":" in host else f"{host}:{self.settings.port}",
            "workers": self.settings.workers,
            "worker_class": f"{__name__}.Worker",
            "worker_connections": CONNECTIONS,
            "keepalive": 5,
            "proc_name": "dicewright",
            "control_socket_disable": True,
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.make_app()

    def run(self) -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS + 1000 if hard == resource.RLIM_INFINITY else min(hard, CONNECTIONS + 1000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        super().run()


def _write_problem(client: Any, status: int, reason: str, _message: str) -> None:
    if status == 500:
        problem = Problem("internal_error", "something went wrong in the service")
    else:
        problem = Problem("malformed_request", f"the request is not HTTP that can be served: {reason.lower()}")
    body = orjson.dumps(problem.to_dict())
    head = (
        f"HTTP/1.1 {problem.status} {TITLES[problem.status]}\r\nConnection: close\r\n"
        f"Content-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, head.encode() + body)
