"""What apps ask for and get: lists, leaderboards and webhooks."""

from datetime import datetime
from typing import Any, get_args

from marshmallow import ValidationError, validate

from dicewright.host import MOST_SEATS, registry, unknown

from ...apps import boards, lists
from ...apps.webhooks import MOST_UPDATES, NOTICES
from ...sessions.table import Status
from .documents import Action, Options, Result, State, integers, objects
from .fields import Boolean, Choice, Document, Integer, List, Nested, RequestSchema, Schema, Text
from .labels import Label, Metadata
from .ratings import DEVIATION, PROVISIONAL, RATING, BoardQueue
from .sessions import QUEUE, STANDINGS, TIME, ComputerSeat, Seat, Update

PAGE = 20
MOST_PAGE = 100
MOST_GAMES = 1_000_000
MOST_FREE_OPTIONS = 50

NEXT_CURSOR = "Present if there is more. Send it as `cursor`, with the same filters."


class Cursor(Text):
    def __init__(self, form: str, source: str = "`next_cursor`") -> None:
        is_ours = validate.Regexp(rf"^{form}$(?!\n)", error=f"must be the {source} of a page from this route")
        super().__init__(f"The {source} of another page.", validate=is_ours)


class Time(Text):
    """Loaded as Unix seconds."""

    def _deserialize(self, value: object, *_: object, **__: object) -> Any:
        try:
            time = datetime.fromisoformat(super()._deserialize(value).upper())
        except ValueError:
            time = None
        if not time or not time.tzinfo or not 1970 < time.year < 9999:
            raise ValidationError("must be a time with its zone, such as 2030-01-31T18:00:00Z")
        return time.timestamp()


def _is_a_game(id: str) -> None:
    """Not a `Choice`, since the games that plug in are not known until the service runs."""
    if id not in registry():
        raise ValidationError(unknown("game", id, registry()))


class SessionQuery(RequestSchema):
    status = Choice("Only tables at this stage.", "status", get_args(Status))
    user = Label("Only tables at which this user has a seat.")
    tag = Label("Only tables with this tag.")
    game = Text("Only tables of the game with this id.", example="pool-challenge", validate=_is_a_game)
    limit = Integer("The most tables on a page.", 1, MOST_PAGE, load_default=PAGE)
    cursor = Cursor(lists.CURSOR)


class BoardQuery(RequestSchema):
    user = Label("Asks for the entries round this user's, or none if the user has no entry. `cursor` goes before it.")
    search = Label(
        "Asks for the entries whose name or user holds this, whatever the case and accents. A page looks through"
        f" {boards.SEARCHED:,} entries at most, so it can be short or empty: go on until there is no `next_cursor`."
    )
    limit = Integer("The most entries on a page.", 1, MOST_PAGE, load_default=PAGE)
    cursor = Cursor(boards.CURSOR, "`next_cursor` or `previous_cursor`")


class SessionSummary(Schema):
    """One of an app's tables."""

    id = Text("Whoever has it can watch.", required=True)
    game = Text("The game's id.", required=True)
    players = Integer("How many seats there are.", required=True)
    options = Nested("", Options, required=True)
    status = Text("`waiting`, `playing` or `finished`.", required=True)
    version = Integer("How many updates there have been.", required=True)
    moves_made = Integer("What the next move must give as its `moves_made`.", required=True)
    seats = objects("Every seat.", Seat, required=True)
    to_move = Integer("The seat to move.")
    result = Nested("", Result)
    standings = integers(STANDINGS)
    commitment = Text("The hash that pins the seed.", required=True)
    metadata = Metadata("What the app gave.")
    tag = Text("Its label.")
    board = Text("The leaderboard that it counts for.")
    created_at = Text("When it was opened.", required=True, metadata=TIME)
    updated_at = Text("When it last had an update.", required=True, metadata=TIME)
    ended_at = Text("When it ended.", metadata=TIME)
    move_deadline = Text("When the clock runs out.", metadata=TIME)
    expires_at = Text(
        "When it is abandoned if nothing happens or, once it has ended, deleted.", required=True, metadata=TIME
    )
    queue = Text(QUEUE)


class SessionPage(Schema):
    """Some of an app's tables, newest first."""

    sessions = objects("The tables.", SessionSummary, required=True)
    next_cursor = Text(NEXT_CURSOR)


