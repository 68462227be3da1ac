"""What the ends of a turn are worth: what the game forecasts, or else what playouts on paired dice show."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicewright import Forecast, Game

from .._budget import Budget, Clock
from .._evaluation import PLAYOUT_SEED, SPREAD, final_values, plays_for_score, sign_of
from .._solution_cache import Values
from .fitting import DRAWS, Features
from .playouts import Stop, TurnDice, play_out
from .turns import NEAR_THE_LIMIT

ROW = 6  # ends that are played out on the same dice
LITTLE_WORK = 5000  # with which rows have only two, so that there are enough of them
FEWEST_ROWS = 4
MOST_ROWS = 2000
MOST_FORECASTS = 60_000
ROUNDING = 1e-6  # by which a forecast's chance may pass 0 or 1
READING_SHARE = 0.5  # of the time that is left
PLAYING_SHARE = 0.85
CHECKING_SHARE = 0.1  # of the playouts' work, which checks a forecast

# For the distance from the normal level's play to the best. They suit Pig, Yacht and Farkle, but no figure suits
# every game. Against others, much of the distance cancels.
CHANCE_BIAS = 0.1
SCORE_BIAS = 0.2  # of the points to come

DOUBT = 3  # that anything but the lead decides the winner, in a game that the best score wins


class Worths(NamedTuple):
    """The `values` are by row and end. The `margin` is a forecast's, or for noise that the draws do not show."""

    values: Values
    margin: float = 0
    playouts: int = 0
    forecast: bool = False


def value_ends(game: Game[Any], ends: Sequence[Stop], seat: int, clock: Clock, work: int) -> Worths | None:
    """`None` if there is too little time or work to tell."""
    over = [at for at, end in enumerate(ends) if not end.moves_left]
    going = [at for at, end in enumerate(ends) if end.moves_left]

    def finals(budget: Budget) -> Values:
        return _each(budget, [ends[at] for at in over], lambda position: final_values(game, position))

    values = np.zeros((game.players + DRAWS, len(ends)))
    if over:
        if (final := clock.attempt(finals, len(over), READING_SHARE)) is None:
            return None
        values[:, over] = final.T[[*range(game.players), *[seat] * DRAWS]]
    if not going:
        return Worths(values)
    running = [ends[at] for at in going]
    worths = _forecast(game, running, seat, clock, work) or _played_out(game, running, seat, clock, work)
    if worths:
        values[:, going] = worths.values
    return worths and worths._replace(values=values)


def scale_of(game: Game[Any], values: Values) -> float:
    """How large a value is."""
    return float(max(1, np.abs(values).max())) if plays_for_score(game) else 1.0


def bias_of(game: Game[Any], position: Any, values: Values) -> float:
    if not plays_for_score(game):
        return CHANCE_BIAS
    return SCORE_BIAS * float(np.abs(values - sign_of(game) * game.scores(position)[0]).max())


def _each(budget: Budget, ends: Sequence[Stop], figures: Callable[[Any], Sequence[float]]) -> Values:
    rows = []
    for end in ends:
        budget.spend()
        rows.append(figures(end.position))
    return np.array(rows, float)


def _forecast(game: Game[Any], ends: Sequence[Stop], seat: int, clock: Clock, work: int) -> Worths | None:
    """The margin is the game's own, unless a few playouts belie it."""

    def ask(budget: Budget) -> Values | None:
        rows = []
        for end in ends:
            budget.spend()
            if (forecast := game.forecast(end.position)) is None:
                return None
            rows.append(_figures_of(game, forecast))
        return np.array(rows, float)

    if game.players == 1 and game.low_wins is None:  # it cannot know whether it is asked for a score or a chance
        return None
    if min(end.moves_left for end in ends) <= NEAR_THE_LIMIT:  # which the game knows nothing of
        return None
    if (told := clock.attempt(ask, MOST_FORECASTS, READING_SHARE)) is None:
        return None
    values, margin = sign_of(game) * told[:, :-1].T, float(told[:, -1].max())
    played, results, _ = _playouts(game, ends, np.full(len(ends), 1 / len(ends)), 1, clock, int(work * CHECKING_SHARE))
    if len(played) >= FEWEST_ROWS:
        errors, scale = results[:, 0, seat] - values[seat, played[:, 0]], scale_of(game, values)
        noise = SPREAD * max(errors.std(ddof=1) / len(errors) ** 0.5, scale / len(errors))
        doubt = noise + bias_of(game, ends[0].position, results.mean(axis=0))
        if abs(errors.mean()) > margin + doubt:
            margin = float(abs(errors.mean()) + doubt)
    return Worths(values[[*range(game.players), *[seat] * DRAWS]], margin, len(played), forecast=True)


