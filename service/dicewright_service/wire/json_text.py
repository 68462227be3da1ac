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

from . import slips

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
        raise MalformedJson(
            _explain(error) + slips.in_text(text, error.pos) if text.strip() else "it is empty"
        ) from None
    except RecursionError:
        raise MalformedJson(_TOO_DEEP) from None
    except ValueError:
        raise MalformedJson("a number is too large") from None
    if containers > MOST_DEPTH or _ESCAPED_SURROGATE.search(text):
        _inspect(document)
    return document


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        name = encoding.removesuffix("-sig").upper()
        hint = slips.in_bytes(data) or "; save or send it as UTF-8"
        raise MalformedJson(f"byte {error.start + 1} is not valid {name}{hint}") from None


def _explain(error: json.JSONDecodeError) -> str:
    here, before = error.doc[error.pos : error.pos + 1], error.doc[: error.pos].rstrip()[-1:]
    cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
    if not here:
        cause = "it ends too soon"
    elif here in "'\u2018\u2019\u201c\u201d":
        cause = "JSON needs straight double quotes"
    elif here in "/#":
        cause = "JSON has no comments"
    elif here in "]}" and before == ",":
        cause = "JSON allows no comma before a closing bracket"
    return f"{cause}, at line {error.lineno}, column {error.colno}"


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
