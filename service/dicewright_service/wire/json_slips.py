"""Naming the slip behind something that is not JSON. No message repeats a value."""

import json
import re

_FILES = {b"\x1f\x8b": "it is compressed with gzip; uncompress it", b"PK\x03\x04": "it is a zip or Word file"}
_WHOLE_TEXT = {
    r"$": "it is empty",
    r"[\w.%-]+=|%7[Bb]": "it is form-encoded; send the JSON itself as the body",
    r"--\S+\r?\n": "it is a multipart form; send the JSON itself, as with curl --data-binary @FILE",
    r"""'?\[?\{\s*(\w+:|\\")""": (
        "its keys need double quotes; if you typed them, the shell took them, as cmd and PowerShell do: use a file"
    ),
    r"\[object Object\]|System\.Collections\.|@\{": "it is an object's name; use JSON.stringify or ConvertTo-Json",
    r"@?[\w./\\:~ -]+\.json$": "it is a file's name; send its content, as with curl --data-binary @FILE",
    r"\{\\rtf": "it is rich text; save it as plain text",
    r"HTTP/\d": "it starts with HTTP headers, as curl -i saves them",
}
_AT_THE_ERROR = {
    r"\Z": "it ends too soon",
    "['\u2018\u2019\u201c\u201d]": "JSON needs straight double quotes",
    "[/#]": "JSON has no comments",
    "[\x00\x1a]": "there is a NUL or end-of-file character",
    "[^\\S\t\r\n ]|[\ufeff\u200b]": "there is a no-break space or another invisible character",
    "True|False|None": "JSON writes true, false and null in lower case",
}


def in_bytes(data: bytes) -> str | None:
    return next((cause for start, cause in _FILES.items() if data.startswith(start)), None)


def in_text(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    if cause := _first_match(_WHOLE_TEXT, text.strip()[:300]):
        return cause
    cause = _first_match(_AT_THE_ERROR, text[at : at + 5])
    if text[at : at + 1] in ("]", "}") and text[:at].rstrip().endswith(","):
        cause = "JSON allows no comma before a closing bracket"
    elif not cause and error.msg == "Extra data":
        cause = "more follows the end of the document"
    cause = cause or error.msg.removesuffix(" at").removesuffix(" starting").lower()
    return f"{cause}, at line {error.lineno}, column {error.colno}"


def _first_match(causes: dict[str, str], text: str) -> str | None:
    return next((cause for pattern, cause in causes.items() if re.match(pattern, text)), None)
