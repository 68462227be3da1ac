"""Exact values for a lone player of pool-challenge, and the moves worth listing in any pool."""

from collections.abc import Sequence
from typing import Any

from dicewright import Action
from dicewright._games.pool import Challenge, ChallengePosition, Pool

from .pool_tables import DIE_WORTH, attempts_table, pools, record_table, throw_value
from .valuing import Solver

# Rerolling more, with some kept, has too many outcomes to list in a quick answer.
MOST_REROLLED = 18


def pool_moves(game: Pool[Any], position: Any) -> list[Action]:
    """Bank, or reroll the lowest die: one of those is best. The other rerolls are those that people ask about."""
    pool: tuple[int, ...] = position.dice
    if not pool:
        return game.legal_moves(position)
    counts = {1, pool.count(2), pool.count(2) + pool.count(3), len(pool)} - {0}
    rerolls: list[Action] = [{"type": "reroll", "faces": list(pool[:count])} for count in sorted(counts)]
    return [*rerolls, {"type": "bank"}]


def split(game: Pool[Any], pool: Sequence[int], action: Action) -> tuple[list[int], int]:
    """The dice that a roll or reroll keeps, and how many it throws."""
    kept, picked = list(pool), action.get("faces", ())
    for face in picked:
        kept.remove(face)
    return kept, len(picked) or game.dice


def spare_attempts(game: Challenge, position: ChallengePosition) -> int:
    return game.attempts - position.misses[0] - 1


class SoloSolver(Solver):
    game: Challenge

    def __init__(self, game: Challenge, position: ChallengePosition) -> None:
        self.game = game
        self.horizon = 300 + 12 * game.dice * (1 + spare_attempts(game, position))

    def moves(self, position: ChallengePosition) -> list[Action]:
        moves = pool_moves(self.game, position)
        slow = range(MOST_REROLLED + 1, len(position.dice)) if self.table else ()
        return [move for move in moves if len(move.get("faces", ())) not in slow]

    def value(self, position: ChallengePosition) -> float:
        moves = self.moves(position)
        return max(self.move_value(position, moves[0]), self.move_value(position, moves[-1]))

    def effort(self, dice: int) -> float:
        return pools(dice) / 50_000 if self.table else 0


class ScoreSolver(SoloSolver):
    """With no record to beat. On the last attempt each die is a game of its own, and needs no table."""

    def __init__(self, game: Challenge, position: ChallengePosition) -> None:
        super().__init__(game, position)
        self.table = attempts_table(game.dice) if spare_attempts(game, position) else None

    def move_value(self, position: ChallengePosition, action: Action) -> float:
        if action["type"] == "bank":
            return float(sum(position.dice))
        kept, thrown = split(self.game, position.dice, action)
        if spare := spare_attempts(self.game, position):
            return throw_value(self.values[spare - 1], kept, thrown)
        return sum(max(face, DIE_WORTH) for face in kept) + DIE_WORTH * thrown


class RecordSolver(SoloSolver):
    """With a record to beat. Every attempt is played alike, however many are left."""

    def __init__(self, game: Challenge, position: ChallengePosition) -> None:
        super().__init__(game, position)
        self.table = record_table(game.dice, game.record)
        self._fresh: float | None = None

    def move_value(self, position: ChallengePosition, action: Action) -> float:
        if action["type"] == "bank":
            now = float(sum(position.dice) > self.game.record)
        else:
            now = throw_value(self.values, *split(self.game, position.dice, action))
        if not (spare := spare_attempts(self.game, position)):
            return now
        if self._fresh is None:
            self._fresh = throw_value(self.values, (), self.game.dice)
        return 1 - (1 - now) * (1 - self._fresh) ** spare
