"""`Idempotency-Key`, as in the IETF draft: a retry gets the first answer, and another body is refused."""

import json
import re
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from dicewright.host import Document, whole

from ..stores import Answer
from . import views
from .change import Change
from .errors import Refused
from .packing import pack, unpack
from .repository import Repository
from .retry_checkpoint import RetryCheckpoint
from .sight import Viewer
from .table import Table

MOST_KEY_LENGTH = 255
# The answer to a creation or a join holds a token, and a retry has nothing but the key to show that it is the same
# caller. So there the key must be as hard to guess as a password.
LEAST_SECRET_LENGTH = 16

_FINGERPRINT_BYTES = 16
_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode
_PRINTABLE = re.compile(r"[ -~]+")


class Retry(NamedTuple):
    key: str
    name: str
    body: Document | None
    secret: bool

    @classmethod
    def read(cls, header: str | None, scope: str, body: Document | None, *, secret: bool = False) -> "Retry | None":
        """`scope` names the operation and the caller, so that two callers' keys never meet."""
        if header is None:
            return None
        # The draft puts the key in quotes. Most clients do not.
        key = header[1:-1] if len(header) > 1 and header[0] == header[-1] == '"' else header
        if len(key) > MOST_KEY_LENGTH or not _PRINTABLE.fullmatch(key):
            raise Refused(
                "invalid_request", f"Idempotency-Key must be 1 to {MOST_KEY_LENGTH} printable ASCII characters"
            )
        if secret and len(key) < LEAST_SECRET_LENGTH:
            detail = f"must be random and at least {LEAST_SECRET_LENGTH} characters long, such as a UUID"
            raise Refused("invalid_request", f"Idempotency-Key {detail}: whoever guesses it gets this answer's token")
        name = sha256(f"{scope}\n{key}".encode(errors="replace")).hexdigest()[:32]
        return cls(key, name, body, secret)

    def keep(self, change: Change, view: bytes, seat: int | None) -> Answer:
        """What to store, so that `recall` can give that view again."""
        kept = msgspec.json.encode(RetryCheckpoint.of(change, seat)) if change.before.started else view
        return Answer(self.name, _fingerprint(_plain(self.body)) + pack(kept), self.secret)

    def recall(self, kept: bytes, table: Table, repository: Repository, viewer: Viewer) -> bytes:
        """The first answer. `table` may be any later one, at which the viewer must still have its seat if it hides."""
        # Releases kept the fingerprint of the body as it was sent.
        if kept[:_FINGERPRINT_BYTES] not in (_fingerprint(_plain(self.body)), _fingerprint(self.body)):
            raise Refused("idempotency_key_reused", "this Idempotency-Key was first used with another body")
        seat = viewer(table) if table.hidden else None
        text = unpack(kept[_FINGERPRINT_BYTES:])
        if text.startswith(b"{"):  # as that viewer saw it, since no other has this retry's name
            return text
        checkpoint = msgspec.json.decode(text, type=RetryCheckpoint)
        then = checkpoint.table(table)
        return views.view(
            then, repository.log(then.id, checkpoint.after, then.version), lambda _: seat, checkpoint.seat
        )


def with_view_altered(kept: bytes, alter: Callable[[bytes], bytes]) -> bytes:
    """A kept answer, if it holds a whole view. A checkpoint holds no name and no update."""
    text = unpack(kept[_FINGERPRINT_BYTES:])
    return kept[:_FINGERPRINT_BYTES] + pack(alter(text)) if text.startswith(b"{") else kept


def _fingerprint(body: object) -> bytes:
    return sha256(_canonical(body).encode()).digest()[:_FINGERPRINT_BYTES]


def _plain(value: object) -> object:
    """The one spelling of a JSON value: `2.0` is 2, and a member that is `null` is left out."""
    if type(value) in (str, int):
        return value
    if isinstance(value, dict):
        return {name: _plain(member) for name, member in value.items() if member is not None}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if (number := whole(value)) is None else number
