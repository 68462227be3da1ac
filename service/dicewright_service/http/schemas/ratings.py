"""A rated board's queue, and a player's rating."""

from ...apps.board import MOST_MOVE_SECONDS, MOVE_SECONDS
from ...apps.rated import PROVISIONAL_GAMES
from ...apps.skill import START
from .fields import Boolean, Integer, Nested, RequestSchema, Schema, Text

MOST_COMPUTER_AFTER = 3600

RATING = f"It starts at {START}. A lead of 150 points wins about 70% of games."
DEVIATION = "How far the rating may be off, as a standard deviation. It shrinks with play."
PROVISIONAL = f"True until {PROVISIONAL_GAMES} games have counted."


class QueueClock(RequestSchema):
    """A time limit on each move of a person at a queue's tables."""

    seconds = Integer("The time for one move.", 1, MOST_MOVE_SECONDS, required=True)
    on_timeout = Text("Always `resign`, which is the default.", example="resign")


class BoardQueue(RequestSchema):
    """How the tables of a rated board's queue are played."""

    clock = Nested(f"By default, {MOVE_SECONDS} seconds.", QueueClock)
    lockstep = Boolean("Whether every person gives a share of every throw. False by default.")
    computer_after = Integer(
        "How many seconds a player waits before `normal` computers take the empty seats. By default they never do.",
        1,
        MOST_COMPUTER_AFTER,
    )


class PlayerRating(Schema):
    """A player's rating in one queue."""

    rating = Integer(RATING, required=True)
    deviation = Integer(DEVIATION, required=True)
    provisional = Boolean(PROVISIONAL, required=True)
    games = Integer("How many games have counted.", required=True)
    session = Text("The last game that counted.")
    change = Integer("By how many points that game moved the rating.")
