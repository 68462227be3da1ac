"""Watching a table, which takes nothing but its id. To see a seat's secrets takes that seat's token too."""

from functools import partial

from flask import Response

from dicewright.host import Document

from ...sessions import pieces, views
from ...sessions.errors import Damaged, NoSuchSession
from ...sessions.sight import Viewer, sight_of
from ...sessions.table import Table
from .. import answers, streams
from ..api import Answer
from ..backpressure import Reader
from ..context import caller, for_caller, hosted_sessions, kept_transcript
from ..dispatch import whole_in
from ..examples import example
from ..guards.access import Who
from ..problems import Problem
from ..request import current_request
from ..route import Routes
from ..schemas.documents import Transcript
from ..schemas.sessions import AfterQuery, StreamEvent, View, ViewQuery
from .sessions import STORE_ERRORS
from .sessions import routes as session_routes

routes = Routes(session_routes.tag, session_routes.description)

LOOKERS = (Who.WATCHER, Who.SEAT, Who.APP)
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
    by=LOOKERS,
    query=ViewQuery,
    waits=lambda: "wait" in current_request().query,
    answer=View,
    errors=STORE_ERRORS,
    example=partial(example, "getSession"),
)
def get_session(id: str, query: Document) -> bytes | Response:
    """Look at a table.

    With `after`, `updates` has everything since that version. With `wait` too it is a long-poll, which answers as
    soon as there is an update, or with none when the time is up.

    While a game that hides is running, the view is that of the token's seat, or of the seat that an app plays for
    `user`. With neither it is a watcher's.
    """
    sessions = hosted_sessions()
    table = current_request().table = sessions.transactions.look(id)
    viewer = _viewer(table, query)
    after = _reached(table, query.get("after", table.version))
    if query.get("wait") and after == table.version:
        if news := sessions.watchers.long_poll(table, viewer, query["wait"], current_request().is_connected):
            return for_caller(id, news)
        table = sessions.transactions.look(id)
        _reached(table, after)  # a failover may have set it back meanwhile
    if (updates := sessions.repository.if_short(id, after, table.version)) is not None:
        return for_caller(id, views.view(table, updates, viewer))
    app, sight = caller().app, sight_of(table, viewer)
    return answers.respond_in_pieces(pieces.view(sessions.repository, table, sight, after, app.name if app else None))


@routes.get(
    "/v1/sessions/{id}/events",
    "streamSession",
    by=LOOKERS,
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

    In a game that hides, each update is shown as a view would show it. The stream ends if its token stops working.
    """
    sessions, resumed = hosted_sessions(), current_request().last_event_id
    after = whole_in(resumed) if resumed else query.get("after", 0)
    if after is None or after < 0:
        raise Problem("invalid_request", "Last-Event-ID must be the id of an event, which is a whole number")
    table = sessions.transactions.look(id)
    viewer, after = _viewer(table, query), _reached(table, after)
    if after == table.version and sessions.watchers.now() >= sessions.watchers.open_until(table):
        return Response(status=204, mimetype="text/event-stream")
    events = streams.stream(sessions.watchers, table, viewer, after, Reader(current_request()))
    return Response(events, headers=answers.UNBUFFERED, mimetype="text/event-stream")


@routes.get(
    "/v1/sessions/{id}/transcript",
    "getTranscript",
    by=(Who.WATCHER,),
    answer=Transcript,
    errors=(*STORE_ERRORS, "busy"),
    example=partial(example, "getTranscript"),
)
def get_transcript(id: str) -> bytes | Answer:
    """Get the transcript.

    It has the moves so far, and the seed and the receipt once the session has ended. That of a record outlives
    its session, for as long as the record stands on its board. Until the end, a hidden roll has the face 0.
    """
    sessions = hosted_sessions()
    try:
        table = sessions.transactions.look(id)
    except (NoSuchSession, Damaged):
        if kept := kept_transcript(id):
            return answers.respond(kept)
        raise
    if table.voided and (kept := kept_transcript(id)):  # the board still has what the table lost
        return answers.respond(kept)
    if (log := sessions.repository.if_short(id, 0, table.version)) is not None:
        return views.transcript(table, [log])
    return answers.respond_in_pieces(pieces.transcript(sessions.repository, table))


def _viewer(table: Table, query: Document) -> Viewer:
    request = current_request()
    request.user = query.get("user", "")
    sight_of(table, viewer := request.viewer)  # refuses a wrong token before anything waits or is sent
    return viewer


def _reached(table: Table, version: int) -> int:
    if version > table.version and table.voided:
        raise Problem("invalid_request", "this game's latest moves were lost, so the server has abandoned it")
    if version > table.version:
        raise Problem("invalid_request", f"the session is at version {table.version}, and has had no {version}")
    return version
