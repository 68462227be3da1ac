"""The server's signing keys, and the promises and receipts that it signs with them."""

from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dicewright._documents import Document

from ..keys import Key, pem_of
from ..settings import Settings
from ..signing import sign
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
        """The JWKS, current key first. While the store is away, the one that we last had."""
        try:
            self._look()
        except StoreUnavailable:
            if not self._keys:
                raise
        current = self._configured or self._stored
        return {"keys": [key.jwk for key in sorted(self._keys.values(), key=lambda key: key is not current)]}

    def known(self) -> Document | None:
        """The JWKS without asking the store again, for a route that must not depend on it."""
        if not self._has_looked:
            with suppress(StoreUnavailable):
                self._look()
        return {"keys": [key.jwk for key in self._keys.values()]} if self._keys else None

    def promise(self, session: Session, now: float, seat: int | None = None) -> str:
        claims = {"player_seeds": session.player_seeds, "deadline": int(session.deadline) + 1}
        return self._sign(session, "promise", now, claims if seat is None else {**claims, "seat": seat})

    def receipt(self, session: Session, now: float) -> str:
        claims = {"moves": session.state.moves_made, "moves_hash": session.moves_hash, "result": session.result}
        return self._sign(session, "receipt", now, {"player_seeds": session.state.setup["player_seeds"], **claims})

    def _sign(self, session: Session, kind: str, now: float, claims: Document) -> str:
        if session.key_id not in self._keys:
            self._look()
        # Its players saved the key that a session began with, so that one signs for as long as we have it.
        key = self._keys.get(session.key_id)
        setup = session.state.setup
        table = {name: setup[name] for name in ("game", "players", "options")}
        claims = {"kind": kind, "session": session.id, **table, "commitment": session.commitment, **claims}
        return sign({**claims, "iat": int(now)}, key if key and key.private else self.current_key())

    def _look(self) -> None:
        if not self._configured:
            self.current_key()
        # A key that was made before one was configured has signed sessions too.
        elif not self._has_looked and (pem := self._store.reserved(STORED_KEY)):
            self._adopt(pem)
        self._has_looked = True

    def _adopt(self, pem: bytes) -> Key:
        if pem != self._pem or not self._stored:
            self._pem, self._stored = pem, Key.from_pem(pem)
            self._keys[self._stored.id] = self._stored
        return self._stored
