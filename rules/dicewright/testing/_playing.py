"""Seeded random games, for any registered game."""

import json
from functools import cache
from random import Random
from typing import Any, ClassVar, NamedTuple
from unittest import TestCase

from .._documents import MOVE_LIMIT, Action, Document
from .._engine import Step, start, step
from .._game import Game, options_of, seats_of
from .._games import registry
from .._state import State

GAMES = 8
FIRST_MOVES = 300


class GameTests(TestCase):
    """Tests of a game, which is registered while each of them runs."""

    game: ClassVar[type[Game[Any]]]

    def setUp(self) -> None:
        games, name = registry(), self.game.id
        self.addCleanup(*((games.__setitem__, name, games[name]) if name in games else (games.pop, name)))
        games[name] = self.game


class Played(NamedTuple):
    setup: Document
    actions: list[Action]
    steps: list[Step]  # from the start on


@cache
def played(game: type[Game[Any]]) -> list[Played]:
    """Some whole games, always the same ones. The first two have the fewest and the most players."""
    rng, seats = Random(game.id), seats_of(game)
    sizes = [seats.low, seats.high, *[None] * (GAMES - 2)]
    setups = (random_setup(game.id, rng, players) for players in sizes)
    return [Played(setup, *random_game(setup, rng)) for setup in setups]


@cache
def played_widely(game: type[Game[Any]]) -> list[Played]:
    """Those, and the first moves of others: by default with any number of players, and at each end of each option."""
    rng, seats = Random(game.id), seats_of(game)
    changes: list[Document] = [{"players": players} for players in range(seats.low, seats.high + 1)]
    for name, (default, low, high, _) in options_of(game).items():
        changes += [{"options": {name: type(default)(end)}} for end in (low, high) if end != default]
    setups = [{"game": game.id, "players": seats.default, "seed": f"seed {rng.random()}", **it} for it in changes]
    return played(game) + [Played(setup, *random_game(setup, rng, FIRST_MOVES)) for setup in setups]


def some_states(game: type[Game[Any]], count: int) -> list[State]:
    states = [step.state for each in played(game) for step in each.steps]
    return Random(count).sample(states, min(count, len(states)))


def random_setup(game: str, rng: Random, players: int | None = None, **fixed: object) -> Document:
    """Any players and options, with the numbers kept small so that games are short."""
    rules = registry()[game]
    options = {
        name: rng.random() < 0.5 if type(default) is bool else rng.randint(low, min(high, low + rng.choice((2, 30))))
        for name, (default, low, high, _) in options_of(rules).items()
    }
    players = players or rng.randint(seats_of(rules).low, seats_of(rules).high)
    seeds = {"seed": f"seed {rng.random()}", "player_seeds": [f"seat {seat}" for seat in range(players)]}
    return {"game": game, "players": players, "options": options, **seeds, **fixed}


def random_game(setup: Document, rng: Random, most: int = MOVE_LIMIT) -> tuple[list[Action], list[Step]]:
    actions: list[Action] = []
    steps = [start(**setup)]
    while steps[-1].result is None and len(actions) < most:
        actions.append(random_action(steps[-1].state, rng))
        steps.append(step(steps[-1].state, actions[-1]))
    return actions, steps


def random_action(state: State, rng: Random) -> Action:
    if not (legal := state.legal_moves):
        raise AssertionError(f"a running game must have a legal move, and {state} has none")
    action: Any = dict(rng.choice(legal))
    if (name := part_field(state.game, action)) and action.get(name):
        action[name] = rng.sample(action[name], rng.randint(1, len(action[name])))
    return action  # type: ignore[no-any-return]


def part_field(game: Game[Any], action: Any) -> str | None:
    return next((kind.any_part for kind in game.actions if kind.type == action["type"]), None)


def through_json(document: Any) -> Any:
    return json.loads(json.dumps(document))
