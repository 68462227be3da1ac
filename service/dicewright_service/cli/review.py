"""`dicewright review`."""

import json
from typing import Any

import click

from dicewright import RulesError
from dicewright._documents import Document

from .. import odds
from .files import Unreadable, read_json
from .keyboard import words
from .solve import tables_option
from .terminal import say


@click.command("review")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--moves", is_flag=True, help="Also list each game's worth after every move.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as /v1/review answers them.")
@tables_option
def command(*, files: tuple[str, ...], moves: bool, as_json: bool) -> None:
    """Review games for luck, mistakes and crooked dice.

    Each FILE is a transcript, a saved answer of /v1/replay, or a list of those; - reads standard input. Exits with 0
    whatever the verdict, and with 2 when a file cannot be read or has a move that breaks the rules.
    """
    names, transcripts = zip(*(named for file in files for named in _read(file)), strict=True)
    try:
        review = odds.review(transcripts)
    except RulesError as error:
        _, _, index, *inner = error.pointer.split("/", 3)
        raise Unreadable(names[int(index)], f"/{''.join(inner)} {error.detail}") from None
    if as_json:
        click.echo(json.dumps(review, indent=2))
        return
    for name, game in zip(names, review["game_reviews"], strict=True):
        _show_game(name, game, moves)
        say()
    _show_dice(review)


def _read(file: str) -> list[tuple[str, Any]]:
    """The file's transcripts, each with a name to show."""
    document = read_json(file)
    if isinstance(document, dict):
        document = document.get("transcripts", document)
    many = isinstance(document, list)
    named = [(f"{file} #{number}", game) for number, game in enumerate(document, 1)] if many else [(file, document)]
    if not named:
        raise Unreadable(file, "its list holds no transcript")
    return [(name, _transcript(name, game)) for name, game in named]


def _transcript(name: str, document: object) -> Document:
    if isinstance(document, dict):
        document = document.get("transcript", document)
    if not isinstance(document, dict) or ("moves" not in document and document.get("format", 1) == 1):
        raise Unreadable(name, 'it is not a transcript, which is an object with a list of "moves"')
    return document


def _show_game(name: str, game: Document, moves: bool) -> None:
    say(f"{name}: {game['game']}" + (f", by {game['objective'].replace('_', ' ')}" if game["exact"] else ""), bold=True)
    if "note" in game:
        say(f"  {game['note']}")
    form = ".2f" if game.get("objective") == "expected_score" else ".1%"
    for row in game["move_reviews"] if moves else ():
        worth = " ".join(f"{value:6{form}}" for value in row["values"])
        cost = f"  cost {row['cost']:{form}}" if row["cost"] else ""
        say(f"  move {row['move']:<4} seat {row['seat']}  {worth}  luck {row['luck']:+z{form}}{cost}")
    for seat in game["seat_reviews"]:
        parts = [f"start {seat['start']:{form}}", f"luck {seat['luck']:+z{form}}"]
        parts.append(f"mistakes {-seat['mistakes']:z{form}}")
        if len(game["seat_reviews"]) > 1:
            parts.append(f"opponent's mistakes {seat['opponent_mistakes']:+{form}}")
        say(f"  Seat {seat['seat']}: {', '.join(parts)}, end {seat['end']:{form}}")
        for slip in seat["worst_decisions"]:
            if (cost := f"{slip['cost']:{form}}").strip("0.%"):  # one that rounds to nothing teaches nothing
                say(f"    move {slip['move']}: {words(slip['action'])} cost {cost}; best was {words(slip['best'])}")


def _show_dice(review: Document) -> None:
    say("Dice", bold=True)
    for test in review["dice_tests"]:
        say(f"  Seat {test['seat']}, d{test['sides']}: {test['verdict'].replace('_', ' ')}")
        say(f"    seen {' '.join(map(str, test['observed']))}, against {test['expected']:.1f} each")
        say(f"    chi-square {test['chi_square']:.2f}, adjusted p {test['adjusted_p_value']:.2g}")
    say()
    say(f"Verdict: {review['summary']}", colour="red" if review["verdict"] == "biased" else None, bold=True)
    for note in review["notes"]:
        say(note, colour="yellow")
