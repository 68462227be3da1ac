"""A setup: the game, its options and its dice. It is the part of a state and a transcript that never changes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ._documents import MOST_SEATS, Document
from ._errors import UnsupportedFormat
from ._fields import Fields
from ._game import Game, options_of, seats_of
from ._games import BUILT_IN, registry
from ._seeds import DiceKey, read_player_seeds, read_seed

SETUP_FIELDS = ("game", "players", "options", "seed", "player_seeds", "table_dice")
_BUILT_IN_OPTIONS = {name for game in BUILT_IN for name in options_of(game)}

GameReader = Callable[[Fields], Game[Any]]


class Setup(NamedTuple):
    game: Game[Any]
    seed: str | None
    player_seeds: tuple[str, ...]
    table_dice: bool
    key: DiceKey | None

    def with_seeds(self, seed: str | None, player_seeds: tuple[str, ...]) -> "Setup":
        key = None if seed is None else DiceKey(seed, *player_seeds)
        return Setup(self.game, seed, player_seeds, self.table_dice, key)

    def to_dict(self) -> Document:
        game = self.game
        document = {
            "game": game.id,
            "players": game.players,
            "options": {name: getattr(game, name) for name in options_of(type(game))},
            "seed": self.seed,
            "player_seeds": list(self.player_seeds),
            "table_dice": self.table_dice,
        }
        if self.seed is None:
            del document["seed"]
        return document


def read_setup(fields: Fields, *, stored: bool = False, game_in: GameReader | None = None) -> Setup:
    """An empty seed is none in a document that was `stored`. In a new game it may be a slip, and is refused."""
    game = (game_in or read_game)(fields)
    seed = read_seed(fields, "seed") if fields.has("seed") and not (stored and fields._get("seed") == "") else None
    player_seeds = read_player_seeds(fields, MOST_SEATS)
    if len(player_seeds) not in (0, game.players):
        fields.refuse("player_seeds", f"must be empty, or one for each seat: {game.players}")
    table_dice = fields.has("table_dice") and fields.boolean("table_dice")
    if table_dice and (seed or player_seeds):
        fields.refuse("seed" if seed else "player_seeds", "must be left out with table dice")
    return Setup(game, seed, player_seeds, table_dice, None if seed is None else DiceKey(seed, *player_seeds))


def read_format(fields: Fields, newest: int) -> int:
    """Comes before all else, since another format may have other fields."""
    if not 1 <= (found := fields.integer("format")) <= newest:
        known = f"formats 1 to {newest}" if newest > 1 else "format 1"
        raise UnsupportedFormat(f"this engine reads {known}, not {found}", f"{fields._pointer}/format")
    return found


def read_game(fields: Fields) -> Game[Any]:
    games = registry()
    game = games[fields.text("game", games)]
    chosen: dict[str, Any] = {}
    if fields.has("players"):
        seats = seats_of(game)
        chosen["players"] = fields.integer("players", seats.low, seats.high)
    if fields.has("options"):
        given, options = fields.object("options"), options_of(game)
        given.only(options, "option", _BUILT_IN_OPTIONS)
        for name, (default, low, high, _) in options.items():
            if given.has(name):
                chosen[name] = given.boolean(name) if type(default) is bool else given.integer(name, low, high)
    return game(**chosen)
