"""Reading untrusted JSON values, with a pointer to whatever is wrong."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NoReturn

from ._errors import InvalidRequest, RulesError

# Past this, JavaScript rounds.
SAFE = 2**53 - 1

_LIST = (list, tuple)
_UNPRINTABLE = re.compile(r"[^ -~]")
SURROGATE = re.compile("[\ud800-\udfff]")
# Spaces, controls, Unicode's Default_Ignorable_Code_Point, and the few other characters that are drawn as nothing.
_UNSEEN = re.compile(
    r"[\s\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e0fff\u2800\ufff9-\ufffc\U0001d159]*"
)


class Fields:
    """The members of one JSON object. Each method returns a checked value or raises the reader's error.

    A member that is `null` counts as left out, and `2.0` is 2. An empty list and an empty object stand for each
    other, since Lua and PHP cannot tell them apart. A list that is left out is empty, since Firebase and Go drop those.

    >>> table = Fields({"pot": {"chips": 3}, "bids": [{"face": 4, "cuont": 2}], "said": ["liar"]})
    >>> table.object("pot").integer("chips", 0, 9), table.list("said", most=1)
    (3, ['liar'])
    >>> for bid in table.objects("bids", 5):
    ...     bid.only(("face", "count"))
    Traceback (most recent call last):
    dicewright._errors.InvalidRequest: /bids/0/cuont: unknown field "cuont"; the nearest is "count"
    """

    __slots__ = ("_document", "_error", "_pointer")
    is_partial = False  # whether these are of a position as one seat sees it, in which a hidden face is 0

    def __init__(self, document: Any, pointer: str = "", error: type[RulesError] = InvalidRequest) -> None:
        if type(document) is not dict and not isinstance(document, Mapping):
            raise error(mismatch("an object", document), pointer)
        self._document: Mapping[str, Any] = document
        self._pointer = pointer
        self._error = error

    def has(self, name: str) -> bool:
        return self._document.get(name) is not None

    def refuse(self, name: str, detail: str) -> NoReturn:
        """Blame a member; `name` may go deeper, as in `dice/2`."""
        raise self._error(detail, f"{self._pointer}/{name}")

    def require(self, holds: Any, name: str, detail: str) -> None:
        if not holds:
            self.refuse(name, detail)

    def integer(self, name: str, low: int = -SAFE, high: int = SAFE) -> int:
        value = self._document.get(name)
        if type(value) is int and low <= value <= high:
            return value
        return self._integer(self._get(name), name, low, high)

    def integers(
        self, name: str, low: int = -SAFE, high: int = SAFE, *, length: int | None = None, most: int = SAFE
    ) -> tuple[int, ...]:
        values = self._document.get(name)
        if type(values) is not list or len(values) > most or (length is not None and len(values) != length):
            values = self.list(name, length, most)
        return self._integers(values, name, low, high)

    def rows(self, name: str, low: int, high: int, *, length: int, most: int) -> tuple[tuple[int, ...], ...]:
        """`length` lists of at most `most` integers each."""
        rows = self._document.get(name)
        # Firebase drops an empty row, and hands the others back by their numbers.
        if isinstance(rows, Mapping) and rows.keys() <= set(map(str, range(length))):
            rows = [rows.get(str(index)) for index in range(length)]
        rows = self._sized(rows, name, None, length)
        return tuple(
            self._integers(self._sized(row, f"{name}/{index}", None, most), f"{name}/{index}", low, high)
            for index, row in enumerate([*rows, *[None] * (length - len(rows))])
        )

    def boolean(self, name: str) -> bool:
        value = self._get(name)
        if type(value) is not bool:
            self.refuse(name, mismatch("true or false", value))
        return value

    def text(self, name: str, choices: Collection[str] | None = None) -> str:
        value = self._document.get(name)
        if not isinstance(value, str):
            self.refuse(name, mismatch("text", self._get(name)))
        if choices is not None and value not in choices:
            self.refuse(name, unknown(name, value, choices))
        return value

    def object(self, name: str) -> "Fields":
        """A member that is itself an object."""
        value = self._get(name)
        return type(self)({} if value == [] else value, f"{self._pointer}/{name}", self._error)

    def objects(self, name: str, most: int) -> Iterable["Fields"]:
        """A list of at most `most` objects. Nothing is checked until you go through them."""
        for index, item in enumerate(self.list(name, most=most)):
            yield type(self)(item, f"{self._pointer}/{name}/{index}", self._error)

    def list(self, name: str, length: int | None = None, most: int = SAFE) -> Sequence[Any]:
        """A list, whose items are yours to check."""
        return self._sized(self._get(name) if length else self._document.get(name), name, length, most)

    def only(self, names: Collection[str], kind: str = "field", blanks: Collection[str] = ()) -> None:
        """Refuse any other member, unless it is one of `blanks` and is blank."""
        for name in self._document:
            if name not in names and self._document[name] is not None and (self._says(name) or name not in blanks):
                self.refuse(escape(str(name)), unknown(kind, str(name), names))

    def _says(self, name: str) -> bool:
        """Whether a member is there and is not the blank that Unity writes for one that it cannot leave out."""
        return bool(self._document.get(name))

    def _get(self, name: str) -> Any:
        value = self._document.get(name)
        if value is None:
            self.refuse(name, "is required")
        return value

    def _sized(
        self, value: Sequence[Any] | Mapping[str, Any] | None, name: str, length: int | None, most: int
    ) -> Sequence[Any]:
        if not isinstance(value, _LIST):
            self.require(value is None or value == {}, name, mismatch("a list", value))
            value = ()
        if length is not None and len(value) != length:
            self.refuse(name, f"must have length {length}, not {len(value)}")
        if len(value) > most:
            self.refuse(name, f"must have length {most} at most, not {len(value)}")
        return value

    def _integers(self, values: Sequence[Any], name: str, low: int, high: int) -> tuple[int, ...]:
        for value in values:
            if type(value) is not int or not low <= value <= high:
                return tuple(self._integer(v, f"{name}/{index}", low, high) for index, v in enumerate(values))
        return tuple(values)

    def _integer(self, value: Any, name: str, low: int, high: int) -> int:
        number = whole(value)
        if number is None:
            self.refuse(name, mismatch("a whole number", value))
        if not low <= number <= high:
            self.refuse(name, out_of_range(low, high))
        return number


class PartialFields(Fields):
    __slots__ = ()
    is_partial = True


def whole(value: object) -> int | None:
    """The integer that a JSON value stands for, if any. Python's `True` is an `int`, and is not one."""
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    return None


