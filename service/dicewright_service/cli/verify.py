"""`dicewright verify`."""

import json
import os
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

import dicewright
from dicewright import Verification
from dicewright._verification import SIGNED

from ..signing import embedded_key, signed_by
from ..wire import slips
from .files import Unreadable, read_json
from .terminal import printable, say

_COLOURS = {"passed": "green", "failed": "red", "skipped": None}
_LONGEST_PROMISE = 2**20


@click.command("verify")
@click.argument("file")
@click.option("--commitment", help="The commitment that you kept from before the game.")
@click.option("--seat", type=int, help="Your seat, counting from 0.")
@click.option("--player-seed", help="The seed that you gave; needs --seat.")
@click.option("--promise", metavar="TOKEN|FILE", help="The promise that you kept, or a saved answer that holds it.")
@click.option("--key", metavar="FILE", help="The server's key, as a JWK or as /.well-known/jwks.json serves it.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as /v1/verify answers them.")
def command(
    *,
    file: str,
    commitment: str | None,
    seat: int | None,
    player_seed: str | None,
    promise: str | None,
    key: str | None,
    as_json: bool,
) -> None:
    """Check a transcript, offline.

    FILE is a transcript or a saved answer of /v1/replay; - reads standard input. Exits with 0 when every check that
    could be made holds, 1 when one fails, and 2 when a file cannot be read.
    """
    transcript = read_transcript(file)
    promise = promise and _read_promise(promise)
    try:
        found = dicewright.verify(
            transcript,
            commitment=commitment and commitment.strip(),
            seat=seat,
            player_seed=player_seed,
            promise=promise,
            signed=_carried_key(promise or transcript.get("promise")) if key is None else _saved_key(key),
            now=time.time(),
        )
    except dicewright.RulesError as error:
        raise refusal(file, error, transcript) from None
    if key is None:
        found = _without_saved_key(found, "the promise that you kept" if promise else "the transcript's own promise")
    if as_json:
        click.echo(json.dumps(found.to_dict(), indent=2))
    else:
        _show(found)
    raise SystemExit(1 if found.verdict == "failed" else 0)


def read_transcript(file: str) -> dict[str, Any]:
    document = read_json(file)
    if isinstance(document, dict):
        document = document.get("transcript", document)
    if not isinstance(document, dict) or ("moves" not in document and document.get("format", 1) == 1):
        raise Unreadable(file, 'it is not a transcript, which is an object with a list of "moves"')
    return document


def refusal(file: str, error: dicewright.RulesError, transcript: object = None) -> click.ClickException:
    """An error of `dicewright.verify`, blamed on the file or on a flag."""
    _, name, *inner = error.pointer.split("/", 2)
    if name == "transcript":
        pointer = f"/{''.join(inner)}"
        return Unreadable(file, f"{printable(pointer)} {error.detail}{slips.in_document(transcript, pointer)}")
    return click.UsageError(f"--{name.replace('_', '-')} {error.detail}")


def _read_promise(given: str) -> str:
    if not os.path.isfile(given):  # noqa: PTH113 (Path.is_file raises on a name as long as a token)
        if not given.strip().startswith("eyJ"):  # how every JWS begins
            raise Unreadable(given[:60], "there is no such file, and it is not a promise either")
        return given.strip()
    try:
        with click.open_file(given, "rb") as file:
            data = file.read(_LONGEST_PROMISE)
    except OSError as error:
        raise Unreadable(given, str(error.strerror).lower()) from None
    promise = data.decode(json.detect_encoding(data), "replace").strip()
    if promise.startswith(("{", '"')):
        document = read_json(given)
        promise = document.get("promise") if isinstance(document, dict) else document
    if not isinstance(promise, str) or promise.count(".") != 2:
        raise Unreadable(given, "it holds no promise")
    return promise


def _saved_key(file: str) -> Callable[[str], bool]:
    try:
        return signed_by(read_json(file))
    except ValueError as error:
        raise Unreadable(file, str(error)) from None


def _carried_key(promise: object) -> Callable[[str], bool]:
    key = embedded_key(promise) if isinstance(promise, str) else None
    return signed_by(key) if key else lambda _: False


def _without_saved_key(found: Verification, source: str) -> Verification:
    """The findings, claiming no more than a key that came inside a promise can prove."""
    details = {
        "passed": f"The signatures hold for the key inside {source}. That proves less than a key given with --key.",
        "failed": f"A promise or the receipt is not signed with the key inside {source}. "
        "If the server has changed keys, give its list of keys with --key.",
    }
    checks = [
        check._replace(detail=details.get(check.status, check.detail)) if check.name == "signatures" else check
        for check in found.checks
    ]
    if found.verdict == "failed" or not any(check[:2] == ("signatures", "passed") for check in checks):
        return replace(found, checks=checks)
    weaker = f"Whoever signed {source} also signed these moves and this result."
    doubt = "That the signer was the server: anybody can put a key inside a promise. Give a saved key with --key."
    proved = [weaker if line == SIGNED else line for line in found.proved]
    return replace(found, checks=checks, proved=proved, not_proved=[*found.not_proved, doubt])


def _show(found: Verification) -> None:
    failed = found.verdict == "failed"
    say(f"Verdict: {found.verdict}{' (overdue)' if found.overdue else ''}", colour="red" if failed else None, bold=True)
    if found.first_bad_move:
        say(f"First bad move: {found.first_bad_move}")
    say()
    for check in found.checks:
        say(f"  {check.status:8} {check.name:16} {check.detail}", colour=_COLOURS[check.status])
    if failed:
        say()
        say(found.summary, colour="red", bold=True)
        return
    for heading, lines in (("Proved:", found.proved), ("Not proved:", found.not_proved)):
        say()
        say(heading, bold=True)
        for line in lines:
            say(f"  - {line}")
