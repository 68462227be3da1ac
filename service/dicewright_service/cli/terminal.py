"""Writing to a terminal."""

import click

LONGEST = 2000


def printable(text: str) -> str:
    """The text with no escape code or other control character, and short enough to read."""
    safe = "".join(letter if letter.isprintable() else "?" for letter in text[:LONGEST])
    return safe if len(text) <= LONGEST else f"{safe}..."


def say(text: str = "", *, colour: str | None = None, bold: bool | None = None) -> None:
    """Print one line, which may hold a user's text."""
    click.secho(printable(text), fg=colour, bold=bold)
