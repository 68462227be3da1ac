"""An unreliable network. It is a transport under the client, since a proxy would double the clients' work."""

import random
import threading
from collections import Counter
from contextlib import suppress

import httpx


class Network(httpx.BaseTransport):
    """Spoils that share of requests, cuts half of the streams short if it spoils anything, and counts how."""

    def __init__(self, seed, share):
        self.spoilt = Counter()
        self._luck, self._share = random.Random(seed), share
        self._ways = (self.drop_request, self.drop_answer, self.cut_short, self.repeat, self.race, self.repeat_later)
        self._wire = httpx.HTTPTransport(verify=False)  # plain HTTP, so no table need load certificates
        self._send = self._wire.handle_request

    def handle_request(self, request):
        if self._share and request.url.path.endswith("/events"):
            way = self.choose((self.cut_short,), "http", 0.5 / self._share)
        else:
            way = self.choose(self._ways, "http")
        return (way or self._send)(request)

    def choose(self, ways, door, times=1):
        """One of those ways to spoil something, or more often none."""
        if self._luck.random() >= self._share * times:
            return None
        way = self._luck.choice(ways)
        self.spoilt[f"{door}: {way.__name__}"] += 1
        return way

    def close(self):
        self._wire.close()

    def drop_request(self, _request):
        raise httpx.WriteError("the request was dropped")

    def drop_answer(self, request):
        self._send(request).close()
        raise httpx.ReadError("the answer was dropped")

    def cut_short(self, request):
        response = self._send(request)
        most = 6000 if request.url.path.endswith("/events") else 300
        response.stream = _CutStream(response.stream, self._luck.randrange(most))
        return response

    def repeat(self, request):
        self._send(request).close()
        return self._send(request)

    def race(self, request):
        """Two copies at once, which nginx sends to different replicas."""
        self.send_copy(request)
        return self._send(request)

    def repeat_later(self, request):
        """A copy that arrives when the game has moved on."""
        self.send_copy(request, later=True)
        return self._send(request)

    def send_copy(self, request, *, later=False):
        def send():
            with suppress(httpx.TransportError), httpx.HTTPTransport(verify=False) as wire:
                wire.handle_request(request)

        timer = threading.Timer(self._luck.uniform(0.2, 3) if later else 0, send)
        timer.daemon = True
        timer.start()


class _CutStream(httpx.SyncByteStream):
    def __init__(self, stream, most):
        self.stream, self.left = stream, most

    def __iter__(self):
        for chunk in self.stream:
            yield chunk[: self.left]
            self.left -= len(chunk)
            if self.left < 0:
                raise httpx.ReadError("the answer was cut short")

    def close(self):
        self.stream.close()
