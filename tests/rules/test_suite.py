"""Each test of `dicewright.testing` fails for a game that has the fault that it looks for."""

import random
import unittest
from dataclasses import dataclass

import pytest

from dicewright import ActionType, Forecast, Picture, Row, event, option
from dicewright.host import registry
from dicewright.testing import record, suite
from tests.support.games import failures, module_of

Pig = module_of("pig").Pig


@dataclass(frozen=True)
class Short(Pig):
    target: int = option(12, 8, 16)

    def suggest(self, position):
        return {"type": "roll"}


def listing(change):
    return {"legal_moves": lambda self, position: change(Pig.legal_moves(self, position))}


def telling(tell):
    def apply(self, position, action, dice, events):
        after = Pig.apply(self, position, action, dice, events)
        tell(action, events)
        return after

    return {"apply": apply}


def own_chance(_, events):
    events[0]["luck"] = random.random()


@dataclass(frozen=True)
class Crowd(Pig):
    players: int = option(2, 2, 65)


EMPTY_FACES = {
    "actions": (ActionType("roll", "", ("faces",)), ActionType("hold", "", ("faces",))),
    **listing(lambda moves: [{**move, "faces": []} for move in moves]),
}
FAULTS = [
    ("its_id", {"id": "pig/2"}, "an id is"),
    ("its_id", {"__dataclass_fields__": Crowd.__dataclass_fields__}, "1 to 64 players"),
    ("each_listed_move", listing(lambda moves: moves * 2), "listed twice"),
    ("each_listed_move", {"actions": (ActionType("roll", ""),)}, "does not declare"),
    ("each_listed_move", EMPTY_FACES, "leave faces out"),
    ("a_state_survives", {"read": lambda self, fields, made: self.start()}, "read must give back"),
    ("a_game_on_documents", telling(lambda _, events: events[0].update(dice=(1, 2))), "plain JSON"),
    ("replay_equals_play", telling(own_chance), "the same game"),
    ("the_same_faces", telling(own_chance), "only chance"),
    ("an_action_changes_nothing", {"read": lambda self, fields, made: self.start()}, "Error"),
    ("games_end", telling(lambda _, events: events.clear()), "must have an event"),
    ("games_end", listing(lambda moves: []), "must have a legal move"),
    ("a_field_has_the_same_type", telling(lambda _, it: it.append(event("x", 0, "x", score="9"))), "type of score"),
    ("every_position_is_described", {"label_of": lambda *_: "Go"}, "the same label"),
    ("every_position_is_described", {"picture_of": lambda *_: Picture(rows=[Row("One", [1])])}, "a cell for each"),
    ("every_position_is_described", {"picture_of": lambda *_: Picture([7], 6)}, "no such die"),
    ("the_built_in_player", {"suggest": lambda self, at: self.legal_moves(at)[-1]}, "no better than chance"),
    ("low_wins", {"low_wins": True}, "the worse scores"),
    ("a_forecast", {"forecast": lambda *_: Forecast([0.5], 0.1)}, "a value for each seat"),
    ("a_forecast", {"forecast": lambda self, _: Forecast([0.1] * self.players, -1)}, "no figures"),
    ("a_forecast", {"forecast": lambda self, _: Forecast([60] * self.players, 5)}, "no chances"),
    ("a_damaged_state", {"read": lambda self, it, _: self.start()._replace(seat=it.integer("seat"))}, "read accepts"),
]


def test_a_sound_game_passes_and_is_not_left_registered():
    assert failures(suite(Short)) == ""
    assert "pig" not in registry()


@pytest.mark.parametrize(("name", "members", "complaint"), FAULTS, ids=[f"{it[0]}: {it[2]}" for it in FAULTS])
def test_a_fault_is_found(name, members, complaint):
    assert complaint in failures(suite(type("Faulty", (Short,), members)), name)


def test_no_test_of_the_suite_lacks_such_a_fault():
    for name in unittest.defaultTestLoader.getTestCaseNames(suite(Short)):
        assert any(name.startswith(f"test_{fault[0]}") for fault in FAULTS), name


def test_vectors_catch_a_change_of_rules(tmp_path, monkeypatch):
    monkeypatch.setitem(registry(), "pig", Short)
    (vectors := tmp_path / "vectors.json").write_text(record("pig"), "utf-16")  # as PowerShell's > writes it
    assert failures(suite(Short, vectors=vectors), "it_answers") == ""
    changed = type("Changed", (Short,), listing(lambda moves: moves[::-1]))
    assert "record them again" in failures(suite(changed, vectors=vectors), "it_answers")


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("pig", "not a subclass"),
        (type("A", (Pig,), {"id": "sevens"}), "the id"),
        (type("A", (Pig,), {"low_wins": "no"}), "True or False"),
        (type("A", (Pig,), {"actions": ("roll", "hold")}), "a tuple of dicewright.ActionType"),
        (type("A", (Pig,), {"actions": Pig.actions[0]}), "a tuple of dicewright.ActionType"),
    ],
)
def test_what_is_no_game_is_refused(game, cause):
    with pytest.raises(TypeError, match=cause):
        suite(game)
