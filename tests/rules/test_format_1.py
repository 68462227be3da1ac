"""Stored documents must always open. The files in format-1/ were written once, and are never recorded again."""

import json
from pathlib import Path

import pytest

import dicewright

pytestmark = pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "format-1").glob("*.json")), ids=lambda path: path.stem
)


def test_a_stored_transcript_verifies_and_replays(path):
    stored = json.loads(path.read_text())
    transcript = stored["transcript"]
    assert dicewright.verify(transcript).verdict == stored["verdict"]
    setup = {
        name: transcript.get(name) for name in ("game", "players", "options", "seed", "player_seeds", "table_dice")
    }
    moves = dicewright.replay(setup, [move["action"] for move in transcript["moves"]]).transcript["moves"]
    assert [move["rolls"] for move in moves] == [move["rolls"] for move in transcript["moves"]]


def test_stored_states_open_and_play_on_to_the_stored_end(path):
    stored = json.loads(path.read_text())
    assert stored["states"]
    for document in stored["states"]:
        state = dicewright.State.from_dict(document)
        assert state.to_dict() == document
        for move in stored["transcript"]["moves"][state.moves_made :]:
            state = dicewright.step(state, move["action"]).state
        assert state.to_dict() == stored["states"][-1]
