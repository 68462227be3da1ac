"""`python -m benchmarks.spreads` fits the rating model's spread to each of the house's games, on simulated ladders.

The best spread is that whose forecasts, taken in bands of five points, are nearest to what was then won. Of those
within a tenth of a point of it, the least is taken, since that gives a cheat the least.
"""

from collections import defaultdict
from statistics import fmean

from dicewright_service.apps.house import OPTIONS
from dicewright_service.apps.skill import Model
from tests.support.ladder import Ladder

SPREADS = range(40, 161, 10)
SEEDS = ("fit 1", "fit 2")  # which no test or benchmark uses


def error(game: str, spread: int) -> float:
    bands = defaultdict(list)
    for seed in SEEDS:
        for chance, points in Ladder(game, seed, each=20, model=Model(spread)).run(days=30).forecasts:
            bands[int(chance * 20)].append(points - chance)
    return fmean([fmean(band) ** 2 for band in bands.values()], list(map(len, bands.values()))) ** 0.5


if __name__ == "__main__":
    for game in OPTIONS:
        errors = {spread: round(1000 * error(game, spread)) for spread in SPREADS}
        fitted = next(spread for spread in SPREADS if errors[spread] <= min(errors.values()) + 1)
        print(f"{game}: {fitted}. The errors, in thousandths: {errors}", flush=True)
