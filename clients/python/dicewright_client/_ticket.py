"""A ticket: all that a player keeps, to come back to a seat and to check the game. It is plain JSON."""

import time
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, NotRequired, TypedDict, cast

import jwt

import dicewright
from dicewright._fields import Fields
from dicewright._promises import claims_of

from ._errors import BadTicket
from .documents import KeySet, SeenMove, Verification

FORMAT = 1


class Joining(TypedDict):
    #: The idempotency key, with which the same join can be sent again.
    key: str
    #: The `game`, `players` and `options` that the promise must name.
    table: dict[str, Any]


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
    #: Present until the join is answered. Until then, `seat` is the one asked for.
    joining: NotRequired[Joining]
    seat: NotRequired[int]
    token: NotRequired[str]
    promise: NotRequired[str]


def read_ticket(document: object) -> Ticket:
    """A copy of a saved ticket. Fields that this version does not know are kept."""
    if not isinstance(document, dict):
        raise BadTicket("a ticket is a JSON object; if you saved it as text, parse that first")
    try:
        fields = Fields(document)
        if fields.integer("format") != FORMAT:
            raise BadTicket(f"the ticket has format {document['format']}, and this client reads only {FORMAT}")
        for name in ("session", "invite", "commitment", "player_seed"):
            fields.text(name)
        version = fields.integer("version", 0)
        fields._object("keys")._list("keys", most=1000)
        for move in fields._objects("seen", 100_000):
            move.integer("move", 1)
        if fields.has("joining"):
            fields._object("joining").text("key")
            fields._object("joining")._object("table")
        else:
            fields.integer("seat", 0), fields.text("token"), fields.text("promise")
    except dicewright.RulesError as error:
        raise BadTicket(f"the ticket is damaged: {error}") from None
    kept = {name: value for name, value in deepcopy(document).items() if value is not None}
    return cast(Ticket, kept | {"version": version})


def verify_ticket(ticket: Mapping[str, Any], transcript: Mapping[str, Any]) -> Verification:
    """Check a transcript against all that a ticket holds, with no network."""
    kept = read_ticket(ticket)
    if "joining" in kept:
        raise BadTicket("the ticket's join was never answered; resume it first")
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
    return cast(Verification, found.to_dict())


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
        public = jwt.PyJWK({name: key[name] for name in ("kty", "crv", "x")}, "EdDSA")
        jwt.api_jws.decode(token, public.key, ["EdDSA"])
    except (jwt.PyJWTError, KeyError, ValueError, TypeError, RecursionError):
        return False
    return key["crv"] == "Ed25519"  # type: ignore[no-any-return]
