"""Watching a table, which takes nothing but its id."""

from collections.abc import Callable, Iterable
from functools import partial

from flask import Response, request

from dicewright._documents import Document

from ..schemas.documents import Transcript
from ..schemas.sessions import AfterQuery, StreamEvent, View, ViewQuery
from ..sessions import streams, views
from ..sessions.examples import example
from ..sessions.house import open_house
from ..sessions.keeper import UPDATES_AT_ONCE
from ..sessions.session import Session
from ..sessions.watchers import open_until
from ..wire.bodies import respond_at_length
from ..wire.problems import Problem
from ..wire.route import Routes
from .sessions import STORE_ERRORS
from .sessions import routes as session_routes

routes = Routes(session_routes.tag, session_routes.description)

LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "The last version that the caller has. It goes before `after`.",
    "schema": {"type": "integer", "minimum": 0},
}
NOTHING_MORE = {"204": {"description": "The caller has every update, and none will follow. Do not reconnect."}}


@routes.get(
    "/v1/sessions/{id}",
    "getSession",
    query=ViewQuery,
    waits=lambda: "wait" in request.args,
    answer=View,
    errors=STORE_ERRORS,
    example=partial(example, "getSession"),
)
def get_session(id: str, query: Document) -> Document | Response:
    """Look at a table.

    With `after`, `updates` has everything since that version. With `wait` too it is a long-poll, which answers as
    soon as there is an update, or with none when the time is up.
    """
    house = open_house()
    session = house.keeper.load(id)
    after = _reached(session, query.get("after", session.version))
    if query.get("wait") and after == session.version:
        house.watchers.long_poll(session, after, query["wait"])
        session = house.keeper.load(id)
    return _from_log(session, after, lambda log: views.view(session, list(log)))


@routes.get(
    "/v1/sessions/{id}/events",
    "streamSession",
    query=AfterQuery,
    waits=lambda: True,
    answer=StreamEvent,
    media_type="text/event-stream",
    errors=STORE_ERRORS,
    example=partial(example, "streamSession"),
    extra={"parameters": [LAST_EVENT_ID], "responses": NOTHING_MORE},
)
def stream_session(id: str, query: Document) -> Response:
    """Follow a table as server-sent events.

    Each unnamed event's data is one `Update`, and its id is that update's version. The stream starts after the
    caller's version, or from the beginning. Comments are heartbeats. An event named `reconnect` asks the caller
    to connect again. After a game the stream stays open for a while, until a rematch is announced.
    """
    house, resumed = open_house(), request.headers.get("Last-Event-ID")
    if resumed and not (resumed.isascii() and resumed.isdigit() and len(resumed) < 18):
        raise Problem("invalid_request", "Last-Event-ID must be the id of an event, which is a whole number")
    session = house.keeper.load(id)
    after = _reached(session, int(resumed) if resumed else query.get("after", 0))
    if after == session.version and house.keeper.now() >= open_until(house.keeper, session):
        return Response(status=204, content_type="text/event-stream")
    events = streams.stream(house.watchers, session, after, house.keeper.settings)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # or nginx would hold events back
    return Response(events, headers=headers, content_type="text/event-stream")


@routes.get(
    "/v1/sessions/{id}/transcript",
    "getTranscript",
    answer=Transcript,
    errors=(*STORE_ERRORS, "busy"),
    example=partial(example, "getTranscript"),
)
def get_transcript(id: str) -> Document | Response:
    """Get the transcript.

    It has the moves so far, and the seed and the receipt once the session has ended.
    """
    session = open_house().keeper.load(id)
    return _from_log(session, 0, partial(views.transcript, session))


def _from_log(session: Session, after: int, show: Callable[[Iterable[bytes]], Document]) -> Document | Response:
    log = open_house().keeper.log(session.id, after, session.version)
    return show(log) if session.version - after <= UPDATES_AT_ONCE else respond_at_length(lambda: show(log))


def _reached(session: Session, version: int) -> int:
    if version > session.version:
        raise Problem("invalid_request", f"the session is at version {session.version}, and has had no {version}")
    return version
