"""What the clients at one table did and were shown. The checks see nothing else."""

import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx


class Ack(NamedTuple):
    """A join or a move that the server said it had made. `asked` is what the first of its updates must have."""

    sent_at: float
    asked: dict
    update: dict


class Share(NamedTuple):
    move: int
    share: str


class Connection(NamedTuple):
    """One stream or follow as it came off the wire, before the client could skip a repeat or mend a gap."""

    after: int
    events: list  # each an id and an update


@dataclass
class Record:
    name: str
    setup: dict
    id: str = ""
    acks: list = field(default_factory=list)
    joins: dict = field(default_factory=dict)  # each join's own update, by its token
    stalls: set = field(default_factory=set)  # the moves that a player left to the clock, by number
    shown: list = field(default_factory=list)  # every update in every answer, stream and push
    first_shown_at: dict = field(default_factory=dict)
    connections: list = field(default_factory=list)
    followed: list = field(default_factory=list)  # what each watcher's client handed on
    verdicts: list = field(default_factory=list)
    shares_sent: set = field(default_factory=set)
    shares_accepted: set = field(default_factory=set)
    foresight: list = field(default_factory=list)  # each player's `unforeseen` check, at a lockstep table
    statuses: Counter = field(default_factory=Counter)
    doors: Counter = field(default_factory=Counter)  # what went through each
    spoilt: Counter = field(default_factory=Counter)
    errors: list = field(default_factory=list)
    # Read once all is over.
    outages: list = field(default_factory=list)  # when each long one began and ended, in order
    view: dict = field(default_factory=dict)
    moves: list = field(default_factory=list)

    @property
    def log(self):
        return self.view.get("updates", [])

    def tap_request(self, request):
        """An httpx hook, which sees even the requests that the network drops."""
        self.note_request(request.url.path, json.loads(request.content or "null"))

    def tap(self, response):
        """An httpx hook, which records each answer on its way to the client."""
        path, answer = response.url.path, {}
        if response.is_success and path.endswith("/events"):
            self.connections.append(connection := Connection(int(response.url.params["after"]), []))
            response.stream = _TappedStream(response.stream, self, connection)
        elif response.is_success:
            answer = json.loads(response.read())
        self.note_answer("http", path, json.loads(response.request.content or "null"), response.status_code, answer)

    def note_request(self, path, body):
        self.shares_sent.update(_shares_in(path, body))

    def note_answer(self, door, path, body, status, answer):
        self.statuses[status] += 1
        if status >= 300:
            return
        self.shares_accepted.update(_shares_in(path, body))
        for update in answer.get("updates", []):
            self._see(update)
        if path.endswith("/seats"):
            self.joins[answer["token"]] = answer["updates"][0]
        elif path.endswith("/actions"):
            self.doors[f"moves by {door}"] += 1

    def note_events(self, connection, events, kind):
        connection.events.extend(events)
        self.doors[kind] += len(events)
        for _, update in events:
            self._see(update)

    def _see(self, update):
        self.first_shown_at.setdefault(update["version"], time.time())
        self.shown.append(update)


def _shares_in(path, body):
    if path.endswith("/shares"):
        yield Share(body["move"], body["share"])


class _TappedStream(httpx.SyncByteStream):
    def __init__(self, stream, record, connection):
        self.stream, self.record, self.connection = stream, record, connection

    def __iter__(self):
        rest = b""
        for chunk in self.stream:
            *events, rest = (rest + chunk).split(b"\n\n")
            for event in filter(None, (re.fullmatch(rb"id: (\d+)\ndata: (.*)", event) for event in events)):
                self.record.note_events(self.connection, [(int(event[1]), json.loads(event[2]))], "streamed updates")
            yield chunk

    def close(self):
        self.stream.close()
