"""The requests and answers of live sessions."""

from marshmallow import ValidationError, validate

from dicewright._dice import MOST_SEATS
from dicewright._documents import MOVE_LIMIT

from ..odds.levels import LEVELS
from ..wire.fields import Boolean, Choice, Document, Integer, List, Nested, RequestSchema, Schema, Seed, Text
from .documents import Action, Event, Options, Result, Roll, Step, objects

MOST_NAME = 40
MOST_WAIT = 60
MOST_CLOCK = 7 * 24 * 60 * 60
# A version counts moves, and the far fewer other things that can happen.
MOST_VERSION = 1_000_000

TIME = {"format": "date-time"}


def _no_control_characters(name: str) -> None:
    if any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in name):
        raise ValidationError("must hold no control character")


class Clock(RequestSchema):
    """A time limit on each move of a person."""

    seconds = Integer("The time for one move.", 1, MOST_CLOCK, required=True)
    on_timeout = Choice(
        "Whether the server then makes the move, or the seat resigns.",
        "choice",
        ("move", "resign"),
        load_default="move",
    )


class ComputerSeat(RequestSchema):
    """A seat that the server plays."""

    seat = Integer("Which seat.", 0, MOST_SEATS - 1, required=True)
    level = Choice("How well it plays.", "level", LEVELS, load_default="normal")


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


class JoinRequest(RequestSchema):
    """A player who wants a seat."""

    invite = Text("The table's invite.", required=True)
    name = Text(
        "What to call the player. It is shown to everybody, and is only ever text.",
        validate=[validate.Length(1, MOST_NAME, error=f"must be 1 to {MOST_NAME} characters"), _no_control_characters],
    )
    seat = Integer("The seat to take. The default is the first free one.", 0, MOST_SEATS - 1)
    player_seed = Seed("The player's share of the dice. Draw a fresh one after reading the commitment.")
    commitment = Text("The commitment that the player saw. Required with `player_seed`.")


class ActRequest(RequestSchema):
    """A move."""

    action = Document("", Action, required=True)
    moves_made = Integer("`state.moves_made` as the player saw it.", 0, MOVE_LIMIT, required=True)


class AfterQuery(RequestSchema):
    after = Integer("The last version that the caller has. 0 asks for everything.", 0, MOST_VERSION)


class ViewQuery(AfterQuery):
    wait = Integer("Seconds to wait for an update after that version, if there is none yet.", 0, MOST_WAIT)


class Seat(Schema):
    """One seat at a table."""

    seat = Integer("Its number, from 0.", required=True)
    taken = Boolean("Whether a person or a computer has it.", required=True)
    name = Text("The player's name, if one was given.")
    player_seed = Text("The player's seed, if one was given.")
    computer = Text("The level of the computer that has it.")
    resigned = Boolean("True if its player has resigned.")


class Update(Schema):
    """One thing that happened at a table: a move, a join, a resignation and so on."""

    version = Integer("The session's version after it. The first is 1, and none is skipped.", required=True)
    move = Integer("If it is a move, its number. The first is 1.")
    seat = Integer("The seat that did it, if one did.")
    action = Nested("", Action)
    auto = Boolean("True if the server moved for a player who ran out of time or resigned.")
    rolls = objects("The dice that it threw, in order.", Roll, required=True)
    events = objects("What happened, in order.", Event, required=True)
    status = Text("The session's status after it.", required=True)
    to_move = Integer("The seat to move after it.")
    result = Nested("", Result)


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
    clock = Nested("", Clock)
    move_deadline = Text("When the clock runs out for the seat to move.", metadata=TIME)
    expires_at = Text(
        "When the session is abandoned if nothing happens or, once it has ended, deleted.", required=True, metadata=TIME
    )
    updates = objects("Everything after the version asked for, or all that this request caused.", Update, required=True)
    promise = Text("The server's latest promise, as a JWS. Keep the one that you got on joining.", required=True)
    receipt = Text("Once it has ended: the server's signed word on the moves and the result, as a JWS.")
    rematch = Text("The id of its rematch, once one is open.")


class OpenedSession(View):
    """A new table, with its secrets."""

    invite = Text("Whoever has it can take a seat.", required=True)
    host_token = Text("Cancels the table. At a rematch, only the player who opened it gets one.")


class JoinedSession(View):
    """A table, with the caller's place at it."""

    seat = Integer("The caller's seat.", required=True)
    token = Text("Acts for that seat, as `Authorization: Bearer TOKEN`.", required=True)
