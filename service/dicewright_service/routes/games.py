"""The catalogue."""

import dicewright
from dicewright._documents import Document
from dicewright._fields import unknown

from ..schemas.games import Catalogue, Game
from ..wire.problems import Problem
from ..wire.route import Routes

routes = Routes("games", "What can be played.")


@routes.get("/v1/games", "listGames", answer=Catalogue, example=dict)
def list_games() -> Document:
    """List the games.

    Each comes with its players, options, actions and rules, which is enough to build a lobby from.
    """
    return {"games": dicewright.catalogue()}


@routes.get("/v1/games/{id}", "getGame", answer=Game, errors=("not_found",), example=lambda: {"id": "sevens"})
def get_game(id: str) -> Document:
    """Describe one game.

    The answer is that game's entry in the list.
    """
    games = {game["id"]: game for game in dicewright.catalogue()}
    if id not in games:
        raise Problem("not_found", unknown("game", id, games))
    return games[id]
