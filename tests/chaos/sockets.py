"""The shipped client on its socket, with every message recorded and some of them spoilt."""

import json
import socket
from contextlib import suppress

import httpx

from dicewright_client import Client
from dicewright_client._lanes import Lanes
from tests.chaos.records import Connection


class SocketClient(Client):
    """What it sends by HTTP, as it does while it has no socket, goes by `http`."""

    def __init__(self, url, http, network, record, **options):
        super().__init__(url, **options)
        self._lanes = Lanes(http)
        _Tap(self._socket._pump, url, network, record)


class _Tap:
    """Stands between the client's multiplexer and its connections, each of which has a number."""

    def __init__(self, pump, url, network, record):
        self._pump, self._url, self._network, self._record = pump, url, network, record
        self._send, pump.send = pump.send, self.send
        self._hear, pump.multiplexer.heard = pump.multiplexer.heard, self.hear
        self._ways = (self.drop_message, self.drop_answer, self.repeat, self.race_by_http, self.repeat_later_by_http)
        self._asked, self._follows, self._doomed, self._cut = {}, {}, set(), set()

    def send(self, number, text):
        message = json.loads(text)
        self._asked[message["id"]] = message
        self._record.note_request(message.get("path", ""), message.get("body"))
        if "path" in message and (way := self._network.choose(self._ways, "socket")):
            way(number, message)
        if number not in self._cut:
            self._send(number, text)

    def hear(self, number, text):
        message = json.loads(text)
        if message.get("id") in self._doomed:
            self._hang_up(number)
        elif "view" in message and (way := self._network.choose((self.drop_push,), "socket", 1 / 4)):
            way(number)
        if number not in self._cut:
            self._note(number, message)
            self._hear(number, text)

    def drop_message(self, number, _message):
        self._hang_up(number)

    def drop_answer(self, _number, message):
        self._doomed.add(message["id"])

    def drop_push(self, number):
        self._hang_up(number)

    def repeat(self, number, message):
        self._send(number, json.dumps(message))

    def race_by_http(self, _number, message):
        self._network.send_copy(self._as_http(message))

    def repeat_later_by_http(self, _number, message):
        self._network.send_copy(self._as_http(message), later=True)

    def _as_http(self, message):
        headers = {"Authorization": f"Bearer {message['token']}"} if "token" in message else {}
        headers |= {"Idempotency-Key": message["key"]} if "key" in message else {}
        return httpx.Request(message["method"], self._url + message["path"], json=message.get("body"), headers=headers)

    def _hang_up(self, number):
        self._cut.add(number)
        if (wire := self._pump._wires.get(number)) and wire.socket:
            with suppress(OSError):
                wire.socket.shutdown(socket.SHUT_RDWR)

    def _note(self, number, message):
        """A follow is recorded as a stream is: all that was pushed, and what any answer added to that."""
        record, follow = self._record, self._follows.get(number)
        if "view" in message:
            record.note_events(follow, [(it["version"], it) for it in message["view"]["updates"]], "pushed updates")
        elif "reconnect" in message:
            record.doors["calls to reconnect"] += 1
        elif "problem" in message:
            record.statuses[message["problem"]["status"]] += 1
        else:
            asked, body = self._asked[message["id"]], message.get("body", {})
            record.note_answer("socket", asked.get("path", ""), asked.get("body"), message["status"], body)
            updates = body.get("updates", [])
            if "follow" in asked and message["status"] == 200:
                follow = self._follows[number] = Connection(asked.get("after", body["version"]), [])
                record.connections.append(follow)
                follow.events.extend((it["version"], it) for it in updates)
            elif follow and updates and updates[0]["version"] <= (known := follow.after + len(follow.events)) + 1:
                follow.events.extend((it["version"], it) for it in updates if it["version"] > known)
