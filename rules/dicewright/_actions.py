"""Reading an action, and deciding whether it is legal. A game's own list of legal moves is the only judge."""

from typing import Any, cast

from ._dice import MOST_DICE
from ._documents import Action
from ._fields import Fields, quote
from ._game import Game

# In the order that they are written, in documents and in the receipt's lines.
ACTION_FIELDS = ("type", "faces", "rethrow_pairs", "boost", "die", "thrown")
LIST_FIELDS = ("faces", "thrown")


def read_action(document: object, pointer: str) -> Action:
    """A copy of the action in its shortest form. Raises `InvalidRequest` if it is malformed."""
    if type(document) is dict and (action := _plain_copy(document)):
        return action
    fields = Fields(document, pointer)
    fields._only(ACTION_FIELDS)
    read: dict[str, Any] = {"type": fields.text("type")}
    for name in ACTION_FIELDS[1:]:
        if fields.has(name):
            read[name] = list(fields.integers(name, most=MOST_DICE)) if name in LIST_FIELDS else fields.integer(name)
    if read.get("rethrow_pairs") == 0:
        del read["rethrow_pairs"]
    return cast(Action, read)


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
    if type(faces) is list and len(faces) <= MOST_DICE:
        for face in faces:
            if type(face) is not int or not 0 < face <= 256:
                return None
        return {"type": kind, "faces": faces.copy()}
    die = document.get("die")
    return {"type": kind, "die": die} if type(die) is int and 0 < die <= 256 else None


def is_legal(game: Game[Any], action: Any, legal: list[Any]) -> bool:
    """Whether an action without `thrown` is one of the `legal` moves, or a part of one that has parts."""
    if action in legal:
        return True
    for declared in game.actions:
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
    name = next((name for name in declared.fields if name in action), declared.fields[0])
    choices = " or ".join(dict.fromkeys(str(move.get(name, "left out")) for move in alike))
    return name, f"must be {choices} now"


def _is_part(part: list[int], whole: list[int]) -> bool:
    rest = whole.copy()
    try:
        for face in part:
            rest.remove(face)
    except ValueError:
        return False
    return True
