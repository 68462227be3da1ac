"""`dicewright simulate`."""

import json

import click
from tqdm import tqdm

from dicewright import State
from dicewright._documents import Document

from ..odds.levels import LEVELS
from ..odds.matches import CONFIDENCE, play_match
from .setups import game_options, start_game
from .solve import tables_option
from .terminal import say

LONGEST_SEED = 200  # each game's own seed is this and its number


@click.command("simulate")
@click.argument("game")
@click.argument("levels", nargs=-1, type=click.Choice(LEVELS), metavar="[LEVEL]...")
@click.option("--games", type=click.IntRange(2), default=200, show_default=True, help="How many to play.")
@click.option("--players", type=int, help="How many seats; the game's default if left out.")
@game_options
@click.option("--seed", default="simulate", show_default=True, help="The same seed gives the same match.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
@tables_option
def command(*, levels: tuple[str, ...], games: int, seed: str, as_json: bool, **setup: object) -> None:
    """Play a match between computer levels.

    Each LEVEL is easy, normal or best; the default is best against normal. They are dealt round the seats, and
    change seats with each game. In a game for one, each level plays the same seeds alone.
    """
    levels, start = levels or ("best", "normal"), start_game({**setup, "seed": seed}).state
    players = start.game.players
    if len(seed.encode()) > LONGEST_SEED:
        raise click.BadParameter(f"must be {LONGEST_SEED} bytes at most", param_hint="--seed")
    if players > 1 and not 2 <= len(levels) <= players:
        raise click.UsageError(f"name at least 2 levels, and no more than the {players} seats")
    if "best" in levels:
        _mention_missing_table(start)
    standings = play_match(start, levels, seed, tqdm(range(games), unit="game", leave=False, disable=None))
    if as_json:
        match = {name: start.setup[name] for name in ("game", "players", "options", "seed")}
        click.echo(json.dumps({**match, "games": games, "confidence": CONFIDENCE, "standings": standings}, indent=2))
        return
    say(f"{start.game.id}, {games:,} games, with {CONFIDENCE:.0%} intervals", bold=True)
    say(f"{'level':8}{'seats':8}{'wins':28}mean score")
    for standing in standings:
        _show(standing, players)


def _mention_missing_table(start: State) -> None:
    from ..odds.solvers import is_ready, solver_for

    if (solver := solver_for(start.game, start.position)) and not is_ready(solver):
        click.echo("This game is not solved yet, so best plays on slow estimates. See `dicewright solve`.", err=True)


def _show(standing: Document, players: int) -> None:
    seats = f"{standing['seats']} of {players}"
    wins = "{:.1%} ({:.1%} to {:.1%})".format(standing["win_rate"], *standing["win_rate_interval"])
    score = "{:.2f} ({:.2f} to {:.2f})".format(standing["mean_score"], *standing["mean_score_interval"])
    say(f"{standing['level']:8}{seats:8}{wins:28}{score}")
