"""Seeded matches between the computer levels."""

import random
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean, stdev

import dicewright
from dicewright import Result, State
from dicewright._documents import Document

from .levels import choose

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def play_game(state: State, levels: Sequence[str], rng: random.Random) -> Result:
    """The result, with a level for each seat."""
    while (result := state.result) is None:
        state = dicewright.step(state, choose(state, levels[state.position.seat], rng)).state
    return result


def play_match(start: State, levels: Sequence[str], seed: str, games: Iterable[int]) -> list[Document]:
    """Each level's standing after the games with these numbers.

    The levels are dealt round the seats, and move on one seat in each game. With one seat, each level plays each
    game alone, on the same seed.
    """
    players = start.game.players
    deal = [seat % len(levels) for seat in range(players)]
    wins: list[list[float]] = [[] for _ in levels]
    scores: list[list[float]] = [[] for _ in levels]
    for game in games:
        state = dicewright.start(**{**start.setup, "seed": f"{seed}/{game}"}).state
        turned = deal[game % players :] + deal[: game % players]
        for table in [[entrant] for entrant in range(len(levels))] if players == 1 else [turned]:
            result = play_game(state, [levels[entrant] for entrant in table], random.Random(f"{seed}/{game}"))
            for entrant in set(table):
                seats = [seat for seat in range(players) if table[seat] == entrant]
                wins[entrant].append(len(set(seats) & set(result["winners"])) / max(1, len(result["winners"])))
                scores[entrant].append(fmean(result["scores"][seat] for seat in seats))
    return [
        {
            "level": level,
            "seats": deal.count(entrant) or 1,
            "win_rate": fmean(wins[entrant]),
            "win_rate_interval": wilson_interval(fmean(wins[entrant]), len(wins[entrant])),
            "mean_score": fmean(scores[entrant]),
            "mean_score_interval": _mean_interval(scores[entrant]),
        }
        for entrant, level in enumerate(levels)
    ]


def wilson_interval(rate: float, games: int) -> list[float]:
    """Wilson's score interval. Shared wins vary less than whole ones, so they only make it safer."""
    spread = _Z**2 / games
    middle = (rate + spread / 2) / (1 + spread)
    half = (spread * rate * (1 - rate) + spread**2 / 4) ** 0.5 / (1 + spread)
    return [max(0.0, middle - half), min(1.0, middle + half)]


def _mean_interval(values: list[float]) -> list[float]:
    half = _Z * stdev(values) / len(values) ** 0.5
    return [fmean(values) - half, fmean(values) + half]
