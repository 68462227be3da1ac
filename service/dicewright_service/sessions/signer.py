"""The server's signing keys, and the promises and receipts that it signs with them."""

from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import to_builtins

from dicewright.host import Document

from ..runtime.keys import Key, pem_of
from ..runtime.settings import Settings
from ..runtime.signing import sign
from ..stores import ReservationStore, StoreUnavailable
from .table import Table

STORED_KEY = "signing-key"


def store_key(store: ReservationStore, pem: bytes) -> None:
    """After those that it has, unless it is one of them."""
    place = 0
    while store.reserve(_name_at(place), pem) != pem:
        place += 1


def _name_at(place: int) -> str:
    return f"{STORED_KEY}:{place}" if place else STORED_KEY


class NoSuchKey(Exception):
    """The key that a table began with is not at hand."""


class Signer:
    def __init__(self, store: ReservationStore, settings: Settings, *, original_key_only: bool = False) -> None:
        """A service must end its tables with whatever key it has. A command can be run again with the right one."""
        self._store = store
        self._configured = settings.signing_key
        self._keys = {key.id: key for key in (*settings.retired_keys, settings.signing_key) if key}
        self._spare = pem_of(Ed25519PrivateKey.generate())
        self._stored: dict[bytes, Key] = {}  # by PEM: those that we have seen in the store, the current one first
        self._has_looked = False
        self._original_key_only = original_key_only

    def current_key(self) -> Key:
        """The key for a new session: the configured one, or else the store's, which is made if there is none."""
        if not self._configured:
            self.refresh()
        return self._configured or next(iter(self._stored.values()))

    def refresh(self) -> None:
        """Learn the store's keys, and put back any that it has lost, so that every replica has them all.

        With a key configured we only read them, since they may have signed sessions before it was.
        """
        found: list[bytes] = []
        ours = [] if self._configured else list(self._stored)
        while True:
            name = _name_at(len(found))
            spare = None if found or self._configured or self._original_key_only else self._spare
            lost = next((pem for pem in ours if pem not in found), spare)
            if not (pem := self._store.reserve(name, lost) if lost else self._store.get(name)):
                break
            found.append(pem)
        self._stored = {pem: self._stored.get(pem) or Key.from_pem(pem) for pem in (*found, *self._stored)}
        self._keys |= {key.id: key for key in self._stored.values()}
        self._has_looked = True

    def published(self) -> Document:
        """The JWKS, current key first. While the store is away, the one that we last had."""
        try:
            self.refresh()
        except StoreUnavailable:
            if not self._keys:
                raise
        current = self._configured or next(iter(self._stored.values()), None)
        return {
            "keys": [key.jwk for key in sorted(self._keys.values(), key=lambda key: key.id != (current and current.id))]
        }

    def known(self) -> Document | None:
        """The JWKS without asking the store again, for a route that must not depend on it."""
        if not self._has_looked:
            with suppress(StoreUnavailable):
                self.refresh()
        return {"keys": [key.jwk for key in self._keys.values()]} if self._keys else None

    def promise(self, table: Table, now: float, seat: int | None = None) -> str:
        # A null clock promises that there is none. Left out, it would promise nothing.
        claims = {
            "player_seeds": table.player_seeds,
            "clock": to_builtins(table.clock),
            "deadline": int(table.deadline) + 1,
        }
        return self._sign(table, "promise", now, claims if seat is None else {**claims, "seat": seat})

    def receipt(self, table: Table, now: float) -> str:
        claims = {"moves": table.state.moves_made, "moves_hash": table.moves_hash, "result": table.result}
        claims["resigned"] = [number for number, seat in enumerate(table.seats) if seat.resigned]
        if table.users:
            claims["users"] = [seat.user or "" for seat in table.seats]
        if by_app := [number for number, seat in enumerate(table.seats) if seat.by_app]:
            claims["by_app"] = by_app
        if table.drops:
            claims["drops"] = list(table.drops)
        return self._sign(table, "receipt", now, {"player_seeds": table.state.setup["player_seeds"], **claims})

    def _sign(self, table: Table, kind: str, now: float, claims: Document) -> str:
        if table.key_id not in self._keys:
            self.refresh()
        # Its players saved the key that a session began with, so that one signs for as long as we have it.
        key = self._keys.get(table.key_id)
        if self._original_key_only and not (key and key.private):
            raise NoSuchKey
        setup = table.state.setup
        game = {name: setup[name] for name in ("game", "players", "options")}
        claims = {"kind": kind, "session": table.id, **game, "commitment": table.commitment, **claims}
        if table.lockstep:
            claims["lockstep"] = True
        if table.hidden:
            claims["hidden"] = True
        return sign({**claims, "iat": int(now)}, key if key and key.private else self.current_key())
