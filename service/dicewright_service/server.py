"""Running an app on gunicorn, with gevent workers so that one can hold thousands of idle streams."""

import logging
import os
import resource
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import gevent
import orjson
from gunicorn import glogging, util
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

from .settings import Settings
from .wire.problems import MEDIA_TYPE, TITLES, Problem

log = logging.getLogger("dicewright")

METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
LAST_CALL_SECONDS = 1


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        # gunicorn answers broken HTTP by itself, in HTML, and has no hook for that.
        util.write_error = _write_problem
        # Told of other workers, gunicorn accepts one connection for each turn of the loop, and a busy worker then
        # never catches up with callers who reconnect together. This is the worker's own copy of the setting.
        self.cfg.set("workers", 1)
        self._idle: dict[gevent.Greenlet[..., Any], gevent.Timeout] = {}
        super().init_process()

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """The wait for a connection's next request, which a worker that is going cuts short."""
        waiter: Any = gevent.getcurrent()
        seconds = self.cfg.keepalive if self.alive else LAST_CALL_SECONDS
        with gevent.Timeout(seconds, False) as self._idle[waiter]:  # type: ignore[arg-type]
            try:
                yield
            finally:
                del self._idle[waiter]

    def _close_idle(self) -> None:
        for waiter, timeout in list(self._idle.items()):
            if self._idle.get(waiter) is timeout:
                waiter.kill(timeout)

    def handle_exit(self, *arguments: Any) -> None:
        super().handle_exit(*arguments)
        # gunicorn waits for every connection, and neither idle ones nor streams end by themselves.
        # Spawned, because a signal handler must not block.
        gevent.spawn_later(LAST_CALL_SECONDS, self._close_idle)
        if house := getattr(getattr(self, "wsgi", None), "extensions", {}).get("house"):
            gevent.spawn(house.close)

    def handle_request(self, listener: Any, request: Any, client: Any, address: Any) -> None:
        # Without this, one keep-alive connection that always has a request ready would keep the worker to itself.
        gevent.sleep(0)
        client.settimeout(self.app.settings.stall_seconds)
        try:
            super().handle_request(listener, request, client, address)
        except TimeoutError:
            log.info("dropped a caller that stopped reading")
            raise StopIteration from None  # gunicorn's way to say: close the connection
        client.settimeout(None)


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.INFO
        self.error_log.propagate = True

    def access(self, *_: object) -> None:
        """The app logs its own requests."""


class Server(BaseApplication):  # type: ignore[misc]
    """`make_app` runs in each worker, once gevent has patched it, so it should do its own imports."""

    def __init__(self, settings: Settings, make_app: Callable[[], Any]) -> None:
        self.settings = settings
        self.make_app = make_app
        super().__init__()

    def load_config(self) -> None:
        settings = self.settings
        config = {
            "bind": f"[{settings.host}]:{settings.port}"
            if ":" in settings.host
            else f"{settings.host}:{settings.port}",
            "workers": settings.workers,
            "worker_class": f"{__name__}.Worker",
            "worker_connections": settings.connections,
            "keepalive": settings.keepalive_seconds,
            "graceful_timeout": settings.graceful_seconds,
            "logger_class": f"{__name__}.Logger",
            "proc_name": "dicewright",
            "control_socket_disable": True,
            "when_ready": _announce,
            "child_exit": _forget_gauges,
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.make_app()

    def run(self) -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = self.settings.connections + 1000  # and Redis, pipes and files
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(hard, wanted)), hard))
        master = os.getpid()
        folder = os.environ[METRICS_FOLDER] = tempfile.mkdtemp(prefix="dicewright-metrics-")
        try:
            super().run()
        finally:
            if os.getpid() == master:  # a worker that ends comes through here too
                shutil.rmtree(folder, ignore_errors=True)


def _announce(arbiter: Any) -> None:
    log.info("Play at %s/ and read the API at %s/docs", arbiter.LISTENERS[0], arbiter.LISTENERS[0])


def _forget_gauges(_arbiter: Any, worker: Any) -> None:
    """A dead worker's counts still count, but its streams are gone."""
    for file in Path(os.environ[METRICS_FOLDER]).glob(f"gauge_live*_{worker.pid}.db"):
        file.unlink()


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
