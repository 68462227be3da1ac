"""`dicewright new-app`."""

import json
import secrets
from base64 import b64encode

import click

from ..runtime.apps import SECRET_PREFIX, read_name, read_url


@click.command("new-app")
@click.argument("name", type=read_name)
@click.option("--webhook-url", type=read_url, metavar="URL", help="Where the app's webhooks are to be sent.")
@click.option("--guests", is_flag=True, help="Let anybody become a player of the app, with no key.")
def command(name: str, webhook_url: str | None, guests: bool) -> None:
    """Print an entry for the apps file, with a fresh key and secret."""
    url = f"webhook_url = {json.dumps(webhook_url)}" if webhook_url else '# webhook_url = "https://bot.example/dice"'
    click.echo(f"[apps.{name}]")
    click.echo(f'keys = ["{secrets.token_hex(24)}"]')
    if guests:
        click.echo("guests = true")
    click.echo(url)
    click.echo(f'webhook_secrets = ["{SECRET_PREFIX}{b64encode(secrets.token_bytes(24)).decode()}"]\n')
