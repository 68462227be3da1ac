"""A human's side of `dicewright play`. It knows no game by name, so it serves those that other packages add."""

import contextlib
import re
import sys
import textwrap
from typing import Any, cast

import dicewright
from dicewright import Action, State
from dicewright._actions import LIST_FIELDS

from ..odds import advise
from .terminal import say

MOST_HINTS = 5


class Keyboard:
    """Asks until it gets an answer that the rules accept. Raises `EOFError` when the player leaves."""

    def __init__(self, names: list[str], *, hints: bool) -> None:
        self.names = names
        self.hints = hints
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` its editing keys)

    def ask(self, state: State) -> Action:
        self._show_board(state)
        only = state.legal_moves[0] if len(state.legal_moves) == 1 and not _parts(state) else None
        if self.hints and not only:
            _show_hint(state)
        while True:
            line = _read(f"Seat {state.to_move}: {_choices(state)}{' (Enter)' if only else ''} > ")
            if line in _ASIDES:
                _ASIDES[line](state)
                continue
            try:
                action = only if only and not line else _parse(state, line)
                with contextlib.suppress(dicewright.MoreDiceNeeded):
                    dicewright.step(state, action)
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
            line = _read(f"Seat {state.to_move}, {words(action)}: die {len(thrown) + 1}, a d{sides}, shows > ")
            try:
                typed = _numbers(line, digits=sides < 10 and line.isdigit())
            except ValueError as error:
                _object(error)

    def _show_board(self, state: State) -> None:
        seats = [[f"Seat {seat} ({name})"] for seat, name in enumerate(self.names)]
        shared = []
        for field, value in state.to_dict()["position"].items():
            label = field.replace("_", " ")
            if field != "dice" and isinstance(value, list) and len(value) == len(seats):
                for row, own in zip(seats, value, strict=True):
                    row.append(f"{'score' if field == 'scores' else label} {_spell(own)}")
            elif field not in ("seat", "phase") and value != [] and not isinstance(value, bool):
                shared.append(f"{label} {_spell(value)}" + (f" (sum {sum(value)})" if field == "dice" else ""))
        widths = [max(map(len, column)) for column in zip(*seats, strict=True)]
        say()
        for row in seats:
            say("  " + "   ".join(map(str.ljust, row, widths)).rstrip())
        if shared:
            say("  " + "   ".join(shared), bold=True)


def words(action: Action) -> str:
    """An action as a player types it."""
    return " ".join(_spell(value) for value in action.values())


def _read(prompt: str) -> str:
    try:
        line = input(prompt).strip().lower()
    except UnicodeDecodeError:
        line = "\N{REPLACEMENT CHARACTER}"
    if not sys.stdin.isatty():
        say(line)  # as a terminal would have shown it
    if line in ("q", "quit", "exit"):
        raise EOFError
    return line


def _parse(state: State, line: str) -> Action:
    """A move's name or its first letters, then its numbers. Numbers alone do when only one move takes any."""
    name = re.match(r"(?:(?!d\d)[a-z_-])*", line)[0]  # type: ignore[index]
    legal = {move["type"] for move in state.legal_moves}
    kinds = [kind for kind in state.game.actions if kind.type in legal and kind.type.lower().startswith(name)]
    kinds = [kind for kind in kinds if kind.type.lower() == name] or [kind for kind in kinds if name or kind.fields]
    if not line or len(kinds) != 1:
        raise ValueError(f"type one of these, or help: {_choices(state)}")
    kind, fields = kinds[0].type, kinds[0].fields
    is_list = bool(fields) and fields[0] in LIST_FIELDS
    numbers = _numbers(line[len(name) :], digits=is_list and max(_parts(state), default=10) < 10)
    if is_list:
        return cast(Action, {"type": kind, fields[0]: numbers})
    if len(numbers) > len(fields):
        raise ValueError(f"{kind} takes {'only ' + ' and '.join(fields) if fields else 'no number'}")
    return cast(Action, {"type": kind, **dict(zip(fields, numbers, strict=False))})


def _numbers(text: str, *, digits: bool) -> list[int]:
    """Where every face is one digit, 223 is three of them."""
    if not re.fullmatch(r"[\s,]*(d?\d{1,100}(?!\d)[\s,]*)*", text, re.ASCII):
        raise ValueError("type whole numbers, with spaces between them")
    return [int(number) for number in re.findall(r"\d" if digits else r"\d+", text)]


def _parts(state: State) -> list[int]:
    """The faces of which any part may be picked now."""
    fields = {kind.type: kind.any_part for kind in state.game.actions}
    return [face for move in state.legal_moves for face in cast(Any, move).get(fields[move["type"]], ())]


def _choices(state: State) -> str:
    fields = {kind.type: kind.any_part for kind in state.game.actions}
    return " | ".join(
        f"{move['type']} {part.upper()}" if (part := fields[move["type"]]) else words(move)
        for move in state.legal_moves
    )


def _spell(value: object) -> str:
    return " ".join(map(_spell, value)) if isinstance(value, list) else str(value)


def _object(error: ValueError) -> None:
    text = str(error)
    if isinstance(error, dicewright.RulesError):
        field = error.pointer.rpartition("/")[2].replace("_", " ")
        text = error.detail if field.isdigit() or field == "type" else f"{field} {error.detail}"
    say(f"{text[:1].upper()}{text[1:]}.", colour="yellow")


def _show_help(state: State) -> None:
    for kind in state.game.actions:
        say(f"  {' '.join([kind.type, *map(str.upper, kind.fields)]):20} {kind.description}")
    say(f"  {'hint':20} Show the best moves, with their odds.")
    say(f"  {'rules':20} Show the rules.")
    say(f"  {'quit':20} Leave the game.")
    say("A move's first letter is enough, and so are its numbers alone.")


def _show_rules(state: State) -> None:
    for paragraph in state.game.rules.strip().split("\n\n"):
        for line in textwrap.wrap(paragraph, 78):
            say(line)
        say()
    say("Options: " + ", ".join(f"{name} {str(value).lower()}" for name, value in state.setup["options"].items()))


def _show_hint(state: State) -> None:
    advice = advise(state)
    chance = advice["objective"] == "win_probability"
    say(f"Hint: {words(advice['best'])} ({'exact' if advice['exact'] else 'estimated'})", colour="green")
    for candidate in sorted(advice["candidates"], key=lambda candidate: -candidate["value"])[:MOST_HINTS]:
        worth = f"{candidate['value']:6.1%} to win" if chance else f"{candidate['value']:6.2f} expected"
        say(f"  {worth}  {words(candidate['action'])}", colour="green")


_ASIDES = {"help": _show_help, "?": _show_help, "hint": _show_hint, "rules": _show_rules}
