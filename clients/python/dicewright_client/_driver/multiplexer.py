"""All that there is to a client's one socket, but for its bytes.

A runner offers it each request as a call, and tells it what becomes of its sockets. It answers through a `Port`. It
never tries a failed request again: the driver does, as it would by HTTP.
"""

import json
import math
import re
from typing import Any, NamedTuple, Protocol, TypeGuard

from .feed import Feed, Feeds, Viewer, copy_of, viewer_of
from .steps import Request
from .view_shape import has, view_defect

# A transcript may be long, and would hold up every table.
SOCKET_PATH = re.compile(r"/v1/sessions(?:/([0-9A-Za-z_-]+)(?:/(?!transcript)[a-z]+)?)?(?:\?.*)?")
# In characters. However they are encoded, that is within the service's 80 KiB.
LONGEST_MESSAGE = 20_000
# The service cannot read a message that has one, so its refusal would have no id and never reach the call.
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
# All in seconds. Calls wait this long for a socket to open, and then go by HTTP while it goes on trying.
GRACE = 1
# A follow outlasts its last call by this much, since the next one is usually a move away.
LINGER = 2
IDLE = 60
LONGEST_REST = 60

_write_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, ensure_ascii=False).encode


class Port(Protocol):
    """What a runner does for the multiplexer. None of these may wait, fail or call it back. Sockets have numbers."""

    def now(self) -> float:
        """In seconds, from any start."""

    def open(self, socket: int) -> None:
        """Begin to connect. Later, report `opened` and each text `heard`, and `lost` if it fails at any point."""

    def send(self, socket: int, text: str) -> None: ...

    def close(self, socket: int) -> None:
        """Even one that is still opening, was lost, or is closed already."""

    def wake(self, seconds: float) -> None:
        """Call `tick` after that long, instead of when it was last asked for."""

    def answer(self, call: Any, message: dict[str, Any]) -> None:
        """End the call with the message's `status` and `body`, and any `request_id` and `retry_after`."""

    def fail(self, call: Any, code: str) -> None:
        """End the call as `unreachable` or `timed_out`."""

    def divert(self, call: Any) -> None:
        """Make the call by HTTP. It has not been carried out."""


class _Call(NamedTuple):
    request: Request
    session: str | None
    viewer: Viewer
    #: The message, without its id.
    text: str


class _Sent(NamedTuple):
    socket: int
    at: float
    deadline: float
    #: A call, the feed that asked to follow, or nothing for the greeting.
    asker: Any
    viewer: Viewer


