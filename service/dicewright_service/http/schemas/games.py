"""The catalogue."""

from .documents import Options, objects
from .fields import Boolean, Integer, List, Nested, Schema, Text


class PlayerRange(Schema):
    """How many can play."""

    min = Integer("The fewest.", required=True)
    max = Integer("The most.", required=True)
    default = Integer("How many do if the setup does not say.", required=True)


class GameOption(Schema):
    """One option of a game. Its default is in the game's `defaults`."""

    name = Text("Its name in `options`.", required=True)
    type = Text("`integer` or `boolean`.", required=True)
    description = Text("What it does.", required=True)
    min = Integer("The lowest value of an integer.")
    max = Integer("The highest value of an integer.")


class GameAction(Schema):
    """One kind of action."""

    type = Text("The action's `type`.", required=True)
    description = Text("What it does.", required=True)
    fields_ = List("The other fields that it can have.", Text(), required=True, data_key="fields")
    any_part = Text("A list field of which `legal_moves` shows the whole, while any non-empty part is legal too.")
    free_text = List("The fields that take text of your own. `legal_moves` shows only an example of them.", Text())


class Game(Schema):
    """One ruleset."""

    id = Text("What a setup names as `game`.", required=True)
    name = Text("Its name for people.", required=True)
    players = Nested("", PlayerRange, required=True)
    options = objects("Its options, with their ranges.", GameOption, required=True)
    defaults = Nested("", Options, required=True)
    actions = objects("The kinds of action that it has.", GameAction, required=True)
    low_wins = Boolean("Whether the lower score is the better, with the default options. A game need not say.")
    rules = Text("The rules, as paragraphs of plain text.", required=True)
    hidden = Boolean("True if the game keeps dice, cards or anything else from some seats.")
    advice = Boolean("False if there is no advice for it. Absent otherwise.")


class Catalogue(Schema):
    """Every game that this service plays."""

    games = objects("The games.", Game, required=True)
