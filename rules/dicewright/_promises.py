"""The checks of what a session's server signed: its promise before play, and its receipt after.

The standard library has no EdDSA and the rules have no clock, so the caller brings both.
"""

import base64
import json
import re
from collections.abc import Callable, Iterator

from ._checks import Check, failed, passed, skipped
from ._documents import Document
from ._errors import RulesError
from ._fields import Fields, whole
from ._transcripts import Transcript, chain, read_result

Signed = Callable[[str], bool]

_COMPACT = re.compile(r"[^.]*\.([\w-]+)\.[^.]*", re.ASCII)


def claims_of(token: str, kind: str) -> Document | None:
    """The payload of a compact JWS of that `kind`, unchecked, or `None` if it is not one."""
    parts = _COMPACT.fullmatch(token)
    if parts is None:
        return None
    try:
        # `int` refuses the NaN and Infinity that Python's reader would let in.
        claims = json.loads(base64.urlsafe_b64decode(parts[1] + "==").decode(), parse_constant=int)
    except (ValueError, RecursionError):
        return None
    return claims if isinstance(claims, dict) and claims.get("kind") == kind else None


def check_session(
    transcript: Transcript, kept: str | None, signed: Signed | None, now: float | None
) -> Iterator[Check]:
    promises = [token for token in (kept, transcript.promise) if token is not None]
    if not (promises or transcript.session or transcript.receipt):
        return
    yield _check_promises(transcript, promises)
    yield _check_receipt(transcript)
    tokens = promises if transcript.receipt is None else [*promises, transcript.receipt]
    if signed is None or not tokens:
        yield skipped("signatures", "No key was at hand to check the server's signatures.")
    elif all(map(signed, tokens)):
        yield passed("signatures", "The server's signatures hold.")
    else:
        yield failed("signatures", "A promise or the receipt is not signed with the server's key.")
    if transcript.setup.seed is None and promises:
        yield _check_deadline(promises[0], now)


def _check_promises(transcript: Transcript, tokens: list[str]) -> Check:
    if not tokens:
        return failed("promise", "The session has no promise.")
    seeds = list(transcript.setup.player_seeds)
    detail = "The game, options, commitment and player seeds are as promised."
    for token in tokens:
        claims = claims_of(token, "promise")
        promised = claims and claims.get("player_seeds")
        if not claims or not isinstance(promised, list) or len(promised) != len(seeds):
            return failed("promise", "The promise cannot be read, or is for another table.")
        if name := _first_difference(transcript, claims):
            return failed("promise", f"The {name} is not as promised.")
        changed = [seat for seat, seed in enumerate(promised) if seed not in ("", seeds[seat])]
        # Until the last seat is taken, others may leave and be replaced. After that, nobody can.
        if changed and ("" not in promised or whole(claims.get("seat")) in changed):
            return failed("promise", "The player seeds are not as promised.")
        if changed:
            detail = f"All is as promised, but seat {changed[0]} changed hands before the start."
    return passed("promise", detail)


def _check_receipt(transcript: Transcript) -> Check:
    if transcript.receipt is None:
        if transcript.setup.seed is None and transcript.result is None:
            return skipped("receipt", "The session has not ended, so it has no receipt yet.")
        return failed("receipt", "The session has ended, but its receipt is missing.")
    claims = claims_of(transcript.receipt, "receipt")
    if claims is None:
        return failed("receipt", "The receipt cannot be read.")
    if transcript.setup.seed is None:
        return failed("receipt", "The session has ended, but its seed is missing.")
    moves_hash = transcript.commitment or ""
    for number, move in enumerate(transcript.moves, 1):
        moves_hash = chain(moves_hash, number, move)
    try:
        result = read_result(Fields(claims.get("result")))
    except RulesError:
        return failed("receipt", "The receipt cannot be read.")
    name = _first_difference(transcript, claims)
    if name or claims.get("player_seeds") != list(transcript.setup.player_seeds):
        return failed("receipt", f"The {name or 'list of player seeds'} is not the one on the receipt.")
    if claims.get("moves_hash") != moves_hash or result != transcript.result:
        return failed("receipt", "The moves or the result are not those on the receipt.")
    return passed("receipt", "The moves and the result are those on the receipt.")


def _check_deadline(token: str, now: float | None) -> Check:
    deadline = (claims_of(token, "promise") or {}).get("deadline")
    if now is None or type(deadline) not in (int, float):
        return skipped("deadline", "The promise's deadline was not compared with the time.")
    if now > deadline:  # type: ignore[operator]
        return failed("deadline", "The seed is overdue: the promise's deadline has passed and it is not revealed.")
    return passed("deadline", "The seed is not due yet.")


def _first_difference(transcript: Transcript, claims: Document) -> str | None:
    setup = transcript.setup.to_dict()
    facts = {
        "session": ("session", transcript.session),
        "game": ("game", setup["game"]),
        "players": ("number of players", setup["players"]),
        "options": ("choice of options", setup["options"]),
        "commitment": ("commitment", transcript.commitment),
    }
    return next((words for name, (words, fact) in facts.items() if not _same(claims.get(name), fact)), None)


def _same(claim: object, fact: object) -> bool:
    """Equal as JSON, where true is not 1."""
    if isinstance(claim, dict) and isinstance(fact, dict):
        return claim.keys() == fact.keys() and all(_same(claim[name], fact[name]) for name in fact)
    return claim == fact and isinstance(claim, bool) == isinstance(fact, bool)
