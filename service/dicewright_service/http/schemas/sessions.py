"""The requests and answers of live sessions."""

import re
from typing import Any

from marshmallow import ValidationError, post_load, validate

from dicewright.host import MOST_SEATS, MOVE_LIMIT, shows_nothing
from dicewright_odds import LEVELS

from .documents import Action, Event, Options, Result, Roll, ShareFields, Step, integers, objects
from .fields import Boolean, Choice, Document, FrequentRequest, Integer, List, Nested, RequestSchema, Schema, Seed, Text
from .labels import Label, Metadata
from .lockstep import Lock, ShareCommitment

MOST_NAME = 40
MOST_WAIT = 60
MOST_START = 365 * 24 * 60 * 60
MOST_CLOCK = 7 * 24 * 60 * 60
LOCKSTEP_SECONDS = 60
# A version counts moves, and the far fewer other things that can happen.
MOST_VERSION = 1_000_000

NAME_LENGTH = validate.Length(1, MOST_NAME, error=f"must be 1 to {MOST_NAME} characters")
AS_USER = "With an app's key, in place of a token: the user for whom the app took the seat."
LOOKING_USER = "With an app's key, in a game that hides: the user whose seat to look from. The app must play for it."
QUEUE = "The queue that made the table. The game counts for a rating only if there is a `board` too."
TIME = {"format": "date-time"}
STANDINGS = (
    "Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all"
    " that stayed, and equals share a place."
)


class Name(Text):
    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        name = super()._deserialize(value)
        if re.search("[\x00-\x1f\x7f-\x9f]", name):
            raise ValidationError("must hold no control character")
        if name and shows_nothing(name):
            raise ValidationError("must hold something visible; leave it out for no name")
        # These would turn the text after the name around. Phones copy them unseen, so they are dropped, not refused.
        return re.sub("[\u202a-\u202e\u2066-\u2069]", "", name)


class Clock(RequestSchema):
    """A time limit on each move of a person."""

    seconds = Integer("The time for one move.", 1, MOST_CLOCK, required=True)
    on_timeout = Choice(
        "Whether the server then makes the move, or the seat resigns, as it must at a lockstep table.",
        "choice",
        ("move", "resign"),
        load_default="move",
    )


class ComputerSeat(RequestSchema):
    """A seat that the server plays."""

    seat = Integer("Which seat.", 0, MOST_SEATS - 1, required=True)
    level = Choice("How well it plays.", "level", LEVELS, load_default="normal")


class ReservedSeat(RequestSchema):
    """A seat that an app keeps for one of its users."""

    seat = Integer("Which seat.", 0, MOST_SEATS - 1, required=True)
    user = Label(
        "The app's id for the player. Everybody sees it and the receipt signs it, so make it opaque.", required=True
    )
    name = Name("What to call the player, who cannot change it.", validate=NAME_LENGTH)


class CreateSessionRequest(RequestSchema):
    """A table to open. The server draws its seed."""

    game = Text("The game's id.", example="sevens", required=True)
    players = Integer(
        "How many seats there are, computers included. The default is the game's.", metadata={"minimum": 1}
    )
    options = Document("", Options)
    clock = Nested("", Clock)
    computers = List(
        "The computers' seats. One seat at least is left for a person.", Nested("", ComputerSeat), most=MOST_SEATS
    )
    lockstep = Boolean(
        "Whether each move is locked before its dice can be known, even to the server. Every person must then be online"
        f" for every throw. The clock is {LOCKSTEP_SECONDS} seconds unless one is given, and a time-out resigns."
        " A game that hides is refused."
    )
    metadata = Metadata("With an app's key: pairs of text that only the app sees.")
    tag = Label("With an app's key: a label to list by, such as a channel. Only the app sees it.")
    reserved = List(
        "With an app's key: seats for its users, each with its own invite.", Nested("", ReservedSeat), most=MOST_SEATS
    )
    board = Label("With an app's key: the leaderboard that the game counts for. Every person's seat must be reserved.")
    start_seconds = Integer(
        "With an app's key: how long the table waits for its players before it is abandoned.", 1, MOST_START
    )

    @post_load(pass_original=True)
    def _lockstep_clock(self, request: dict[str, Any], sent: dict[str, Any], **_: object) -> dict[str, Any]:
        if not request.get("lockstep"):
            return request
        # As sent, since the default is not this table's.
        if (sent.get("clock") or {}).get("on_timeout") not in (None, "resign"):
            detail = "must be resign at a lockstep table: the server cannot give a share for a person"
            raise ValidationError({"clock": {"on_timeout": [detail]}})
        return {**request, "clock": {"seconds": LOCKSTEP_SECONDS, **request.get("clock", {}), "on_timeout": "resign"}}


class JoinRequest(RequestSchema):
    """A player who wants a seat."""

    invite = Text("The table's invite, or a reserved seat's. It is required, unless `user` is given.")
    user = Label("With an app's key, in place of an invite: the user for whom the app takes a seat.")
    name = Name("What to call the player. It is shown to everybody, and is only ever text.", validate=NAME_LENGTH)
    seat = Integer("The seat to take. The default is the first free one.", 0, MOST_SEATS - 1)
    player_seed = Seed("The player's share of the dice. Draw a fresh one after reading the commitment.")
    commitment = Text("The commitment that the player saw. Required with `player_seed`.")
    share_commitment = ShareCommitment(
        "The commitment of the player's first share. A lockstep table requires it and `player_seed`; others refuse it."
    )
    player_seeds = List(
        "Each seat's seed as the player saw it: `-` for a seat that gave none, and empty text for a free one. "
        "The join is refused if a seat that was taken no longer has that seed.",
        Text(),
        most=MOST_SEATS,
    )


