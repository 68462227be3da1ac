"""A ticket: all that a player keeps, to come back to a seat and to prove the game. It is plain JSON.

The order of a join matters: look at the table, then draw a fresh seed, then send the seed with what was seen.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from .._dice import MOST_DICE
from .._documents import MOST_SEATS, Document
from .._errors import InvalidRequest
from .._fields import Fields
from .._secrets import read_roll
from .._seeds import commit, read_seed
from .._shares import nth_share
from .._transcripts import read_drops, read_move
from .facts import FIXED, FREE, changed_seats, read_seats, same
from .locks import read_lock
from .reading import KEPT, MOST_ENTRIES, PROOF_FORMAT, read_commitment, read_sent, read_table
from .sightings import read_event, read_seen_as
from .tokens import MOST_KEYS, Token, read_keys, read_token

TICKET_FORMAT = 1
# A client that reads only the first format would take the seat up and never answer a lock.
LOCKSTEP_TICKET_FORMAT = 2
# One that reads only those two would take a face that was hidden for a false one, and accuse the house.
HIDDEN_TICKET_FORMAT = 3

NOT_LOCKSTEP = "lockstep was asked for, and this table is an ordinary one"

# These prove something only if they were kept before the first roll.
_BEFORE_PLAY = ("table", "commitment", "player_seed", "promise")
_SEAT = ("seat", "taken", "computer", "player_seed")
_SETUP = ("game", "players", "options")


class Seated(NamedTuple):
    """What a join's answer makes of a ticket, and what is false in its promise, if anything."""

    ticket: Document
    lie: str | None


def draw_ticket(wish: Mapping[str, Any], view: object, *, naming_seeds: bool = True) -> Document:
    """The ticket for a join, given the `view` that came before its seed was drawn.

    `wish` has `session`, `invite`, `keys`, the fresh `player_seed`, a fresh idempotency `key`, and any of `name`,
    `seat` and `refused_joins`. With `lockstep` it insists on such a table, and only there is its `share_secret` kept.
    With `own_seed` the seed is the caller's, and stays the same if the join is refused.

    A caller's own seed may be known to the house already, and a repeat under its own key must send the same body. So
    without `naming_seeds` the people's seats are kept as free, and the verdict says that their seeds may have come
    later.
    """
    shown = Fields(view)
    read_keys(Fields(wish), "keys")
    setup = {name: shown.object("state")._document.get(name) for name in _SETUP}
    lockstep = shown.has("lockstep") and shown.boolean("lockstep")
    shown.require(lockstep or not wish.get("lockstep"), "lockstep", NOT_LOCKSTEP)
    setup |= {"lockstep": True} if lockstep else {}
    seats = [present({name: seat._document.get(name) for name in _SEAT}) for seat in shown.objects("seats", MOST_SEATS)]
    table = present({**setup, "clock": shown._document.get("clock"), "seats": seats})
    read_table(Fields({"table": table}), "table")
    if not naming_seeds:
        table["seats"] = [seat if "computer" in seat else {"seat": seat["seat"], "taken": False} for seat in seats]
    wish = {**wish, "picked_seat": wish.get("seat") is not None or None}
    # A seed that is sent again is known to the house, which must not get to commit anew.
    commitment = (wish.get("own_seed") and wish.get("commitment")) or read_commitment(shown, "commitment")
    kept = {"commitment": commitment, "version": shown.integer("version", 0), "table": table}
    records: Document = {"sent": [], "seen": [], "positions": [], "joining": {"key": wish["key"], "table": setup}}
    is_an_apps = any(seat.has("user") for seat in shown.objects("seats", MOST_SEATS))
    if is_an_apps and not lockstep and shown._document.get("status") == "playing":
        records["joining"]["playing"] = read_seats(shown).seeds
    if lockstep:
        is_secret = read_seed(Fields(wish), "share_secret") not in (wish["player_seed"], wish["key"])
        Fields(wish).require(is_secret, "share_secret", "must be fresh, and not something that the server is told")
        records |= {"format": LOCKSTEP_TICKET_FORMAT, "lockstep": True, "locks": [], "drops": []}
    else:
        records |= {"lockstep": None, "share_secret": None}
    return present(copy_of({"format": TICKET_FORMAT, **wish, "key": None, **kept, **records}))


