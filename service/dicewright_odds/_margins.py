"""What a margin lets us say: how finely a value may be shown, and when one move is worse than another."""

import math
from typing import Any

from dicewright import Game
from dicewright.host import Document, hides

from ._evaluation import plays_for_score

# Exact values are shown to a tenth of a percent, or a hundredth of a point.
FINEST_CHANCE = 0.001
FINEST_SCORE = 0.01
COARSEST_CHANCE = 0.1

# The margins at which a review of an added game gives no figures: of a chance, and as a share of the score.
ROUGH_CHANCE = 0.5
ROUGH_SCORE = 0.25


def precision(game: Game[Any], margin: float = 0) -> float:
    """The power of ten to round to. Digits below the margin's first are noise."""
    step = 10.0 ** math.floor(math.log10(margin)) if margin else 0
    return max(FINEST_SCORE, step) if plays_for_score(game) else min(max(FINEST_CHANCE, step), COARSEST_CHANCE)


def is_mistake(game: Game[Any], cost: float, margin: float) -> bool:
    """Whether a move that is worth this much less than the best is surely worse, and by enough to show."""
    return cost > max(margin, precision(game) / 2)


def is_guess(game: Game[Any], estimate: Document) -> bool:
    """Whether nothing was played out, or the margin takes in every chance."""
    unplayed = (estimate["method"], estimate["playouts"]) == ("playouts", 0)
    return unplayed or (estimate["margin"] >= 1 and not plays_for_score(game))


def assumptions(game: Game[Any]) -> str:
    """To follow the margin in a note, where it leaves out more than the sampling."""
    taken = ", if what is hidden is as the game imagines it, and all play on like the normal computer"
    return taken if hides(game) else ""


def in_words(game: Game[Any], margin: float) -> str:
    """The margin, rounded up."""
    step = precision(game, margin)
    size = math.ceil(round(margin / step, 6)) * step
    return f"{size:,g} point{'s' * (size != 1)}" if plays_for_score(game) else f"{100 * size:g}%"
