"""Reading an action, and deciding whether it is legal. A game's own list of legal moves is the only judge."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, cast

from ._dice import MOST_DICE
from ._documents import Action
from ._fields import SURROGATE, Fields, out_of_range, quote, unknown
from ._game import Game

# In the order that they are written, in documents and in the receipt's lines.
ACTION_FIELDS = ("type", "faces", "rethrow_pairs", "boost", "die", "thrown", "choice", "numbers", "notation", "label")
LIST_FIELDS = ("faces", "thrown")
TEXT_FIELDS = {"notation": 200, "label": 100}  # those that hold any text, with the most characters of each
GAME_FIELDS = tuple(name for name in ACTION_FIELDS if name not in ("type", "thrown"))  # those that a game may use
MOST_NUMBERS = 8

_NAME = re.compile("[a-z0-9_-]{1,40}")
_NAME_FORM = "1 to 40 of a-z, 0-9, _ and -"


def read_action(document: object, pointer: str, game: Game[Any] | None) -> Action:
    """A copy of the action in its shortest form. Raises `InvalidRequest` if it is malformed.

    Some writers cannot leave a field out, so a blank one is dropped, unless it is a 0 or a list that the `game` may
    mean.
    """
    if type(document) is dict and (action := _plain_copy(document)):
        return action
    fields = Fields(document, pointer)
    fields.only(ACTION_FIELDS)
    read: dict[str, Any] = {"type": fields.text("type")}
    for name in ACTION_FIELDS[1:]:
        if fields.has(name) and (value := _read_field(fields, name)) != {}:
            is_blank = not (any(value.values()) if isinstance(value, dict) else value)
            if not is_blank or _may_be_blank(game, read["type"], name):
                read[name] = value
    return cast(Action, read)


def _read_field(fields: Fields, name: str) -> object:
    if name in TEXT_FIELDS:
        text, most = fields.text(name), TEXT_FIELDS[name]
        fields.require(len(text) <= most, name, f"must have {most} characters at most")
        fields.require(not SURROGATE.search(text), name, "must have no lone surrogate")
        return text
    if name == "numbers":
        return _read_numbers(fields)
    if name != "choice":
        return list(fields.integers(name, most=MOST_DICE)) if name in LIST_FIELDS else fields.integer(name)
    choice = fields.text(name)
    fields.require(not choice or _NAME.fullmatch(choice), name, f"must be {_NAME_FORM}")
    return choice


def _read_numbers(action: Fields) -> dict[str, int]:
    numbers = action.object("numbers")
    names = [name for name in numbers._document if numbers.has(name)]
    action.require(len(names) <= MOST_NUMBERS, "numbers", f"must have {MOST_NUMBERS} names at most, not {len(names)}")
    is_named = all(isinstance(name, str) and _NAME.fullmatch(name) for name in names)
    action.require(is_named, "numbers", f"must have names that are {_NAME_FORM}")
    return {name: numbers.integer(name) for name in sorted(names)}


def _may_be_blank(game: Game[Any] | None, kind: str, name: str) -> bool:
    if name in ("rethrow_pairs", "choice", *TEXT_FIELDS):
        return False
    if game is None:
        return True
    return name not in game._blank_means_none and any(it.type == kind and name in it.fields for it in game.actions)


def _plain_copy(document: dict[str, Any]) -> Action | None:
    """The fast path, for nearly every action: a type alone, or with one die or a few faces."""
    kind = document.get("type")
    if type(kind) is not str:
        return None
    if len(document) == 1:
        return {"type": kind}
    if len(document) > 2:
        return None
    faces = document.get("faces")
    if type(faces) is list and 0 < len(faces) <= MOST_DICE:
        for face in faces:
            if type(face) is not int or not 0 < face <= 256:
                return None
        return {"type": kind, "faces": faces.copy()}
    die = document.get("die")
    return {"type": kind, "die": die} if type(die) is int and 0 < die <= 256 else None


def action_words(action: Mapping[str, Any]) -> list[str]:
    """An action in a move's line. Free text stands there as its hash, so that it cannot pass for other words."""
    words = [action["type"]]
    for name in ACTION_FIELDS[1:]:
        if (value := action.get(name)) is not None:
            if name in TEXT_FIELDS:
                value = sha256(str(value).encode(errors="replace")).hexdigest()
            words.append(f"{name}={_spell(value)}")
    return words


def is_legal(game: Game[Any], action: Any, legal: list[Any]) -> bool:
    """Whether an action without `thrown` is one of the `legal` moves, but for its free text or its choice of a part."""
    if action in legal:
        return True
    for declared in game.actions:
        if declared.free_text and declared.type == action["type"]:
            free = dict.fromkeys(declared.free_text)
            action, legal = action | free, [move | free for move in legal]
            if action in legal:
                return True
        if (name := declared.any_part) and (part := action.get(name)):
            for move in legal:
                if name in move and {**action, name: move[name]} == move and _is_part(part, move[name]):
                    return True
    return False


def objection(game: Game[Any], action: Any, legal: list[Any]) -> tuple[str, str]:
    """Why an action is not legal, as the name of a field and a reason."""
    kind = action["type"]
    alike = [move for move in legal if move["type"] == kind]
    if not alike:
        kinds = " or ".join(dict.fromkeys(move["type"] for move in legal))
        return "type", f"{quote(kind)} is not a legal move now; the seat may {kinds}"
    declared = next(declared for declared in game.actions if declared.type == kind)
    for name in action:
        if name != "type" and name not in declared.fields:
            return name, f"{kind} takes no {name} in this game"
    if declared.any_part:
        return declared.any_part, f"must be one or more of {' '.join(map(str, alike[0][declared.any_part]))}"
    # The first field at which no legal move is left that agrees with the action.
    listed = [name for name in declared.fields if name not in declared.free_text]
    for name in sorted(listed, key=lambda name: name not in action):
        if not (agreeing := [move for move in alike if move.get(name) == action.get(name)]):
            break
        alike = agreeing
    if name == "numbers":
        return _objection_to_numbers(action.get(name, {}), [move.get(name, {}) for move in alike])
    return name, _one_of([move.get(name) for move in alike])


def _objection_to_numbers(given: dict[str, int], legal: list[dict[str, int]]) -> tuple[str, str]:
    """It names the first number at which no legal move is left, since the moves are too many to list."""
    names = sorted({name for numbers in legal for name in numbers})
    if odd := [name for name in given if name not in names]:
        return f"numbers/{odd[0]}", unknown("number", odd[0], names)
    for name in names:
        if not (agreeing := [numbers for numbers in legal if numbers.get(name) == given.get(name)]):
            break
        legal = agreeing
    values = {numbers.get(name) for numbers in legal}
    known = sorted(value for value in values if value is not None)
    if len(known) == len(values) > 2 and known[-1] - known[0] == len(known) - 1:
        return f"numbers/{name}", f"{out_of_range(known[0], known[-1])} now"
    return f"numbers/{name}", _one_of([*known, *values.intersection([None])])


def _one_of(values: list[Any]) -> str:
    choices = " or ".join(dict.fromkeys("left out" if value is None else _spell(value) for value in values))
    return f"must be {choices} now"


def _spell(value: object) -> str:
    if isinstance(value, dict):
        return ",".join(f"{name}:{number}" for name, number in sorted(value.items()))
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _is_part(part: list[int], whole: list[int]) -> bool:
    rest = whole.copy()
    try:
        for face in part:
            rest.remove(face)
    except ValueError:
        return False
    return True
