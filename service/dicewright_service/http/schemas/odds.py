"""The requests and answers of the routes that give odds."""

from dicewright_odds import LAYOUTS

from .descriptions import ShownDie
from .documents import Action, Transcript, integers, objects
from .fields import Boolean, Choice, Documents, Integer, List, Nested, Number, RequestSchema, Schema, Text

OBJECTIVE = (
    "What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone"
    " player of a game that says which scores are good, or whose winning is not in doubt."
)
LOW_WINS = "True where the values are scores and the lower is the better. Otherwise it is left out."
PRECISION = "A power of ten, such as 0.01. Round {} to it before you show {}: the further digits are noise."
ROLE = "`rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is not settled."
VERDICT = "`biased`, `looks_fair` or `too_few_rolls`."
UNSEEN = (
    "With `looks_fair`, the largest bias that could have gone unseen: 0.25 is a face that comes up 25% too often. Any"
    " larger one is caught 9 times in 10."
)


class Candidate(Schema):
    """A move, and its worth."""

    action = Nested("", Action, required=True)
    label = Text("The move in a few words.")
    value = Number("Its worth to the seat to move, before its dice are thrown.", required=True)
    standing = Text(
        "`best`, `worse`, or `close` for each of several moves that an estimate cannot tell from the best. Do not rank"
        " those that are `close`, or show their values side by side."
    )


class Estimate(Schema):
    """How values that are not exact were made."""

    method = Text(
        "`turn_playouts`: this turn is played for what playouts of the later turns say each score is worth."
        " `turn_choices`: the same, with the later turns worked out for a stock of ways to play them."
        " `turn_forecast`: the same, with the turn's ends valued by the game's own forecast."
        " `playouts`: each move is played out on the game's own rules."
        " `imagined_playouts`: the same for a game that hides, in positions imagined from what the seat sees.",
        required=True,
    )
    description = Text("The method in plain words, with how it assumes that the players go on.", required=True)
    assumes = Text("The level whose play the values stand for: `best` or `normal`.")
    playouts = Integer(
        "How many playouts stand behind each value. With the method `playouts`, 0 means that it is a guess.",
        required=True,
    )
    margin = Number(
        "How far any value may be from that of best play. It covers the method's bias and the sampling. With"
        " `imagined_playouts` it covers only the sampling, and the values are those of the play that it `assumes`."
    )
    standard_error = Number("Half the `margin`, so that two of them cover the bias too.", required=True)


class Advice(Schema):
    """What each move is worth to the seat to move."""

    objective = Text(OBJECTIVE, required=True)
    low_wins = Boolean(LOW_WINS)
    exact = Boolean("Whether the values are those of best play by all. If not, `estimate` says more.", required=True)
    seat = Integer("The seat to move.", required=True)
    value = Number("The position's worth, which is that of the best move.", required=True)
    values = List("Its worth to each seat. Chances add up to 1, less the chance that nobody wins.", Number())
    precision = Number(PRECISION.format("the values", "them"))
    best = Nested("", Action, required=True)
    guess = Boolean("True where nothing could be worked out, so that no value or margin should be shown.")
    toss_up = Boolean(
        "True where `best` leads the built-in player's move by no more than the margin, which may be noise."
        " Otherwise it is left out."
    )
    note = Text("For an estimate, how good it is, in plain words. Show it with the values.")
    candidates = objects(
        "The moves, the highest valued first. A pool lists only a few of its rerolls, and no other is better than the"
        " best of them.",
        Candidate,
        required=True,
    )
    estimate = Nested("", Estimate)


class RealDie(RequestSchema):
    """The rolls of one real die: `counts` or `faces`. How many to roll must have been decided beforehand."""

    name = Text("What to call it, in 60 characters at most.")
    sides = Integer("How many sides it has.", 2, 256, required=True)
    counts = integers("How often each face came up, from 1: one count for each side.")
    faces = integers("Each roll, from 1 to `sides`.")


class SheetAnswer(RequestSchema):
    """How to read a sheet: all of its fields but `text`. Lines and dice are numbered from 1."""

    sides = Integer("The sides of each die whose name does not give them, as `d20` does.", 2, 256)
    layout = Choice("Whether the figures are one die's rolls, counts, or a die in each column.", "layout", LAYOUTS)
    columns = List(f"Each column's role, from the left: {ROLE}", Text())
    sizes = integers("Each die's sides, in the order in which they were read. 0 goes by the sheet.")
    skip_lines = integers("Lines to leave out.")
    keep_lines = integers("Lines to read although they are unlike the rest. One with no figure names a die.")
    skip_odd = integers("Dice whose cells are left out where they are no face of that die.")
    confirm = integers("Dice whose figures are single rolls of one die of that size, however unlike that they look.")


class Sheet(SheetAnswer):
    """Real dice as people type or save them: a list of rolls, a tally, or a CSV with a column for each die."""

    text = Text("Up to 4,000,000 characters.", required=True)


class SheetColumn(Schema):
    """A column of a sheet's grid."""

    heading = Text("Its heading, which may be empty.", required=True)
    role = Text(f"How it was read: {ROLE}", required=True)
    cells = List("Its first few cells.", Text(), required=True)


class SheetDie(Schema):
    """A die that was found in a sheet."""

    name = Text("What it is called.", required=True)
    sides = Integer("Its sides, once they are settled.")


class SheetChoice(Schema):
    """One way to settle a doubt. Send the same `text` again with the fields of `answer`, which has earlier ones too."""

    label = Text("The choice in plain words.", required=True)
    answer = Nested("", SheetAnswer, required=True)