def returning_ticket(session: str, keys: object, answer: object) -> Document:
    """The ticket for a reclaimed seat. All that it knows of the table is the `answer`, so its proof begins late."""
    shown = Fields(answer)
    shown.require(not shown._document.get("lockstep"), "lockstep", "a lockstep seat cannot be reclaimed")
    # No seat that is taken has that seed, so `take_seat` will know that this device did not choose it.
    ticket = draw_ticket({"session": session, "keys": keys, "invite": "", "key": "", "player_seed": FREE}, answer)
    return {**ticket, "joining": {**ticket["joining"], "playing": read_seats(shown).seeds}}


def join_request(ticket: Mapping[str, Any]) -> Document:
    """The body of a ticket's join. It is the same every time, as its idempotency key demands."""
    request = {name: ticket.get(name) for name in ("invite", "name", "seat", "player_seed", "commitment")}
    seeds, computers = read_seats(Fields(ticket.get("table", {})))
    saw_a_person = any(seed != FREE and level is None for seed, level in zip(seeds, computers, strict=True))
    if "share_secret" in ticket:
        request["share_commitment"] = commit(nth_share(ticket["share_secret"], 1))
    return present({**request, "player_seeds": seeds if saw_a_person else None})


def take_seat(ticket: Mapping[str, Any], answer: object) -> Seated:
    fields = Fields(answer)
    seat = fields.integer("seat", 0, MOST_SEATS - 1)
    granted = {"seat": seat, **{n: fields.text(n) for n in ("token", "promise")}}
    before = fields.integer("version", 0) - len(fields.list("updates"))
    seated = present({**ticket, **granted, "version": before, "joining": None})
    seeds = [*Fields(ticket["joining"]).list("playing")]
    if seat < len(seeds) and seeds[seat] != ticket["player_seed"]:  # it came back to a seat, from another device
        seated |= {"player_seed": seeds[seat], "returned": True, "version": 0}
    if says_hidden(read_token(seated["promise"], "promise")):
        seated["format"] = HIDDEN_TICKET_FORMAT
    defect = _promise_defect(seated, ticket["joining"]["table"], ticket.get("seat"))
    return Seated(seated, defect and f"the server's promise {defect}")


def says_hidden(promise: Token | None) -> bool:
    return promise is not None and promise.claims.get("hidden") is True


def read_ticket(document: Any) -> Document:
    """A copy of a saved ticket. Fields that this version does not know are kept."""
    if not isinstance(document, dict):
        raise InvalidRequest("a ticket is a JSON object; if you saved it as text, parse that first")
    try:
        ticket = present(copy_of(document))
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidRequest(f"it is not plain JSON: {error}") from None
    fields = Fields(ticket)
    if (found := fields.integer("format")) not in (TICKET_FORMAT, LOCKSTEP_TICKET_FORMAT, HIDDEN_TICKET_FORMAT):
        raise InvalidRequest(f"it has format {found}, and this client reads only 1 to 3")
    for name in ("session", "invite", "commitment", "player_seed"):
        fields.text(name)
    fields.integer("version", 0)
    fields.require(fields.object("keys").list("keys", most=MOST_KEYS), "keys", "must list the server's keys")
    if fields.has("table"):
        read_table(fields, "table")
    ticket |= _read_records(fields)
    if found == LOCKSTEP_TICKET_FORMAT or fields.has("share_secret"):
        ticket |= _read_lockstep(fields)
    if found == HIDDEN_TICKET_FORMAT:
        ticket |= _read_hidden(fields)
    if fields.has("joining"):
        fields.object("joining").text("key")
        fields.object("joining").object("table")
    else:
        fields.integer("seat", 0)
        fields.text("token")
        fields.require(read_token(fields.text("promise"), "promise"), "promise", "is not a promise")
    return ticket


def proof_of(ticket: Mapping[str, Any], transcript: object) -> Document:
    """The proof of a game. It lists what it takes from the ticket, so it can hold no token and no invite."""
    names = [name for name in KEPT if name in ticket and not (ticket.get("returned") and name in _BEFORE_PLAY)]
    return {"format": PROOF_FORMAT, "transcript": transcript, **{name: ticket[name] for name in names}}


