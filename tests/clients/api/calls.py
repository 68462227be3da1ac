"""What the proxy can do to a request, whichever door it came by."""

import json
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urlsplit


@dataclass
class Request:
    method: str
    path: str
    route: str
    headers: Message
    body: bytes
    door: str
    is_follow: bool


class Call:
    """One request. A fault is a function that takes it and does something, such as `Call.forward`.

    It has `command`, `path`, `headers` and `body` as in HTTP, which a fault may change. If the fault gives no whole
    answer, the proxy hangs up. Each door supplies `answer`, `_ask` and `_wait_for_hang_up`.
    """

    is_follow = is_push = False

    @property
    def route(self):
        return urlsplit(self.path).path

    @property
    def is_stream(self):
        return self.route.endswith("/events")

    @property
    def is_news(self):
        """Whether it is one of the ways to hear of others' moves."""
        return self.is_stream or self.is_follow or self.is_push or "wait=" in self.path

    def as_request(self):
        return Request(self.command, self.path, self.route, self.headers, self.body, self.door, self.is_follow)

    def forward(self, *, cut_after=None, rewrite=None):
        """Pass it on. `rewrite` changes each JSON document of the answer in place; `cut_after` counts bytes."""
        with self._ask() as (status, headers, body):
            if self.is_stream and status == 200:
                self._stream(body, cut_after, rewrite)
            else:
                self.answer(status, rewritten(body.read(), rewrite), headers, cut_after=cut_after)

    def drop_request(self):
        """Hang up before the server hears of it."""

    def drop_answer(self):
        """Hang up after the server has acted."""
        with self._ask():
            pass

    def repeat(self):
        """Deliver it twice, and give the second answer."""
        self.drop_answer()
        self.forward()

    def bad_gateway(self):
        """Deliver it, and then answer and hang up as a proxy that lost its server would."""
        self.drop_answer()
        self.answer(502, b"<html><h1>502 Bad Gateway</h1></html>", {"Content-Type": "text/html"})
        self.close_connection = True

    def stall(self):
        """Say nothing more, until the client hangs up."""
        self._wait_for_hang_up()


def as_bytes(body):
    return body if isinstance(body, bytes) else json.dumps(body).encode()


def rewritten(body, rewrite):
    if not (rewrite and body):
        return body
    document = json.loads(body)
    rewrite(document)
    return as_bytes(document)
