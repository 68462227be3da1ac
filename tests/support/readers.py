"""Large tables, and callers who ask for them and do not read."""

import json
import re
import socket
from pathlib import Path

import psutil
from websockets.frames import Frame, Opcode

from .tables import expect

HUGE_ROLL = {"type": "roll", "notation": "1000d6"}


def roll_hugely(tray, times, **action):
    """The answers' updates."""
    made = tray.view()["state"]["moves_made"]
    return [expect(tray.act(0, HUGE_ROLL | action, made + more), 200)["updates"][0] for more in range(times)]


def request(path, body=None, *, version="1.1", headers=None):
    """A GET, or with a body a POST."""
    text = "" if body is None else json.dumps(body)
    lines = "".join(f"{name}: {value}\r\n" for name, value in {"Content-Length": len(text), **(headers or {})}.items())
    return f"{'GET' if body is None else 'POST'} {path} HTTP/{version}\r\nHost: x\r\n{lines}\r\n{text}".encode()


def unread(stack, port, asked, source="127.0.0.1"):
    """A connection that has asked, and whose own kernel takes next to nothing of the answer."""
    line = stack.enter_context(socket.socket())
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.settimeout(120)
    line.bind((source, 0))
    line.connect(("127.0.0.1", port))
    line.sendall(asked)
    return line


def unread_socket(stack, port, source="127.0.0.1"):
    """The same, for a WebSocket that has been opened."""
    headers = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": 13}
    line = unread(stack, port, request("/v1/socket", headers=headers | {"Sec-WebSocket-Key": "A" * 22 + "=="}), source)
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += line.recv(4096)
    assert head.startswith(b"HTTP/1.1 101"), head
    return line


def frame(message, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, message if isinstance(message, bytes) else json.dumps(message).encode(), fin).serialize(
        mask=True
    )


def is_open(line):
    """Without reading from it. This is Linux's."""
    established = 1
    return line.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1)[0] == established


def unsent_bytes(port):
    """What the kernel holds for each of that server's callers, by their ports."""
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return {int(row[2][-4:], 16): int(row[4][:8], 16) for row in rows if int(row[1][-4:], 16) == port}


def peak_bytes(service):
    """The most memory that any of its workers has ever had."""
    statuses = (
        Path(f"/proc/{worker.pid}/status").read_text() for worker in psutil.Process(service.process.pid).children()
    )
    return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 for status in statuses)
