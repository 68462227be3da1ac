"""Writing to a terminal."""

import sys

import click

LONGEST = 2000


def printable(text: str) -> str:
    """The text with no escape code or other control character, and short enough to read."""
    safe = "".join(letter if letter.isprintable() else "?" for letter in text[:LONGEST])
    return safe if len(text) <= LONGEST else f"{safe}..."


def has_screen() -> bool:
    """Somebody who types at a terminal reads one too, even if the output goes through `tee`."""
    return sys.stdout.isatty() or sys.stdin.isatty()


def clear() -> None:
    """Wipe the screen, and what has scrolled off it."""
    if has_screen():
        click.echo("\x1b[H\x1b[2J\x1b[3J", nl=False, color=True)


def say(text: str = "", *, colour: str | None = None, bold: bool | None = None) -> None:
    """Print one line, which may hold a user's text."""
    click.secho(printable(text), fg=colour, bold=bold)
