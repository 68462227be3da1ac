"""Moves as a player types them."""

import re
from collections.abc import Mapping
from typing import Any, cast

from dicewright import Action, ActionType, State
from dicewright.host import LIST_FIELDS

from .named_numbers import complete, ranges, take_named

MOST_OFFERED = 3  # choices of one kind in a prompt


def words(action: Mapping[str, Any]) -> str:
    """A move's name, its choice, and its numbers."""
    names = sorted(action, key=lambda name: (name != "type", name != "choice", name == "numbers"))
    return " ".join(_written(action[name]) for name in names)


def _written(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name}={number}" for name, number in sorted(value.items()))
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def offered(state: State, shown: list[Action]) -> str:
    """The legal moves, for a prompt. Many choices of one kind are listed as one, if the board has `shown` them.

    So are moves that differ only in their numbers.
    """
    parts = {kind.type: kind.any_part or next(iter(kind.free_text), None) for kind in state.game.actions}

    def offer(move: Action) -> str:
        if part := parts[move["type"]]:
            return f"{words({name: it for name, it in move.items() if name != part})} {part.upper()}"
        is_one_of_many = sum(it["type"] == move["type"] and "choice" in it for it in shown) > MOST_OFFERED
        return f"{move['type']} CHOICE" if is_one_of_many and move in shown else words(move)

    alike: dict[tuple[str, ...], list[Action]] = {}
    for move in state.legal_moves:
        bare = cast(Action, {name: it for name, it in move.items() if name != "numbers"})
        alike.setdefault((offer(bare), *sorted(move.get("numbers", ()))), []).append(move)
    return " | ".join(f"{text} {ranges(moves)}" if names else text for (text, *names), moves in alike.items())


def pickable(state: State) -> list[int]:
    """The faces of which any part may be picked now."""
    fields = {kind.type: kind.any_part for kind in state.game.actions}
    return [face for move in state.legal_moves for face in cast(Any, move).get(fields[move["type"]], ())]


def parse(state: State, typed: str) -> Action | None:
    """A move's name, its choice and its numbers. First letters will do, and so will the choice or the numbers alone."""
    line = typed.lower()
    if labelled := _by_label(state, line):
        return labelled
    # A line may begin with a named number, which is not the move's name.
    name = "" if re.match(r"[\w-]+ *=", line) else re.match(r"(?:(?!d\d|-\d)[a-z_-])*", line)[0]  # type: ignore[index]
    legal = {move["type"] for move in state.legal_moves}
    open_kinds = [kind for kind in state.game.actions if kind.type in legal]
    kinds = [
        kind for kind in open_kinds if kind.type.lower().startswith(name) and (name or {*kind.fields} - {"choice"})
    ]
    exact = [kind for kind in kinds if kind.type.lower() == name]
    chosen = [(kind, choice) for kind in open_kinds for choice in _choices(state, kind, line, whole=bool(kinds))]
    if not exact and len(chosen) == 1:
        return {"type": chosen[0][0].type, "choice": chosen[0][1]}
    if not exact and chosen:
        raise ValueError(f"that could be {' or '.join(choice for _, choice in chosen)}")
    if line and len(meant := exact or kinds or open_kinds[:1]) == 1 and meant[0].free_text:
        return _with_text(meant[0], typed[len(name) :] if kinds else typed)
    return _filled(state, (exact or kinds)[0], line[len(name) :]) if line and len(exact or kinds) == 1 else None


def _by_label(state: State, line: str) -> Action | None:
    """A move with numbers as the game words it, such as `bid 4 sixes`. Figures alone go by the prompt's order."""
    wanted, found = line.split(), []
    if not wanted or wanted[-1].lstrip("-").isdecimal():
        return None
    for move in state.legal_moves:
        label = state.game.label_of(state.position, move).lower().split() if "numbers" in move else []
        if label in (wanted, [move["type"], *wanted]):
            found.append(move)
    return found[0] if len(found) == 1 else None


def _with_text(kind: ActionType, text: str) -> Action:
    """A # stands between two texts, as in `4d6kh3 # Strength`."""
    texts = zip(kind.free_text, text.split("#", len(kind.free_text) - 1), strict=False)
    return cast(Action, {"type": kind.type, **{name: it.strip() for name, it in texts if it.strip()}})


def _filled(state: State, kind: ActionType, text: str) -> Action:
    action: dict[str, Any] = {"type": kind.type}
    fields, has_numbers = [name for name in kind.fields if name not in ("choice", "numbers")], "numbers" in kind.fields
    named, text = take_named(text) if has_numbers else ({}, text)
    if "choice" in kind.fields:
        typed, text = _split_choice(state, kind, text.strip()) if fields or has_numbers else (text.strip(), "")
        if typed:
            action["choice"] = _one_choice(state, kind, typed)
    is_list = bool(fields) and fields[0] in LIST_FIELDS
    given = numbers(text, digits=is_list and max(pickable(state), default=10) < 10, signed=has_numbers)
    action |= {fields[0]: given} if is_list else dict(zip(fields, given, strict=False))
    unnamed = [] if is_list else given[len(fields) :]
    if has_numbers:
        of_its_kind = [move for move in state.legal_moves if move["type"] == kind.type]
        alike = [move for move in of_its_kind if move.get("choice") == action.get("choice")]
        if all_named := complete(named, unnamed, alike or of_its_kind):
            action["numbers"] = all_named
    elif unnamed:
        raise ValueError(f"{kind.type} takes {'only ' + ' and '.join(fields) if fields else 'no number'}")
    return cast(Action, action)


def _split_choice(state: State, kind: ActionType, text: str) -> tuple[str, str]:
    """The choice, and the numbers after it. A choice may hold digits too."""
    first, _, rest = text.partition(" ")
    if _choices(state, kind, first, whole=True):
        return first, rest
    at = re.search(r"(?<!\S)-\d|\bd?\d|$", text).start()  # type: ignore[union-attr]
    return text[:at], text[at:]


def _one_choice(state: State, kind: ActionType, typed: str) -> str:
    found = _choices(state, kind, typed)
    if len(found) != 1:
        raise ValueError(f"{kind.type} takes {' or '.join(found or _listed(state, kind)) or 'no choice'} now")
    return found[0]


def _choices(state: State, kind: ActionType, typed: str, *, whole: bool = False) -> list[str]:
    """The legal choices that are what was typed or, failing that, begin so. A space stands for _ and for -."""
    listed = _listed(state, kind)
    if typed in listed:
        return [typed]
    wanted = _letters(typed)
    exact = [choice for choice in listed if _letters(choice) == wanted]
    return exact or [choice for choice in listed if wanted and not whole and _letters(choice).startswith(wanted)]


def _listed(state: State, kind: ActionType) -> list[str]:
    return list(dict.fromkeys(it["choice"] for it in state.legal_moves if it["type"] == kind.type and "choice" in it))


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text)


def numbers(text: str, *, digits: bool, signed: bool = False) -> list[int]:
    """Where every face is one digit, 223 is three of them."""
    sign = r"(?:(?<!\d)-)?" * signed
    if not re.fullmatch(rf"[\s,]*({sign}d?\d{{1,100}}(?!\d)[\s,]*)*", text, re.ASCII):
        raise ValueError("type whole numbers, with spaces between them")
    return [int(number) for number in re.findall(r"\d" if digits else r"-?\d+", text)]
