"""`dicewright openapi`."""

from typing import IO

import click

from .. import spec


@click.command("openapi")
@click.option("--json", "as_json", is_flag=True, help="Write JSON instead of YAML.")
@click.option("--output", "-o", type=click.File("wb", atomic=True), default="-", help="Write to this file.")
def command(*, as_json: bool, output: IO[bytes]) -> None:
    """Print the OpenAPI document."""
    output.write(spec.as_json() + b"\n" if as_json else spec.as_yaml().encode())
