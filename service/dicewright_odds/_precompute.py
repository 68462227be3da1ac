"""Solving a game ahead of the questions about it."""

import tempfile

from dicewright import State
from dicewright.host import Document, hides

from ._selection import solver_for
from ._solution_cache import Progress, Recipe, fetch, folder, is_at_hand, store, stored


def solve_ahead(state: State, progress: Progress) -> Document:
    if hides(state.game):
        raise ValueError(f"{state.game.id} hides things from its players, and such a game cannot be solved")
    solver = solver_for(state.game, state.position)
    if solver is None:
        raise ValueError(f"{state.game.id} has no exact solver with these players and options, only estimates")
    if (recipe := solver.recipe) is None:
        return {"written": False}
    if stored(recipe) is not None:
        return {"path": recipe.path, "written": False}
    try:
        folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder()).close()  # fail before the work, not after it
        store(recipe, recipe.solve(*recipe.arguments, progress))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder())) from None
    return {"path": recipe.path, "written": True}


def is_unsolved(state: State) -> bool:
    recipe = _recipe_for(state)
    return recipe is not None and recipe.ahead and not is_at_hand(recipe)


def wait_for_solution(state: State) -> None:
    """Solve now what would be solved in the background, so that later answers do not depend on when they are asked."""
    if (recipe := _recipe_for(state)) and not recipe.ahead:
        fetch(recipe)


def _recipe_for(state: State) -> Recipe | None:
    solver = solver_for(state.game, state.position)
    return solver.recipe if solver else None
