"""Odds: advice, computer players and reviews. NumPy is loaded by the first question, and not by this import."""

import os
from collections.abc import Sequence

from dicewright import State
from dicewright._documents import Document

# Each process gets one core. These are read when NumPy loads, and its sums also round alike on one thread.
for _library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")


def advise(state: State) -> Document:
    """The Advice document for the seat to move. It never reads the seed. Raises `GameOver`."""
    from .advice import advice_on

    return advice_on(state.game, state.position, state.moves_made)


def review(transcripts: Sequence[object]) -> Document:
    """The Review document for transcript documents. Raises `RulesError` for one that breaks the rules."""
    from .reviews import review_of

    return review_of(transcripts)
