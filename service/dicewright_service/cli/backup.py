"""`dicewright backup`."""

import sys
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ..backups import file
from ..backups.making import Contents, back_up
from ..runtime.settings import Settings
from ..stores import rows
from .stores import name_of, store_options, with_store
from .terminal import printable, say
from .using import using


@click.command("backup", params=store_options())
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--retire", is_flag=True, help="Close the store for good first, so that its games can go on in another.")
def command(path: Path, retire: bool, **flags: Any) -> None:
    """Copy the store to FILE, while it is in use.

    The file holds seeds and any signing key that the service made, so only you can read it. Restoring it ends the
    tables that are running now, unless you give --retire.
    """
    path = path.expanduser()
    if str(path) == "-":
        raise click.UsageError("FILE must be a file, and not standard output, so that it can be known to be whole.")
    if path.exists() and not (path.is_file() and (file.is_backup(path) or not path.stat().st_size)):
        raise click.UsageError(printable(f"{path} is there already, and is not a backup. Give another FILE."))
    settings = with_store(Settings(**flags), must_exist=True)
    if retire and sys.stdin.isatty():
        click.confirm(f"Close {name_of(settings)} for good?", abort=True)
    try:
        with (
            using(settings, "back up") as stores,
            tqdm(desc="Backing up", unit=" rows", leave=False, disable=None) as bar,
        ):
            contents = back_up(stores, path, bar.update, retire=retire)
    except OSError as error:
        raise click.ClickException(
            printable(f"cannot write {path}: {(error.strerror or str(error)).lower()}")
        ) from None
    say(f"Wrote {path} ({path.stat().st_size / 2**20:,.1f} MB) from {name_of(settings)}: {described(contents)}.")
    if contents.is_last:
        say("That store is retired for good. Restore this file within a day, and its running tables go on.")
    elif retire:
        say("That store was retired already, so a restore of this file ends its running tables.")


def described(contents: Contents) -> str:
    def counted(kind: type, name: str) -> str:
        return f"{contents.kinds[kind]:,} {name}{'' if contents.kinds[kind] == 1 else 's'}"

    tables, boards = counted(rows.Session, "table"), counted(rows.Board, "board")
    players = f", {counted(rows.Player, 'player')}" if contents.kinds[rows.Player] else ""
    return f"{tables} ({contents.running:,} running), {boards}{players} and {counted(rows.Webhook, 'waiting webhook')}"