class ActRequest(FrequentRequest):
    """A move."""

    action = Document("", Action, required=True)
    moves_made = Integer("`state.moves_made` as the player saw it.", 0, MOVE_LIMIT, required=True)
    user = Label(AS_USER)


class ResignRequest(RequestSchema):
    """Who resigns, if an app says so. Anybody else sends no body."""

    user = Label(AS_USER)


class ReinviteRequest(RequestSchema):
    """Whose seat needs a new invite."""

    user = Label("The app's id for the user.", required=True)


class RematchRequest(RequestSchema):
    """How to seat a rematch. The body may be left out."""

    rotate = Boolean(
        "Whether everybody moves on by one seat, and the last to seat 0. Whoever opens the rematch decides."
    )


class AfterQuery(FrequentRequest):
    after = Integer("The last version that the caller has. 0 asks for everything.", 0, MOST_VERSION)
    user = Label(LOOKING_USER)


class ViewQuery(AfterQuery):
    wait = Integer("Seconds to wait for an update after that version, if there is none yet.", 0, MOST_WAIT)


class Seat(Schema):
    """One seat at a table."""

    seat = Integer("Its number, from 0.", required=True)
    taken = Boolean("Whether a person or a computer has it.", required=True)
    name = Text("The player's name, if one was given.")
    player_seed = Text("The player's seed, if one was given.")
    computer = Text("The level of the computer that has it.")
    resigned = Boolean("True if its player has resigned, or is out for running out of time.")
    user = Text("At an app's table, the app's id for the player.")
    by_app = Boolean("True if the app took the seat for its user. Its moves are then the app's word.")


class Update(Schema, ShareFields):
    """One thing that happened at a table: a move, a lock, a join, a resignation and so on."""

    version = Integer("The session's version after it. The first is 1, and none is skipped.", required=True)
    move = Integer("If it is a move, its number. The first is 1.")
    seat = Integer("The seat that did it, if one did.")
    action = Nested("", Action)
    auto = Boolean("True if the server moved for a player who ran out of time or resigned.")
    lock = Nested("", Lock)
    rolls = objects("The dice that it threw, in order.", Roll, required=True)
    events = objects("What happened, in order.", Event, required=True)
    status = Text("The session's status after it.", required=True)
    to_move = Integer("The seat to move after it.")
    result = Nested("", Result)
    standings = integers(STANDINGS)
    rolled_at = Text(
        "When a roll in dice notation was made. It is the server's word, and is not signed.", metadata=TIME
    )


class StreamEvent(Schema):
    """One server-sent event of a stream."""

    id = Text("The update's version.")
    event = Text("`reconnect`, or `message` for an update.")
    data = Text("An `Update`, as JSON.")
    retry = Integer("Milliseconds to wait before connecting again.")


class View(Step):
    """A session, as a step whose state has no seed until the end. `rolls` and `events` are its last update's."""

    id = Text("Whoever has it can watch.", required=True)
    status = Text("`waiting`, `playing` or `finished`.", required=True)
    version = Integer("How many updates there have been.", required=True)
    commitment = Text("The hash that pins the seed.", required=True)
    seats = objects("Every seat.", Seat, required=True)
    standings = integers(STANDINGS)
    clock = Nested("", Clock)
    lockstep = Boolean("True at a lockstep table.")
    lock = Nested("", Lock)
    move_deadline = Text("When the clock runs out for the seat to move, or for the shares of a lock.", metadata=TIME)
    expires_at = Text(
        "When the session is abandoned if nothing happens or, once it has ended, deleted.", required=True, metadata=TIME
    )
    updates = objects("Everything after the version asked for, or all that this request caused.", Update, required=True)
    promise = Text("The server's latest promise, as a JWS. Keep the one that you got on joining.", required=True)
    receipt = Text("Once it has ended: the server's signed word on the moves and the result, as a JWS.")
    rematch = Text("The id of its latest rematch, once one has been opened.")
    board = Text("The leaderboard that the game counts for.")
    start_seconds = Integer("How long the table waits for its players, if its app said.")
    metadata = Metadata("For the table's own app alone: what it gave.")
    tag = Text("For the table's own app alone: its label.")
    hidden = Boolean(
        "True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and"
        " `legal_moves` is empty but for the seat to move."
    )
    queue = Text(QUEUE)


class SeatInvite(Schema):
    """The way into one reserved seat."""

    seat = Integer("Which seat.", required=True)
    invite = Text("Takes that seat, and no other.", required=True)


class OpenedSession(View):
    """A new table, with its secrets."""

    invite = Text("Whoever has it can take a seat.", required=True)
    invites = objects("For the app: the invite of each reserved seat.", SeatInvite)
    host_token = Text("Cancels the table. At a rematch, only the player who opened it gets one.")
    seat = Integer("At a rematch that is rotated or has reserved seats: the seat that `invite` leads to.")


class JoinedSession(View):
    """A table, with the caller's place at it."""

    seat = Integer("The caller's seat.", required=True)
    token = Text("Acts for that seat, as `Authorization: Bearer TOKEN`.", required=True)
