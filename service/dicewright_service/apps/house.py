"""The house's boards: one for each built-in game that two can play, named after it."""

from functools import cache

from dicewright.host import Document

from .board import Board

# Those that give neither seat much of an edge. `docs/ratings.md` has each seat's chances.
OPTIONS: dict[str, Document] = {
    "pool-challenge": {"attempts": 4},
    "pool-race": {"finish_round": True},
    "sevens": {},
    "duel-quick": {},
    "duel-traditional": {},
    "duel-advanced": {},
}
QUEUE = {"lockstep": True, "computer_after": 20}


@cache
def boards() -> dict[str, Board]:
    shared = {"players": 2, "public": True, "ranking": "rating", "queue": QUEUE}
    return {game: Board.from_request({"game": game, "options": options, **shared}) for game, options in OPTIONS.items()}
