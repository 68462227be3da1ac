"""`dicewright review`."""

import json
import re
import shlex
from pathlib import Path
from typing import Any, NamedTuple

import click

import dicewright_odds as odds
from dicewright import RulesError
from dicewright.host import Document, extras_of, whole

from .board import faces_of, hands_of
from .figures import Figures
from .files import Unreadable, could_be_transcript, json_in, read_bytes
from .moves import words
from .solve import tables_option
from .terminal import printable, say

# JSON in any of its encodings, but for a plain list of numbers.
_JSON = re.compile(rb"[\s\0\xbb\xbf\xef\xfe\xff]*+(\{|\[[\s\0]*+[^\d])")


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _numbers(text: str) -> list[int]:
    if not all(word.isdecimal() for word in _words(text)):
        raise click.BadParameter("give whole numbers with commas between them")
    return [int(word) for word in _words(text)]


class Doubt(Unreadable):
    """A question about a sheet, with a command to paste for each of its choices."""

    def __init__(self, file: str, sheet: Document) -> None:
        super().__init__(file, sheet["question"])
        self.file, self.choices = f"./{file}" if re.match("-.", file) else file, sheet["choices"]

    def format_message(self) -> str:
        lines = [self.message]
        for choice in self.choices:
            arguments = ["dicewright", "review", printable(self.file)]
            for name, value in choice["answer"].items():
                arguments += [_flag(name), ",".join(map(str, value)) if isinstance(value, list) else str(value)]
            lines += [printable(f"  {choice['label']}:"), f"    {shlex.join(arguments)}"]
        return "\n".join(lines)


class Found(NamedTuple):
    """What the files hold. Each transcript and die has a name for where it came from."""

    transcripts: list[tuple[str, Any]]
    dice: list[tuple[str, Any]]
    notes: list[str]
    sheets: list[Document]
    own_seats: list[int | None]  # for each transcript, the seat of whoever kept its proof


@click.command("review")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--sides", type=click.IntRange(2, 256), help="The sides of real dice whose names do not give them.")
@click.option("--layout", type=click.Choice(odds.LAYOUTS), help="One die's rolls, counts, or a die in each column.")
@click.option(
    "--columns", type=_words, metavar="ROLE,...", help="Per column: rolls, faces, counts, name, none or auto."
)
@click.option("--sizes", type=_numbers, metavar="N,...", help="Each die's sides, as in 20,20,6. 0 goes by the sheet.")
@click.option("--skip-lines", type=_numbers, metavar="N,...", help="Lines to leave out.")
@click.option("--keep-lines", type=_numbers, metavar="N,...", help="Lines to read although they are unlike the rest.")
@click.option(
    "--skip-odd", type=_numbers, metavar="N,...", help="Dice, from 1, whose cells are left out where they are no face."
)
@click.option(
    "--confirm", type=_numbers, metavar="N,...", help="Dice, from 1, to test although they do not look like one die."
)
@click.option("--moves", is_flag=True, help="Also list each game's worth after every move.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as /v1/review answers them.")
@tables_option
def command(*, files: tuple[str, ...], moves: bool, as_json: bool, **reading: Any) -> None:
    """Review games for luck and mistakes, and test dice for bias.

    Each FILE is a proof, a transcript, a saved answer of /v1/replay, or a list of those. Or it holds the rolls of real
    dice: a list, a tally, or a CSV with a column for each die. - reads standard input, so that they can be pasted.
    Exits with 0 whatever the verdict, and with 2 when a file cannot be read, has a move that breaks the rules, or
    leaves a doubt. A doubt comes with a command for each way to settle it.
    """
    found = Found([], [], [], [], [])
    for file in files:
        _read(file, found, reading, is_alone=len(files) == 1)
    try:
        review = odds.review([game for _, game in found.transcripts], dice=[die for _, die in found.dice])
    except RulesError as error:
        kind, *place = error.pointer.split("/", 3)[1:]
        if not place:
            raise Unreadable(", ".join(files), f"{error.pointer} {error.detail}") from None
        raise Unreadable(getattr(found, kind)[int(place[0])][0], f"/{''.join(place[1:])} {error.detail}") from None
    review["notes"] = found.notes + review["notes"]
    if len(files) == len(found.sheets) == 1:
        review = {"reading": review["reading"], "sheet": found.sheets[0]} | review
    if as_json:
        click.echo(json.dumps(review, indent=2))
        return
    if "reading" in review:
        for line in (review["reading"], *found.notes, ""):
            say(line)
    for (name, _), own, game in zip(found.transcripts, found.own_seats, review["game_reviews"], strict=True):
        _show_game(name, game, own, moves)
        say()
    # A seat's dice are tested over all the games, so they are yours only if it always was.
    always = found.own_seats[0] if len(set(found.own_seats)) == 1 else None
    _show_dice(review, review["notes"][len(found.notes) :], always)


