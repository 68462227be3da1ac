"""The named numbers of a move, such as a bid's count and face, as they are offered and typed."""

import re
from collections.abc import Sequence

from dicewright import Action

_NAMED = re.compile(r"([a-z0-9_-]+) *= *([^\s,]*)")
_WHOLE = re.compile(r"-?\d{1,100}", re.ASCII)


def ranges(moves: Sequence[Action]) -> str:
    """What each number may be in any of these moves, as in `count=4..10 face=2..6`."""
    values = {name: sorted({move["numbers"][name] for move in moves}) for name in sorted(moves[0]["numbers"])}
    return " ".join(f"{name}={_spans(its)}" for name, its in values.items())


def _spans(values: list[int]) -> str:
    firsts = [value for value in values if value - 1 not in values]
    lasts = [value for value in values if value + 1 not in values]
    spans = [f"{first}..{last}" if first < last else str(first) for first, last in zip(firsts, lasts, strict=True)]
    return ",".join(spans)


def take_named(text: str) -> tuple[dict[str, int], str]:
    """The numbers that are typed with their names, and the rest of the text."""
    named: dict[str, int] = {}
    for name, value in _NAMED.findall(text):
        if name in named:
            raise ValueError(f"give {name} only once")
        if not _WHOLE.fullmatch(value):
            raise ValueError(f"{name} must be one whole number")
        named[name] = int(value)
    return named, _NAMED.sub(" ", text)


def complete(named: dict[str, int], unnamed: list[int], alike: Sequence[Action]) -> dict[str, int]:
    """The numbers of a move like these. Those with no name fill the other names, in the order that they are offered."""
    forms = list({tuple(sorted(move.get("numbers", ()))): move for move in reversed(alike)}.items())
    for names, _ in forms:
        if named.keys() <= {*names} and len(names) == len(named) + len(unnamed):
            return named | dict(zip([name for name in names if name not in named], unnamed, strict=True))
    names, example = max(forms, key=lambda form: len(form[0]))
    if not names:
        raise ValueError(f"{example['type']} takes no number now")
    typed = " ".join(
        filter(None, [example["type"], example.get("choice"), *(str(example["numbers"][it]) for it in names)])
    )
    odd = "".join(f"has no {name[:40]}; it " for name in [name for name in named if name not in names][:1])
    raise ValueError(f"{example['type']} {odd}takes {' and '.join(names)}, as in {typed}")
