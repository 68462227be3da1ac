"""What the moves that were tried in some worlds are worth, and how far the sampling may have put that out."""

import numpy as np

from .._evaluation import SPREAD
from .._general.ends import scale_of
from .._solution_cache import Values
from .worlds import FEW_PLAYOUTS, Worlds


class Means:
    """A move is worth the mean of the ends that it reached, and an end the mean of its playouts.

    Each world moves a value a little, by the end that it led to and by its playouts. Those pulls are independent, so
    their squares add up to the variance, of a value or of the gap between two.
    """

    def __init__(self, worlds: Worlds) -> None:
        reached = np.full((len(worlds.found), len(worlds.moves)), -1)
        for row, (ends, _) in zip(reached, worlds.found, strict=True):
            row[list(ends)] = list(ends.values())
        self._tried = reached >= 0
        self.tries = self._tried.sum(axis=0)
        playouts = [(number, *each) for number, world in enumerate(worlds.found) for each in world.results.items()]
        self._world, end, results = map(np.array, zip(*playouts, strict=True))
        plays = np.bincount(end)
        worths = np.array([np.bincount(end, each) / plays.clip(1) for each in results.T])
        self._outcomes = worths[:, reached]  # by seat, world and move
        self.values: Values = (self._outcomes * self._tried).sum(axis=1) / self.tries  # by seat and move
        self._scale = scale_of(worlds.game, results)

        # An end with one playout has all its noise in the world that reached it. The others are shared.
        shared, self._kind = np.unique(np.where(plays[end] > 1, end, -1), return_inverse=True)
        shares = np.array([np.bincount(ends[ends >= 0], minlength=len(plays)) for ends in reached.T])[:, shared]
        self._shares = (shares * (shared >= 0)).T / self.tries  # by shared end and move
        self._surprises = (results.T - worths[:, end]) / (plays[end] - 1).clip(1)  # by seat and playout
        # Playouts that all agree do not show that another result cannot happen.
        self._unseen = self._shares * ((plays[shared] >= FEW_PLAYOUTS) * self._scale / plays[shared].clip(1))[:, None]

    def margins(self, seat: int, against: int | None = None) -> Values:
        """For each move, how far its value to the seat may be wrong, or else its gap to the move `against`."""
        unseen = self._unseen if against is None else self._unseen - self._unseen[:, [against]]
        tries = self.tries if against is None else np.minimum(self.tries, self.tries[against])
        variance = self.noise(seat, against) ** 2 + (unseen**2).sum(axis=0) + (self._scale / tries) ** 2
        margins: Values = SPREAD * np.sqrt(variance)
        return margins

    def noise(self, seat: int, against: int | None = None) -> Values:
        """The standard errors alone, with nothing for what the sampling may have missed."""
        pulls = self._tried * (self._outcomes[seat] - self.values[seat]) / (self.tries - 1)
        np.add.at(pulls, self._world, self._surprises[seat, :, None] * self._shares[self._kind])
        errors: Values = np.linalg.norm(pulls if against is None else pulls - pulls[:, [against]], axis=0)
        return errors
