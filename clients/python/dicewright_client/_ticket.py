"""A ticket: all that a player keeps, to come back to a seat and to check the game. It is plain JSON."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NotRequired, TypedDict, cast

import jwt

import dicewright
from dicewright._checks import failed, passed
from dicewright._fields import Fields
from dicewright._promises import claims_of
from dicewright._transcripts import read_transcript

from ._errors import BadAnswer, BadTicket
from .documents import KeySet, Position, SeenMove, Verification

FORMAT = 1


class Joining(TypedDict):
    #: The idempotency key, with which the same join can be sent again.
    key: str
    #: The `game`, `players` and `options` that the promise must name.
    table: dict[str, Any]


class SeenPosition(TypedDict):
    moves_made: int
    position: Position


class Ticket(TypedDict):
    """It holds the seat's token, so keep it as you would a password."""

    format: int
    session: str
    invite: str
    name: NotRequired[str]
    commitment: str
    player_seed: str
    #: The server's keys, from before the join.
    keys: KeySet
    #: Every update up to this one has been looked at.
    version: int
    #: Each move as it was shown; twice, if it was shown in two ways.
    seen: list[SeenMove]
    #: Likewise each position that a view showed during play.
    positions: list[SeenPosition]
    #: Present until the join is answered. Until then, `seat` is the one asked for.
    joining: NotRequired[Joining]
    seat: NotRequired[int]
    token: NotRequired[str]
    promise: NotRequired[str]


def read_ticket(document: Any) -> Ticket:
    """A copy of a saved ticket. Fields that this version does not know are kept."""
    if not isinstance(document, dict):
        raise BadTicket("a ticket is a JSON object; if you saved it as text, parse that first")
    try:
        # Some stores hand every number back as a float.
        document = json.loads(json.dumps(document), parse_float=_number)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadTicket(f"the ticket is not plain JSON: {error}") from None
    try:
        fields = Fields(document)
        if fields.integer("format") != FORMAT:
            raise BadTicket(f"the ticket has format {document['format']}, and this client reads only {FORMAT}")
        for name in ("session", "invite", "commitment", "player_seed"):
            fields.text(name)
        fields.integer("version", 0)
        fields._object("keys")._list("keys", most=1000)
        for move in fields._objects("seen", 100_000):
            move.integer("move", 1)
        for shown in fields._objects("positions", 100_000):
            shown.integer("moves_made", 0)
            shown._object("position")
        if fields.has("joining"):
            fields._object("joining").text("key")
            fields._object("joining")._object("table")
        else:
            fields.integer("seat", 0)
            fields.text("token")
            fields.text("promise")
    except dicewright.RulesError as error:
        raise BadTicket(f"the ticket is damaged: {error}") from None
    return cast(Ticket, {name: value for name, value in document.items() if value is not None})


def _number(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)


def verify_ticket(ticket: Mapping[str, Any], transcript: Mapping[str, Any]) -> Verification:
    """Check a transcript against all that a ticket holds, with no network."""
    kept = read_ticket(ticket)
    if "joining" in kept:
        raise BadTicket("the ticket's join was never answered; resume it first")
    try:
        found = dicewright.verify(
            transcript,
            commitment=kept["commitment"],
            seat=kept["seat"],
            player_seed=kept["player_seed"],
            promise=kept["promise"],
            seen=kept["seen"],
            signed=_signed_by(kept["keys"]),
            now=time.time(),
        )
    except dicewright.RulesError as error:
        if error.pointer.startswith("/transcript"):
            raise BadAnswer(f"the game cannot be checked: {error}") from None
        raise BadTicket(f"the ticket is damaged: {error}") from None
    if found.verdict != "failed":
        check = _check_positions(kept["positions"], transcript)
        found = replace(found, checks=[*found.checks, check])
        if check.status == "failed":
            found = replace(found, verdict="failed", proved=[], not_proved=["Anything: a check failed."])
    return cast(Verification, found.to_dict())


def _check_positions(shown: list[SeenPosition], transcript: Mapping[str, Any]) -> dicewright.Check:
    """An app draws its dice from the position as often as from the rolls, so a lie could be told there too."""
    read = read_transcript(transcript)
    states = [read.start(), *(step.state for step in read.steps())]
    for made, position in sorted(((it["moves_made"], it["position"]) for it in shown), key=lambda pair: pair[0]):
        if made >= len(states) or states[made].to_dict()["position"] != position:
            return failed("positions", f"The position after move {made} is not the one that you saw.", made or None)
    return passed("positions", "Every position that you saw follows from the moves.")


def promise_defect(ticket: Ticket, joining: Joining, wanted_seat: int | None) -> str | None:
    """What is wrong with the promise that a join was answered with."""
    claims, seat = claims_of(ticket["promise"], "promise"), ticket["seat"]
    if claims is None or not _signed_by(ticket["keys"])(ticket["promise"]):
        return "is not signed with its key"
    if wanted_seat not in (None, seat):
        return "is for another seat"
    for name, fact in {**joining["table"], "session": ticket["session"], "commitment": ticket["commitment"]}.items():
        if claims.get(name) != fact:
            return f"does not have this table's {name}"
    seeds = claims.get("player_seeds")
    if claims.get("seat") != seat or not isinstance(seeds, list) or seeds[seat : seat + 1] != [ticket["player_seed"]]:
        return f"does not have your seed at seat {seat}"
    return None if type(claims.get("deadline")) in (int, float) else "has no deadline"


def _signed_by(key_set: KeySet) -> Callable[[str], bool]:
    return lambda token: any(_holds(token, key) for key in key_set["keys"])


def _holds(token: str, key: Any) -> bool:
    try:
        if key["crv"] != "Ed25519":
            return False
        public = jwt.PyJWK({name: key[name] for name in ("kty", "crv", "x")}, "EdDSA")
        jwt.api_jws.decode(token, public.key, ["EdDSA"])
    except (jwt.PyJWTError, KeyError, ValueError, TypeError, RecursionError):
        return False
    return True
