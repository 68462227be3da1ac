"""Players: the users of an app who hold a token of their own. A guest is one whom the app never named."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from dicewright import InvalidRequest
from dicewright.host import Document

from ..runtime.callers import Caller
from ..sessions import tokens
from ..sessions.errors import NoRoom, Refused
from ..sessions.quotas import Bill
from ..sessions.service import SessionService
from ..sessions.table import Accounts, Table
from ..sessions.views import present
from ..stores import StoreUnavailable
from .erasing import Erasing
from .player import GUEST_BYTES, GUEST_PREFIX, SECRET_BYTES, Player, Profile, id_in, id_of, is_guest

# Whoever begins to rename or to erase a player has this long, before any worker's chores take over.
LEASE_SECONDS = 60
CLAIMED_AT_ONCE = 20

Alter = Callable[[Profile | None], Profile | None]


class Players:
    def __init__(self, sessions: SessionService, erasing: Erasing, leave_queue: Callable[[str, str], object]) -> None:
        self._store = sessions.stores.players
        self._overhead = sessions.stores.quotas.overhead.player
        self._is_crowded = sessions.stores.sessions.is_crowded
        self._quotas = sessions.transactions.quotas
        self._now = sessions.transactions.now
        self._draw = sessions.draw
        self._erasing = erasing
        self._leave_queue = leave_queue

    def new_guest(self, app: str, name: str | None, caller: Caller) -> Document:
        return self._issue(app, GUEST_PREFIX + self._draw(GUEST_BYTES), name, caller)

    def new_token(self, app: str, user: str, name: str | None, caller: Caller) -> Document:
        """For an app's own user, whose old token stops working. With no name, the old one stays."""
        if is_guest(user):  # or whoever could pick their id in the app could take a guest's place
            raise InvalidRequest("has the form of a guest's, which only the service gives out", "/user")
        return self._issue(app, user, name, caller)

    def find(self, token: str, *, even_if_erasing: bool = False) -> Player:
        id = id_in(token)
        profile = self._get(id) if id else None
        if not (profile and tokens.matches(token, profile.token)) or (profile.erasing and not even_if_erasing):
            raise _no_such_player()
        if profile.visited(now := self._now()) != profile:
            with suppress(StoreUnavailable):  # a store that is full can still be read
                self._alter(profile.id, lambda it: it and it.visited(now))
        return profile.player

    def has(self, app: str, user: str) -> bool:
        profile = self._get(id_of(app, user))
        return bool(profile and profile.token)

    def name_of(self, app: str, user: str) -> str | None:
        profile = self._get(id_of(app, user))
        return profile.name if profile else None

    def search(self, app: str | None, text: str) -> list[Profile]:
        """Those whose name or user holds the text, by app and name. It reads every player."""
        wanted, every = text.casefold(), filter(None, map(Profile.read, self._store.all()))
        found = {
            it.id: it
            for it in every
            if not it.erasing and app in (None, it.app) and wanted in f"{it.user}\n{it.name or ''}".casefold()
        }
        return sorted(found.values(), key=lambda it: (it.app, it.name or "", it.user))

    def rename_self(self, player: Player, name: str | None, caller: Caller) -> Player:
        payer, now = self._quotas.accounts_of_user(caller, player.app, player.user), self._now()

        def rename(profile: Profile | None) -> Profile:
            if not profile or profile.erasing:
                raise _no_such_player()
            if name != profile.name:
                self._quotas.require_room(payer, now)
            return profile.renamed_by_player(name, now)

        self._finish(self._alter(id_of(player.app, player.user), rename), payer)
        return player._replace(name=name)

    def rename(self, app: str, user: str, name: str | None) -> tuple[int, int]:
        """Any user of an app, with a token or not. Returns at how many tables and on how many boards they are."""

        def rename(profile: Profile | None) -> Profile | None:
            return replace(profile, name=name, renaming=True) if profile and not profile.erasing else profile

        profile = self._alter(id_of(app, user), rename)
        return self._finish(profile) if profile else self._erasing.rename_user(app, user, name)

    def forget(self, app: str, user: str, *, by_player: bool = False) -> tuple[int, int]:
        """Likewise. Until it is done, the token of a player who asked for it is good for asking again."""
        profile = self._alter(id_of(app, user), lambda it: it and it.erased(keeps_token=by_player))
        return self._finish(profile) if profile else self._erase(app, user)

    def catch_up(self, table: Table) -> None:
        """Note who has played. And a queue may have made its table from a seek that was older than a change."""
        assert table.owner
        app, is_new_match = table.owner.app, table.owner.queue and not table.version
        for seat in table.seats:
            if seat.user and is_new_match:
                self._mend(Player(app, seat.user, seat.name))
            elif seat.user and table.started and is_guest(seat.user):
                self._alter(id_of(app, seat.user), lambda it: it if not it or it.erasing else it.playing(self._now()))

    def do_chores(self) -> None:
        """Forget the guests whose time is up, and finish what a crash broke off."""
        while ids := self._store.claim(now := self._now(), now + LEASE_SECONDS, CLAIMED_AT_ONCE):
            for id in ids:
                self._finish(self._alter(id, lambda it: it.erased() if it and _has_lapsed(it, now) else it))

    def _issue(self, app: str, user: str, name: str | None, caller: Caller) -> Document:
        id, payer, now = id_of(app, user), self._quotas.accounts_of(caller), self._now()
        token = id + self._draw(SECRET_BYTES)
        if is_new := not self.has(app, user):  # nothing may keep an app from shutting a lost device out
            if self._is_crowded():  # what room is left is for the games under way
                raise NoRoom("busy", "the store has no room for another player")
            self._quotas.require_room(payer, now)

        def issue(old: Profile | None) -> Profile:
            if old and old.erasing:
                return old
            # An app's user may have sat at tables under another name.
            profile = old or Profile(app=app, user=user, name=name if is_guest(user) else None, seen_at=now)
            return replace(profile.named(name or profile.name), token=tokens.hashed(token))

        while (profile := self._alter(id, issue)) and profile.erasing:
            self._finish(profile)
        assert profile
        if is_new:
            self._quotas.charge([Bill(payer, len(_stored(profile)) + self._overhead)], now)
        self._finish(profile, payer)
        return present(user=user, name=profile.name, token=token)

    def _mend(self, seated: Player) -> None:
        """It is left to the chores, since they empty outboxes, and this is called from one."""

        def mend(profile: Profile | None) -> Profile | None:
            if not profile:
                return Profile(app=seated.app, user=seated.user).erased() if is_guest(seated.user) else None
            return replace(profile, renaming=True) if profile.name != seated.name and not profile.erasing else profile

        self._alter(id_of(seated.app, seated.user), mend)

    def _finish(self, profile: Profile | None, payer: Accounts = ()) -> tuple[int, int]:
        """Do the work that a profile holds. Again if its name changes meanwhile, so that the latest stands."""
        if not profile or not (profile.erasing or profile.renaming):
            return 0, 0
        app, user, name = profile.player
        if profile.erasing:
            found = self._erase(app, user)
            self._alter(profile.id, lambda it: None if it and it.erasing else it)
            return found
        found = self._erasing.rename_user(app, user, name, payer)
        self._finish(self._alter(profile.id, lambda it: it and replace(it, renaming=it.name != name)), payer)
        return found

    def _erase(self, app: str, user: str) -> tuple[int, int]:
        self._leave_queue(app, user)
        return self._erasing.forget(app, user)

    def _get(self, id: str) -> Profile | None:
        return Profile.read(self._store.get(id))

    def _alter(self, id: str, alter: Alter) -> Profile | None:
        """Returns what is stored afterwards."""
        while True:
            old = Profile.read(stored := self._store.get(id))
            new = alter(old)
            if new == old or self._store.swap(id, stored, _stored(new), self._due_at(new) if new else None):
                return new

    def _due_at(self, profile: Profile) -> float | None:
        return self._now() + LEASE_SECONDS if profile.erasing or profile.renaming else profile.forgotten_at


def _stored(profile: Profile | None) -> bytes:
    return msgspec.json.encode(profile) if profile else b""


def _has_lapsed(profile: Profile, now: float) -> bool:
    return profile.forgotten_at is not None and profile.forgotten_at <= now


def _no_such_player() -> Refused:
    detail = f"this needs a player's token, {tokens.HOW}; one that was replaced, or whose player is erased, is void"
    return Refused("unauthorized", detail)