class Multiplexer:
    def __init__(self, port: Port, timeout: float, api_key: str | None = None) -> None:
        """The `api_key` is for a runner that cannot put it in a header."""
        self._port, self._timeout, self._api_key = port, timeout, api_key
        self._calls: dict[Any, _Call] = {}
        self._queued: list[Any] = []
        self._sent: dict[int, _Sent] = {}
        self._feeds = Feeds()
        self._last_id = self._last_socket = 0
        # The one that takes new calls, or 0. Earlier ones may still owe answers.
        self._socket = 0
        self._is_ready = False
        # Sockets in a row that have answered no call.
        self._tries = 0
        self._began = self._grace_until = self._rest_until = self._heard_at = self._used_at = -math.inf
        self._due = math.inf
        # Of the last look that timed out. Its answer may only be long, and HTTP can tell while bytes still come.
        self._slow_path = ""

    @property
    def is_usable(self) -> bool:
        """Whether a call would go by a socket, as far as is known. If so, a follow is better than a stream."""
        return self._is_ready or not self._tries or self._port.now() < self._grace_until

    def ask(self, call: Any, request: Request) -> None:
        """`call` is a value that stands for this attempt alone. The port ends it once, perhaps before this returns."""
        path = SOCKET_PATH.fullmatch(request.path)
        if not path or (request.wait and not request.follow) or request.path == self._slow_path:
            return self._port.divert(call)
        if self._port.now() > self._due + GRACE:
            self.tick()  # the program was asleep, and its socket may be long dead
        fields = {"body": request.body, "token": request.token, "key": request.key}
        text = _text({"method": request.method, "path": request.path} | fields)
        if len(text) > LONGEST_MESSAGE or LONE_SURROGATE.search(text):
            return self._port.divert(call)
        self._calls[call] = _Call(request, path[1], viewer_of(request), text)
        return self._route(call)

    def forget(self, call: Any) -> None:
        """Its caller has gone."""
        asked = self._calls.pop(call, None)
        feed = self._feeds.find(asked.session, asked.viewer) if asked else None
        if feed and feed.waiting.pop(call, None) is not None and not feed.waiting:
            self._unfollow(feed)

    def opened(self, socket: int) -> None:
        """Only an answer shows that messages get through, so it begins with one that does no harm."""
        if socket == self._socket:
            self._send(_text({"api_key": self._api_key} if self._api_key else {"unfollow": "nothing"}), None, {})

    def heard(self, socket: int, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            return self.lost(socket)
        if is_current := socket == self._socket:
            self._heard_at = self._port.now()
        if has(message, {"id": int, "status": int}):
            self._answered(socket, message)
            if not is_current:
                self._close_if_spent(socket)
        elif is_current and message.get("reconnect"):
            self._retire()
        elif is_current and (feed := self._feeds.for_push(message)):
            if has(message.get("problem"), {"status": int}):
                self._end(feed, {"status": message["problem"]["status"], "body": message["problem"]})
            elif "view" in message:
                self._show(feed, message["view"])
        return None

    def lost(self, socket: int) -> None:
        for id, sent in list(self._sent.items()):
            if sent.socket == socket:
                del self._sent[id]
                self._fail(sent.asker, "unreachable")
        if socket == self._socket:
            for feed in self._feeds:
                self._fail(feed, "unreachable")  # so that the driver pauses, and counts its patience
            self._retire()
        else:
            self._port.close(socket)

    def tick(self) -> None:
        self._due = -math.inf  # so that the port is asked only once
        now = self._port.now()
        for id, sent in list(self._sent.items()):
            if now >= sent.deadline and id in self._sent:
                del self._sent[id]
                if (asked := self._calls.get(sent.asker)) and asked.request.method == "GET":
                    self._slow_path = asked.request.path
                self._fail(sent.asker, "timed_out")
                if sent.socket == self._socket and self._heard_at <= sent.at:
                    self._retire()
                else:
                    self._close_if_spent(sent.socket)
        for feed in self._feeds:
            if now >= self._feed_due(feed):
                self._follow(feed, feed.version) if feed.waiting else self._unfollow(feed)
        if self._calls:
            self._used_at = now
        if now >= self._socket_due():
            self._retire()
        if now >= self._grace_until:
            self._route_queued()
        times = [sent.deadline for sent in self._sent.values()] + [self._feed_due(it) for it in self._feeds]
        self._due = math.inf
        self._wake_by(min(*times, self._socket_due(), self._grace_until if self._queued else math.inf))

    def _route(self, call: Any) -> None:
        now = self._used_at = self._port.now()
        if not self._socket and now >= self._rest_until:
            self._open(now)
        request, session, viewer, _ = self._calls[call]
        if self._is_ready and request.follow and session:
            feed = self._feeds.find(session, viewer) or self._feeds.add(session, viewer)
            feed.waiting[call] = now + (request.wait or 0)
            if feed.version is None and not feed.is_asking:
                self._follow(feed, request.follow.after)
            self._serve(feed)
        elif self._is_ready:
            self._send_call(call)
        elif now < self._grace_until:
            self._queued.append(call)
            self._wake_by(self._grace_until)
        else:
            del self._calls[call]
            self._port.divert(call)

    def _route_queued(self) -> None:
        queued, self._queued = self._queued, []
        for call in queued:
            if call in self._calls:
                self._route(call)

    def _open(self, now: float) -> None:
        self._socket = self._last_socket = self._last_socket + 1
        self._began = now
        self._grace_until = now if self._tries else now + min(GRACE, self._timeout / 2)
        self._tries += 1
        self._port.open(self._socket)
        self._wake_by(self._socket_due())

    def _retire(self) -> None:
        """The socket takes no more calls. Those that only wait go to the next, or by HTTP."""
        socket, self._socket, self._is_ready, self._grace_until = self._socket, 0, False, -math.inf
        if self._tries:
            self._rest_until = self._port.now() + min(2 ** min(self._tries - 1, 10), LONGEST_REST)
        self._queued += [call for feed in self._feeds for call in feed.waiting]
        self._feeds = Feeds()
        self._sent = {id: sent for id, sent in self._sent.items() if sent.asker in self._calls}
        self._close_if_spent(socket)
        self._route_queued()

    def _close_if_spent(self, socket: int) -> None:
        if socket != self._socket and all(sent.socket != socket for sent in self._sent.values()):
            self._port.close(socket)

    def _send(self, text: str, asker: Any, viewer: Viewer, wait: float = 0) -> None:
        now = self._port.now()
        deadline = now + self._timeout + wait
        self._sent[self._write(text)] = _Sent(self._socket, now, deadline, asker, viewer)
        self._wake_by(deadline)

    def _write(self, text: str) -> int:
        self._last_id += 1
        self._port.send(self._socket, f'{{"id":{self._last_id},{text[1:]}')
        return self._last_id

    def _send_call(self, call: Any) -> None:
        request, _, viewer, text = self._calls[call]
        self._send(text, call, viewer, request.wait or 0)

    def _answered(self, socket: int, message: dict[str, Any]) -> None:
        sent, status, body = self._sent.pop(message["id"], None), message["status"], message.get("body")
        if sent and sent.asker is None:
            self._is_ready = status == 200 or not self._api_key
            return self._route_queued() if self._is_ready else self._retire()
        asker, is_current = sent and sent.asker, socket == self._socket
        if is_current:
            self._tries = 0
        if isinstance(asker, Feed):
            asker.is_asking = False
            if asker in self._feeds:
                self._show(asker, body, is_fresh=True) if status == 200 else self._end(asker, message)
            return None
        if status == 503 and not is_current and asker in self._calls:
            return self._route(asker)  # it crossed with `reconnect`
        if is_current and status < 300 and isinstance(body, dict):
            self._pass_on(body, sent)
        return self._answer(asker, message)

    def _pass_on(self, body: dict[str, Any], sent: _Sent | None) -> None:
        """An answer's updates will never be pushed, even if its own caller has gone."""
        feeds = self._feeds.for_answer(body, sent.viewer if sent else {})
        for feed in feeds if feeds and _is_view(body) else ():
            feed.take(copy_of(body))
            self._serve(feed)
        # After a time-out nobody knows whose answer it is, so each seat asks for itself.
        for feed in () if sent else self._feeds:
            if feed.viewer and feed.session == body.get("id") and not feed.is_asking:
                self._follow(feed, feed.version)

    def _answer(self, call: Any, message: dict[str, Any]) -> None:
        if self._calls.pop(call, None):
            self._port.answer(call, message)

    def _fail(self, asker: Any, code: str) -> None:
        if isinstance(asker, Feed):
            for call in self._unfollow(asker):
                self._fail(call, code)
        elif self._calls.pop(asker, None):
            self._port.fail(asker, code)

    def _follow(self, feed: Feed, after: int | None) -> None:
        """Also when a wait runs out, which finds a dead socket, and a share that a failover has lost."""
        feed.is_asking = True
        self._send(_text({"follow": feed.session, "after": after, **feed.viewer}), feed, feed.viewer)
        self._feeds.note_follow(feed, self._last_id)

    def _unfollow(self, feed: Feed) -> list[Any]:
        """The calls that were waiting."""
        if feed not in self._feeds:
            return []
        self._feeds.remove(feed)
        self._write(_text({"unfollow": feed.session, **feed.viewer}))
        return list(feed.waiting)

    def _end(self, feed: Feed, message: dict[str, Any]) -> None:
        """A 422 may be for another call's `after`, so then each asks for itself."""
        for call in (calls := self._unfollow(feed)):
            self._send_call(call) if message["status"] == 422 and len(calls) > 1 else self._answer(call, message)

    def _show(self, feed: Feed, view: Any, *, is_fresh: bool = False) -> None:
        if _is_view(view):
            feed.take(view)
            self._serve(feed, is_fresh=is_fresh)
        else:
            self._end(feed, {"status": 200, "body": view})  # the driver says what is wrong with it

    def _serve(self, feed: Feed, *, is_fresh: bool = False) -> None:
        now = feed.used_at = self._port.now() if feed.waiting else feed.used_at
        for call, until in list(feed.waiting.items()) if feed.version is not None else ():
            follow = self._calls[call].request.follow
            assert follow
            if not feed.reaches(follow.after):
                del feed.waiting[call]
                self._send_call(call)
            elif feed.has_news(follow) or (is_fresh and now >= until):
                del feed.waiting[call]
                self._answer(call, {"status": 200, "body": feed.since(follow.after)})
        if feed.is_finished and not feed.waiting:
            self._unfollow(feed)
        else:
            self._wake_by(self._feed_due(feed))

    def _feed_due(self, feed: Feed) -> float:
        return math.inf if feed.is_asking else min(feed.waiting.values(), default=feed.used_at + LINGER)

    def _socket_due(self) -> float:
        """When it is given up, for not opening or for having no work."""
        if not self._socket:
            return math.inf
        return self._used_at + IDLE if self._is_ready else self._began + self._timeout

    def _wake_by(self, time: float) -> None:
        if time < self._due:
            self._due = time
            self._port.wake(max(0, time - self._port.now()))


def _text(fields: dict[str, Any]) -> str:
    present = {name: value for name, value in fields.items() if value is not None}
    return _write_json(present)


def _is_view(body: Any) -> TypeGuard[dict[str, Any]]:
    return isinstance(body, dict) and not view_defect(body)