def _read(file: str, found: Found, reading: dict[str, Any], is_alone: bool) -> None:
    data = read_bytes(file)
    if _JSON.match(data):
        _take_documents(file, json_in(file, data), found)
        return
    try:
        sheet = odds.read_dice(data.decode(errors="replace"), **reading)  # which refuses what was replaced
    except RulesError as error:
        if asked := extras_of(error).get("sheet"):
            raise Doubt(file, asked) from None
        field = error.pointer.split("/")[2]
        raise Unreadable(file, f"{'it' if field == 'text' else _flag(field)} {error.detail}") from None
    where = "" if is_alone else f"{Path(file).name[:28]}: "
    found.dice.extend((file, die | {"name": f"{where}{die['name']}"[:60]}) for die in sheet["dice"])
    found.notes.extend(where + note for note in sheet["notes"])
    found.sheets.append(sheet["sheet"])


def _flag(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _take_documents(file: str, document: object, found: Found) -> None:
    if isinstance(document, dict) and isinstance(dice := document.get("dice"), list):
        found.dice.extend((f"{file} #{number}", die) for number, die in enumerate(dice, 1))
        if not document.get("transcripts"):
            return
    if isinstance(document, dict):
        document = document.get("transcripts", document)
    games = enumerate(document, 1) if isinstance(document, list) else None
    named = [(f"{file} #{number}", game) for number, game in games] if games else [(file, document)]
    if not named:
        raise Unreadable(file, "its list holds no transcript")
    found.transcripts.extend((name, _transcript(name, game)) for name, game in named)
    found.own_seats.extend(_own_seat(game) for _, game in named)


def _own_seat(document: Any) -> int | None:
    return whole(document.get("seat")) if "transcript" in document else None


def _transcript(name: str, document: object) -> Document:
    if isinstance(document, dict):
        document = document.get("transcript", document)
    if not isinstance(document, dict) or not could_be_transcript(document):
        raise Unreadable(name, 'it is not a transcript, which is an object with a list of "moves"')
    return document


def _seat(seat: int, own: int | None) -> str:
    return f"Seat {seat}{' (you)' * (seat == own)}"


def _show_game(name: str, game: Document, own: int | None, moves: bool) -> None:
    has_figures = game["seat_reviews"] and game["game"] != "tray"  # whose account is all zeros
    measure = f"{'' if game['exact'] else 'estimated '}{game.get('objective', '').replace('_', ' ')}"
    say(f"{name}: {game['game']}" + (f", by {measure}" if has_figures else ""), bold=True)
    if "note" in game:
        say(f"  {game['note']}")
    if not has_figures:
        return
    sign = -1 if game.get("low_wins") else 1  # so that the parts add up to the end
    figures, at_end = Figures.of(game), Figures.of(game, game["end_precision"])
    for row in game["move_reviews"] if moves else ():
        its = at_end if row["move"] == len(game["move_reviews"]) else figures
        worth = " ".join(f"{its.worth(value):>6}" for value in row["values"])
        cost = f"  cost {figures.change(row['cost']).lstrip('+')}" if row["cost"] else ""
        say(f"  move {row['move']:<4} seat {row['seat']}  {worth}  luck {figures.change(sign * row['luck'])}{cost}")
    for seat in game["seat_reviews"]:
        parts = [f"start {figures.worth(seat['start'])}", f"luck {figures.change(sign * seat['luck'])}"]
        parts.append(f"mistakes {figures.change(-sign * seat['mistakes'])}")
        if len(game["seat_reviews"]) > 1:
            whose = "opponent's" if len(game["seat_reviews"]) == 2 else "opponents'"
            parts.append(f"{whose} mistakes {figures.change(seat['opponent_mistakes'])}")
        say(f"  {_seat(seat['seat'], own)}: {', '.join(parts)}, end {at_end.worth(seat['end'])}")
        for mistake in seat["worst_decisions"]:
            _show_mistake(game, mistake)


def _show_mistake(game: Document, mistake: Document) -> None:
    cost = Figures.of(game, mistake["precision"]).change(mistake["cost"]).lstrip("+")
    other = f"{'best' if game['exact'] else 'better'} was {words(mistake['best'])}"
    say(f"    move {mistake['move']}: {words(mistake['action'])} cost {cost}; {other}")
    loose = faces_of([die for die in mistake["dice"] if "seat" not in die])
    hands = [f"seat {seat} holds {faces}" for seat, faces in hands_of(mistake["dice"]).items()]
    say(f"      on the table: {'; '.join([*[f'dice {loose}'] * bool(loose), *hands, mistake['situation']])}")


def _show_dice(review: Document, notes: list[str], own: int | None) -> None:
    say("Dice", bold=True)
    for test in review["dice_tests"]:
        die = test.get("name") or _seat(test["seat"], own)
        say(f"  {die}, d{test['sides']}: {'leans, unproved' if test['suspect'] else test['verdict'].replace('_', ' ')}")
        say(f"    seen {' '.join(map(str, test['observed']))}, against {test['expected']:.1f} each")
        say(f"    chi-square {test['chi_square']:.2f}, adjusted p {test['adjusted_p_value']:.2g}")
    say()
    say(f"Verdict: {review['summary']}", colour="red" if review["verdict"] == "biased" else None, bold=True)
    for note in notes:
        say(note, colour="yellow")
