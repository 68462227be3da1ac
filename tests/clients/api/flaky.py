"""A loopback proxy that is as unreliable as a test asks: it drops, repeats, cuts, stalls or rewrites.

with Proxy(service.url, unlucky(seed=1)) as proxy:
    Client(proxy.url)
"""

import random
import socket
import threading
from http.server import ThreadingHTTPServer

from tests.clients.api.calls import Call
from tests.clients.api.http_calls import HttpCall

open_socket = HttpCall.open_socket


def no_socket(call):
    """Answers an upgrade as a service that has no socket does."""
    call.answer(404, {"type": "about:blank", "title": "Not found", "status": 404, "code": "not_found", "detail": "no"})


class Proxy:
    """`fault` handles each call by either door, and `upgrade` each opening of a socket. Swap them at any time.

    `requests` lists all that came but `upgrades`, `pushes` the tables that were pushed, and `sockets` all that opened.
    """

    def __init__(self, upstream, fault=Call.forward, upgrade=open_socket):
        self.upstream = upstream
        self.fault, self.upgrade = fault, upgrade
        self.requests, self.upgrades, self.pushes, self.sockets = [], [], [], []
        self.insists_on_socket = False
        self.doors_of_play = set()
        self._server = _Server(("127.0.0.1", 0), HttpCall)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        for relay in self.sockets:
            relay.hang_up()

    def meet(self, call):
        if call.command == "POST" and call.route.startswith("/v1/sessions"):
            # On a busy machine, a client may tire of waiting for its socket to open. It then has to try again.
            if self.insists_on_socket and call.door == "http":
                return call.answer(503, {"code": "busy", "detail": "this test is of the socket"})
            self.doors_of_play.add(call.door)
        (self.pushes if call.is_push else self.requests).append(call.as_request())
        return self.fault(call)

    def sent_to(self, ending):
        return [request for request in self.requests if request.route.endswith(ending)]


class _Server(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN

    def handle_error(self, *_):
        """Clients hang up on this server all the time."""


def unlucky(seed, share=0.3):
    """A fault that spoils that share of requests, each in one of five ways, and cuts every stream short."""
    luck = random.Random(seed)

    def cut(call):
        call.forward(cut_after=luck.randrange(1500 if call.is_stream else 200))

    def fault(call):
        if luck.random() < share:
            luck.choice([Call.drop_request, Call.drop_answer, Call.repeat, Call.bad_gateway, cut])(call)
        elif call.is_stream:
            cut(call)
        else:
            call.forward()

    return fault


def at(ending, *faults):
    """A fault that meets the first requests to a route with these faults, one each, and forwards all else."""
    left = list(faults)
    return lambda call: (left.pop(0) if left and call.route.endswith(ending) else Call.forward)(call)


def store_away(retry_after):
    """A fault that answers as the service does while it cannot reach its store."""
    problem = {"type": "about:blank", "title": "Away", "status": 503, "code": "store_unavailable", "detail": "away"}
    return lambda call: call.answer(503, problem, {"Retry-After": retry_after})


class Holding:
    """A fault that leaves streams, long-polls and follows unanswered, and notices when the client gives them up."""

    def __init__(self):
        self.began, self.hung_up = threading.Event(), threading.Event()

    def __call__(self, call):
        if not (call.is_stream or call.is_follow or "wait=25" in call.path):
            return call.forward()
        self.began.set()
        try:
            return call.stall()
        finally:
            self.hung_up.set()
