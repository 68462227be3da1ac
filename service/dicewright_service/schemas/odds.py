"""The requests and answers of the routes that give odds."""

from ..wire.fields import Boolean, Documents, Integer, List, Nested, Number, RequestSchema, Schema, Text
from .documents import Action, Transcript, integers, objects

OBJECTIVE = (
    "What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone"
    " player with no record to beat."
)
VERDICT = "`biased`, `looks_fair` or `too_few_rolls`."


class Candidate(Schema):
    """A move, and its worth."""

    action = Nested("", Action, required=True)
    value = Number("Its worth to the seat to move, before its dice are thrown.", required=True)


class Estimate(Schema):
    """How values that are not exact were made."""

    method = Text(
        "`turn_playouts`: this turn is played for what playouts of the later turns say each score is worth."
        " `playouts`: each move is played out by the built-in player.",
        required=True,
    )
    description = Text("The method in plain words, with how it assumes that the players go on.", required=True)
    playouts = Integer("How many playouts stand behind each value. 0 means that it is a guess.", required=True)
    standard_error = Number(
        "The largest standard error of any value. It covers the sampling, and not players who play otherwise than"
        " assumed. The moves share their playouts, so the gaps between them are usually far surer than this.",
        required=True,
    )


class Advice(Schema):
    """What each move is worth to the seat to move."""

    objective = Text(OBJECTIVE, required=True)
    exact = Boolean("Whether the values are those of best play by all. If not, `estimate` says more.", required=True)
    seat = Integer("The seat to move.", required=True)
    value = Number("The position's worth, which is that of the best move.", required=True)
    best = Nested("", Action, required=True)
    candidates = objects(
        "The moves, best first. A pool lists only a few of its rerolls, and no other is better than the best of them.",
        Candidate,
        required=True,
    )
    estimate = Nested("", Estimate)


class ReviewRequest(RequestSchema):
    """Games to review. They need no seed, and may be unfinished."""

    transcripts = Documents("One or more transcripts.", Nested("", Transcript), required=True, metadata={"minItems": 1})


class DiceTest(Schema):
    """One seat's rolls of one size of die, over all the games."""

    seat = Integer("The seat that threw them.", required=True)
    sides = Integer("How many sides the die has.", required=True)
    count = Integer("How many rolls there were.", required=True)
    observed = integers("How often each face came up, from 1.", required=True)
    expected = Number("How often a fair die shows each face, on average.", required=True)
    chi_square = Number("Pearson's statistic, for comparison. The verdict does not rest on it.", required=True)
    p_value = Number(
        "At most the chance that a fair die gives evidence this strong, for any number of rolls and any way of"
        " stopping. It is 1 where a fair die explains the rolls as well as a crooked one.",
        required=True,
    )
    adjusted_p_value = Number("The same, raised by Holm's method for the number of tests.", required=True)
    verdict = Text(VERDICT, required=True)
    summary = Text("The verdict in plain words.", required=True)


class MoveReview(Schema):
    """What one move changed."""

    move = Integer("The move's number. The first is 1.", required=True)
    seat = Integer("The seat that moved.", required=True)
    values = List("For each seat, the game's worth after the move.", Number(), required=True)
    luck = Number("What the dice gave the seat that moved; below 0 if they took.", required=True)
    cost = Number("What its choice gave up against the best move: 0 or more.", required=True)


class Decision(Schema):
    """A mistake: the `action` taken, and the `best` one."""

    move = Integer("The move's number. The first is 1.", required=True)
    action = Nested("", Action, required=True)
    best = Nested("", Action, required=True)
    cost = Number("What the choice gave up.", required=True)


class SeatReview(Schema):
    """One seat's game: `start + luck - mistakes + opponent_mistakes = end`."""

    seat = Integer("The seat.", required=True)
    start = Number("The game's worth to it before the first move.", required=True)
    luck = Number("What all the dice gave it, the opponent's too; below 0 if they took.", required=True)
    mistakes = Number("The total cost of its own choices: 0 or more.", required=True)
    opponent_mistakes = Number("What the opponent's choices gave it: 0 or more.", required=True)
    end = Number("The result: its share of the win, or its score. If unfinished, the last worth.", required=True)
    worst_decisions = objects("Its costliest choices, worst first; five at most.", Decision, required=True)


class GameReview(Schema):
    """Luck and mistakes in one game."""

    game = Text("The game's id.", required=True)
    exact = Boolean("Whether it has exact values. If not, the lists are empty and `note` says why.", required=True)
    objective = Text(OBJECTIVE)
    note = Text("Why there are no figures, or what to know about them, in plain words.")
    seat_reviews = objects("Each seat's totals, in seat order.", SeatReview, required=True)
    move_reviews = objects("Every move, in order.", MoveReview, required=True)


class Review(Schema):
    """Whether the dice look fair, and how much of each result was luck."""

    verdict = Text(f"On all the dice together: {VERDICT}", required=True)
    summary = Text("The verdict in plain words.", required=True)
    significance = Number("Fair dice are called biased in at most this share of reviews.", required=True)
    dice_tests = objects("A test for each seat and each size of die that it threw.", DiceTest, required=True)
    repeated_rolls = Integer("How many rolls were left out as repeats, from copies or shared seeds.", required=True)
    notes = List("Whatever else the reader should know, in plain words.", Text(), required=True)
    game_reviews = objects("One for each transcript, in the order given.", GameReview, required=True)
