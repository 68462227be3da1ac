"""What cannot be read for certain is refused, in words that name the cause."""

import gzip
import re
from urllib.parse import quote, urlencode

import pytest

from tests.inputs import writers
from tests.inputs.writers import plain, text
from tests.support.tables import refusal

SETUP = {"game": "sevens", "players": 2}
GOOD = text(SETUP)

NOT_JSON = {
    "cmd, given single quotes": ("'{game:sevens}'", "shell"),
    "Windows PowerShell, calling curl.exe": ("{game:sevens}", "shell"),
    "PowerShell 7, given escaped quotes": (r"{\"game\":\"sevens\"}", "shell"),
    "a PowerShell table, not converted": ("System.Collections.Hashtable", "ConvertTo-Json"),
    "a JavaScript object, not converted": ("[object Object]", "JSON.stringify"),
    "a Python dict, printed": (str(SETUP), "double quotes"),
    "Python's True": ('{"game": "sevens", "table_dice": True}', "lower case"),
    "a form": (urlencode(SETUP), "form"),
    "Unity's Post, which encodes its text": (quote(GOOD), "form"),
    "an upload": (f'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\n{GOOD}\r\n--x--', "form"),
    "curl without the @": ("game.json", "file's name"),
    "curl -i": (f"HTTP/1.1 200 OK\r\n\r\n{GOOD}", "HTTP headers"),
    "gzip": (gzip.compress(GOOD.encode(), mtime=0), "gzip"),
    "Word": (b"PK\x03\x04\x14\x00\xa8\xff", "zip"),
    "TextEdit's rich text": (r"{\rtf1\ansi " + GOOD + "}", "rich text"),
    "TextEdit's quotes": (GOOD.replace('"', "\u201c"), "straight double quotes"),
    "pasted from a web page": (GOOD.replace(" ", "\u00a0"), "no-break space"),
    "two byte-order marks": ("\ufeff\ufeff" + GOOD, "invisible"),
    "Notepad's ANSI": ('{"game": "sevens", "seed": "caf\u00e9"}'.encode("cp1252"), "UTF-8"),
    "a C string's terminator": (GOOD + "\0", "NUL"),
    "DOS's copy": (GOOD + "\x1a", "end-of-file"),
    "appended to, and not replaced": (f"{GOOD}\n{GOOD}", "more follows"),
    "cut short": (GOOD[:-1], "ends too soon"),
    "nothing": ("\r\n", "empty"),
    "a comment": (f"// mine\n{GOOD}", "comments"),
    "a last comma": (GOOD[:-1] + ",}", "comma"),
    "a line copied": ('{"game": "sevens", "game": "sevens"}', "twice"),
    "Godot's NaN": ('{"game": "sevens", "players": NaN}', "NaN"),
    "half an emoji": (r'{"game": "sevens", "seed": "\ud83c"}', "surrogate"),
}


@pytest.mark.parametrize(("body", "cause"), NOT_JSON.values(), ids=NOT_JSON)
def test_what_is_not_json(service, body, cause):
    for route in ("/v1/start", "/v1/verify", "/v1/sessions"):
        answer = service.http.post(route, content=body)
        assert refusal(answer) == (400, "malformed_json")
        assert cause in answer.json()["detail"]


def inside(name, change):
    return lambda body: {**body, name: change(body[name])}


MISSHAPEN = {
    "encoded twice": ("start", text, "twice"),
    "a state kept as text": ("step", inside("state", text), "/state: .*twice"),
    "ConvertTo-Json's depth, on a transcript": ("verify", writers.powershell_default_depth, "-Depth"),
    "ConvertTo-Json's depth, on a state": ("step", writers.powershell_default_depth, "/position/.*must be a list"),
    "PowerShell's list of one": ("replay", inside("actions", lambda it: it[0]), "/actions: must be a list"),
    "C#'s names": ("start", writers.pascal_case, '"Game"; the nearest is "game"'),
    "C#'s names, in a state": ("step", inside("state", writers.pascal_case), "lower case"),
    "Kotlin's names": ("step", writers.camel_case, '"playerSeeds"; the nearest is "player_seeds"'),
    "capitals": ("start", lambda body: {"game": body["game"], "SEED": "a"}, 'the nearest is "seed"'),
    "an enum's name": ("step", inside("action", lambda _: {"type": "Roll"}), '"Roll" is not .* may roll'),
    "an enum's number": ("step", inside("action", lambda _: {"type": 0}), "/action/type: must be text, not a number"),
    "numbers from a form's fields": ("rolls", inside("move", str), "/move: must be a whole number, not text"),
    "SQLite's booleans": ("start", lambda body: {**body, "table_dice": 0}, "must be true or false"),
    "Unity's empty text": ("start", inside("seed", lambda _: ""), "/seed: must be 1 to 256 bytes"),
    "R's boxed values": ("start", inside("game", lambda it: [it]), "/game: must be text, not a list"),
    "the transcript as the body": ("verify", lambda body: body["transcript"], r'\{"transcript"'),
    "a whole answer as the state": ("step", inside("state", lambda it: {"state": it, "rolls": []}), "whole answer"),
}


@pytest.mark.parametrize(("route", "spoil", "cause"), MISSHAPEN.values(), ids=MISSHAPEN)
def test_json_of_another_shape(service, requests, route, spoil, cause):
    answer = service.http.post(f"/v1/{route}", content=plain(spoil(requests[route])))
    assert refusal(answer)[0] == 422
    assert re.search(cause, answer.json()["detail"]), answer.text


@pytest.mark.parametrize(("route", "field"), [("step", "/state/position/dice"), ("verify", "/rolls")])
def test_a_list_that_go_wrote_as_null_is_named(service, requests, route, field):
    answer = service.http.post(f"/v1/{route}", content=writers.go_nil_slices(requests[route]))
    assert f"{field}: is required" in answer.json()["detail"]
