"""`Idempotency-Key`, as in the IETF draft: a retry gets the first answer, and another body is refused."""

import json
import re
from hashlib import sha256
from typing import NamedTuple

from dicewright._documents import Document

from ..stores import Answer
from ..wire.problems import Problem

MOST_KEY_LENGTH = 255
# The answer to a creation or a join holds a token, and a retry has nothing but the key to show that it is the same
# caller. So there the key must be as hard to guess as a password.
LEAST_SECRET_LENGTH = 16

_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode
_PRINTABLE = re.compile(r"[ -~]+")


class Retry(NamedTuple):
    key: str
    name: str
    fingerprint: bytes
    secret: bool

    @classmethod
    def read(cls, header: str | None, scope: str, body: Document | None, *, secret: bool = False) -> "Retry | None":
        """`scope` names the operation and the caller, so that two callers' keys never meet."""
        if header is None:
            return None
        # The draft puts the key in quotes. Most clients do not.
        key = header[1:-1] if len(header) > 1 and header[0] == header[-1] == '"' else header
        if len(key) > MOST_KEY_LENGTH or not _PRINTABLE.fullmatch(key):
            raise Problem(
                "invalid_request", f"Idempotency-Key must be 1 to {MOST_KEY_LENGTH} printable ASCII characters"
            )
        if secret and len(key) < LEAST_SECRET_LENGTH:
            detail = f"must be random and at least {LEAST_SECRET_LENGTH} characters long, such as a UUID"
            raise Problem("invalid_request", f"Idempotency-Key {detail}: whoever guesses it gets this answer's token")
        name = sha256(f"{scope}\n{key}".encode(errors="replace")).hexdigest()[:32]
        return cls(key, name, sha256(_canonical(body).encode()).digest()[:16], secret)

    def keep(self, value: bytes) -> Answer:
        return Answer(self.name, self.fingerprint + value, lasting=self.secret)

    def recall(self, kept: bytes) -> bytes:
        if not kept.startswith(self.fingerprint):
            raise Problem("idempotency_key_reused", "this Idempotency-Key was first used with another body")
        return kept[len(self.fingerprint) :]