class WebhookData(SessionSummary):
    """A table as the change left it, with all that it takes to tell of that change."""

    legal_moves = objects("Every legal action of the seat to move. Empty if the game hides.", Action, required=True)
    updates = objects(f"Those since the table's last webhook, or the latest {MOST_UPDATES}.", Update, required=True)
    state = Nested("In `session.turn` only. It is as a watcher's view has it, with no seed.", State)


class Webhook(Schema):
    """News of one of an app's tables."""

    type = Text(f"{', '.join(f'`{notice}`' for notice in NOTICES)}, or one to ignore.", required=True)
    timestamp = Text("When it happened.", required=True, metadata=TIME)
    data = Nested("", WebhookData, required=True)


class WebhookStatus(Schema):
    """Whether an app's webhooks are being sent."""

    status = Text(
        "`sending`, `paused` while the receiver is overloaded, `stopped` since it answered 410, or `off` for an app "
        "with no `webhook_url`.",
        required=True,
    )
    waiting = Integer("How many are still to be delivered.", required=True)
    paused_until = Text("When a pause ends.", metadata=TIME)


class BoardRequest(RequestSchema):
    """A leaderboard. Its set-up is `game`, `players`, `options`, `computers`, `free_options` and `ranking`."""

    game = Text("The game's id.", example="pool-challenge", required=True)
    players = Integer("How many seats its tables have. The default is the game's.", metadata={"minimum": 1})
    options = Document("", Options)
    computers = List("The computers' seats at its tables.", Nested("", ComputerSeat), most=MOST_SEATS)
    free_options = List("The options that may differ from table to table.", Text(), most=MOST_FREE_OPTIONS)
    max_games_per_user = Integer("How many games each user may begin.", 1, MOST_GAMES)
    closes_at = Time("No table is opened for it after this. One that was opened in time still counts.", metadata=TIME)
    public = Boolean("Whether anybody may read it. False by default.")
    ranking = Choice("Makes it a rated board, whose tables come from its queue alone.", "ranking", ("rating",))
    queue = Nested("Only with `ranking`.", BoardQueue)


class Board(Schema):
    """A leaderboard, with its set-up's defaults filled in."""

    board = Text("Its name.", required=True)
    game = Text("The game's id.", required=True)
    players = Integer("How many seats its tables have.", required=True)
    options = Nested("", Options, required=True)
    computers = objects("The computers' seats at its tables.", ComputerSeat, required=True)
    free_options = List("The options that may differ from table to table.", Text(), required=True)
    max_games_per_user = Integer("How many games each user may begin.")
    closes_at = Text("No table is opened for it after this.", metadata=TIME)
    public = Boolean("Whether anybody may read it.", required=True)
    ranking = Text("`rating`, on a rated board.")
    queue = Nested("On a rated board. It has the board's name.", BoardQueue)


class BoardList(Schema):
    """An app's leaderboards."""

    boards = objects("All of them, by name.", Board, required=True)


class BoardEntry(Schema):
    """One user's place on a leaderboard."""

    rank = Integer(
        "From 1. Equals share a rank. Those with no score, or a provisional rating, come last.", required=True
    )
    user = Text("The app's id for the user.", required=True)
    name = Text("The name at the user's latest game that had one.")
    score = Integer("In a game of one, the best of those that ended by the rules. Otherwise, how many first places.")
    games = Integer("How many games the user has begun, however they ended, or how many were rated.", required=True)
    session = Text("In a game of one, the session that made the score. Its transcript is kept while this stands.")
    by_app = Boolean("True if the app played a game behind the score for this user. Its moves are the app's word.")
    rating = Integer(f"On a rated board, in place of `score`. {RATING}")
    deviation = Integer(DEVIATION)
    provisional = Boolean(PROVISIONAL)


class BoardPage(Board):
    """A leaderboard, with some of its entries."""

    entries = objects("The best first.", BoardEntry, required=True)
    previous_cursor = Text("Present if there are entries above these. Send it as `cursor` for those just above.")
    next_cursor = Text(NEXT_CURSOR)


class Deletion(Schema):
    """What is no longer there, whether or not it was before."""

    deleted = Text("The board or the user.", required=True)
