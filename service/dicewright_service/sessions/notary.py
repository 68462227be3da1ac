"""The server's signing keys, and the promises and receipts that it signs with them."""

from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dicewright._documents import Document

from ..settings import Settings
from ..signing import Key, pem_of
from ..stores import Store, StoreUnavailable
from .session import Session

STORED_KEY = "signing-key"


class Notary:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._configured = settings.signing_key
        self._keys = {key.id: key for key in (*settings.retired_keys, settings.signing_key) if key}
        self._pem = pem_of(Ed25519PrivateKey.generate())
        self._stored: Key | None = None
        self._has_looked = False

    def current_key(self) -> Key:
        """The key for a new session: the configured one, or else the store's, which is made if there is none."""
        if self._configured:
            return self._configured
        # Asked every time, so that replicas agree again after the store has lost its data.
        return self._adopt(self._store.reserve(STORED_KEY, self._pem))

    def published(self) -> Document:
        """The JWKS, current key first."""
        current = self.current_key()
        # A key that was made before one was configured has signed sessions too.
        if self._configured and not self._has_looked and (pem := self._store.reserved(STORED_KEY)):
            self._adopt(pem)
        self._has_looked = True
        return {"keys": [current.jwk, *(key.jwk for key in self._keys.values() if key.id != current.id)]}

    def known(self) -> Document | None:
        """The JWKS as far as we know it, for a route that must go on without the store."""
        if not self._has_looked:
            with suppress(StoreUnavailable):
                self.published()
        return {"keys": [key.jwk for key in self._keys.values()]} if self._keys else None

    def promise(self, session: Session, now: float, seat: int | None = None) -> str:
        claims = {"player_seeds": session.player_seeds, "deadline": int(session.deadline) + 1}
        return self._sign(session, "promise", now, claims if seat is None else {**claims, "seat": seat})

    def receipt(self, session: Session, now: float) -> str:
        claims = {"moves": session.state.moves_made, "moves_hash": session.moves_hash, "result": session.result}
        return self._sign(session, "receipt", now, {"player_seeds": session.state.setup["player_seeds"], **claims})

    def _sign(self, session: Session, kind: str, now: float, claims: Document) -> str:
        if session.key_id not in self._keys:
            self.published()
        # Its players saved the key that a session began with, so that one signs for as long as we have it.
        key = self._keys.get(session.key_id)
        setup = session.state.setup
        table = {name: setup[name] for name in ("game", "players", "options")}
        claims = {"kind": kind, "session": session.id, **table, "commitment": session.commitment, **claims}
        return (key if key and key.private else self.current_key()).sign({**claims, "iat": int(now)})

    def _adopt(self, pem: bytes) -> Key:
        if pem != self._pem or not self._stored:
            self._pem, self._stored = pem, Key.from_pem(pem)
            self._keys[self._stored.id] = self._stored
        return self._stored
