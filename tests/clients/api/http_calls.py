"""The proxy's HTTP door, by which the upgrade to a socket comes too."""

import http.client
import socket
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from tests.clients.api.calls import Call, as_bytes, rewritten
from tests.clients.api.socket_calls import Relay

OWN_HEADERS = ("connection", "content-length", "transfer-encoding", "date", "server")


class HttpCall(Call, BaseHTTPRequestHandler):
    door = "http"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        proxy = self.server.proxy
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.close_connection = True  # until an answer is whole
        with suppress(OSError, http.client.HTTPException):
            if self.headers.get("Upgrade", "").lower() == "websocket":
                proxy.upgrades.append(self.as_request())
                proxy.upgrade(self)
            else:
                proxy.meet(self)

    do_OPTIONS = do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass

    def open_stream(self, data=b""):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(data)

    def open_socket(self):
        """Pass an upgrade on, and then each message, for as long as both ends stay."""
        address = urlsplit(self.server.proxy.upstream)
        with socket.create_connection((address.hostname, address.port)) as upstream, upstream.makefile("rb") as heard:
            upstream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            upstream.sendall(_head(f"GET {self.path} HTTP/1.1\r\n".encode(), self.headers))
            first, headers = heard.readline(), http.client.parse_headers(heard)
            if first.split()[1:2] == [b"101"]:
                self.wfile.write(_head(first, headers))
                Relay(self.server.proxy, self.headers, (self.connection, self.rfile), (upstream, heard)).run()
            elif first:
                self.answer(int(first.split()[1]), heard.read(int(headers["Content-Length"])), _passed_on(headers))

    def answer(self, status, body=b"", headers=None, *, cut_after=None):
        body = as_bytes(body)
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:cut_after])
        self.close_connection = cut_after is not None and cut_after < len(body)

    @contextmanager
    def _ask(self):
        with closing(http.client.HTTPConnection(urlsplit(self.server.proxy.upstream).netloc, timeout=120)) as upstream:
            upstream.request(self.command, self.path, self.body or None, dict(self.headers))
            answer = upstream.getresponse()
            yield answer.status, _passed_on(answer.headers), answer

    def _stream(self, lines, cut_after, rewrite):
        self.open_stream()
        sent = 0
        for line in lines:
            if line.startswith(b"data: "):
                line = b"data: %b\n" % rewritten(line[6:-1], rewrite)
            self.wfile.write(line if cut_after is None else line[: cut_after - sent])
            sent += len(line)
            if cut_after is not None and sent >= cut_after:
                return

    def _wait_for_hang_up(self):
        self.rfile.read()


def _passed_on(headers):
    return {name: value for name, value in headers.items() if name.lower() not in OWN_HEADERS}


def _head(first_line, headers):
    return first_line + "".join(f"{name}: {value}\r\n" for name, value in headers.items()).encode("latin-1") + b"\r\n"
