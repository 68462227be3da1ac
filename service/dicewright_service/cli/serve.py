"""`dicewright serve`."""

import dataclasses
import os
from typing import Any

import click

from ..server import Server
from ..settings import Settings, options


@click.command("serve", params=options())
def command(**given: Any) -> None:
    """Serve the API, its docs and the page."""
    settings = Settings(**given)
    if settings.sessions and not settings.redis:
        click.echo("No --redis: sessions are kept in memory, and end with this process.", err=True)
        if settings.workers > 1:
            click.echo("So there is one worker. For more, give --redis URL or --no-sessions.", err=True)
            settings = dataclasses.replace(settings, workers=1)
    if settings.tables:
        os.environ["DICEWRIGHT_TABLES"] = settings.tables  # for the child processes that give advice

    def make_app() -> object:
        from ..app import create_app

        return create_app(settings)

    Server(settings, make_app).run()
