"""A faulty game from another package is left out when the registry loads, with the cause."""

import importlib.metadata
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

import dicewright
from dicewright._games import BUILT_IN, installed
from dicewright._games.sevens import Sevens


class Bare(dicewright.Game):
    id = "bare"


class Undecorated(Sevens):
    id = "eights"
    luck: int = dicewright.option(1)


@dataclass(frozen=True)
class PlainField(Sevens):
    id = "eights"
    luck: int = 1


class OddAction(Sevens):
    id = "eights"
    actions = (dicewright.ActionType("bet", "Bet.", ("stake",)),)


class Impostor(Sevens):
    pass


class NumberedId(Sevens):
    id = 8


class NoStart(Sevens):
    id = "eights"

    def start(self):
        raise KeyError("deck")


class ListForPosition(Sevens):
    id = "eights"

    def start(self):
        return [0]


class Sound(Sevens):
    id = "nines"


def entry(name, load):
    return SimpleNamespace(name=name, value=f"{name}:Game", load=load, dist=SimpleNamespace(name=f"dw-{name}"))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (len, "is not a subclass of dicewright.Game"),
        (Bare, "lacks name, rules, actions, apply, legal_moves"),
        (Undecorated, "needs the decorator"),
        (PlainField, "must declare luck with dicewright.option"),
        (OddAction, "gives an action the field stake"),
        (Impostor, "claims the id 'sevens'"),
        (NumberedId, "must give its id as text"),
        (NoStart, "raised KeyError: 'deck'"),
        (ListForPosition, "must start with a position that is a NamedTuple"),
    ],
)
def test_a_faulty_entry_point_is_named_and_the_others_load(game, cause, monkeypatch):
    entries = [entry("new", lambda: game), entry("sound", lambda: Sound)]
    monkeypatch.setattr(importlib.metadata, "entry_points", lambda group: entries)
    games, (fault,) = installed.__wrapped__()
    assert list(games.values()) == [*BUILT_IN, Sound]
    assert fault.startswith(f"the plug-in new of the package dw-new is broken: new:Game {cause}")


def test_an_options_default_must_lie_in_its_range():
    with pytest.raises(ValueError, match="100 is not from 0 to 1"):
        dicewright.option(100)


@pytest.mark.parametrize(
    "given", [("classic",), (None,), (1.5, 1, 2), (["a", "b"],), (True, "Whether"), (1, 0, 2.5), (5,)]
)
def test_an_option_that_cannot_be_one_says_what_an_option_may_be(given):
    with pytest.raises((TypeError, ValueError), match=r"An option is a boolean, as in .*, or a whole number"):
        dicewright.option(*given)
