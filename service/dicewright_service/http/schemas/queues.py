"""The requests and answers of quick match."""

from .documents import Options, objects
from .fields import Boolean, Integer, Nested, RequestSchema, Schema, Text
from .labels import Label
from .sessions import MOST_WAIT, Clock


class QueueQuery(RequestSchema):
    app = Label("Whose queues. By default, those of the app of the caller's token or key, or else the service's own.")


class SeekQuery(RequestSchema):
    wait = Integer("Seconds to wait for a match, if there is none yet.", 0, MOST_WAIT)


class Queue(Schema):
    """A place to meet strangers, and the set-up of the tables that it makes."""

    queue = Text("Its name, which is its board's too.", required=True)
    game = Text("The game's id.", required=True)
    players = Integer("How many seats its tables have.", required=True)
    options = Nested("", Options, required=True)
    clock = Nested("", Clock, required=True)
    lockstep = Boolean("Whether its tables are in lockstep.", required=True)
    computer_after = Integer("Seconds of waiting, after which computers take the empty seats. Without it, none do.")
    waiting = Integer("How many players are waiting in it.", required=True)


class QueueList(Schema):
    """An app's queues."""

    queues = objects("All of them, by name.", Queue, required=True)


class Seek(Schema):
    """How a player's search for a game stands."""

    status = Text("`waiting` or `matched`.", required=True)
    session = Text("Once matched: the table's id.")
    invite = Text("Once matched: the invite of the player's own seat there.")
