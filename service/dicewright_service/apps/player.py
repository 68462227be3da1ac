"""A player's token, and what is stored of a player. Nothing here reads a clock or touches a store."""

import re
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..runtime.settings import DAY
from ..sessions.errors import NoRoom
from ..stores.digests import DIGEST_LENGTH, digest

GUEST_PREFIX, GUEST_BYTES = "guest-", 12
SECRET_BYTES = 24
UNPLAYED_SECONDS = 30 * DAY
AWAY_SECONDS = 365 * DAY
# A visit is noted only this often, so that nearly no request writes.
VISIT_SECONDS = DAY
# Each rewrites all of the player's tables.
RENAMES_A_DAY = 5

_GUEST = re.compile(f"{GUEST_PREFIX}[0-9a-f]{{{2 * GUEST_BYTES}}}")
_TOKEN = re.compile(f"[0-9a-f]{{{DIGEST_LENGTH + 2 * SECRET_BYTES}}}")


class Player(NamedTuple):
    app: str
    user: str
    name: str | None


def is_guest(user: str) -> bool:
    return bool(_GUEST.fullmatch(user))


def id_of(app: str, user: str) -> str:
    """A token is this and then a secret, so one look-up finds its player."""
    return digest(f"{app} {user}")


def id_in(token: str) -> str | None:
    return token[:DIGEST_LENGTH] if _TOKEN.fullmatch(token) else None


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Work that must not be left half done is written down here first, and the chores finish it after a crash."""

    app: str
    user: str
    name: str | None = None
    token: str = ""  # hashed
    seen_at: float = 0  # or when a guest was made, until they have played
    played: bool = False
    renamed_at: tuple[float, ...] = ()  # the latest that the player asked for
    renaming: bool = False  # the tables and the boards may still have another name
    erasing: bool = False

    @classmethod
    def read(cls, stored: bytes) -> "Profile | None":
        return msgspec.json.decode(stored, type=cls) if stored else None

    @property
    def id(self) -> str:
        return id_of(self.app, self.user)

    @property
    def player(self) -> Player:
        return Player(self.app, self.user, self.name)

    @property
    def forgotten_at(self) -> float | None:
        """An app's own user stays until the app says otherwise."""
        if not is_guest(self.user):
            return None
        return self.seen_at + (AWAY_SECONDS + VISIT_SECONDS if self.played else UNPLAYED_SECONDS)

    def visited(self, now: float) -> "Profile":
        return replace(self, seen_at=now) if self.played and now - self.seen_at >= VISIT_SECONDS else self

    def playing(self, now: float) -> "Profile":
        return self.visited(now) if self.played else replace(self, played=True, seen_at=now)

    def named(self, name: str | None) -> "Profile":
        return self if name == self.name else replace(self, name=name, renaming=True)

    def renamed_by_player(self, name: str | None, now: float) -> "Profile":
        if name == self.name:
            return self
        recent = tuple(at for at in self.renamed_at if now - at < DAY)
        if len(recent) >= RENAMES_A_DAY:
            detail = f"a player may change their name {RENAMES_A_DAY} times a day"
            raise NoRoom("rate_limited", detail, int(recent[0] + DAY - now) + 1)
        return replace(self.named(name), renamed_at=(*recent, now))

    def erased(self, *, keeps_token: bool = False) -> "Profile":
        return Profile(app=self.app, user=self.user, token=self.token if keeps_token else "", erasing=True)
