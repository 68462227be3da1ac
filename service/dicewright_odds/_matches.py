"""Seeded matches between computer levels, and players that people write."""

import random
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean, stdev

import dicewright
from dicewright import Result, State
from dicewright.host import Document, movers_view

from ._levels import Player, choose
from ._precompute import wait_for_solution
from ._statistics import student_quantile

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def play_game(state: State, levels: Sequence[Player], rng: random.Random) -> Result:
    """The result, with a level or a function for each seat."""
    while (result := state.result) is None:
        player = levels[state.position.seat]
        try:
            action = player(_without_future(state)) if callable(player) else choose(state, player, rng)
            state = dicewright.step(state, action).state
        except Exception as error:
            error.add_note(f"{_name(player)} was to move in {state!r}")
            if getattr(error, "pointer", "") == "/state/seed":
                error.add_note("A player is not shown the match's seed. To look ahead, play on `state.with_seed()`.")
            if getattr(error, "pointer", "") == "/state/seen_as":
                error.add_note("A player is shown only what its seat sees. Look ahead from `state.game.imagine(...)`.")
            raise
    return result


def _without_future(state: State) -> State:
    """With other players' seeds too, so that even a search that hits on the match's own seed gets other dice."""
    return State.from_dict({**movers_view(state).to_dict(), "player_seeds": ["unseen"] * state.game.players})


def _name(player: Player) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def match_of(start: State, levels: Sequence[Player], seed: str, games: Iterable[int], paired: bool) -> Document:
    """The levels are dealt round the seats, and move on one seat in each game. With one seat, each plays every game."""
    if start.game.players > 1 and not 2 <= len(levels) <= start.game.players:
        raise ValueError(f"name at least 2 levels, and no more than the {start.game.players} seats")
    if "best" in levels:
        wait_for_solution(start)
    players, entrants = start.game.players, range(len(levels))
    deal = [seat % len(levels) for seat in range(players)] if players > 1 else list(entrants)
    seatings = [(deal[turn:] + deal[:turn])[:players] for turn in range(len(deal))]
    rows = []  # for each seed, each level's share of the wins and its score
    for game in games:
        state = dicewright.start(**{**start.setup, "seed": f"{seed}/{game}"}).state
        results = [
            (seating, play_game(state, [levels[entrant] for entrant in seating], random.Random(f"{seed}/{game}")))
            for seating in (seatings if paired or players == 1 else [seatings[game % players]])
        ]
        rows.append([_outcome(entrant, results) for entrant in entrants])
    if len(rows) < 2:
        raise ValueError("a match needs 2 games at least")

    def standing(entrant: int) -> Document:
        wins, scores = zip(*(row[entrant] for row in rows), strict=True)
        due = deal.count(entrant) / len(deal)
        edges = [row[entrant][0] - due * sum(won for won, _ in row) for row in rows]
        return {
            "level": _name(levels[entrant]),
            "seats": deal.count(entrant),
            "win_rate": fmean(wins),
            "win_rate_interval": wilson_interval(fmean(wins), len(wins)),
            "mean_score": fmean(scores),
            "mean_score_interval": mean_interval(scores),
            **({"edge": fmean(edges), "edge_interval": mean_interval(edges)} if paired else {}),
        }

    return {"confidence": CONFIDENCE, "standings": [standing(entrant) for entrant in entrants]}


def _outcome(entrant: int, results: list[tuple[list[int], Result]]) -> tuple[float, float]:
    """Its mean share of the win and its mean score, over the games in which it sat."""
    wins, scores = [], []
    for seating, result in results:
        if seats := [seat for seat, sitter in enumerate(seating) if sitter == entrant]:
            wins.append(len(set(seats) & set(result["winners"])) / max(1, len(result["winners"])))
            scores.append(fmean(result["scores"][seat] for seat in seats))
    return fmean(wins), fmean(scores)


def wilson_interval(rate: float, games: int) -> list[float]:
    """Wilson's score interval. Shared wins vary less than whole ones, so they only make it safer."""
    spread = _Z**2 / games
    middle = (rate + spread / 2) / (1 + spread)
    half = (spread * rate * (1 - rate) + spread**2 / 4) ** 0.5 / (1 + spread)
    return [max(0.0, middle - half), min(1.0, middle + half)]


def mean_interval(values: Sequence[float]) -> list[float]:
    """Student's."""
    half = student_quantile(CONFIDENCE, len(values) - 1) * stdev(values) / len(values) ** 0.5
    return [fmean(values) - half, fmean(values) + half]