class SheetReading(Schema):
    """How a sheet was read, or in a problem, how far it was read and what is in doubt."""

    columns = objects(
        "The grid. A lone line, or a line of faces with counts below, is a column.", SheetColumn, required=True
    )
    dice = objects("The dice, in the order of `sizes`.", SheetDie, required=True)
    question = Text("In a problem: what was read and what is in doubt, in plain words.")
    choices = objects("In a problem: the ways to go on. With none, the text or a field must change.", SheetChoice)


class ReviewRequest(RequestSchema):
    """Games to review, real dice to test, or both. The games need no seed, and may be unfinished."""

    transcripts = Documents("The games.", Nested("", Transcript))
    dice = Documents("Real dice.", Nested("", RealDie), metadata={"maxItems": 100})
    sheet = Nested("", Sheet)


class DiceTest(Schema):
    """One real die's rolls, or one seat's rolls of one size of die over all the games."""

    seat = Integer("The seat that threw them, or that alone saw them. A real die has none.")
    name = Text("A real die's name.")
    sides = Integer("How many sides the die has.", required=True)
    count = Integer("How many rolls there were.", required=True)
    observed = integers("How often each face came up, from 1.", required=True)
    expected = Number("How often a fair die shows each face, on average.", required=True)
    band = integers("The lowest and the highest count. 19 fair dice in 20 keep all their faces within these.")
    chi_square = Number("Pearson's statistic. The verdict on a game's dice does not rest on it.", required=True)
    p_value = Number(
        "At most the chance that a fair die gives evidence this strong. For a game's dice it holds for any way of"
        " stopping, and is 1 where a fair die explains the rolls as well as a crooked one.",
        required=True,
    )
    adjusted_p_value = Number("The same, raised by Holm's method for the number of tests.", required=True)
    verdict = Text(VERDICT, required=True)
    suspect = Boolean("Whether the die leans: it is not `biased`, but an ordinary test puts it below 1 in 20.")
    unseen_bias = Number(UNSEEN)
    summary = Text("The verdict in plain words.", required=True)


class MoveReview(Schema):
    """What one move changed."""

    move = Integer("The move's number. The first is 1.", required=True)
    seat = Integer("The seat that moved.", required=True)
    values = List("For each seat, the game's worth after the move.", Number(), required=True)
    luck = Number("What the dice gave the seat that moved; below 0 if they took.", required=True)
    cost = Number(
        "What its choice gave up against the best move: 0 or more. One that would round to nothing is 0.", required=True
    )
    margin = Number("Where the `cost` is an estimate, how far it may be wrong. A cost within that is given as 0.")


class Decision(Schema):
    """A mistake: the `action` taken, and the `best` one."""

    move = Integer("The move's number. The first is 1.", required=True)
    action = Nested("", Action, required=True)
    best = Nested("", Action, required=True)
    cost = Number("What the choice gave up.", required=True)
    precision = Number(PRECISION.format("the `cost`", "it"))
    label = Text("The `action` in a few words.")
    best_label = Text("The `best` one in a few words.")
    dice = objects("The dice that were in play before the move, as its seat saw them.", ShownDie)
    situation = Text("What else was on the table, in a line. The figures of the seat that moved come first.")


class SeatReview(Schema):
    """One seat's game: `start + luck - mistakes + opponent_mistakes = end`."""

    seat = Integer("The seat.", required=True)
    start = Number("The game's worth to it before the first move.", required=True)
    luck = Number("What all the dice gave it, the others' too; below 0 if they took.", required=True)
    mistakes = Number("The total cost of its own choices: 0 or more.", required=True)
    opponent_mistakes = Number("What the other seats' choices gave it: 0 or more.", required=True)
    end = Number("The result: its share of the win, or its score. If unfinished, the last worth.", required=True)
    worst_decisions = objects("Its costliest choices, worst first; five at most.", Decision, required=True)


class GameReview(Schema):
    """Luck and mistakes in one game."""

    game = Text("The game's id.", required=True)
    exact = Boolean("Whether it has exact values. If not, `estimate` says more.", required=True)
    estimate = Nested("", Estimate)
    objective = Text(OBJECTIVE)
    low_wins = Boolean(f"{LOW_WINS} Good luck then lowers the score, and mistakes raise it.")
    precision = Number(PRECISION.format("the figures", "them"))
    end_precision = Number("The same for each seat's `end`, which is exact in a finished game.")
    note = Text("What to know about the figures in plain words, or why the lists are empty.")
    seat_reviews = objects("Each seat's totals, in seat order.", SeatReview, required=True)
    move_reviews = objects("Every move, in order.", MoveReview, required=True)


class Review(Schema):
    """Whether the dice look fair, and how much of each result was luck."""

    reading = Text("The real dice that were read, in plain words. Show it before the verdict.")
    sheet = Nested("", SheetReading)
    verdict = Text(f"On all the dice together: {VERDICT}", required=True)
    suspect = Boolean("Whether any die leans. If so, `looks_fair` means only that nothing is proved.")
    unseen_bias = Number(UNSEEN)
    summary = Text("The verdict in plain words.", required=True)
    significance = Number("Fair dice are called biased in at most this share of reviews.", required=True)
    dice_tests = objects("A test for each real die, then for each seat and size of die.", DiceTest, required=True)
    repeated_rolls = Integer("How many rolls were left out as repeats, from copies or shared seeds.", required=True)
    notes = List("Whatever else the reader should know, in plain words.", Text(), required=True)
    game_reviews = objects("One for each transcript, in the order given.", GameReview, required=True)