def present(document: Mapping[str, Any]) -> Document:
    return {name: value for name, value in document.items() if value is not None}


def copy_of(document: object) -> Any:
    # Some stores hand every number back as a float.
    return _read_json(json.dumps(document))


def _number(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)


_read_json = json.JSONDecoder(parse_float=_number).decode


def _read_records(fields: Fields) -> Document:
    """With the empty lists that some stores drop. A ticket that has its `table` has always had `sent`."""
    seen = [
        {**move._document, "move": move.integer("move", 1), "rolls": [*move.list("rolls")]}
        for move in fields.objects("seen", MOST_ENTRIES)
    ]
    for shown in fields.objects("positions", MOST_ENTRIES):
        shown.integer("moves_made", 0)
        shown.object("position")
    for name in ("sent", "caught"):
        fields.list(name)
    return {"seen": seen} | {name: [*fields.list(name)] for name in ("positions", *["sent"] * fields.has("table"))}


def _read_lockstep(fields: Fields) -> Document:
    read_seed(fields, "share_secret")
    players = fields.object("table").integer("players")
    if fields.has("seat"):
        fields.integer("seat", 0, players - 1)
    for sent in fields.objects("sent", MOST_ENTRIES):
        read_sent(sent, None)
    locks = [read_lock(lock, None, players) for lock in fields.objects("locks", MOST_ENTRIES)]
    seen = [{"move": move.integer("move"), **read_move(move, None)} for move in fields.objects("seen", MOST_ENTRIES)]
    return {"locks": locks, "drops": read_drops(fields), "seen": seen}


def _read_hidden(fields: Fields) -> Document:
    """With each `seen_by` and `seen_as` in its usual form."""

    def tidied(told: Fields, **more: object) -> Document:
        return present({**told._document, "seen_as": read_seen_as(told), **more})

    seen = [
        tidied(
            move,
            rolls=list(map(read_roll, move.objects("rolls", MOST_DICE))),
            events=list(map(read_event, move.objects("events", MOST_ENTRIES))),
        )
        for move in fields.objects("seen", MOST_ENTRIES)
    ]
    return {"seen": seen, "positions": list(map(tidied, fields.objects("positions", MOST_ENTRIES)))}


def _promise_defect(ticket: Document, setup: Document, wanted_seat: int | None) -> str | None:
    token, seat, keys = read_token(ticket["promise"], "promise"), ticket["seat"], read_keys(Fields(ticket), "keys")
    if token is None or token.signer(keys) not in keys:
        return "is not signed with its key"
    # Whether it hides is first told here. Each view is held to that, and so are the rules.
    claims, facts = token.claims, {**ticket, **setup, "hidden": says_hidden(token) or None}
    if facts["hidden"] and facts.get("lockstep"):
        return "hides dice at a lockstep table, whose shares give every die away"
    if wanted_seat not in (None, seat):
        return "is for another seat"
    if name := next((name for name in FIXED if not same(claims.get(name), facts.get(name))), None):
        return f"does not have this table's {name}"
    seeds = claims.get("player_seeds")
    seeds = seeds if isinstance(seeds, list) and len(seeds) == setup.get("players") else []
    if not same(claims.get("seat"), seat) or seeds[seat : seat + 1] != [ticket["player_seed"]]:
        return f"does not have your seed at seat {seat}"
    if not isinstance(claims.get("deadline"), float):
        return "has no deadline"
    return _table_defect(ticket, claims) if "table" in ticket else None


def _table_defect(ticket: Document, claims: Document) -> str | None:
    _, clock, seats = read_table(Fields(ticket), "table")
    if not same(claims.get("clock", clock), clock):
        return "does not have this table's clock"
    if (seat := seats._replace(seeds=claims["player_seeds"]).seeded_computer) is not None:
        return f"gives a seed to the computer at seat {seat}"
    changed = changed_seats(seats.seeds, claims["player_seeds"])
    return f"has changed the seed of seat {changed[0]}" if changed else None
