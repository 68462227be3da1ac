"""An estimate for any game at all: make each move, and let the built-in player finish the game on the real rules."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from dicewright import Action, Dice, Game
from dicewright._games.pool import Pool

from .pool import pool_moves
from .valuing import PLAYOUT_SEED, Estimate, final_values, objective

# A move is one unit of work, and so are ten dice.
WORK = 100_000
ROUND = 100
MOST_PLAYOUTS = 2000
CLOSE_ENOUGH = 0.008

Shortcut = Callable[[Any], float | None]


class PlayoutDice(Dice):
    """Each size of die has its own stream, so that the moves being compared meet much the same luck."""

    def __init__(self, playout: int) -> None:
        super().__init__()
        self.playout, self.thrown = playout, 0
        self.streams: dict[int, random.Random] = {}

    def throw(self, sides: int) -> int:
        if sides not in self.streams:
            self.streams[sides] = random.Random(PLAYOUT_SEED << 32 | self.playout << 16 | sides)
        face = 1 + int(self.streams[sides].random() * sides)
        self.thrown += 1
        self.rolls.append({"sides": sides, "face": face})
        return face


def estimate_by_playouts(game: Game[Any], position: Any, moves_left: int, shortcut: Shortcut | None = None) -> Estimate:
    """`shortcut` gives the worth, to the seat to move in a duel, of positions that need no playing out."""
    moves = _moves(game, position)
    results = _play_rounds(game, position, moves, moves_left, shortcut)
    count, most = len(results), 1.0 if objective(game) == "win_probability" else 6.0 * getattr(game, "dice", 1)
    if count < 2:
        description = "The game is too long to play out within the budget, so these values are only a guess."
        return Estimate([(move, most / max(2, game.players)) for move in moves], "playouts", description, 0, most / 2)

    # Picking the highest of several noisy means would play worse than the built-in player does.
    leads = results - results[:, :1]
    lead = leads.mean(axis=0)
    doubtful = (lead > 0) & (lead < 2 * leads.std(axis=0, ddof=1) / count**0.5 + most / count)
    values = results[:, 0].mean() + np.where(doubtful, 0, lead)
    ending = "until the exact table applies" if shortcut else "to the end"
    description = (
        f"Each move is played out {ending}, with all playing like the normal level."
        " A move whose lead over that level's own is within the noise is given the same value."
    )
    return Estimate(list(zip(moves, values.tolist(), strict=True)), "playouts", description, count, _error(results))


def _error(results: np.ndarray) -> float:
    return float(results.std(axis=0, ddof=1).max() / len(results) ** 0.5)


def _moves(game: Game[Any], position: Any) -> list[Action]:
    """The built-in player's move first. Of a move that has parts, the whole and each single item."""
    moves: list[Any] = [game.suggest(position)]
    listed: list[Any] = pool_moves(game, position) if isinstance(game, Pool) else game.legal_moves(position)
    parts = {} if isinstance(game, Pool) else {kind.type: kind.any_part for kind in game.actions}
    for move in listed:
        moves.append(move)
        if name := parts.get(move["type"]):
            moves += [{**move, name: [item]} for item in move.get(name, ())]
    return list({repr(sorted(move.items())): move for move in moves}.values())


def _play_rounds(
    game: Game[Any], start: Any, moves: list[Action], moves_left: int, shortcut: Shortcut | None
) -> np.ndarray:
    """A row for each playout that the budget covers in full, and a column for each move."""
    rows: list[list[float]] = []
    work = 0
    while len(rows) < MOST_PLAYOUTS:
        row = []
        for move in moves:
            value, spent = _play(game, start, move, PlayoutDice(len(rows)), moves_left, WORK - work, shortcut)
            work += spent
            if value is None:
                return np.array(rows)
            row.append(value)
        rows.append(row)
        if len(rows) % ROUND == 0 and 0 < _error(np.array(rows)) < CLOSE_ENOUGH:
            break
    return np.array(rows)


def _play(
    game: Game[Any], start: Any, move: Action, dice: PlayoutDice, moves_left: int, work: int, shortcut: Shortcut | None
) -> tuple[float | None, int]:
    """What one playout is worth to the mover, or `None` if it takes more than `work`; and the work that it took."""
    position, made = start, 0
    while (spent := made + 1 + dice.thrown // 10) < work:
        dice.rolls = []
        position, made = game.apply(position, move, dice, []), made + 1
        if made == moves_left or game.winners(position) is not None:
            return final_values(game, position)[start.seat], spent
        if shortcut and (value := shortcut(position)) is not None:
            return (value if position.seat == start.seat else 1 - value), spent
        move = game.suggest(position)
    return None, spent
