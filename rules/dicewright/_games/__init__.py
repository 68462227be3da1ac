"""The registry: our games, and those that other packages add through the `dicewright.games` entry point."""

from functools import cache
from typing import Any

from .._game import Game
from . import duel, pool, sevens

BUILT_IN: tuple[type[Game[Any]], ...] = (
    pool.Challenge,
    pool.Race,
    sevens.Sevens,
    duel.Quick,
    duel.Traditional,
    duel.Advanced,
)


@cache
def registry() -> dict[str, type[Game[Any]]]:
    # Imported late: it is slow to load, and the only part of the rules that looks at the disk.
    from importlib.metadata import entry_points

    games = {game.id: game for game in BUILT_IN}
    for entry in sorted(entry_points(group="dicewright.games"), key=lambda entry: entry.name):
        game = entry.load()
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise TypeError(f"the entry point {entry.value} is not a subclass of dicewright.Game")
        if games.setdefault(game.id, game) is not game:
            raise TypeError(f"the entry point {entry.value} claims the id {game.id!r}, which another game has")
    return games
