"""A faulty game from another package is refused when the registry loads, with the cause."""

import importlib.metadata
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

import dicewright
from dicewright._games import registry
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


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (len, "is not a subclass of dicewright.Game"),
        (Bare, "lacks name, rules, actions, apply, legal_moves"),
        (Undecorated, "needs the decorator"),
        (PlainField, "must declare luck with dicewright.option"),
        (OddAction, "gives an action the field stake"),
        (Impostor, "claims the id 'sevens'"),
    ],
)
def test_a_faulty_entry_point_is_named(game, cause, monkeypatch):
    entry = SimpleNamespace(name="new", value="new:Game", load=lambda: game)
    monkeypatch.setattr(importlib.metadata, "entry_points", lambda group: [entry])
    with pytest.raises(TypeError, match=f"the entry point new:Game {cause}"):
        registry.__wrapped__()


def test_an_options_default_must_lie_in_its_range():
    with pytest.raises(ValueError, match="100 is not from 0 to 1"):
        dicewright.option(100)
