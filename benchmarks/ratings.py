"""What ratings mean, and what cheating gains, on simulated ladders. It is seeded, and times nothing."""

import math
from collections.abc import Iterable
from statistics import fmean

from benchmarks.row import Row
from dicewright_odds import LEVELS
from dicewright_service.apps.house import OPTIONS
from dicewright_service.apps.rated import MOST_UNPROVEN
from tests.support.ladder import Ladder, gain_from_friends, gain_from_guests, near_70, share

SEEDS = range(4)


def honest(game: str) -> Iterable[Row]:
    ladders = [Ladder(game, seed, each=20).run(days=30) for seed in SEEDS]
    for level in LEVELS:
        yield Row(f"{game}: the mean rating of `{level}`", fmean(it.mean(level) for it in ladders), "points")
    for stronger, weaker in (("normal", "easy"), ("best", "normal")):
        won, lead = share(game, stronger, weaker), fmean(it.mean(stronger) - it.mean(weaker) for it in ladders)
        worth = 400 * math.log10(won / (1 - won))
        yield Row(
            f"{game}: `{stronger}` over `{weaker}`", lead, "points", f"what {won:.1%} of the wins is worth", worth
        )
    busy = [Ladder(game, seed, each=20).run(days=30, visitors=60, waiting=4) for seed in SEEDS]
    for how, these in (("", ladders), (", with visitors and near pairing", busy)):
        forecast, won, games = near_70(these)
        yield Row(f"{game}: won by {games:,} favourites{how}", 100 * won, "%", "forecast", 100 * forecast, 1.1, 0.9)


def cheating(game: str) -> Iterable[Row]:
    for days, span in ((1, "day"), (30, "month")):
        gain = gain_from_guests(game, days, 100)
        yield Row(f"{game}: gained in a {span} from 100 fresh guests a day", gain, "points", at_most=MOST_UNPROVEN)
        yield Row(f"{game}: gained in a {span} from a friend", gain_from_friends(game, days), "points")
    yield Row(f"{game}: gained in a year from a friend", gain_from_friends(game, 365), "points")
    for addresses in (1, 2, 10, 100):
        gain = gain_from_friends(game, 30, 100, addresses=addresses)
        yield Row(f"{game}: gained in a month from 100 seasoned guests at {addresses} addresses", gain, "points")


def measure() -> Iterable[Row]:
    for game in OPTIONS:
        yield from honest(game)
        yield from cheating(game)
