"""The registry: our games, and those that other packages add through the `dicewright.games` entry point."""

from dataclasses import Field, fields
from functools import cache
from typing import Any

from .._actions import ACTION_FIELDS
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
        if defect := _defect(game):
            raise TypeError(f"the entry point {entry.value} {defect}")
        if games.setdefault(game.id, game) is not game:
            raise TypeError(f"the entry point {entry.value} claims the id {game.id!r}, which another game has")
    return games


def _defect(game: Any) -> str | None:
    """What is wrong with another package's game. Better to say so at start-up than to crash in mid-play."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        return "is not a subclass of dicewright.Game"
    missing = [name for name in ("id", "name", "rules", "actions") if not hasattr(game, name)]
    if missing := missing + sorted(game.__abstractmethods__):
        return f"lacks {', '.join(missing)}"
    if any(isinstance(value, Field) for value in vars(game).values()):
        return "needs the decorator @dataclass(frozen=True)"
    if plain := [field.name for field in fields(game) if "option" not in field.metadata]:
        return f"must declare {plain[0]} with dicewright.option"
    allowed = ACTION_FIELDS[1:-1]
    if odd := [name for action in game.actions for name in action.fields if name not in allowed]:
        return f"gives an action the field {odd[0]}; the choice is {', '.join(allowed)}"
    return None
