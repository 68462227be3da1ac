"""The rules of Dice Pool, Throwing Sevens and the Polyhedral Duel, on dice that anyone can check.

>>> import dicewright
>>> step = dicewright.start("pool-challenge", seed="demo").play("roll")
>>> step.state.position.dice
(2, 2, 3, 3, 3, 3, 4, 5, 5, 6)
>>> step.play("reroll", faces=[2, 2]).play("bank").result
{'winners': [0], 'scores': [38], 'reason': 'finished'}

The names in `__all__` are the public API. Whatever starts with an underscore may change.
"""

from ._catalogue import catalogue
from ._descriptions import describe
from ._dice import Dice, rolls
from ._documents import Action, Event, Move, Result, Roll
from ._engine import Step, legal_moves, start, step, suggest
from ._errors import (
    GameOver,
    IllegalAction,
    InvalidRequest,
    InvalidState,
    MoreDiceNeeded,
    RulesError,
    UnsupportedFormat,
)
from ._fields import Fields
from ._game import ActionType, Forecast, Game, event, option
from ._observing import observe
from ._pictures import Picture, Row
from ._proof.findings import Check, SignedBy
from ._proof.verdict import Verification, verify
from ._seeds import commitment, fresh_seed
from ._state import State
from ._transcripts import Replay, replay

__version__ = "0.2.0"  # of every package: `make openapi` writes it into the other languages' manifests

__all__ = [
    "Action",
    "ActionType",
    "Check",
    "Dice",
    "Event",
    "Fields",
    "Forecast",
    "Game",
    "GameOver",
    "IllegalAction",
    "InvalidRequest",
    "InvalidState",
    "MoreDiceNeeded",
    "Move",
    "Picture",
    "Replay",
    "Result",
    "Roll",
    "Row",
    "RulesError",
    "SignedBy",
    "State",
    "Step",
    "UnsupportedFormat",
    "Verification",
    "catalogue",
    "commitment",
    "describe",
    "event",
    "fresh_seed",
    "legal_moves",
    "observe",
    "option",
    "replay",
    "rolls",
    "start",
    "step",
    "suggest",
    "verify",
]
