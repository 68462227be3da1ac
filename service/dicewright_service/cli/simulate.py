"""`dicewright simulate`."""

import json

import click
from tqdm import tqdm

from dicewright.host import Document
from dicewright_odds import LEVELS, can_advise, needs_solving, play_match

from .keyboard import NO_ADVICE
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
@click.option("--paired", is_flag=True, help="Play each game once for every way round, and give each level's edge.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
@tables_option
def command(*, levels: tuple[str, ...], games: int, seed: str, paired: bool, as_json: bool, **setup: object) -> None:
    """Play a match between computer levels.

    Each LEVEL is easy, normal or best; the default is best against normal. They are dealt round the seats, and
    change seats with each game. In a game for one, each level plays the same seeds alone.
    """
    levels, start = levels or ("best", "normal"), start_game({**setup, "seed": seed}).state
    players = start.game.players
    if len(seed.encode()) > LONGEST_SEED:
        raise click.BadParameter(f"must be {LONGEST_SEED} bytes at most", param_hint="--seed")
    if "best" in levels and needs_solving(start):
        click.echo("This game is not solved yet, so best plays on slow estimates. See `dicewright solve`.", err=True)
    if "best" in levels and not can_advise(start.game):
        click.echo(NO_ADVICE, err=True)
    try:
        match = play_match(
            start, levels, seed, tqdm(range(games), unit="game", leave=False, disable=None), paired=paired
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    if as_json:
        played = {name: start.setup[name] for name in ("game", "players", "options", "seed")}
        click.echo(json.dumps({**played, "games": games, **match}, indent=2))
        return
    how = " played every way round" if paired else ""
    say(
        f"{start.game.id}, {games:,} games{how}, with {match['confidence']:.0%} intervals",
        bold=True,
    )
    say(f"{'level':8}{'seats':8}{'wins':28}mean score")
    for standing in match["standings"]:
        _show(standing, players)
    for standing in match["standings"][:paired]:
        edge = "{:+.1%} ({:+.1%} to {:+.1%})".format(standing["edge"], *standing["edge_interval"])
        say(f"The edge of {standing['level']} over an even share of the wins is {edge}.")


def _show(standing: Document, players: int) -> None:
    seats = f"{standing['seats']} of {players}"
    wins = "{:.1%} ({:.1%} to {:.1%})".format(standing["win_rate"], *standing["win_rate_interval"])
    score = "{:.2f} ({:.2f} to {:.2f})".format(standing["mean_score"], *standing["mean_score_interval"])
    say(f"{standing['level']:8}{seats:8}{wins:28}{score}")
