"""Values in sevens: exact for two players, and by playouts of the later turns for more."""

from functools import cache, lru_cache

import numpy as np

from dicewright import Action
from dicewright._games.sevens import DICE, LEADER_THROWS, Position, Sevens

from .sevens_tables import (
    PAST,
    SCORES,
    Throws,
    follower_payoffs,
    leader_payoffs,
    sevens_table,
    solve_turn,
    unpaired_chances,
)
from .tables import Values
from .valuing import PLAYOUT_SEED, Estimate, Solver

PLAYOUTS = 4000
LOTS = 2**16


class Turn:
    """A turn played as well as can be, for the payoff of each score after each throw."""

    def __init__(self, payoffs: list[Values]) -> None:
        self.payoffs = payoffs
        self.throws: Throws = solve_turn(payoffs)

    def move_value(self, position: Position, action: Action) -> float:
        if action["type"] == "stop":
            return float(self.payoffs[position.throws - 1][sum(position.dice)])
        count = len(position.dice) + 2 * action.get("rethrow_pairs", 0) if position.throws else DICE
        return float(self.throws[position.throws][count])


def turn_start(position: Position) -> Position:
    return position._replace(dice=(), pairs=0, throws=0)


def moves_needed(game: Sevens, position: Position) -> int:
    return 300 + game.players * max(0, game.target - max(position.scores))


class SevensSolver(Solver):
    game: Sevens

    def __init__(self, game: Sevens, position: Position) -> None:
        self.game, self.table = game, sevens_table(game.target - min(position.scores))
        self.horizon = moves_needed(game, position)
        self.turn = lru_cache(maxsize=2)(self._turn)

    def move_value(self, position: Position, action: Action) -> float:
        return self.turn(turn_start(position)).move_value(position, action)

    def _turn(self, position: Position) -> Turn:
        seats = position.leader, 1 - position.leader
        leader, follower = (np.array(self.game.target - position.scores[seat] + PAST) for seat in seats)
        payoffs = leader_payoffs if position.seat == position.leader else follower_payoffs
        return Turn(payoffs(self.values, leader, follower)[: position.throw_limit])


def estimate_sevens(game: Sevens, position: Position) -> Estimate:
    turn, error = _estimated_turn(game, turn_start(position))
    description = "This turn is solved against playouts of the later turns, in which all play like the normal level."
    candidates = [(action, turn.move_value(position, action)) for action in game.legal_moves(position)]
    return Estimate(candidates, "turn_playouts", description, PLAYOUTS, error)


@lru_cache(maxsize=256)
def _estimated_turn(game: Sevens, position: Position) -> tuple[Turn, float]:
    leads = position.seat == position.leader
    limits = range(1, LEADER_THROWS + 1) if leads else [position.throw_limit]
    payoffs = [_play_out(game, position, limit) for limit in limits]
    error = max(float((payoff * (1 - payoff)).max()) / PLAYOUTS for payoff in payoffs) ** 0.5
    return Turn(payoffs if leads else payoffs * position.throw_limit), error


def _play_out(game: Sevens, position: Position, limit: int) -> Values:
    """The mover's mean share of the win, by the score of this turn.

    Each playout serves all scores: a higher one can only end the game sooner, so those still open are the lowest.
    """
    rng, me, leader = np.random.default_rng(PLAYOUT_SEED), position.seat, position.leader
    throws, scores = _usual_turns()
    totals = np.repeat(np.array(position.scores)[:, None], PLAYOUTS, axis=1)
    limits, played = np.full(PLAYOUTS, limit), (me - leader) % game.players + 1
    shares, still_open = np.zeros(SCORES), np.full(PLAYOUTS, SCORES)
    while len(still_open):
        for turn in range(played, game.players):
            drawn = (limits - 1) * LOTS + rng.integers(LOTS, size=len(limits), dtype=np.uint16)
            totals[(leader + turn) % game.players] += scores.take(drawn)
            if turn == 0:
                limits = throws.take(drawn).astype(int)
        others = np.delete(totals, me, axis=0)
        lowest = others.min(axis=0)
        ends_from = np.clip(game.target - totals[me], 0, still_open) * (others.max(axis=0) < game.target)
        ties_at = lowest - totals[me]
        starts, stops = (
            np.bincount(at, minlength=SCORES + 1) for at in (ends_from, ties_at.clip(ends_from, still_open))
        )
        tied = (ends_from <= ties_at) & (ties_at < still_open)
        shares += (starts - stops).cumsum()[:SCORES]
        shares += np.bincount(ties_at[tied], 1 / (1 + (others == lowest).sum(axis=0)[tied]), SCORES)
        totals, still_open = totals[:, ends_from > 0], ends_from[ends_from > 0]
        leader, limits, played = leader + 1, np.full(len(still_open), LEADER_THROWS), 0
    return shares / PLAYOUTS


@cache
def _usual_turns() -> tuple[np.ndarray, np.ndarray]:
    """The throws and the score of the built-in player's turns: `LOTS` for each throw limit, in their due shares."""
    game, chances = Sevens(), np.zeros((LEADER_THROWS, LEADER_THROWS, SCORES))

    def throw(count: int, reached: float, throws: int, limit: int) -> None:
        again = dict.fromkeys((2, 4, 6), 0.0)
        for dice, chance in unpaired_chances(count).items():
            position = game.start()._replace(dice=dice, throws=throws, throw_limit=limit)
            if not dice or throws == limit or game.suggest(position)["type"] == "stop":
                chances[limit - 1, throws - 1, sum(dice)] += reached * chance
            else:
                again[len(dice)] += reached * chance
        for left, chance in again.items():
            if chance:
                throw(left, chance, throws + 1, limit)

    for limit in range(1, LEADER_THROWS + 1):
        throw(DICE, 1, 1, limit)
    lots = np.searchsorted(chances.cumsum(), (np.arange(LEADER_THROWS * LOTS) + 0.5) / LOTS)
    _, throws, scores = np.unravel_index(lots, chances.shape)
    return (throws + 1).astype(np.int8), scores.astype(np.int8)
