"""The rating model: Bradley-Terry, as `openskill` estimates it, on Elo's scale. `docs/ratings.md` has the figures."""

import math
from collections.abc import Sequence

from msgspec import Struct
from openskill.models import BradleyTerryFull

START = 1500
# The luck in one player's game, such that 400 points are odds of ten to one.
LUCK = 400 / math.log(10) / math.sqrt(2)
SPREAD = 80
DRIFT = 1 / 30


class Skill(Struct, frozen=True, array_like=True):
    rating: float
    deviation: float


class Model:
    def __init__(self, game: str) -> None:
        spread = SPREAD
        self.newcomer = Skill(START, spread)
        # By default the library damps what a game teaches, and ratings would stay far more restless than the skill.
        self._model = BradleyTerryFull(beta=LUCK, tau=spread * DRIFT, gamma=lambda *_: 1.0)

    def after(self, own: Skill, place: int, rivals: Sequence[tuple[Skill, int]]) -> Skill:
        """A player's skill after a game, given each rival's skill and place."""
        if not rivals:
            return own
        seats = [(own, place), *rivals]
        teams = [[self._model.rating(skill.rating, skill.deviation)] for skill, _ in seats]
        new = self._model.rate(teams, ranks=[float(place) for _, place in seats])[0][0]
        return Skill(round(new.mu, 3), round(new.sigma, 3))
