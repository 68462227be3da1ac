"""The `dicewright` command. Each subcommand is a module here, with a click command named `command`."""

import importlib

import click

import dicewright

COMMANDS = ("serve", "play", "verify", "rolls", "review", "simulate", "solve", "openapi")


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, so that none pays for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group("dicewright", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(dicewright.__version__, prog_name="dicewright")
def main() -> None:
    """Dice games on rolls that every player can check."""