def _figures_of(game: Game[Any], forecast: Forecast) -> list[float]:
    """Its values and then its margin, checked, since they come from somebody else's code."""
    with suppress(TypeError, ValueError):
        values, margin = forecast
        low, high = (-ROUNDING, 1 + ROUNDING) if game.players > 1 else (-inf, inf)
        if len(values) == game.players and 0 <= margin < inf and all(low < value < high for value in values):
            return [*values, margin]
    raise ValueError(
        f"{game.id}'s forecast must have a number for each seat, and a margin of 0 or more, as in"
        f" Forecast([0.6, 0.4], margin=0.05). For several players those are chances, from 0 to 1. It gave {forecast!r}"
    )


def _played_out(game: Game[Any], ends: Sequence[Stop], seat: int, clock: Clock, work: int) -> Worths | None:
    def read(budget: Budget) -> tuple[Values, Features]:
        leads = _leads(game, _each(budget, ends, game.scores))
        return leads, Features([end.position for end in ends], leads[:, seat])

    if work < FEWEST_ROWS * ROW or not (found := clock.attempt(read, len(ends) + work, READING_SHARE)):
        return None
    now, features = found
    width = min(len(ends), ROW if work > LITTLE_WORK else 2)
    played, results, scores = _playouts(game, ends, features.interest(), width, clock, work)
    if len(played) < FEWEST_ROWS:
        return None

    # The lead at the end says far more than who won. So it is fitted first, and the rest is told from that.
    leads, rows = _leads(game, scores), [*range(game.players), *[seat] * DRAWS]
    for_score, guess = plays_for_score(game), np.zeros((len(rows), len(ends)))
    if by_lead := for_score or _follows_the_lead(results, leads):
        expected = now.T[rows] + np.vstack(features.fit(played, leads - now[played], seat))
        guess = expected if for_score else _chances(expected, played, leads, rows)
    values = guess
    if not for_score:
        rest = results - guess[: game.players].T[played]
        values = (guess + np.vstack(features.fit(played, rest, seat, DOUBT * by_lead))).clip(0, 1)
        values[: game.players] /= values[: game.players].sum(axis=0).clip(1)
    # Playouts that all agree do not show that another result cannot happen.
    unseen = 0 if np.ptp(results[..., seat]) else SPREAD * scale_of(game, results) / len(played)
    return Worths(values, unseen, played.size)


def _playouts(
    game: Game[Any], ends: Sequence[Stop], shares: Values, width: int, clock: Clock, work: int
) -> tuple[NDArray[np.intp], Values, Values]:
    """Which ends were played out, a row for each set of dice; and by seat, their results and final scores."""
    rng, bounds = np.random.default_rng(PLAYOUT_SEED), np.cumsum(shares)[:-1]
    rows: list[tuple[list[int], list[list[float]], list[Sequence[int]]]] = []

    def play(budget: Budget) -> None:
        while len(rows) < MOST_ROWS:
            picks = list(range(width)) if width == len(ends) else np.searchsorted(bounds, rng.random(width)).tolist()
            budget.spend(3 * width)  # for making the dice
            lasts = [play_out(game, ends[at], TurnDice(len(rows)), budget) for at in picks]
            rows.append((picks, [final_values(game, last) for last in lasts], [game.scores(last) for last in lasts]))

    clock.attempt(play, work, PLAYING_SHARE)
    played, results, scores = ([row[at] for row in rows] for at in range(3))
    return np.array(played, np.intp), np.array(results, float), np.array(scores, float)


def _leads(game: Game[Any], scores: Values) -> Values:
    """Each seat's lead over the best of the others, on the last axis. Alone, its score."""
    scores = -scores if game.low_wins else scores
    if game.players == 1:
        return scores
    ordered = np.sort(scores, axis=-1)
    top, second = ordered[..., -1:], ordered[..., -2:-1]
    return scores - np.where(scores == top, second, top)


def _follows_the_lead(results: Values, leads: Values) -> bool:
    """Whether the best score wins."""
    clear = leads != 0
    return bool(results.shape[-1] > 1 and clear.any() and ((leads > 0) == (results > 0))[clear].mean() > 0.95)


def _chances(expected: Values, played: NDArray[np.intp], leads: Values, seats: list[int]) -> Values:
    """By row and end, the chance that luck like the playouts' leaves the expected lead above 0."""
    chances = []
    for row, seat in zip(expected, seats, strict=True):
        luck = (leads[..., seat] - expected[seat][played]).ravel()
        softness = max(0.3, 0.25 * luck.std())  # or the chance would rise in steps
        grid = np.linspace(row.min() - 1e-9, row.max(), 32)
        some = np.quantile(luck, (np.arange(64) + 0.5) / 64)
        # A draw's own level is left out, since the fit of the rest brings that noise.
        shift = row[played].mean() - expected[seat][played].mean()
        chances.append(np.interp(row, grid, (1 + np.tanh((grid[:, None] - shift + some) / softness)).mean(axis=1) / 2))
    return np.array(chances)
