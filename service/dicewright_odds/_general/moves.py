"""The moves to try in a position, where any part of a listed move may be legal too."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Any

from dicewright import Action, Game
from dicewright.host import Pool

from .._budget import Spent
from .._evaluation import usual_move
from .._pool.moves import pool_moves

MOST_ITEMS = 12  # in a move whose parts are all tried


@lru_cache(maxsize=1)
def listed_moves(game: Game[Any], position: Any) -> list[Action]:
    """The legal moves, asked for once, since the rules may be slow. They are shared, so do not change them."""
    return game.legal_moves(position)


def listed_names(game: Game[Any], position: Any) -> set[str]:
    return {name_of(game, move) for move in listed_moves(game, position)}


def is_forced(game: Game[Any], legal: list[Action]) -> bool:
    return len(legal) == 1 and not _part_field(game, legal[0])


def every_move(game: Game[Any], legal: list[Any]) -> list[Action]:
    moves: list[Any] = []
    for move in legal:
        if not (name := _part_field(game, move)):
            moves.append(move)
        elif len(whole := move[name]) > MOST_ITEMS:
            raise Spent
        else:
            parts = dict.fromkeys(part for size in range(len(whole), 0, -1) for part in combinations(whole, size))
            moves += [{**move, name: list(part)} for part in parts]
    return moves


def likely_moves(game: Game[Any], position: Any) -> list[Action]:
    """The usual move first. Of a move that has parts, the whole, each single item, and all but each set."""
    if isinstance(game, Pool):
        return [usual_move(game, position), *pool_moves(game, position)]
    moves: list[Any] = [usual_move(game, position)]
    listed: list[Any] = listed_moves(game, position)
    for move in listed:
        moves.append(move)
        if name := _part_field(game, move):
            whole = move[name]
            sets = [item for item in dict.fromkeys(whole) if 1 < whole.count(item) < len(whole)]
            parts = [[item] for item in whole] + [[item for item in whole if item != kept] for kept in sets]
            moves += [{**move, name: part} for part in parts]
    return moves


def name_of(game: Game[Any], move: Any) -> str:
    """The same for every way of writing one move. Free text cannot be searched, so it makes no other move."""
    part = _part_field(game, move)
    free = [name for kind in game.actions if kind.type == move["type"] for name in kind.free_text]
    fields = {name: move[name] for name in sorted(move.keys() - {"thrown", *free})}
    if part:
        fields[part] = sorted(move[part])
    if "numbers" in fields:
        fields["numbers"] = sorted(move["numbers"].items())
    return repr(fields)


def distinct(game: Game[Any], moves: Iterable[Action]) -> list[Action]:
    named: dict[str, Action] = {}
    for move in moves:
        named.setdefault(name_of(game, move), move)
    return list(named.values())


def _part_field(game: Game[Any], move: Any) -> str | None:
    for kind in game.actions:
        if kind.type == move["type"] and kind.any_part and move.get(kind.any_part):
            return kind.any_part
    return None
