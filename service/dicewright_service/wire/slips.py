"""Hints at the slips of shells, editors and JSON writers, added to the error that they cause.

They repeat no value. The embedded engine leaves them out, to stay small.
"""

import re
from typing import Any

_FILES = {b"\x1f\x8b": "it is compressed with gzip; uncompress it", b"PK\x03\x04": "it is a zip or Word file"}
_WHOLE_TEXT = {
    r"[\w.%-]+=|%7[Bb]": "it is form-encoded; send the JSON itself as the body",
    r"--\S+\r?\n": "it is a multipart form; send the JSON itself, as with curl --data-binary @FILE",
    r"""'?\[?\{\s*(\w+:|\\")""": "if you typed quotes, the shell took them, as cmd and PowerShell do; use a file",
    r"\[object Object\]|System\.Collections\.|@\{": "it is an object's name; use JSON.stringify or ConvertTo-Json",
    r"@?[\w./\\:~ -]+\.json$": "it is a file's name; send its content, as with curl --data-binary @FILE",
    r"\{\\rtf": "it is rich text; save it as plain text",
    r"```": "it is inside a Markdown code fence; remove that",
    r"HTTP/\d": "it starts with HTTP headers, as curl -i saves them",
}
_AT_THE_ERROR = {
    "[\x00\x1a]": "there is a NUL or end-of-file character",
    "[^\\S\t\r\n ]|[\ufeff\u200b]": "there is a no-break space or another invisible character",
    "True|False|None": "JSON writes true, false and null in lower case",
    r"[\[{]": "a comma is missing, or more follows the end of the document",
}
_IN_A_VALUE = {
    r'\s*(\{\s*"|\[)': "it was encoded as JSON twice",
    r"@\{|System\.": "PowerShell's ConvertTo-Json needs -Depth 10",
}


def in_bytes(data: bytes) -> str:
    return _hint(next((slip for start, slip in _FILES.items() if data.startswith(start)), None))


def in_text(text: str, at: int) -> str:
    return _hint(_first_match(_WHOLE_TEXT, text.strip()[:300]) or _first_match(_AT_THE_ERROR, text[at : at + 5]))


def in_document(document: Any, pointer: str) -> str:
    """For well-formed JSON whose field at `pointer` was refused."""
    holder, value = None, document
    for step in pointer.split("/")[1:]:
        holder = value
        if isinstance(holder, list):
            value = holder[int(step)] if step.isdecimal() and int(step) < len(holder) else None
        else:
            value = holder.get(step) if isinstance(holder, dict) else None
    if isinstance(value, str) and not re.search("seed|name", pointer):  # which may be any text
        return _hint(_first_match(_IN_A_VALUE, value))
    if not isinstance(holder, dict):
        return ""
    if holder is document and value is not None and "format" in holder and holder.keys() & {"moves", "position"}:
        return _hint(
            f'this is the document itself; send it as {{"{"transcript" if "moves" in holder else "state"}": ...}}'
        )
    if pointer.endswith("/format") and "Format" in holder:
        return _hint("names are in lower case")
    if pointer.endswith("/format") and holder.keys() & {"state", "transcript"}:
        return _hint("this is a whole answer; send only its state or its transcript")
    return ""


def _first_match(slips: dict[str, str], text: str) -> str | None:
    return next((slip for pattern, slip in slips.items() if re.match(pattern, text)), None)


def _hint(slip: str | None) -> str:
    return f". Hint: {slip}" if slip else ""
