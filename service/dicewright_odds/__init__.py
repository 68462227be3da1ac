"""Odds for Dicewright's games: advice, computer players, reviews, and a test for real dice.

The names in `__all__` are the public API. NumPy is loaded by the first question, and not by this import.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from dicewright import Fields, State
from dicewright.host import Document, movers_view, read_state

from ._dice.questions import LAYOUTS
from ._dice.sheets import read_sheet
from ._levels import LEVELS, Player, can_advise, choose

__all__ = [
    "LAYOUTS",
    "LEVELS",
    "advise",
    "can_advise",
    "choose",
    "needs_solving",
    "play_match",
    "read_dice",
    "review",
    "solve",
]

# Each process gets one core. These are read when NumPy loads, and its sums also round alike on one thread.
for _library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")


def advise(state: State | Mapping[str, Any]) -> Document:
    """The Advice document for the seat to move. It never reads the seed, or what that seat may not see.

    Raises `GameOver`, `InvalidState` for another seat's view, and `InvalidRequest` unless `can_advise`.
    """
    from ._advice import advice_on

    state = movers_view(read_state(state))
    return advice_on(state.game, state.position, state.moves_made)


def review(
    transcripts: Sequence[object] | None = None,
    *,
    dice: Sequence[Mapping[str, Any]] | None = None,
    sheet: Mapping[str, Any] | None = None,
) -> Document:
    """The Review document for transcripts, real dice or both, as `/v1/review` takes them. Raises `RulesError`."""
    from ._reviews import review_of

    return review_of(transcripts, dice, sheet)


def read_dice(text: str, *, sides: int | None = None, layout: str | None = None, **answers: Any) -> Document:
    """The `dice` in a list of rolls, a tally or a CSV, ready for `review`, with `notes` and the `sheet` as it was read.

    The arguments are the fields of a review's `sheet`. A doubt raises `InvalidRequest`, whose pointer ends in the name
    of one that would settle it. Its `sheet["choices"]` each have an `answer`: the arguments to call again with.
    """
    samples, notes, sheet = read_sheet(Fields({"text": text, "sides": sides, "layout": layout, **answers}, "/sheet"))
    dice = [{"name": name, "sides": len(counts), "counts": counts} for counts, name, _ in samples]
    return {"dice": dice, "notes": notes, "sheet": sheet}


def play_match(
    start: State, levels: Sequence[Player], seed: str, games: Iterable[int], *, paired: bool = False
) -> Document:
    """The `standings` of computer levels after the games with these numbers, and the `confidence` of the intervals.

    The levels are dealt round the seats. The same seed gives the same match. If `paired`, each game is played once for
    every way round, and each level gets its `edge` over an even share of the wins.

    In place of a level, give a function from a `State` to a move. Its state has no seed, so it cannot see the dice to
    come. To look ahead it plays on `state.with_seed()`. In a game that hides, the state is what its seat sees.
    """
    from ._matches import match_of

    if isinstance(games, int):
        raise TypeError(f"games are given by their numbers, as in range({games}), and not by a count")
    return match_of(read_state(start), levels, seed, games, paired)


def needs_solving(state: State) -> bool:
    """Whether this state has only estimates for now, and `solve` would make them exact."""
    from ._precompute import is_unsolved

    return is_unsolved(state)


def solve(state: State, progress: Callable[[Sequence[Any]], Iterable[Any]] = iter) -> Document:
    """Solve a game from this state on, and keep the solution for every process that shares the folder.

    Gives the file's `path`, if the game needs one, and whether it was `written` now. `progress` is handed the steps
    and yields them, as `tqdm` does. Raises `ValueError` if the game has no solver, and `OSError` if the folder cannot
    be written.
    """
    from ._precompute import solve_ahead

    return solve_ahead(state, progress)
