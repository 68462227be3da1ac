"""Sharing a few playouts among many positions that are much alike.

A turn of Yacht can end in a hundred ways, which differ only in the box that was filled and its points. So the results
are fitted to the fields in which the positions differ, and each playout tells about all that share a field with it.
The fit is Bayesian: it follows a field only as far as the playouts bear it out, and says how unsure it is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._solution_cache import Values

DRAWS = 24
MOST_FIELDS = 60
MOST_APART = 40  # so few positions may each have a worth of their own
BUMPS = 5

# How much a group of features may matter, beside the noise of one playout. The results decide among these.
WEIGHTS = (0.0, 0.1, 0.3, 1.0, 3.0)


class Features:
    """Of each position: the mover's lead in the score, as a smooth curve, and the fields that vary."""

    def __init__(self, positions: Sequence[Any], leads: Values) -> None:
        lead = (leads - leads.mean())[:, None] / (leads.std() or 1)
        bumps = np.exp(-((lead - np.linspace(lead.min(), lead.max(), BUMPS)) ** 2) / 2)
        fields, apart = _fields(positions), np.eye(len(positions) if len(positions) <= MOST_APART else 0)
        columns = [lead, bumps / 2, fields, *([apart / 4] if len(apart) else [])]
        self.table = np.hstack(columns)
        self.table -= self.table.mean(axis=0)
        self.of_the_lead = np.arange(self.table.shape[1]) <= BUMPS

    def interest(self) -> Values:
        """The share of the playouts that each position should get: more for those that few others resemble."""
        table = self.table
        leverage = (table * np.linalg.solve(table.T @ table + np.eye(table.shape[1]), table.T).T).sum(axis=1)
        shares: Values = (leverage + 1 / len(table)) / (leverage.sum() + 1)
        return shares

    def fit(self, played: NDArray[np.intp], results: Values, seat: int, doubt: float = 0) -> tuple[Values, Values]:
        """The mean result by seat and position, and the draws of `seat`'s.

        `played` has a row of positions for each set of dice, and `results` is by row, playout and seat. Positions are
        compared only within a row. `doubt` is the log of the odds against a group of features mattering at all.
        """
        rng, (rows, width) = np.random.default_rng(len(played)), played.shape
        features = self.table[played]
        x = (features - features.mean(axis=1, keepdims=True)).reshape(rows * width, -1)
        y = (results - results.mean(axis=1, keepdims=True)).reshape(rows * width, -1)
        slopes, drawn = self._slopes(x, y, seat, rows * (width - 1), doubt, rng)
        levels = results.mean(axis=1) - features.mean(axis=1) @ slopes
        centred = self.table - features.mean(axis=(0, 1))
        noise = rng.normal(0, 1, (DRAWS, 1))
        noise *= levels[:, seat].std(ddof=1) / rows**0.5 / noise.std()
        mean = results.mean(axis=(0, 1))
        return (mean + centred @ slopes).T, mean[seat] + noise + drawn @ centred.T

    def _slopes(
        self, x: Values, y: Values, seat: int, freedom: int, doubt: float, rng: np.random.Generator
    ) -> tuple[Values, Values]:
        """Ridge regressions, averaged by how well each explains the results."""
        size, total = x.shape[1], y[:, seat] @ y[:, seat]
        if total < 1e-18:
            return np.zeros((size, y.shape[1])), np.zeros((DRAWS, size))
        xx, xy, fits, evidence = x.T @ x, x.T @ y, [], []
        for weights in product(WEIGHTS, repeat=2):
            scale = np.where(self.of_the_lead, *weights)[:, None]
            root = np.linalg.cholesky(scale * xx * scale.T + np.eye(size))
            spread = scale * np.linalg.inv(root).T
            slopes = spread @ (spread.T @ xy)
            variance = max(total - slopes[:, seat] @ xy[:, seat], 1e-9 * total) / freedom
            fits.append((slopes, spread * variance**0.5))
            evidence.append(-freedom / 2 * np.log(variance) - np.log(root.diagonal()).sum())
            evidence[-1] -= doubt * np.count_nonzero(weights)
        odds = np.exp(np.array(evidence) - max(evidence))
        odds /= odds.sum()
        picked = (fits[at] for at in rng.choice(len(fits), DRAWS, p=odds))
        drawn = np.array([slopes[:, seat] + spread @ rng.normal(0, 1, size) for slopes, spread in picked])
        return np.tensordot(odds, np.array([slopes for slopes, _ in fits]), 1), drawn


def _fields(positions: Sequence[Any]) -> Values:
    """For each item that varies, whether it is other than usual and, for a number, how large it is."""
    items = [dict(_items(position, ())) for position in positions]
    columns = []
    for path in dict.fromkeys(path for each in items for path in each):
        values = [each.get(path) for each in items]
        usual, count = Counter(values).most_common(1)[0]
        if count == len(values):
            continue
        columns.append(np.array([value != usual for value in values], float))
        numbers = np.array([value if type(value) is int else 0 for value in values], float)
        if len(set(numbers)) > 2:
            columns.append(numbers / np.ptp(numbers))
    columns.sort(key=lambda column: -column.var())
    return np.array(columns[:MOST_FIELDS]).reshape(-1, len(positions)).T


def _items(value: tuple[Any, ...], path: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], Any]]:
    for at, item in enumerate(value):
        if isinstance(item, tuple):
            yield from _items(item, (*path, at))
        else:
            yield (*path, at), item
