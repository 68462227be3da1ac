"""The rating model: Bradley-Terry, as `openskill` estimates it, on Elo's scale. `docs/ratings.md` has the figures."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from openskill.models import BradleyTerryFull

START = 1500
# The luck in one player's game. It fixes the scale, such that 400 points are odds of ten to one.
LUCK = 400 / math.log(10) / math.sqrt(2)
# How far apart players are, as a standard deviation. The less it is, the more of the game is luck, and the less one
# result moves a rating. `python -m benchmarks.spreads` fits these.
SPREADS = {
    "pool-challenge": 120,
    "pool-race": 120,
    "sevens": 100,
    "duel-quick": 70,
    "duel-traditional": 90,
    "duel-advanced": 80,
}
USUAL_SPREAD = 90
# How much a player's skill may change from one game to the next, as a share of the spread.
DRIFT = 1 / 30


class Skill(Struct, frozen=True, array_like=True):
    rating: float
    deviation: float


class Finish(NamedTuple):
    """A rival's, and how much it is to count, up to 1."""

    skill: Skill
    place: int
    weight: float = 1


class Model:
    def __init__(self, spread: float) -> None:
        self.newcomer = Skill(float(START), float(spread))
        # By default the library damps what a game teaches, and ratings would stay far more restless than the skill.
        self._model = BradleyTerryFull(beta=LUCK, tau=spread * DRIFT, gamma=lambda *_: 1.0)

    @classmethod
    def of(cls, game: str) -> "Model":
        return cls(SPREADS.get(game, USUAL_SPREAD))

    def after(self, own: Skill, place: int, rivals: Iterable[Finish]) -> Skill:
        """A player's skill after a game, which counts as one game against each rival."""
        rating, deviation = own.rating, own.deviation
        for rival in rivals:
            pair = [[self._model.rating(it.rating, it.deviation)] for it in (own, rival.skill)]
            (new,), _ = self._model.rate(pair, ranks=[float(place), float(rival.place)])
            rating += rival.weight * (new.mu - own.rating)
            deviation *= (new.sigma / own.deviation) ** rival.weight
        return Skill(round(rating, 3), round(deviation, 3))
