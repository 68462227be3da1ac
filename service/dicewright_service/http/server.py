"""Running an app on gunicorn, with gevent workers so that one can hold thousands of idle streams."""

import fcntl
import logging
import os
import resource
import shutil
import socket
import struct
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import gevent
import msgspec
from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from ..runtime.settings import Settings
from .problems import MEDIA_TYPE, TITLES, Problem

log = logging.getLogger("dicewright")

METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
LAST_CALL_SECONDS = 1
# What the kernel takes for a reader beyond what is on its way. By itself it takes megabytes for one who never reads.
UNSENT_BYTES = 128 * 1024
# A Python that was built for old systems, as conda's is, lacks the name though the kernel has the option.
_NOTSENT_LOWAT = getattr(socket, "TCP_NOTSENT_LOWAT", 25 if sys.platform == "linux" else 0)


class Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn does not promise these methods, so its version is bounded and the tests cover each."""

    def init_process(self) -> None:
        # Told of other workers, gunicorn accepts one connection for each turn of the loop, and a busy worker then
        # never catches up with callers who reconnect together. This is the worker's own copy of the setting.
        self.cfg.set("workers", 1)
        self._idle: dict[gevent.Greenlet[..., Any], gevent.Timeout] = {}
        self._is_quitting = False
        for listener in self.sockets if _NOTSENT_LOWAT else ():
            with suppress(OSError):  # some sandboxes lack it
                listener.setsockopt(socket.IPPROTO_TCP, _NOTSENT_LOWAT, UNSENT_BYTES)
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
        def close(waiter: Any) -> None:
            if timeout := self._idle.get(waiter):
                waiter.throw(timeout)

        # Each is looked at and ended in one step. `kill` would leave time for a request to begin, and get a 500.
        for waiter in list(self._idle):
            gevent.get_hub().loop.run_callback(close, waiter)

    def handle_exit(self, *arguments: Any) -> None:
        super().handle_exit(*arguments)
        # gunicorn waits for every connection, and neither idle ones nor streams end by themselves.
        # Spawned, because a signal handler must not block.
        gevent.spawn_later(LAST_CALL_SECONDS, self._close_idle)
        for name in ("sessions", "apps"):
            if service := getattr(getattr(self, "wsgi", None), "extensions", {}).get(name):
                gevent.spawn(service.close)

    def handle_quit(self, *arguments: Any) -> None:
        # Ctrl-C comes twice, from the terminal and from the master, and the second would break into the exit.
        if not self._is_quitting:
            self._is_quitting = True
            super().handle_quit(*arguments)

    def handle_request(self, listener: Any, request: Any, client: Any, address: Any) -> None:
        # Without this, one keep-alive connection that always has a request ready would keep the worker to itself.
        gevent.sleep(0)
        client.settimeout(self.app.settings.stall_seconds)
        try:
            super().handle_request(listener, request, client, address)
        except OSError as error:  # the caller has gone or has been dropped, or its answer was broken off
            if isinstance(error, TimeoutError):
                log.info("dropped a caller that stopped reading")
            # A reset frees what the kernel holds, and even in HTTP/1.0 it cannot pass for the end of an answer.
            with suppress(OSError):
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            raise StopIteration from None  # gunicorn's way to say: close the connection
        client.settimeout(None)

    def handle_error(self, request: Any, client: Any, address: Any, error: BaseException) -> None:
        """gunicorn's own would answer in HTML, and log what it could not parse, which may be the tail of a body."""
        if isinstance(error, ParseException):
            log.warning("Invalid request from ip=%s: %s", address[0] if address else "", type(error).__name__)
            too_long = isinstance(error, LimitRequestLine | LimitRequestHeaders)
            cause = "its line or headers are too long" if too_long else "it is malformed"
            problem = Problem("malformed_request", f"the request is not HTTP that can be served: {cause}")
        else:
            log.error("a request failed", exc_info=error)
            problem = Problem("internal_error", "something went wrong in the service")
        body = msgspec.json.encode(problem.to_dict())
        head = (
            f"HTTP/1.1 {problem.status} {TITLES[problem.status]}\r\nConnection: close\r\nCache-Control: no-store\r\n"
            f"Content-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.setblocking(False)
            client.sendall(head.encode() + body)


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
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # systemd's cleaner spares a folder that is locked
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
        file.unlink(missing_ok=True)
