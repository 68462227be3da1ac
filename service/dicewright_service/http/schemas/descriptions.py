"""A state as a frontend draws it."""

from .documents import Action, Move, State, integers, objects
from .fields import Boolean, Document, Documents, Integer, List, Nested, RequestSchema, Schema, Text


class DescribeRequest(RequestSchema):
    """A state, with or without its seed."""

    state = Document("", State, required=True)
    moves = Documents(
        "Up to 100 moves made since that state, as a transcript has them. The answer is for the position after them.",
        Nested("", Move),
    )
    revealed = Boolean("Show all of a whole state of a game that hides, and not only what the seat to move sees.")


class LabelledMove(Schema):
    """A legal move, and what to call it."""

    action = Nested("", Action, required=True)
    label = Text("The move in a few words.", required=True)


class ShownDie(Schema):
    """A die in play."""

    face = Integer("What it shows.", required=True)
    sides = Integer("How many sides it has, if the game says.")
    pickable = Boolean("Whether it may be among the `faces` of a move of which any part is legal.", required=True)
    seat = Integer("The seat that holds it, if the game says.")
    hidden = Boolean("True if it lies face down. Its `face` is then 0.")


class PickedNumber(Schema):
    """One of a move's `numbers`."""

    name = Text("Its name.", required=True)
    values = integers("Each value that it has in some legal move, ascending.", required=True)


class Picker(Schema):
    """The legal moves that differ only in their `numbers`. `labels` has each, and so says which values go together."""

    action = Nested("", Action, required=True)
    label = Text("What they have in common, in a few words.", required=True)
    numbers = objects("What there is to pick, sorted by name.", PickedNumber, required=True)


class ScoreRow(Schema):
    """A line of the table of scores."""

    name = Text("What it counts.", required=True)
    cells = List("What stands there for each seat. An empty cell is empty text.", Text(), required=True)
    action = Nested("", Action)
    offer = Text("With `action`, a legal move that fills this line: what it would put in the mover's cell.")


class Description(Schema):
    """A position that a frontend can draw without knowing the game. Its words are for people, and may change."""

    labels = objects("Each legal move, in the order of `legal_moves`.", LabelledMove, required=True)
    dice = objects("The dice in play.", ShownDie, required=True)
    rows = objects("The table of scores.", ScoreRow, required=True)
    notes = List("Whatever else a player needs to see, in a few words each.", Text(), required=True)
    scores = integers("Each seat's score.", required=True)
    low_wins = Boolean("Whether the lower score is the better. A game need not say.")
    pickers = objects("Draw these in place of a button for each move that has `numbers`.", Picker)
