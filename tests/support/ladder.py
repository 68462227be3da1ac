"""Simulated ladders. Every game goes through the service's own records, with a result drawn from real play.

`levels.json` has that play, which `python -m benchmarks.levels` records. The judging here uses only the whole numbers
that players are shown, and Elo's formula.
"""

import json
import random
from functools import cache
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from dicewright_odds import LEVELS
from dicewright_service.apps.rated import RatedRecord, entered
from dicewright_service.apps.skill import Model

RESULTS = Path(__file__).with_name("levels.json")
DAY = 86_400
WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)  # the standings, by what they mean for the first player
POINTS = {WIN: 1, DRAW: 0.5, LOSS: 0}


@cache
def results(game, one, other):
    """How often one level won, drew and lost against another, with the seats drawn by lot."""
    if one == other:
        return [1, 0, 1]
    recorded = json.loads(RESULTS.read_text())
    return recorded.get(f"{game} {one} {other}") or recorded[f"{game} {other} {one}"][::-1]


def share(game, one, other):
    won, drawn, lost = results(game, one, other)
    return (won + drawn / 2) / (won + drawn + lost)


class Forecast(NamedTuple):
    """For the favourite in a game between two players who are past being provisional."""

    chance: float
    points: float


class Ladder:
    def __init__(self, game, seed=0, each=0, model=None):
        """With so many regulars of each level."""
        self.game, self.model, self.random = game, model or Model.of(game), random.Random(f"{game}/{seed}")
        self.now = 2e9
        self.records, self.levels, self.forecasts = {}, {}, []
        self.addresses = {}
        self._ids = map(str, count())
        self.regulars = [self.add(level) for level in LEVELS for _ in range(each)]

    def add(self, level="normal"):
        user = next(self._ids)
        self.records[user], self.levels[user] = RatedRecord(user=user), level
        return user

    def shown(self, user):
        return self.records[user].figures if self.records[user].games else {"rating": 1500, "provisional": True}

    def rating(self, user):
        return self.shown(user)["rating"]

    def mean(self, level):
        return fmean(self.rating(user) for user in self.regulars if self.levels[user] == level)

    def arrange(self, users, places=WIN):
        """A game with that result. False if it does not count."""
        id, addresses = next(self._ids), {user: self.addresses[user] for user in users if user in self.addresses}
        held = entered([self.records[user] for user in users], addresses, id, self.model, self.now)
        for record, place in zip(held or (), places, strict=bool(held)):
            self.records[record.user] = record.rated(id, place, places, self.model, self.now)
        return bool(held)

    def play(self, *users):
        (places,) = self.random.choices((WIN, DRAW, LOSS), results(self.game, *map(self.levels.get, users)))
        first, second = map(self.shown, users)
        if self.arrange(users, places) and not (first["provisional"] or second["provisional"]):
            lead = first["rating"] - second["rating"]
            points = POINTS[places] if lead >= 0 else 1 - POINTS[places]
            self.forecasts.append(Forecast(1 / (1 + 10 ** (-abs(lead) / 400)), points))

    def run(self, days, rounds=5, visitors=0, waiting=2):
        """Each regular plays once a round, and so do `visitors`, who are new every day.

        So many are `waiting` at once, and the nearest ratings among them are paired. With 2, that is anybody.
        """
        for _ in range(days):
            present = [*self.regulars, *(self.add(self.random.choice(LEVELS)) for _ in range(visitors))]
            for _ in range(rounds):
                self.random.shuffle(present)
                for at in range(0, len(present), waiting):
                    line = sorted(present[at : at + waiting], key=self.rating)
                    for pair in zip(line[::2], line[1::2], strict=False):
                        self.play(*pair)
                self.now += DAY / rounds
        return self


def near_70(ladders):
    """The forecasts of 65% to 75%: their mean, the share that the favourites won, and how many there were."""
    band = [each for ladder in ladders for each in ladder.forecasts if 0.65 <= each.chance < 0.75]
    return fmean(each.chance for each in band), fmean(each.points for each in band), len(band)


def gain_from_guests(game, days, a_day):
    """What a newcomer gains by beating so many fresh guests a day."""
    ladder = Ladder(game)
    cheat = ladder.add()
    for _ in range(days * a_day):
        ladder.arrange([cheat, ladder.add()])
        ladder.now += DAY / a_day
    return ladder.rating(cheat) - 1500


def gain_from_friends(game, days, friends=1, *, seasoned=True, addresses=None):
    """What a newcomer gains from friends who lose every game that can count.

    They have first traded wins with others until they were no longer provisional, the day before if `seasoned`.
    Each has an address of their own, or they share so many `addresses`, the first of which is the newcomer's.
    """
    ladder = Ladder(game)
    cheat, *ring = (ladder.add() for _ in range(1 + friends))
    for number, user in enumerate([cheat, *ring]):
        ladder.addresses[user] = f"192.0.2.{number % addresses if addresses else number}"
    for friend in ring:
        for places in (WIN, LOSS) * 5:
            ladder.arrange([friend, ladder.add()], places)
    ladder.now += DAY * seasoned
    for _ in range(days):
        for friend in ring:
            while ladder.arrange([cheat, friend]):
                pass
        ladder.now += DAY
    return ladder.rating(cheat) - 1500
