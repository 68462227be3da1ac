"""`dicewright solve`."""

import os
import tempfile
from functools import partial
from typing import Any

import click
from tqdm import tqdm

from .. import odds
from .setups import game_options, start_game
from .terminal import printable, say


def _use_folder(_: object, __: object, folder: str | None) -> None:
    if folder:
        os.environ["DICEWRIGHT_TABLES"] = folder


tables_option = click.option(
    "--tables",
    type=click.Path(file_okay=False),
    envvar="DICEWRIGHT_TABLES",
    show_envvar=True,
    expose_value=False,
    callback=_use_folder,
    help="The folder of solved odds tables; by default dicewright/tables in your cache folder.",
)


@click.command("solve")
@click.argument("game", default="duel-advanced")
@click.option("--players", type=int, help="How many seats; by default 2 for sevens, and otherwise the game's.")
@game_options
@tables_option
def command(**setup: Any) -> None:
    """Solve a game, and keep its table.

    GAME is duel-advanced unless given. That and sevens to a target above 250 get exact advice only after this, for
    each choice of options. Other tables are solved when first needed. Prints what the game is worth at its start.
    """
    from ..odds import solvers, tables  # here, so that `dicewright --help` does not load NumPy

    if setup["game"] == "sevens" and setup["players"] is None:
        setup["players"] = 2
    state = start_game(setup).state
    solver = solvers.solver_for(state.game, state.position)
    if solver is None:
        raise click.UsageError(f"{state.game.id} has no exact solver with these players and options, only estimates")
    if (table := solver.table) and tables.stored(table) is None:
        try:
            tables.folder().mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=tables.folder()).close()  # fail before the work, not after it
            progress = partial(tqdm, desc=table.name, unit="layer", leave=False, disable=None)
            tables.store(table, table.solve(*table.arguments, progress))
        except OSError as error:
            cause = f"cannot write to {tables.folder()}: {(error.strerror or str(error)).lower()}"
            raise click.ClickException(printable(f"{cause}. Give another folder with --tables.")) from None
        say(f"Wrote {table.path} ({table.path.stat().st_size / 2**20:,.1f} MB).")
    elif table:
        say(f"{table.path} is already solved.")
    advice = odds.advise(state)
    say(f"{state.game.id}, seat 0 at the start: {advice['objective'].replace('_', ' ')} {advice['value']:.6f}")
