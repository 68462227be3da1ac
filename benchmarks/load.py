"""A small load generator for servers on loopback. It parses no more than it must, since it shares their cores."""

import random
import selectors
import socket
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable

import psutil

# Yields a request, and is sent the body of its answer.
Talk = Generator[bytes, bytes, None]


def post(path: str, body: bytes, headers: str = "") -> bytes:
    head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json\r\n{headers}"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def cpu_seconds(pid: int) -> float:
    """Of that process and all below it."""
    return cpu_meter(pid)()


def cpu_meter(*pids: int) -> Callable[[], float]:
    """Reads the seconds of those processes and of all that are below them now, which are slow to find."""
    roots = map(psutil.Process, pids)
    clocks = [_cpu_clock(each.pid) for root in roots for each in (root, *root.children(recursive=True))]
    return lambda: sum(map(time.clock_gettime, clocks))


def _cpu_clock(pid: int) -> int:
    """What Linux's `clock_getcpuclockid` gives. It counts nanoseconds, where /proc has hundredths of a second."""
    return ~pid << 3 | 2


class _Line:
    def __init__(self, port: int, talk: Talk) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.talk = talk
        self.request = next(talk)
        self.received = b""
        self.due = 0.0

    def is_answered(self) -> bool:
        piece = self.socket.recv(1 << 16)
        if not piece:
            raise ConnectionError("the server closed a connection")
        self.received += piece
        head, found, body = self.received.partition(b"\r\n\r\n")
        if not found or len(body) < int(head.partition(b"Content-Length: ")[2].split()[0]):
            return False
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"the server refused a request: {body!r}")
        self.received, self.request = b"", self.talk.send(body)
        return True


class Load:
    """One keep-alive connection for each talk."""

    def __init__(self, port: int, talks: Iterable[Talk]) -> None:
        self._lines = [_Line(port, talk) for talk in talks]
        self._selector = selectors.SelectSelector()  # epoll's time-outs are whole milliseconds
        for line in self._lines:
            self._selector.register(line.socket, selectors.EVENT_READ, line)

    def __enter__(self) -> "Load":
        return self

    def __exit__(self, *_: object) -> None:
        for line in self._lines:
            line.socket.close()

    def run(self, count: int, rate: float | None = None) -> list[float]:
        """Make `count` requests, flat out or arriving at random at `rate` a second, and return their latencies.

        A latency runs from when the request was due, so that waiting for a free connection counts.
        """
        arrivals, due, chance = deque[float](), time.perf_counter(), random.Random(0)
        for _ in range(count):
            due += chance.expovariate(rate) if rate else 0
            arrivals.append(due)
        free, latencies, give_up = deque(self._lines), list[float](), due + 300
        while len(latencies) < count:
            now = time.perf_counter()
            if now > give_up:
                raise TimeoutError("the server stopped answering")
            while free and arrivals and arrivals[0] <= now:
                line = free.popleft()
                line.due = arrivals.popleft()
                line.socket.sendall(line.request)
            for key, _ in self._selector.select(max(0, arrivals[0] - now) if free and arrivals else 1):
                if key.data.is_answered():
                    latencies.append(time.perf_counter() - key.data.due)
                    free.append(key.data)
        return latencies
