"""A setup: the game, its options and its dice. It is the part of a state and a transcript that never changes."""

from typing import Any, NamedTuple

from ._dice import MOST_SEATS
from ._documents import FORMAT, Document
from ._errors import UnsupportedFormat
from ._fields import Fields
from ._game import Game, options_of, seats_of
from ._games import registry
from ._seeds import DiceKey, read_player_seeds, read_seed

SETUP_FIELDS = ("game", "players", "options", "seed", "player_seeds", "table_dice")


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


def read_setup(fields: Fields) -> Setup:
    game = _read_game(fields)
    seed = read_seed(fields, "seed") if fields.has("seed") else None
    player_seeds = read_player_seeds(fields, MOST_SEATS)
    if len(player_seeds) not in (0, game.players):
        fields.refuse("player_seeds", f"must be empty, or one for each seat: {game.players}")
    table_dice = fields.has("table_dice") and fields.boolean("table_dice")
    if table_dice and (seed or player_seeds):
        fields.refuse("seed" if seed else "player_seeds", "must be left out with table dice")
    return Setup(game, seed, player_seeds, table_dice, None if seed is None else DiceKey(seed, *player_seeds))


def read_format(fields: Fields) -> None:
    """Comes before all else, since another format may have other fields."""
    if (found := fields.integer("format")) != FORMAT:
        raise UnsupportedFormat(f"this engine reads format {FORMAT}, not {found}", f"{fields._pointer}/format")


def _read_game(fields: Fields) -> Game[Any]:
    games = registry()
    game = games[fields.text("game", games)]
    chosen: dict[str, Any] = {}
    if fields.has("players"):
        seats = seats_of(game)
        chosen["players"] = fields.integer("players", seats.low, seats.high)
    if fields.has("options"):
        given, options = fields._object("options"), options_of(game)
        given._only(options, "option")
        for name, (default, low, high, _) in options.items():
            if given.has(name):
                chosen[name] = given.boolean(name) if type(default) is bool else given.integer(name, low, high)
    return game(**chosen)