def mismatch(wanted: str, value: object) -> str:
    # Values are described and never repeated: one might be a seed, and errors end up in logs.
    if isinstance(value, bool):
        found = "true" if value else "false"
    elif isinstance(value, int | float):
        found = "a fraction" if whole(value) is None else "a number"
    elif isinstance(value, str):
        found = "text"
    elif isinstance(value, list | tuple):
        found = "a list" if value else "an empty list"
    elif isinstance(value, Mapping):
        found = "an object" if value else "an empty object"
    else:
        found = "null" if value is None else type(value).__name__
    return f"must be {wanted}, not {found}"


def out_of_range(low: int, high: int) -> str:
    return f"must be {low}" if low == high else f"must be from {low} to {high}"


def escape(name: str) -> str:
    """A member's name as one step of a JSON pointer."""
    return SURROGATE.sub("?", name).replace("~", "~0").replace("/", "~1")


def quote(text: str) -> str:
    """A user's text, short and safe for any terminal."""
    return '"' + _UNPRINTABLE.sub("?", text[:40]) + '"'


def shows_nothing(text: str) -> bool:
    return bool(_UNSEEN.fullmatch(text))


def unknown(kind: str, name: str, names: Collection[str]) -> str:
    if not names:
        return f"unknown {kind} {quote(name)}; there are none"
    nearest = min(names, key=lambda known: _distance(quote(name)[1:-1].lower(), known.lower()))
    return f'unknown {kind} {quote(name)}; the nearest is "{nearest}"'


def _distance(given: str, known: str) -> int:
    """Insertions and deletions between two names, so that `pool` is nearer to `pool-race` than to `sevens`."""
    row = list(range(len(known) + 1))
    for i, letter in enumerate(given, 1):
        above, row = row, [i]
        for j, other in enumerate(known):
            row.append(above[j] if letter == other else min(above[j + 1], row[j]) + 1)
    return row[-1]
