"""EdDSA signatures, as compact JWS. Each token's header carries its public key, so that it can be checked offline."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from jwt.utils import base64url_decode, base64url_encode

from dicewright._documents import Document


class Key(NamedTuple):
    """A public key as a JWK, and its private half if we have it."""

    jwk: Document
    private: Ed25519PrivateKey | None

    @classmethod
    def from_pem(cls, pem: bytes) -> "Key":
        key: object
        try:
            if b"PRIVATE" in pem:
                key = serialization.load_pem_private_key(pem, None)
            else:
                key = serialization.load_pem_public_key(pem)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
        if isinstance(key, Ed25519PrivateKey):
            return cls(_jwk(key.public_key()), key)
        if isinstance(key, Ed25519PublicKey):
            return cls(_jwk(key), None)
        raise ValueError("not an unencrypted Ed25519 key in PEM; `openssl genpkey -algorithm ed25519` makes one")

    @property
    def id(self) -> str:
        return str(self.jwk["kid"])

    def sign(self, claims: Document) -> str:
        assert self.private
        header = {"typ": None, "kid": self.id, "jwk": {name: self.jwk[name] for name in ("kty", "crv", "x")}}
        payload = json.dumps(claims, ensure_ascii=False, separators=(",", ":")).encode()
        return jwt.api_jws.encode(payload, self.private, "EdDSA", header)


def pem_of(key: Ed25519PrivateKey) -> bytes:
    pkcs8 = serialization.PrivateFormat.PKCS8
    return key.private_bytes(serialization.Encoding.PEM, pkcs8, serialization.NoEncryption())


def signed_by(keys: Any) -> Callable[[str], bool]:
    """A test of whether a token is signed with a key of this JWKS, or with this JWK. `ValueError` if it has none."""
    listed = keys.get("keys", [keys]) if isinstance(keys, dict) else None
    public = [key for key in map(_public_key, listed if isinstance(listed, list) else []) if key]
    if not public:
        raise ValueError("it holds no Ed25519 public key, as a JWK or a JWKS")
    return lambda token: any(_verifies(token, key) for key in public)


def embedded_key(token: str) -> Document | None:
    """The JWK in a token's header. Anybody can put one there, so it proves only that tokens share a signer."""
    try:
        key = _public_key(jwt.get_unverified_header(token).get("jwk"))
    except (jwt.PyJWTError, ValueError, RecursionError):
        return None
    return _jwk(key) if key else None


def _verifies(token: str, key: Ed25519PublicKey) -> bool:
    try:
        jwt.api_jws.decode(token, key, ["EdDSA"])
    except (jwt.PyJWTError, ValueError, TypeError, RecursionError):
        return False
    return True


def _public_key(jwk: Any) -> Ed25519PublicKey | None:
    try:
        return Ed25519PublicKey.from_public_bytes(base64url_decode(jwk["x"])) if jwk["crv"] == "Ed25519" else None
    except (KeyError, TypeError, ValueError):
        return None


def _jwk(key: Ed25519PublicKey) -> Document:
    # RFC 7638: the thumbprint is over these three members, in this order, with no white space.
    members = {"crv": "Ed25519", "kty": "OKP", "x": base64url_encode(key.public_bytes_raw()).decode()}
    thumbprint = sha256(json.dumps(members, separators=(",", ":")).encode()).digest()
    return {**members, "kid": base64url_encode(thumbprint).decode(), "alg": "EdDSA", "use": "sig"}
