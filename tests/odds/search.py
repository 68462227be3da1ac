"""A plain search that drives the real rules through every outcome of every move. It shares nothing with the solvers."""

import random
import threading
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

import numpy as np
import pytest

import dicewright
from dicewright.host import registry
from dicewright_odds._levels import choose
from dicewright_odds._selection import evaluator_for


class OutOfDice(Exception):
    pass


class ScriptedDice(dicewright.Dice):
    def __init__(self, script):
        super().__init__()
        self.script = iter(script)

    def throw(self, sides):
        return self.throw_many(1, sides)[0]

    def throw_many(self, count, sides):
        if (faces := next(self.script, None)) is None:
            raise OutOfDice(count, sides)
        return list(faces)


def outcomes(game, position, action, script=(), chance=1.0):
    """Each next position with its chance. Dice thrown together are tried in one order only."""
    try:
        return [(game.apply(position, action, ScriptedDice(script), []), chance)]
    except OutOfDice as wanted:
        count, sides = wanted.args
    found = []
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        orders = factorial(count) / prod(map(factorial, Counter(faces).values())) if count > 1 else 1
        found += outcomes(game, position, action, (*script, faces), chance * orders / sides**count)
    return found


def every_action(game, position):
    """With every part of a pool."""
    for move in game.legal_moves(position):
        whole = move.get("faces")
        if whole is None:
            yield move
        else:
            parts = {part for size in range(len(whole)) for part in combinations(whole, size + 1)}
            yield from ({**move, "faces": list(part)} for part in sorted(parts))


def ending(game, position, for_score=False):
    """What a finished game is worth to each seat, or None."""
    winners = game.winners(position)
    if winners is None:
        return None
    shares = [(seat in winners) / max(1, len(winners)) for seat in range(game.players)]
    return list(map(float, game.scores(position))) if for_score else shares


def search(game, start, *, for_score=False, merge=lambda position: position, same_move=lambda *move: repr(move)):
    """{position: [(action, worth to the mover)]} for all that can follow `start`.

    `merge` and `same_move` name positions and moves that are plainly alike, to keep the graph small.
    """
    positions, number, moves, edges, choices = [start], {start: 0}, {}, [], []
    for position in positions:
        for action in every_action(game, position) if game.winners(position) is None else ():
            if (key := same_move(position, action)) not in moves:
                moves[key] = len(moves)
                for after, chance in outcomes(game, position, action):
                    after = merge(after)
                    if number.setdefault(after, len(positions)) == len(positions):
                        positions.append(after)
                    edges.append((moves[key], number[after], chance))
            choices.append((number[position], moves[key], action))

    move, target, chance = map(np.array, zip(*edges, strict=True))
    chooser, chosen = (np.array(column) for column in list(zip(*choices, strict=True))[:2])
    running, firsts = np.unique(chooser, return_index=True)
    movers = np.array([position.seat for position in positions])[chooser]
    value = np.array([ending(game, position, for_score) or [0.0] * game.players for position in positions]).T
    change = 1
    while change > 1e-13:
        worth = np.array([np.bincount(move, chance * each[target]) for each in value])[:, chosen]
        own = worth[movers, np.arange(len(movers))]
        best = worth[:, np.lexsort((-own, chooser))[firsts]]
        change, value[:, running] = np.abs(best - value[:, running]).max(), best

    found = {}
    for (at, _, action), its_worth in zip(choices, own, strict=True):
        found.setdefault(positions[at], []).append((action, its_worth))
    return found


def as_plug_in(monkeypatch, game):
    """Let states and transcripts name this game, as if its package were installed."""
    monkeypatch.setitem(registry(), game.id, game)


def unhurried():
    """A fixture that stops the clock, so that a busy machine does all the work that a quiet one would."""

    @pytest.fixture(autouse=True)
    def fixture(monkeypatch):
        monkeypatch.setattr("dicewright_odds._budget.thread_time", lambda: 0)

    return fixture


def assert_within_its_margins(state, worth):
    """Each move's value, and its gap to the best move, against `worth(position, action)`. Gives the estimate."""
    position = state.position
    evaluator = evaluator_for(state.game, position, state.moves_made)
    candidates, estimate = evaluator.candidates(position), evaluator.estimate(position)
    values, true = np.array([(value, worth(position, action)) for action, value in candidates]).T
    assert values == pytest.approx(true, abs=estimate.margin)
    assert values - values.max() == pytest.approx(true - true[values.argmax()], abs=estimate.gap_margin)
    return estimate


def background_work():
    """Wait for whatever is being solved."""
    for thread in threading.enumerate():
        if thread.name == "dicewright-solver":
            thread.join()


def state_at(game, *, players=None, options=None, moves_made=0, **position):
    document = dicewright.start(game, players=players, options=options).state.without_seed().to_dict()
    document["position"] |= position
    return dicewright.State.from_dict(document | {"moves_made": moves_made})


def play(game, seed, level="easy", **setup):
    """A whole game: its running states, and its transcript."""
    setup = {"game": game, "seed": str(seed), **setup}
    state, rng, states, actions = dicewright.start(**setup).state, random.Random(seed), [], []
    while state.to_move is not None:
        states.append(state)
        actions.append(choose(state, level, rng))
        state = dicewright.step(state, actions[-1]).state
    return states, dicewright.replay(setup, actions).transcript
