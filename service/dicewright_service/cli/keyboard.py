"""A human's side of `dicewright play`. It knows no game by name, so it serves those that other packages add."""

import contextlib
import re
import sys
import textwrap
from typing import cast

import dicewright
from dicewright import Action, State
from dicewright.host import movers_view
from dicewright_odds import advise, can_advise

from .board import show_board
from .figures import Figures
from .moves import numbers, offered, parse, pickable, words
from .terminal import say

MOST_HINTS = 5
NO_ADVICE = "This game hides things and has no `imagine` method, so it has no hints, and best plays as normal."


class Keyboard:
    """Asks until it gets an answer that the rules accept. Raises `EOFError` when the player leaves."""

    def __init__(self, names: list[str], *, hints: bool) -> None:
        self.names = names
        self.hints = hints
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` its editing keys)

    def ask(self, whole: State) -> Action:
        state = movers_view(whole)
        description = dicewright.describe(state)
        show_board(description, self.names, state.position.seat)
        moves = offered(state, [row["action"] for row in description["rows"] if "action" in row])
        only = state.legal_moves[0] if len(state.legal_moves) == 1 and not pickable(state) else None
        if self.hints and not only and can_advise(state.game):
            _show_hint(state)
        while True:
            line = _read(f"Seat {state.to_move}: {moves}{' (Enter)' if only else ''} > ")
            if aside := _ASIDES.get(line.lower()):
                aside(state)
                continue
            try:
                if not (action := only if only and not line else parse(state, line)):
                    raise ValueError(f"type one of these, or help: {moves}")
                with contextlib.suppress(dicewright.MoreDiceNeeded):
                    dicewright.step(whole, action)
                return action
            except ValueError as error:
                _object(error)

    def throw(self, state: State, action: Action) -> Action:
        """The action with the faces of real dice, which may be typed one at a time or all at once."""
        thrown: list[int] = []
        typed: list[int] = []
        while True:
            whole = cast(Action, {**action, "thrown": thrown + typed}) if thrown or typed else action
            try:
                dicewright.step(state, whole)
                return whole
            except dicewright.MoreDiceNeeded as error:
                thrown, sides = thrown + typed, error.sides
            except dicewright.RulesError as error:
                _object(error)
            typed = []
            is_fate = sides == 3 and "df" in action.get("notation", "").lower()
            die = (
                "a d3 or a Fate die (-, 0 or +)"
                if is_fate
                else "a d100 (73 or 70+3)"
                if sides == 100
                else f"a d{sides}"
            )
            line = _read(f"Seat {state.to_move}, {words(action)}: die {len(thrown) + 1}, {die}, shows > ")
            try:
                typed = _fate_faces(line) if is_fate else _faces(line, sides)
            except ValueError as error:
                _object(error)


def _faces(line: str, sides: int) -> list[int]:
    """Percentile dice are one d100, whose tens and units are joined by a +."""
    if sides == 100:
        if pair := re.search(r"\b([0-9]0)[\s,]+([0-9])\b", line):
            raise ValueError(
                f"type {pair[1]}+{pair[2]} if those are one d100's tens and units, or else one die at a time"
            )
        line = re.sub(r"\b([0-9])0 *\+ *([0-9])\b", r"\1\2", line)
    return numbers(line.lower(), digits=sides < 10 and line.isdigit())


def _fate_faces(line: str) -> list[int]:
    """The rules throw a Fate die as a d3."""
    if re.fullmatch(r"[-0+\s,]*", line):
        return ["-0+".index(mark) + 1 for mark in re.findall("[-0+]", line)]
    return _faces(line, 3)


def wait_for_enter(prompt: str) -> None:
    """For the next person, so keys that were pressed too soon do not count, and earlier lines cannot be called back."""
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        with contextlib.suppress(ImportError, AttributeError):
            import readline

            readline.clear_history()
    while _read(prompt):
        say("Press only Enter, or type quit.", colour="yellow")


def _read(prompt: str) -> str:
    try:
        line = input(prompt).strip()
    except UnicodeDecodeError:
        line = "\N{REPLACEMENT CHARACTER}"
    if not sys.stdin.isatty():
        say(line)  # as a terminal would have shown it
    if line.lower() in ("q", "quit", "exit"):
        raise EOFError
    return line


def _object(error: ValueError) -> None:
    text = str(error)
    if isinstance(error, dicewright.RulesError):
        field = error.pointer.rpartition("/")[2].replace("_", " ")
        text = error.detail if field.isdigit() or field == "type" else f"{field} {error.detail}"
    say(f"{text[:1].upper()}{text[1:]}.", colour="yellow")


def _show_help(state: State) -> None:
    for kind in state.game.actions:
        fields = sorted(kind.fields, key=lambda name: (name != "choice", name == "numbers"))
        say(f"  {' '.join([kind.type, *map(str.upper, fields)]):20} {kind.description}")
    say(f"  {'hint':20} Show the best moves, with their odds.")
    say(f"  {'rules':20} Show the rules.")
    say(f"  {'quit':20} Leave the game.")
    say("A move's first letter is enough, and so are its numbers alone.")
    if any("choice" in kind.fields for kind in state.game.actions):
        say("A choice can be shortened too, or typed alone.")
    if any("numbers" in kind.fields for kind in state.game.actions):
        say("Type NUMBERS in the order of the prompt, or each as NAME=NUMBER.")
    if any(len(kind.free_text) > 1 for kind in state.game.actions):
        say("Put a # before the label.")


def _show_rules(state: State) -> None:
    for paragraph in state.game.rules.strip().split("\n\n"):
        for line in textwrap.wrap(paragraph, 78):
            say(line)
        say()
    if options := state.setup["options"]:
        say("Options: " + ", ".join(f"{name} {str(value).lower()}" for name, value in options.items()))


def _show_hint(state: State) -> None:
    if not can_advise(state.game):
        say(NO_ADVICE, colour="yellow")
        return
    advice = advise(state)
    figures, (first, *others) = Figures.of(advice), advice["candidates"]
    if advice.get("guess"):  # so there is no figure to show, nor a call to be close
        say(f"Hint: {words(first['action'])}. {advice['note']}", colour="green")
        return
    close = sorted(each["label"] for each in others if each["standing"] == "close")
    say(
        f"Hint: {words(first['action'])}{', in a close call' * bool(close)}. {advice.get('note', 'Exact.')}",
        colour="green",
    )
    for each in [first, *(each for each in others if each["standing"] != "close")][:MOST_HINTS]:
        worth = f"{figures.worth(each['value']):>6} {'to win' if figures.chances else 'expected'}"
        say(f"  {worth}  {each['label']}", colour="green")
    if close:
        named = "; ".join(close) if len(close) <= MOST_HINTS else f"{len(close)} other moves"
        say(f"  Too close to tell from the first: {named}", colour="green")


_ASIDES = {"help": _show_help, "?": _show_help, "hint": _show_hint, "rules": _show_rules}
