"""What only a Python caller meets."""

import copy
import hmac
import pickle
from hashlib import sha256
from types import MappingProxyType

import pytest

import dicewright


def test_the_dice_follow_the_standard_librarys_hmac():
    key = sha256("dicewright/1 key\nd\u00e9mo\na".encode()).digest()
    stream = b"".join(hmac.digest(key, f"77:{block}".encode(), "sha256") for block in range(12))
    for sides in range(2, 257):
        faces = [byte % sides + 1 for byte in stream if byte < 256 - 256 % sides][:40]
        working = dicewright.rolls("d\u00e9mo", player_seeds=["a"], move=77, sides=[sides] * 40)
        assert [roll["face"] for roll in working["rolls"]] == faces


def test_a_game_with_no_seed_draws_a_fresh_one():
    first, second = (dicewright.start("sevens").state.seed for _ in range(2))
    assert first != second
    assert bytes.fromhex(first).hex() == first
    assert len(first) == 64


def test_a_game_really_played_to_the_move_limit_ends_there_and_verifies():
    step, actions = dicewright.start("duel-quick", seed="peace"), []
    while step.result is None:
        actions.append(step.legal_moves[-1])  # always hold, and never strike
        step = step.play(actions[-1])
    assert (len(actions), step.result) == (20_000, {"winners": [], "scores": [6, 6], "reason": "move_limit"})
    assert dicewright.State.from_dict(step.state.to_dict()) == step.state
    assert dicewright.verify(dicewright.replay(step.state.setup, actions).transcript).verdict == "consistent"
    with pytest.raises(dicewright.InvalidRequest, match="20000 at most"):
        dicewright.replay(step.state.setup, [*actions, {"type": "roll"}])


def test_the_largest_state_is_under_2_kb():
    seeds = [dicewright.fresh_seed() for _ in range(8)]
    step = dicewright.start("pool-challenge", players=8, options={"dice": 100}, player_seeds=seeds).play("roll")
    assert len(str(step.state.to_dict())) < 2048


def test_what_a_step_hands_out_can_be_changed_without_harm():
    step = dicewright.start("pool-race", seed="demo").play("roll")
    before = copy.deepcopy(step.state.to_dict()), copy.deepcopy(step.legal_moves)
    step.legal_moves[0]["faces"].clear()
    step.events[0]["dice"].clear()
    step.state.to_dict()["position"]["dice"].clear()
    dicewright.catalogue()[1]["defaults"].clear()
    assert (step.state.to_dict(), step.legal_moves) == before
    assert dicewright.catalogue()[1]["defaults"]["dice"] == 10
    with pytest.raises(AttributeError):
        step.state.moves_made = 0


def test_any_mapping_or_tuple_will_do():
    state = dicewright.start("pool-race", seed="demo").play("roll").state
    loose = dicewright.step(MappingProxyType(state.to_dict()), MappingProxyType({"type": "reroll", "faces": (2, 2)}))
    assert loose.state == dicewright.step(state, {"type": "reroll", "faces": [2, 2]}).state


def test_no_repr_or_error_shows_the_seed():
    step = dicewright.start("sevens", seed="hush").play("throw")
    with pytest.raises(dicewright.InvalidRequest) as refused:
        dicewright.start("sevens", seed="hush\n")
    assert "hush" not in f"{step!r} {step.state!r} {refused.value!r} {step.state.without_seed().to_dict()}"


@pytest.mark.parametrize(
    "odd",
    [float("nan"), float("inf"), 10**5000, b"6", {6}, object(), 1j, [[]], "\ud800"],
    ids=lambda odd: type(odd).__name__,
)
def test_odd_values_are_refused_and_never_crash(odd):
    step = dicewright.start("pool-race", seed="demo").play("roll")
    for call in [
        lambda: dicewright.start(odd),
        lambda: dicewright.start("sevens", players=odd),
        lambda: dicewright.start("sevens", seed=odd),
        lambda: dicewright.start("sevens", options={"target": odd}),
        lambda: dicewright.step(odd, {"type": "bank"}),
        lambda: step.play({"type": odd}),
        lambda: step.play("reroll", faces=[odd]),
        lambda: dicewright.replay(step.state.setup, odd),
        lambda: dicewright.rolls("demo", move=odd, sides=[6]),
        lambda: dicewright.commitment(odd),
        lambda: dicewright.verify(odd),
    ]:
        with pytest.raises(dicewright.RulesError):
            call()


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"game": "pool"}, '/game: unknown game "pool"; the nearest is "pool-race"'),
        ({"game": "sevens", "options": {"targt": 9}}, 'unknown option "targt"; the nearest is "target"'),
        ({"game": "sevens", "seed": 42}, 'put it in quotes, as in "42"'),
        ({"game": "sevens", "players": 9}, "/players: must be from 2 to 5"),
        ({"game": "\x1b[2J"}, 'unknown game "?[2J"'),
    ],
)
def test_a_refusal_names_the_cause(setup, message):
    with pytest.raises(dicewright.InvalidRequest) as refused:
        dicewright.start(**setup)
    assert message in str(refused.value)


def test_errors_cross_process_boundaries():
    with pytest.raises(dicewright.MoreDiceNeeded) as refused:
        dicewright.start("duel-quick", table_dice=True).play("roll")
    error = pickle.loads(pickle.dumps(refused.value))
    assert (error.code, error.pointer, error.sides) == ("more_dice_needed", "/action/thrown", 20)


def test_the_built_in_player_has_no_move_once_the_game_is_over():
    with pytest.raises(dicewright.GameOver):
        dicewright.suggest(dicewright.start("pool-challenge", seed="demo").play("roll").play("bank").state)


def test_a_state_can_be_given_other_dice():
    state, other = (dicewright.start("pool-race", seed=seed).state for seed in ("demo", "other"))
    assert state.with_seed("other") == state.without_seed().with_seed("other") == other
    assert dicewright.start("pool-race", table_dice=True).state.with_seed("other") == other

    rolled = dicewright.step(state, {"type": "roll"}).state
    fresh = rolled.with_seed()
    assert len({rolled.seed, fresh.seed, rolled.with_seed().seed}) == 3
    assert fresh.without_seed() == rolled.without_seed()
    with pytest.raises(dicewright.InvalidRequest, match="/seed: must be text"):
        state.with_seed(7)
