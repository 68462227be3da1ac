"""Plain callers on the socket, with none of our own clients' cleverness."""

import itertools
import json
from collections import deque

import httpx
from websockets.sync.client import connect

from tests.support.calling import SharedTransport, client_for


class Socket:
    """`heard` has every message so far, in the order in which they came."""

    def __init__(self, url, **options):
        address = f"{url.replace('http', 'ws', 1)}/v1/socket"
        self.connection = connect(address, proxy=None, max_size=None, compression=None, **options).__enter__()
        self.heard = []
        self._unread = []
        self._ids = itertools.count(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps({"id": (id := next(self._ids)), **message}))
        return id

    def next(self, wanted=lambda _: True, seconds=60):
        """The first such message that has not been given yet."""
        while not (found := next(filter(wanted, self._unread), None)):
            self.heard.append(json.loads(self.connection.recv(seconds)))
            self._unread.append(self.heard[-1])
        self._unread.remove(found)
        return found

    def answer(self, id):
        return self.next(lambda message: message.get("id") == id)

    def ask(self, **message):
        return self.answer(self.send(**message))

    def follow(self, table, **fields):
        answer = self.ask(follow=table.id, **fields)
        assert answer["status"] == 200, answer
        return answer["body"]

    def push(self, seconds=60):
        return self.next(lambda message: "id" not in message, seconds)

    def pushed_until(self, version):
        views = [self.push()["view"]]
        while views[-1]["version"] < version:
            views.append(self.push()["view"])
        return views


class SocketTransport(httpx.BaseTransport):
    """Lets a test that is written for REST go in by the other door. What the socket does not carry goes by HTTP."""

    def __init__(self, url):
        self._url = url
        self._http = SharedTransport()
        self._idle = deque()

    def handle_request(self, request):
        path, headers = request.url.raw_path.decode(), request.headers
        if not path.startswith("/v1/sessions") or request.url.path.endswith("/events"):
            return self._http.handle_request(request)
        socket = self._idle.pop() if self._idle else Socket(self._url)
        socket.send(api_key=headers.get("X-API-Key", ""))
        answer = socket.ask(
            method=request.method,
            path=path,
            body=json.loads(request.read() or "null"),
            token=headers.get("Authorization", "").removeprefix("Bearer "),
            key=headers.get("Idempotency-Key"),
        )
        self._idle.append(socket)
        given = {"Content-Type": "application/problem+json"} if answer["status"] >= 400 else {}
        given |= {"Retry-After": str(answer["retry_after"])} if "retry_after" in answer else {}
        return httpx.Response(answer["status"], headers=given, json=answer["body"])

    def close(self):
        self._http.close()
        while self._idle:
            self._idle.pop().connection.close()


def by_socket(url, **options):
    return client_for(url, SocketTransport(url), **options)
