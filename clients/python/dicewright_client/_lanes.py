"""The client's connections, each in an httpx client of its own, which one request has at a time.

One httpx client for all would be slow and unsafe. Its pool goes through every connection for each idle one, twice a
request, and it lets one thread close a connection as idle that another has just been given.
"""

import os
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.cookiejar import CookieJar
from typing import Any, Generic, TypeVar

import httpx

Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)

# An idle connection goes before the service, after 5 seconds, would close it.
IDLE_SECONDS = 3
# HTTP_PROXY is for the way out. A proxy cannot reach this machine's own service, and must not see its tokens.
THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
DIRECT = {f"all://[{host}]" if ":" in host else f"all://{host}": None for host in THIS_MACHINE}
CLOSED = "the client is closed"


class Lane(Generic[Http]):
    def __init__(self, http: Http, *, is_own: bool) -> None:
        self.http: Http = http
        self.is_own = is_own
        self.is_cut = False
        self.idle_since = 0.0
        self._socket: socket.socket | None = None

    def trace(self, event: str, about: dict[str, Any]) -> None:
        """httpx's `trace` hook, which is the one way to learn the socket before an answer has begun."""
        if event.endswith((".connect_tcp.complete", ".start_tls.complete")) and self.is_own:
            self._socket = about["return_value"].get_extra_info("socket")
            if self.is_cut:
                self.cut()

    async def trace_on_a_loop(self, event: str, about: dict[str, Any]) -> None:
        """Closing an httpx client misses a connection that is still being made, so its request is stopped here."""
        if self.is_cut and event.endswith(".send_request_headers.started"):
            raise RuntimeError(CLOSED)

    def cut(self) -> None:
        """Wakes a thread that is waiting on the connection, as closing it would not."""
        self.is_cut = True
        if self._socket:
            with suppress(OSError):
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # not TLS's own, which the reader would trip on


class Lanes(Generic[Http]):
    """It does no I/O: whoever is handed a client that is no longer wanted must close it."""

    def __init__(self, source: Http | Callable[[], Http]) -> None:
        self._source: Http | Callable[[], Http] = source
        self._pid = os.getpid()
        self._idle: deque[Lane[Http]] = deque()
        self._busy: set[Lane[Http]] = set()
        self._is_closed = False
        # The collector may end a forgotten stream, and give its lane back, at any point.
        self._mutex = threading.RLock()

    def take(self) -> Lane[Http]:
        if not callable(self._source):
            return Lane(self._source, is_own=False)
        with self._mutex:
            if self._is_closed:
                raise RuntimeError(CLOSED)
            if self._pid != os.getpid():  # those connections are the parent's
                self._pid, self._idle, self._busy = os.getpid(), deque(), set()
            lane = self._idle.pop() if self._idle else Lane(self._source(), is_own=True)
            self._busy.add(lane)
            return lane

    def give_back(self, lane: Lane[Http], *, is_sound: bool) -> list[Http]:
        """The clients to close."""
        if not lane.is_own:
            return []
        with self._mutex:
            self._busy.discard(lane)
            if self._is_closed or lane.is_cut or not is_sound:
                return [lane.http]
            lane.idle_since = time.monotonic()
            self._idle.append(lane)
            stale = []
            while lane.idle_since - self._idle[0].idle_since > IDLE_SECONDS:
                stale.append(self._idle.popleft().http)
            return stale

    def close(self) -> tuple[list[Lane[Http]], list[Lane[Http]]]:
        """The idle lanes, and the busy ones, which are cut."""
        with self._mutex:
            self._is_closed = True
            if self._pid != os.getpid():
                return [], []
            idle, self._idle = list(self._idle), deque()
            for lane in (busy := list(self._busy)):
                lane.cut()
            return idle, busy


def tls_for(url: str) -> ssl.SSLContext:
    """The certificates take long to read, so that is done once. Plain http needs none, and trusts none."""
    return httpx.create_ssl_context() if url.lower().startswith("https") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def maker(kind: type[Http], tls: ssl.SSLContext) -> Callable[[], Http]:
    limits = httpx.Limits(keepalive_expiry=IDLE_SECONDS)
    return partial(kind, verify=tls, limits=limits, mounts=DIRECT, cookies=CookieJar())
