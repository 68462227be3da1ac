"""Invites and tokens. The store has only their hashes."""

import hmac
from hashlib import sha256

import msgspec

from .errors import Refused
from .table import Table

HOW = "as `Authorization: Bearer TOKEN`, or as `token` on a socket"


def mint(seed: str, purpose: str, secret: str) -> str:
    """A token that can be made again for whoever knows `secret`, such as a retry with the same idempotency key.

    The session's seed goes in too, so that guessing the secret is not enough to work the token out.
    """
    return hmac.digest(seed.encode(), f"dicewright token\n{purpose}\n{secret}".encode(), "sha256")[:24].hex()


def mint_at(table: Table, purpose: str, secret: str) -> str:
    assert table.state.seed
    return mint(table.state.seed, purpose, secret)


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def matches(token: str, stored: str) -> bool:
    return hmac.compare_digest(hashed(token), stored)


def seat_of(table: Table, token: str) -> int:
    given = hashed(token)
    found = [number for number, seat in enumerate(table.seats) if hmac.compare_digest(given, seat.token or "")]
    if not found:
        raise Refused("unauthorized", f"this needs the token of a seat at this table, {HOW}")
    return found[0]


def with_secrets(answer: bytes, **secret_fields: object) -> bytes:
    """Tokens join an answer on its way out, so that the kept copy has none."""
    return msgspec.json.encode(
        msgspec.json.decode(answer) | {name: value for name, value in secret_fields.items() if value}
    )
