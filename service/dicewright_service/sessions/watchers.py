"""Waiting for updates, for streams and long-polls.

A worker has one subscription, and reads a session once for all who watch it. The subscription only wakes a reader:
what it sends always comes from the log, so a lost message can delay an update and never drop one.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..runtime.settings import Settings
from ..stores import SessionStore, StoreUnavailable
from .errors import Refused
from .repository import BURST_BYTES, PIECE_BYTES, SHORT_BYTES, Repository, first_of
from .table import Table

# How often a long-poll looks whether its caller is still there.
LOOK_SECONDS = 5
RETRY_SECONDS = 0.5


class Feed:
    """The latest of one session, as this worker knows it."""

    __slots__ = (
        "_bell",
        "_fresh_until",
        "_id",
        "_lock",
        "_recent",
        "_rest_until",
        "_watchers",
        "open_until",
        "polls",
        "readers",
        "table",
        "version",
    )

    def __init__(self, watchers: "Watchers", table: Table) -> None:
        self._watchers = watchers
        self._id = table.id
        self._lock = threading.Lock()
        self._bell = threading.Event()
        self._fresh_until = self._rest_until = 0.0
        self._recent: list[bytes] = []
        self.version = table.version
        self.open_until = watchers.open_until(table)
        self.readers = self.polls = 0
        self.table: Table | None = None  # kept only for long-polls, since idle streams are many

    def ring(self) -> None:
        self._fresh_until = 0
        bell, self._bell = self._bell, threading.Event()
        bell.set()

    def wait(self, after: int, seconds: float) -> bool:
        """Whether there are updates after that version. If not, sleeps until rung or `seconds` have passed."""
        bell = self._bell
        self._refresh()
        if self.version > after:
            return True
        bell.wait(max(0, min(seconds, self.open_until - self._watchers.now())))
        return False

    def since(self, after: int) -> list[bytes]:
        """Every update after that version, or none if we do not have them all."""
        return self._recent[after - self.version :] if 0 < self.version - after <= len(self._recent) else []

    def if_short(self, after: int) -> list[bytes] | None:
        """Every update after that version, unless they are long."""
        if updates := self.since(after):
            return updates if is_short(updates) else None
        return self._watchers.repository.if_short(self._id, after, self.version)

    def piece(self, after: int) -> list[bytes]:
        """The next few, however long."""
        return first_of(self.since(after), PIECE_BYTES) or self._watchers.repository.piece(
            self._id, after, self.version
        )

    def is_done(self, after: int) -> bool:
        """Whether a reader at that version has all that there will be."""
        return after >= self.version and self._watchers.now() >= self.open_until

    def _refresh(self) -> None:
        with self._lock:
            now = time.monotonic()
            if now < self._rest_until:  # or each reader would wait for a dead store in turn
                raise StoreUnavailable
            if now < self._fresh_until:
                return
            self._fresh_until = now + self._watchers.settings.heartbeat_seconds
            try:
                table = self._watchers.repository.load(self._id)
                if table.version < self.version:  # a failover lost writes: do not graft a new history onto the old
                    raise Refused("invalid_request", f"the session has gone back to version {table.version}")
                # As much as one request causes, so that readers who were up to date all share one read.
                recent = self._watchers.repository.if_short(self._id, self.version, table.version, BURST_BYTES) or []
            except Exception as error:
                self._fresh_until = 0
                self._rest_until = time.monotonic() + RETRY_SECONDS if isinstance(error, StoreUnavailable) else 0
                raise
            self._recent, self.version, self.open_until = recent, table.version, self._watchers.open_until(table)
            self.table = table if self.polls else None


def is_short(updates: list[bytes]) -> bool:
    return sum(map(len, updates)) < SHORT_BYTES


class Watchers:
    def __init__(
        self, repository: Repository, store: SessionStore, settings: Settings, now: Callable[[], float]
    ) -> None:
        self.repository = repository
        self.settings = settings
        self.now = now
        self._store = store
        self._feeds: dict[str, Feed] = {}
        self._lock = threading.Lock()
        self.closing = False
        store.listen(self._changed)
        repository.saved = self._changed

    @contextmanager
    def watch(self, table: Table) -> Iterator[Feed]:
        with self._lock:
            feed = self._feeds.get(table.id) or self._feeds.setdefault(table.id, Feed(self, table))
            feed.readers += 1
            if feed.readers == 1:
                self._store.watch(table.id)
        try:
            yield feed
        finally:
            with self._lock:
                feed.readers -= 1
                if not feed.readers:
                    del self._feeds[table.id]
                    self._store.unwatch(table.id)

    def open_until(self, table: Table) -> float:
        """Until when more updates are worth waiting for. After a game, that is a while, for word of a rematch."""
        if table.ended_at is None:
            return float("inf")
        return table.ended_at + (self.settings.rematch_seconds if table.started and not table.rematch else 0)

    def long_poll(
        self, table: Table, seconds: float, is_wanted: Callable[[], bool]
    ) -> tuple[Table, list[bytes]] | None:
        """Wait for the table to change. Returns it with its new updates, if those are at hand and short."""
        deadline, after = time.monotonic() + seconds, table.version
        with self.watch(table) as feed:
            feed.polls += 1
            try:
                while not (self.closing or feed.is_done(after)) and (left := deadline - time.monotonic()) > 0:
                    if feed.wait(after, min(left, self.settings.heartbeat_seconds, LOOK_SECONDS)):
                        updates = feed.since(after)
                        return (feed.table, updates) if feed.table and updates and is_short(updates) else None
                    if not is_wanted():
                        break
            finally:
                feed.polls -= 1
        return None

    def close(self) -> None:
        """Send every reader away, to another worker."""
        self.closing = True
        self._changed(None)

    def _changed(self, id: str | None) -> None:
        for feed in list(self._feeds.values()) if id is None else [self._feeds.get(id)]:
            if feed:
                feed.ring()
