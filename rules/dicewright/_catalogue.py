"""What a frontend needs to know about each game."""

from typing import Any

from ._documents import Document
from ._game import ActionType, Game, Option, hides, imagines, options_of, seats_of
from ._games import registry


def catalogue() -> list[Document]:
    """Every game, with its players, options, actions and rules.

    >>> catalogue()[2]["players"]
    {'min': 2, 'max': 5, 'default': 4}
    """
    return [_entry(game) for game in registry().values()]


def _entry(game: type[Game[Any]]) -> Document:
    seats = seats_of(game)
    low_wins = game().low_wins
    return {
        "id": game.id,
        "name": game.name,
        "players": {"min": seats.low, "max": seats.high, "default": seats.default},
        "options": [_option(name, option) for name, option in options_of(game).items()],
        "defaults": {name: option.default for name, option in options_of(game).items()},
        "actions": [_action(action) for action in game.actions],
        **({} if low_wins is None else {"low_wins": low_wins}),
        **({"hidden": True} if hides(game) else {}),
        **({"advice": False} if hides(game) and not imagines(game()) else {}),
        "rules": game.rules.strip(),
    }


def _option(name: str, option: Option) -> Document:
    # Defaults stand apart, in the entry's `defaults`: here they would give one field two types.
    if isinstance(option.default, bool):
        return {"name": name, "type": "boolean", "description": option.description}
    return {"name": name, "type": "integer", "description": option.description, "min": option.low, "max": option.high}


def _action(action: ActionType) -> Document:
    entry = {"type": action.type, "description": action.description, "fields": list(action.fields)}
    marks = {"any_part": action.any_part, "free_text": list(action.free_text)}
    return entry | {name: mark for name, mark in marks.items() if mark}
