"""The proxy's socket door. It shows a fault each request, follow and push as the HTTP call that it stands for."""

import io
import json
import queue
import socket
import threading
from contextlib import contextmanager, suppress
from email.message import Message
from urllib.parse import quote

from websockets.exceptions import InvalidState, ProtocolError
from websockets.frames import Close, Opcode
from websockets.protocol import Protocol, Side

from tests.clients.api.calls import Call, as_bytes

# Messages keep their order, unless a fault sits on one for longer than this.
HOLD_UP_SECONDS = 1


class End:
    """The proxy's connection to the client, or to the service."""

    def __init__(self, side, connection, heard):
        self._protocol, self._connection, self._heard = Protocol(side, max_size=None), connection, heard
        self._lock = threading.Lock()

    def messages(self, other):
        """Each message, until the connection ends. Pings and the reason for closing go to the other end."""
        parts = []
        while data := self._heard.read1():
            with self._speaking() as protocol:
                protocol.receive_data(data)
                frames = protocol.events_received()
            for frame in frames:
                if frame.opcode is Opcode.PING:
                    with other._speaking() as protocol:
                        protocol.send_ping(frame.data)
                elif frame.opcode is Opcode.CLOSE:
                    with other._speaking() as protocol:
                        protocol.send_close(Close.parse(frame.data).code if frame.data else None)
                    return
                elif frame.opcode is not Opcode.PONG:
                    parts.append(frame.data)
                    if frame.fin:
                        yield json.loads(b"".join(parts))
                        parts = []

    def send(self, message, *, is_whole=True):
        with self._speaking() as protocol:
            protocol.send_text(as_bytes(message), fin=is_whole)

    def hang_up(self):
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def _speaking(self):
        with self._lock:
            # A connection that is closing, or is stuck in half a message, takes no more.
            with suppress(InvalidState, ProtocolError):
                yield self._protocol
            with suppress(OSError):
                self._connection.sendall(b"".join(self._protocol.data_to_send()))


class Relay:
    """One socket. A test may `tell` its client anything, or `hang_up`."""

    def __init__(self, proxy, headers, client, service):
        self.proxy, self.api_key = proxy, headers["X-API-Key"]
        self.client, self.service = End(Side.SERVER, *client), End(Side.CLIENT, *service)
        self.follows = set()
        self.calls = {}
        self.closed = threading.Event()

    def run(self):
        self.proxy.sockets.append(self)
        answering = threading.Thread(target=self._carry, args=(self.service, self.client, self._from_service))
        answering.daemon = True
        answering.start()
        self._carry(self.client, self.service, self._from_client)
        answering.join()

    def tell(self, message):
        self.client.send(message)

    def hang_up(self):
        self.closed.set()
        self.client.hang_up()
        self.service.hang_up()
        for call in list(self.calls.values()):
            call.answers.put(None)
            call.given_up.set()

    def _carry(self, source, other, handle):
        try:
            with suppress(OSError):
                for message in source.messages(other):
                    handle(message)
        finally:
            self.hang_up()

    def _from_client(self, message):
        if "path" in message or "follow" in message:
            self.follows.update([message["follow"]] if "follow" in message else [])
            call = self.calls[message["id"]] = SocketCall(self, message)
            threading.Thread(target=call.run, daemon=True).start()
            call.sent_on.wait(HOLD_UP_SECONDS)
            return
        self.api_key = message.get("api_key", self.api_key)
        if "unfollow" in message:
            self.follows.discard(message["unfollow"])
            for call in list(self.calls.values()):
                if call.message.get("follow") == message["unfollow"]:
                    call.given_up.set()
        self.service.send(message)

    def _from_service(self, message):
        if "view" in message:
            call = self.calls["push"] = Push(self, message)
            call.run()
        elif call := self.calls.get(message.get("id")):
            call.passed_back.clear()
            call.answers.put(message)
            if not call.is_over:
                call.passed_back.wait(HOLD_UP_SECONDS)
        else:
            self.tell(message)


class SocketCall(Call):
    """A request or a follow. To hang up is to end the whole socket."""

    door = "socket"
    is_stream = is_over = False
    close_connection = True  # until an answer is whole

    def __init__(self, relay, message):
        self.relay, self.message, self.is_follow = relay, message, "follow" in message
        self.command = message.get("method", "GET")
        self.path = message.get("path") or _look(message["follow"], message.get("after"))
        self.body = as_bytes(message.get("body", b""))
        self.headers = Message()
        for name, value in {
            "Authorization": "token" in message and f"Bearer {message['token']}",
            "Idempotency-Key": message.get("key"),
            "X-API-Key": relay.api_key,
            "Content-Length": str(len(self.body)),
        }.items():
            if value:
                self.headers[name] = value
        self.answers = queue.SimpleQueue()
        self.sent_on, self.passed_back, self.given_up = (threading.Event() for _ in range(3))

    def run(self):
        try:
            with suppress(OSError):
                self.relay.proxy.meet(self)
        finally:
            if self.close_connection:
                self.relay.hang_up()
            self.is_over = True
            self._make_way()

    def answer(self, status, body=b"", headers=None, *, cut_after=None):
        body, headers = as_bytes(body), headers or {}
        try:
            document = json.loads(body)
        except ValueError:
            document = body.decode(errors="replace")
        extras = {"request_id": headers.get("X-Request-ID"), "retry_after": _number(headers.get("Retry-After"))}
        text = as_bytes(self._wrapped(status, document, {name: it for name, it in extras.items() if it is not None}))
        self.close_connection = cut_after is not None and cut_after < len(body)
        self.relay.client.send(text[:cut_after] if self.close_connection else text, is_whole=not self.close_connection)

    def _wrapped(self, status, document, extras):
        return {"id": self.message["id"], "status": status, "body": document, **extras}

    @contextmanager
    def _ask(self):
        message = dict(self.message)
        if not self.is_follow:
            message |= {"method": self.command, "path": self.path} | (
                {"body": json.loads(self.body)} if self.body else {}
            )
        self.passed_back.set()
        self.relay.service.send(message)
        self.sent_on.set()
        if self.relay.closed.is_set() or not (answer := self.answers.get()):
            raise ConnectionError("the socket has ended")
        headers = {"X-Request-ID": answer.get("request_id"), "Retry-After": answer.get("retry_after")}
        yield answer["status"], headers, io.BytesIO(as_bytes(answer.get("body", b"")))

    def _wait_for_hang_up(self):
        self.is_over = True
        self._make_way()
        if not self.relay.closed.is_set():
            self.given_up.wait()
        self.close_connection = False

    def _make_way(self):
        self.sent_on.set()
        self.passed_back.set()


class Push(SocketCall):
    """As a look at the table whose answer is already at hand. While a fault holds it, the socket says nothing else."""

    is_push = True

    def __init__(self, relay, message):
        super().__init__(relay, {**message, "path": _look(message["session"])})

    def _wrapped(self, status, document, _):
        follow = {name: self.message[name] for name in ("session", "follow_id") if name in self.message}
        if status == 200:
            return {**follow, "view": document}
        problem = {"status": status, **document} if isinstance(document, dict) else {"status": status}
        return {**follow, "problem": problem}

    @contextmanager
    def _ask(self):
        yield 200, {}, io.BytesIO(as_bytes(self.message["view"]))


def _look(session, after=None):
    return f"/v1/sessions/{quote(session, safe='')}" + ("" if after is None else f"?after={after}")


def _number(text):
    """Seconds as a number, and any other text as it is."""
    return int(text) if str(text).lstrip("-").isdigit() else text
