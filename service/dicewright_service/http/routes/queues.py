"""Quick match."""

from functools import partial

from dicewright.host import Document

from ..context import NO_SUCH_APP, app_named, caller, calling_player, hosted_apps
from ..examples import example
from ..guards.access import Who
from ..problems import Problem
from ..request import current_request
from ..route import Routes
from ..schemas.apps import Deletion
from ..schemas.queues import QueueList, QueueQuery, Seek, SeekQuery
from .apps import APP_ERRORS, label, refuse_other_filters
from .players import routes as player_routes

routes = Routes(player_routes.tag, player_routes.description)


@routes.get(
    "/v1/queues",
    "listQueues",
    by=(Who.STRANGER, Who.USER, Who.APP),
    query=QueueQuery,
    answer=QueueList,
    errors=APP_ERRORS,
    example=partial(example, "listQueues"),
)
def list_queues(query: Document) -> Document:
    """List an app's queues.

    Anybody may list those of an app that has guests. Those of another take its key, or the token of one of its players.
    """
    refuse_other_filters(QueueQuery._declared_fields)
    keyed = caller().app
    own = calling_player().app if current_request().token else keyed.name if keyed else None
    app = app_named(query.get("app", own))
    if not app.guests and app.name != own:
        raise Problem("not_found", NO_SUCH_APP)
    return hosted_apps().queues.all(app.name)


@routes.put(
    "/v1/queues/{queue}/seek",
    "seek",
    by=(Who.USER,),
    query=SeekQuery,
    waits=lambda: "wait" in current_request().query,
    answer=Seek,
    errors=(*APP_ERRORS, "already_matched", "seek_ended", "board_closed"),
    example=partial(example, "seek"),
)
def seek(queue: str, query: Document) -> Document:
    """Look for a game.

    This joins the queue, or keeps the player's place in it, and leaves any other. Ask again until `status` is
    `matched`, and then join that table by the invite. A seek lapses 15 seconds after its last request has ended.

    Asking again gives the same match until its table starts, and after that begins a new seek. If the table is
    abandoned because somebody did not come, ask again: those who came keep their places.
    """
    player, waiting = calling_player(), (query.get("wait", 0), current_request().is_connected)
    return hosted_apps().queues.seek(player, caller(), label("queue", queue), *waiting)


@routes.delete(
    "/v1/queues/{queue}/seek",
    "leaveQueue",
    by=(Who.USER,),
    answer=Deletion,
    errors=(*APP_ERRORS, "invalid_request"),
    example=partial(example, "leaveQueue"),
)
def leave_queue(queue: str) -> Document:
    """Leave a queue.

    A match that has not started is abandoned, and its other players keep their places. A game that has started goes on.
    """
    player, apps = calling_player(), hosted_apps()
    apps.queues.leave(player.app, player.user, label("queue", queue))
    apps.boards.queue(player.app, queue)  # or a misspelt name would seem to have left it
    return {"deleted": queue}
