"""EdDSA signatures, as compact JWS. Each token's header carries its public key, so that it can be checked offline."""

import json
from collections.abc import Callable
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from jwt.utils import base64url_decode

from dicewright._documents import Document

from .keys import Key, jwk_of


def sign(claims: Document, key: Key) -> str:
    assert key.private
    header = {"typ": None, "kid": key.id, "jwk": {name: key.jwk[name] for name in ("kty", "crv", "x")}}
    payload = json.dumps(claims, ensure_ascii=False, separators=(",", ":")).encode()
    return jwt.api_jws.encode(payload, key.private, "EdDSA", header)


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
    return jwk_of(key) if key else None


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
