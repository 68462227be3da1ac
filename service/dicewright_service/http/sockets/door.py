"""From a socket's messages to `Request`s, and from their answers back."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlencode

import gevent
from flask import Response

from ...runtime import logs
from ...sessions.watchers import Watchers
from ..access_log import AccessLog
from ..api import Answer, Api, Match
from ..backpressure import Reader
from ..errors import answer_error
from ..guards.gate import Guards
from ..problems import Problem
from ..request import Request, fresh_id
from . import messages
from .follows import Follow, key_of
from .lanes import Lane
from .messages import Message
from .wire import Wire

SESSIONS = b"/v1/sessions"
# With so many of its messages unanswered, or so many bytes of them, a socket is read no further.
MOST_WAITING = 64
MOST_WAITING_BYTES = 128 * 1024
# A message that was over a limit counts as unanswered for this much longer, so a flood is read slowly.
REFUSAL_SECONDS = 1
# Where a key is needed, sockets that have not yet shown a right to anything get one such part of the streams' places.
STRANGERS_SHARE = 20


class House(NamedTuple):
    """What a worker's sockets share."""

    api: Api
    guards: Guards
    access_log: AccessLog
    watchers: Watchers
    strangers: dict[Wire, None]  # oldest first


class Door:
    """One socket. It takes a stream's place, which its first follow shares."""

    def __init__(self, house: House, opening: Request) -> None:
        assert opening.connection
        self._house = house
        self._opening = opening
        self._api_key = opening.api_key
        self._lanes: dict[str, Lane] = {}
        self._followed: dict[Lane, int] = {}  # with how many follows each was last counted
        self._overdue: set[Lane] = set()  # with news, for when the caller has caught up
        self._places: list[Callable[[], None]] = []
        self._waiting = self._waiting_bytes = self._polls = 0
        self._is_leaving = False
        self._wire = Wire(opening.connection, Reader(opening), self, house.watchers.settings.stall_seconds)

    def serve(self) -> None:
        """Until the socket has ended."""
        watchers, strangers, wire = self._house.watchers, self._house.strangers, self._wire
        settings = watchers.settings
        ends_at = time.monotonic() + settings.stream_seconds
        watchers.on_closing.add(wire.wake)
        if settings.api_keys and not (self._opening.caller and self._opening.caller.keyed):
            strangers[wire] = None
            if len(strangers) > max(1, settings.max_streams // STRANGERS_SHARE):
                del strangers[oldest := next(iter(strangers))]
                oldest.drop()
        try:
            while not watchers.closing and (left := ends_at - time.monotonic()) > 0:
                if not wire.sleep(min(left, settings.heartbeat_seconds)):
                    break
                for feed in [lane.feed for lane in self._followed if lane.feed]:
                    watchers.keep_up(feed)
        finally:
            watchers.on_closing.discard(wire.wake)
            strangers.pop(wire, None)
            self._leave()

    def receive(self, data: bytes | None) -> None:
        message, size = messages.read(data), len(data or b"")
        if message.kind == "api_key":  # at once, since it is for every message that follows
            self._api_key = message.fields["api_key"]
        request = self._request_of(message)
        try:
            match = self._route_of(message, request)
        except Exception as error:
            match, message = None, message._replace(problem=error)
        table = message.fields.get("unfollow", "") if match is None else match.arguments.get("id", request.id)
        self._count(1, size)
        lane = self._lane(table)
        lane.do(partial(self._carry_out, lane, message, request, match, size))

    def caught_up(self) -> None:
        while self._overdue:
            self._overdue.pop().do()

    def _request_of(self, message: Message) -> Request:
        fields, opening = message.fields, self._opening
        path, _, query = fields.get("path", "").partition("?")
        if message.kind == "follow":
            path = f"/v1/sessions/{fields['follow']}"
            query = urlencode([(name, fields[name]) for name in ("after", "user") if name in fields])
        return Request(
            id=fresh_id(),
            method=fields.get("method", "GET"),
            path=unquote_to_bytes(path),
            query_string=query,
            body=message.body,
            length=len(message.body),
            peer=opening.peer,
            forwarded_for=opening.forwarded_for,
            api_key=self._api_key,
            token=fields.get("token", ""),
            user=fields.get("user", ""),
            idempotency_key=fields.get("key"),
            connection=opening.connection,
            socket_id=opening.id,
        )

    def _route_of(self, message: Message, request: Request) -> Match | None:
        if self._is_leaving:
            raise Problem("busy", "this socket is closing, so open another", {"Retry-After": "0"})
        if message.kind not in ("path", "follow"):
            return None
        if not request.path.startswith(SESSIONS):
            raise Problem("not_found", "the socket carries only the routes under /v1/sessions")
        match = self._house.api.find(request.method, request.path) or self._house.api.match(
            request.method, request.path
        )
        if match.operation == "streamSession":
            raise Problem("invalid_request", "the socket carries no stream; send `follow` instead")
        return match

    def _carry_out(self, lane: Lane, message: Message, request: Request, match: Match | None, size: int) -> None:
        logs.request_id.set(request.id)
        if match and match.operation == "getSession" and message.kind == "path" and "wait" in request.query:
            self._polls += 1
            request.body = b""  # which nothing reads, and nothing counts from here on
            gevent.spawn(self._long_poll, lane.id, message._replace(body=b""), request, match)
            gevent.sleep(0)  # so that it looks at the table before any later request does
        else:
            try:
                answer = self._answer(lane, message, request, match)
            except Exception as error:
                answer = answer_error(request, error)
            self._send(lane, message, request, answer)
        self._count(-1, -size)

    def _answer(self, lane: Lane, message: Message, request: Request, match: Match | None) -> Answer | None:
        if match is None:
            request.operation = "socketMessage"
            self._house.guards.admit(request)
            if message.problem:
                raise message.problem
            if message.kind == "unfollow":
                lane.end_following(key_of(request))
            return None
        answer = self._house.api.answer(request, match)
        if message.kind == "follow" and answer.status_code == 200:
            try:
                self._follow(lane, request, message.id)
            except Problem:
                if isinstance(answer, Response):
                    answer.close()
                raise
        return answer

    def _follow(self, lane: Lane, request: Request, id: int | None) -> None:
        assert request.caller
        assert request.table
        self._recount(lane)
        if (follow := Follow(request, id)).key not in lane.follows:
            if self._followed:
                self._places.append(self._house.guards.take_stream(request.caller))
            self._followed[lane] = len(lane.follows) + 1
        lane.begin_following(follow, request.table)

    def _long_poll(self, table: str, message: Message, request: Request, match: Match) -> None:
        logs.request_id.set(request.id)
        answer = self._house.api.answer(request, match)
        lane = self._lane(table)
        lane.do(partial(self._send, lane, message, request, answer))
        self._polls -= 1

    def _send(self, lane: Lane, message: Message, request: Request, answer: Answer | None) -> None:
        if message.kind != "follow":
            lane.make_way_for(answer, key_of(request))
        self._house.access_log.record(request, str(answer.status_code if answer else 200))
        self._wire.send(messages.answer(message.id, answer, request.id))
        self._recount(lane)
        if self._house.strangers and not request.problem_code and (answer or (request.caller and request.caller.keyed)):
            self._house.strangers.pop(self._wire, None)
        if request.problem_code == "rate_limited":
            self._count(1, 0)
            gevent.spawn_later(REFUSAL_SECONDS, self._count, -1, 0)

    def _lane(self, table: str) -> Lane:
        if not (lane := self._lanes.get(table)):
            lane = self._lanes[table] = Lane(table, self._wire, self._house.watchers, self._changed)
        return lane

    def _changed(self, lane: Lane) -> None:
        if self._is_leaving:
            lane.end_following(*lane.follows)
        self._recount(lane)
        if lane.follows:
            if self._wire.is_behind and lane.has_news:
                self._overdue.add(lane)
        elif not lane.is_busy and self._lanes.get(lane.id) is lane:
            del self._lanes[lane.id]

    def _recount(self, lane: Lane) -> None:
        """Give back the places of its follows that have ended."""
        if (ended := self._followed.get(lane, 0) - len(lane.follows)) <= 0:
            return
        self._followed[lane] -= ended
        if not lane.follows:
            del self._followed[lane]
            self._overdue.discard(lane)
        for _ in range(min(ended, len(self._places))):
            self._places.pop()()

    def _count(self, more: int, more_bytes: int) -> None:
        self._waiting += more
        self._waiting_bytes += more_bytes
        self._wire.hold(self._waiting >= MOST_WAITING or self._waiting_bytes >= MOST_WAITING_BYTES)

    def _leave(self) -> None:
        """What has been read is still carried out, and answered if the caller is there."""
        self._is_leaving = True
        self._wire.send(messages.RECONNECT)
        for lane in list(self._followed):
            self._changed(lane)
        deadline = time.monotonic() + self._house.watchers.settings.stall_seconds
        while (self._lanes or self._polls) and time.monotonic() < deadline:
            time.sleep(0.02)
        self._wire.close()
        while self._places:
            self._places.pop()()
