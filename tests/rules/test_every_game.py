"""The suite that every registered game goes through, those of other packages too."""

import json
import pickle
import random
from collections import Counter
from functools import cache

import pytest

import dicewright
from tests.rules.games import (
    CATALOGUE,
    damage,
    is_refused_or_sound,
    part_fields,
    random_game,
    random_setup,
    through_json,
)

pytestmark = pytest.mark.parametrize("game", CATALOGUE)

GAMES = 8
FIELD_VALUES = [
    {},
    *({"faces": faces} for faces in ([], [1], [2], [6, 2], [3, 3], [5, 4, 4], [7])),
    *({"rethrow_pairs": count} for count in (-1, 1, 2, 3)),
    *({"boost": sides} for sides in (0, 4, 6, 8)),
    *({"die": sides} for sides in (0, 4, 5, 6, 8, 10, 12, 20)),
    {"die": 4, "boost": 4},
    {"faces": [2], "die": 6},
]


@cache
def played(game):
    """The setup, actions and steps of each of some seeded games."""
    rng = random.Random(game)
    return [(setup, *random_game(setup, rng)) for setup in (random_setup(game, rng) for _ in range(GAMES))]


def some_states(game, count):
    states = [step.state for _, _, steps in played(game) for step in steps]
    return random.Random(count).sample(states, min(count, len(states)))


def is_listed(action, state):
    name = part_fields(state.game.id).get(action["type"])
    return action in state.legal_moves or any(
        action.keys() == move.keys() and action[name] and Counter(action[name]) <= Counter(move[name])
        for move in state.legal_moves
        if name and move["type"] == action["type"]
    )


def test_each_listed_move_is_accepted_and_no_other_is(game):
    kinds = [action["type"] for action in CATALOGUE[game]["actions"]]
    for state in some_states(game, 60):
        listed = state.legal_moves
        assert len({json.dumps(move) for move in listed}) == len(listed)
        assert {move["type"] for move in listed} <= set(kinds)
        for action in listed + [{"type": kind, **fields} for kind in [*kinds, "pass"] for fields in FIELD_VALUES]:
            if is_listed(action, state):
                assert dicewright.step(state, action).state.moves_made == state.moves_made + 1
            else:
                with pytest.raises(dicewright.IllegalAction if listed else dicewright.GameOver):
                    dicewright.step(state, action)


def test_a_state_survives_json_and_pickling_and_stays_small(game):
    for state in some_states(game, 300):
        text = json.dumps(state.to_dict())
        assert len(text) < 2048
        assert len({state, dicewright.State.from_dict(json.loads(text)), pickle.loads(pickle.dumps(state))}) == 1


def test_a_game_on_documents_equals_the_game_on_states(game):
    for _, actions, steps in played(game)[:3]:
        document = steps[0].to_dict()
        for action, step in zip(actions, steps[1:], strict=True):
            document = through_json(dicewright.step(document["state"], action).to_dict())
            assert document == step.to_dict()


def test_replay_equals_play_and_verifies(game):
    for setup, actions, steps in played(game):
        replayed = dicewright.replay(setup, actions).to_dict()
        transcript = through_json(replayed.pop("transcript"))
        assert replayed == steps[-1].to_dict()
        assert transcript["moves"] == [
            {"seat": before.to_move, "action": action, "rolls": after.rolls}
            for before, action, after in zip(steps, actions, steps[1:], strict=False)
        ]
        kept = {"commitment": steps[0].commitment, "seat": 0, "player_seed": "seat 0"}
        assert dicewright.verify(transcript, **kept).verdict == "verified"


def test_the_same_faces_on_table_dice_give_the_same_game(game):
    for setup, actions, steps in played(game)[:3]:
        table = dicewright.start(game, players=setup["players"], options=setup["options"], table_dice=True)
        for action, step in zip(actions, steps[1:], strict=True):
            table = table.play(action, thrown=[roll["face"] for roll in step.rolls])
            assert (table.state.position, table.rolls, table.events) == (step.state.position, step.rolls, step.events)


def test_an_action_changes_nothing_that_it_was_given_refused_or_not(game):
    for _, actions, steps in played(game)[:2]:
        for action, before, after in zip(actions, steps, steps[1:], strict=False):
            document, given = before.state.to_dict(), through_json(action)
            for state in (document, before.state):
                with pytest.raises(dicewright.IllegalAction):
                    dicewright.step(state, {**action, "die": 99})
                assert dicewright.step(state, given).state == after.state
            assert (document, given) == (before.state.to_dict(), action)


def test_games_end_with_a_result_and_tell_what_happened(game):
    for setup, _, steps in played(game):
        seats, result = range(setup["players"]), steps[-1].result
        assert (result["reason"], len(result["scores"])) == ("finished", len(seats))
        assert result["winners"] == [seat for seat in seats if seat in result["winners"]]
        assert (steps[-1].to_move, steps[-1].legal_moves, steps[-1].events[-1]["type"]) == (None, [], "game_over")
        for step in steps[1:]:
            assert step.events
            assert all(event["seat"] in seats and event["text"].endswith(".") for event in step.events)


def test_a_field_has_the_same_type_as_in_every_other_game(game):
    def types(game):
        for step in (step for _, _, steps in played(game) for step in steps[:40] + steps[-1:]):
            yield from (("event", name, type(value)) for event in step.events for name, value in event.items())
            yield from (("position", name, type(value)) for name, value in step.state.to_dict()["position"].items())

    found = {field for other in (game, "pool-challenge", "sevens", "duel-advanced") for field in types(other)}
    assert len({field[:2] for field in found}) == len(found)


def test_the_built_in_player_finishes_without_the_seed_and_beats_random_play(game):
    rng, players = random.Random(game), max(2, CATALOGUE[game]["players"]["min"])
    players, lead = min(players, CATALOGUE[game]["players"]["max"]), 0
    for number in range(40):
        step, own = dicewright.start(game, players=players, seed=f"match {number}"), number % players
        while step.result is None:
            sensible = dicewright.suggest(step.state.without_seed())
            step = step.play(sensible if step.to_move == own else rng.choice(step.legal_moves))
        assert step.result["reason"] == "finished"
        lead += players * (own in step.result["winners"]) - len(step.result["winners"])
    assert lead > 0 or players == 1


def test_a_damaged_state_is_refused_with_a_pointer_or_else_plays_on(game):
    rng, refused = random.Random(game), Counter()
    for state in some_states(game, 100):
        for attempt in range(12):
            document = state.to_dict()
            for _ in range(rng.choice((1, 1, 2))):
                damage(document["position"] if attempt > 2 else document, rng.choice)
            refused[is_refused_or_sound(document, rng)] += 1
    assert refused[True]
    assert refused[False]
