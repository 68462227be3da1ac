"""The one reader of a proof. A kept value that cannot be what it claims to be is refused here, and accuses nobody."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .._actions import read_action
from .._documents import MOST_SEATS, MOVE_LIMIT, Action, Document, Lock, Result
from .._fields import Fields
from .._game import Game
from .._seeds import read_player_seeds, read_seed
from .._setup import read_format
from .._transcripts import Transcript, read_move, read_optional_result, read_transcript
from .facts import Seats, read_seats, same
from .locks import read_lock
from .sightings import SeenPosition, Sighting, read_event, read_seen_as
from .tokens import Token, read_keys, read_token
from .unknown_games import UnknownGame, read_any_game, read_unknown_game

PROOF_FORMAT = 1
# What a player keeps, in the order that it comes. A ticket has these under the same names.
KEPT = (
    *("keys", "table", "commitment", "refused_joins", "picked_seat", "seat", "player_seed", "promise", "left"),
    *("player_seeds", "sent", "locks", "seen", "positions", "resigned", "result", "receipt", "caught"),
)
MOST_ENTRIES = 5 * MOVE_LIMIT
MOST_CAUGHT = 100

_REPLAY = {"state", "to_move", "legal_moves", "rolls", "events", "result", "commitment", "transcript"}
_BLANK = re.compile("[ \t\r\n\u00a0\u200b\ufeff]")
_COMMITMENT = re.compile("[0-9a-fA-F]{64}")
_SENTENCE = re.compile("[ -~]{1,200}")


class Table(NamedTuple):
    """The table as it was shown before the join."""

    facts: Document
    clock: object
    seats: Seats


class Proof(NamedTuple):
    """A proof that is well-formed. Whatever was not kept is `None`, false or empty."""

    transcript: Transcript
    unknown: UnknownGame | None  # if this engine lacks the game's rules
    keys: list[bytes]
    keys_given: bool  # beside the proof, by whoever checks it
    is_hearsay: bool  # whether the document itself says what a player kept, as anybody's can
    table: Table | None
    commitment: str | None
    refused_joins: int
    picked_seat: bool
    seat: int | None
    player_seed: str | None
    promise: Token | None
    left: bool
    player_seeds: tuple[str, ...]
    sent: list[tuple[int, Action]] | None
    locks: list[Lock]
    seen: list[Sighting] | None
    passed_over: int  # the entries of `seen` that are not moves
    positions: list[SeenPosition] | None
    resigned: bool
    results: list[Result]
    receipt: Token | None
    caught: list[str]


def read_proof(document: object, given: Mapping[str, Any]) -> Proof:
    """`document` is a proof, a transcript or an answer of `replay`. `given` is more that the player kept."""
    whole = _as_proof(document)
    if (saved := Fields(whole)).has("format"):
        read_format(saved, PROOF_FORMAT)
    fields = Fields({**whole, **{name: value for name, value in given.items() if value is not None}})
    if fields.has("format"):
        read_format(fields, PROOF_FORMAT)
    fields.only(("format", "transcript", *KEPT))
    # Keys are the exception: whoever checks a stranger's file brings keys that they trust.
    beside = [name for name, value in given.items() if value is not None]
    for name in beside:
        agrees = name == "keys" or not saved.has(name) or _alike(name, whole[name], given[name])
        fields.require(agrees, name, "differs from the one in the proof; give only one")

    transcript = read_transcript(fields._get("transcript"), game_in=read_any_game)
    game = transcript.setup.game
    for name in ("player_seed", "sent", "locks", "left", "resigned"):
        needs = "a player seed" if name == "player_seed" else name
        fields.require(fields.has("seat") or not fields._says(name), "seat", f"is required with {needs}")

    def kept(name: str, read: Callable[[Fields, str], Any], default: object = None) -> Any:
        return read(fields, name) if fields.has(name) else default

    updates: list[Fields] = kept("seen", _entries, [])
    moves = [update for update in updates if any(map(update._says, ("move", "action", "rolls")))]
    return Proof(
        transcript=transcript,
        unknown=read_unknown_game(fields, transcript),
        keys=kept("keys", read_keys, []),
        keys_given="keys" in beside,
        is_hearsay=any(saved._says(name) for name in KEPT if name not in ("keys", *beside)),
        table=kept("table", read_table),
        commitment=kept("commitment", read_commitment),
        refused_joins=kept("refused_joins", lambda fields, name: fields.integer(name, 0, 1000), 0),
        picked_seat=kept("picked_seat", Fields.boolean, False),
        seat=kept("seat", lambda fields, name: fields.integer(name, 0, MOST_SEATS - 1)),
        player_seed=kept("player_seed", read_seed),
        promise=kept("promise", lambda fields, name: _read_kept_token(fields, name, transcript.promise)),
        left=kept("left", Fields.boolean, False),
        player_seeds=read_player_seeds(fields, MOST_SEATS),
        sent=kept("sent", lambda fields, name: [read_sent(it, game) for it in _entries(fields, name)]),
        locks=[read_lock(it, game, game.players) for it in _entries(fields, "locks")],
        seen=[read_sighting(it, game) for it in moves] if fields.has("seen") else None,
        passed_over=len(updates) - len(moves),
        positions=kept("positions", lambda fields, name: list(map(read_position, _entries(fields, name)))),
        resigned=kept("resigned", Fields.boolean, False),
        results=[result for holder in (fields, *updates) if (result := read_optional_result(holder))],
        receipt=kept("receipt", lambda fields, name: _read_kept_token(fields, name, transcript.receipt)),
        caught=kept("caught", _read_caught, []),
    )


def read_commitment(fields: Fields, name: str) -> str:
    text = _BLANK.sub("", fields.text(name))
    fields.require(_COMMITMENT.fullmatch(text), name, "must be 64 hex digits; copy it again")
    return text.lower()


def read_table(holder: Fields, name: str) -> Table:
    fields = holder.object(name)
    fields.only(("game", "players", "options", "clock", "lockstep", "seats"))
    players = fields.integer("players", 1, MOST_SEATS)
    facts: Document = {"game": fields.text("game"), "players": players}
    facts["options"] = fields.object("options")._document if fields.has("options") else {}  # Firebase drops a game's {}
    facts["lockstep"] = (fields.has("lockstep") and fields.boolean("lockstep")) or None
    fields.list("seats", players)
    return Table(facts, fields.object("clock")._document if fields.has("clock") else None, read_seats(fields))


def read_sent(fields: Fields, game: Game[Any] | None) -> tuple[int, Action]:
    number = fields.integer("move", 1, MOVE_LIMIT + 1)
    return number, read_action(fields._get("action"), f"{fields._pointer}/action", game)


def read_sighting(update: Fields, game: Game[Any]) -> Sighting:
    number, move, seen_as = update.integer("move", 1, MOVE_LIMIT), read_move(update, game), read_seen_as(update)
    # An empty list may be a writer's blank, unless a seat noted whose view it was.
    has_events = update.has("events") if seen_as else update._says("events")
    events = list(map(read_event, _entries(update, "events"))) if has_events else None
    return Sighting(number, move, events, update.integer("to_move") if update.has("to_move") else None, seen_as)


def read_position(fields: Fields) -> SeenPosition:
    made, position = fields.integer("moves_made", 0, MOVE_LIMIT), dict(fields.object("position")._document)
    return SeenPosition(made, position, read_seen_as(fields))


def _as_proof(document: Any) -> Mapping[str, Any]:
    if not (isinstance(document, Mapping) and "transcript" in document):
        return {"transcript": document}
    # An answer of `replay` has a commitment and a result too, but nobody kept those.
    return {"transcript": document["transcript"]} if "state" in document and document.keys() <= _REPLAY else document


def _alike(name: str, one: Any, other: Any) -> bool:
    if name in ("commitment", "promise", "receipt") and isinstance(one, str) and isinstance(other, str):
        return _BLANK.sub("", one).lower() == _BLANK.sub("", other).lower()
    return same(one, other)


def _entries(fields: Fields, name: str) -> list[Fields]:
    return list(fields.objects(name, MOST_ENTRIES))


def _read_kept_token(fields: Fields, kind: str, recorded: str | None) -> Token:
    text = _BLANK.sub("", fields.text(kind))
    token = read_token(text, kind)
    if token is None:
        fields.refuse(kind, f"is not a {kind}, or is cut short; copy it again")
    # If the transcript has the very same, the damage is not the player's.
    fields.require(text == recorded or not token.is_damaged, kind, "does not match its own signature; copy it again")
    return token


def _read_caught(fields: Fields, name: str) -> list[str]:
    lines = list(fields.list(name, most=MOST_CAUGHT))
    for index, line in enumerate(lines):
        holds = isinstance(line, str) and _SENTENCE.fullmatch(line)
        fields.require(holds, f"{name}/{index}", "must be 1 to 200 printable ASCII characters")
    return lines
