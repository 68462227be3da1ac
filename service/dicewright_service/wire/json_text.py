"""The one reader of JSON bytes, for bodies and files alike.

It takes what editors and other languages write (a byte-order mark, UTF-16), and refuses what two readers could
take differently (duplicate keys, NaN, lone surrogates). The parser is the standard library's, since orjson keeps
the last duplicate silently and rounds long integers.
"""

import json
import math
import re
from typing import Any, NoReturn

from dicewright._fields import quote

from . import json_slips

SMALL_BODY = 64 * 1024
LARGE_BODY = 16 * 1024 * 1024
MOST_DEPTH = 32
# More than a transcript of the largest size holds. Empty lists take 25 times their text in memory.
MOST_CONTAINERS = 1_200_000

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"lists and objects are nested more than {MOST_DEPTH} deep"


class MalformedJson(ValueError):
    """The message names the cause, and repeats no value."""


def parse(data: bytes) -> Any:
    text = _decode(data)
    containers = text.count("[") + text.count("{")
    if containers > MOST_CONTAINERS:
        raise MalformedJson(f"there are more than {MOST_CONTAINERS:,} lists and objects")
    try:
        document = _DECODER.decode(text)
    except MalformedJson:
        raise
    except json.JSONDecodeError as error:
        raise MalformedJson(json_slips.in_text(error)) from None
    except RecursionError:
        raise MalformedJson(_TOO_DEEP) from None
    except ValueError:
        raise MalformedJson("a number is too large") from None
    if containers > MOST_DEPTH or _ESCAPED_SURROGATE.search(text):
        _inspect(document)
    return document


def _decode(data: bytes) -> str:
    if slip := json_slips.in_bytes(data):
        raise MalformedJson(slip)
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        name = encoding.removesuffix("-sig").upper()
        raise MalformedJson(f"byte {error.start + 1} is not valid {name}; save or send it as UTF-8") from None


def _inspect(document: object) -> None:
    level = [document]
    for _ in range(MOST_DEPTH + 1):
        deeper: list[object] = []
        for value in level:
            if type(value) is dict:
                deeper += value.values()
                value = "".join(value)
            elif type(value) is list:
                deeper += value
            if type(value) is str and not value.isascii() and _SURROGATE.search(value):
                raise MalformedJson("some text holds a lone surrogate, which is half a character")
        if not deeper:
            return
        level = deeper
    raise MalformedJson(_TOO_DEEP)


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    document = dict(members)
    if len(document) < len(members):
        seen: set[str] = set()
        for name, _ in members:
            if name in seen:
                raise MalformedJson(f"the key {quote(name)} appears twice in one object")
            seen.add(name)
    return document


def _fraction(text: str) -> float:
    if math.isinf(number := float(text)):
        raise MalformedJson("a number is too large")
    return number


def _constant(name: str) -> NoReturn:
    raise MalformedJson(f"{name} is not a JSON number")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_fraction, parse_constant=_constant)
