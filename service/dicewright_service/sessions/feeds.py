"""The latest of one session, as a worker knows it. It is read once for all who watch it there.

What the worker commits itself is told at once. Another worker's commit only rings the feed, which then reads the log.
So a lost wake-up delays an update until the next heartbeat, and never drops one.
"""

import threading
import time
from collections.abc import Callable
from typing import Protocol

from ..stores import StoreUnavailable
from . import views
from .errors import Refused
from .repository import BURST_BYTES, PIECE_BYTES, SHORT_BYTES, Repository
from .sight import NO_UPDATES, Log, Viewer, sight_of, sights_at
from .table import Table

RETRY_SECONDS = 0.5
# Just after an outage, two looks at one table can differ in their deadlines by less than this.
LEEWAY_SECONDS = 0.5


class News:
    """A table at one revision, and the updates that led to it, if they are at hand."""

    __slots__ = ("_views", "revision", "table", "updates")

    def __init__(self, shown: views.Views, revision: int) -> None:
        self.table = shown.table
        self.revision = revision
        self.updates = shown.updates
        self._views = shown

    def view_after(self, version: int, viewer: Viewer) -> bytes | None:
        """With every update after that version, if they are at hand and short."""
        wanted = self.table.version - version
        if not 0 <= wanted <= len(self.updates):
            return None
        if wanted < len(self.updates):
            updates = self.updates.last(wanted)
            return views.view(self.table, updates, viewer) if updates.size < SHORT_BYTES else None
        return self._views.seen_with(sight_of(self.table, viewer)) if self.updates.size < SHORT_BYTES else None


# Hears news, which may repeat, or why there will be no more. It must not wait.
Listener = Callable[[News | Refused], None]


class Source(Protocol):
    repository: Repository
    heartbeat_seconds: float

    def now(self) -> float: ...

    def as_shown(self, table: Table) -> Table: ...

    def open_until(self, table: Table) -> float: ...


class Feed:
    __slots__ = (
        "_bell",
        "_fresh_until",
        "_lock",
        "_recent",
        "_rest_until",
        "_revision",
        "_sight_of",
        "_source",
        "deadline",
        "ended_by",
        "id",
        "listeners",
        "open_until",
        "readers",
        "version",
    )

    def __init__(self, source: Source, table: Table) -> None:
        self._source = source
        self._lock = threading.Lock()
        self._bell: threading.Event | None = None
        self._fresh_until = self._rest_until = 0.0
        self._sight_of = sights_at(table)
        self._recent = NO_UPDATES  # and not the table too, since idle watchers are many
        self._revision = 0
        self.id = table.id
        self.version = table.version
        self.deadline = table.move_deadline
        self.open_until = source.open_until(table)
        self.readers = 0
        self.listeners: list[Listener] = []
        self.ended_by: Refused | None = None

    @property
    def is_stale(self) -> bool:
        return time.monotonic() >= self._fresh_until

    def ring(self) -> None:
        """It may have changed in the store."""
        self._fresh_until = 0
        self._wake()

    def take(self, news: News) -> bool:
        """One of the worker's own commits. False if it does not follow on from what the feed knows."""
        follows = news.revision > self._revision and news.table.version - len(news.updates) == self.version
        if follows and not self.ended_by:  # or it would replace the ending, for a listener who is behind
            self._tell(news)
        return follows

    def forget(self) -> None:
        self._recent = NO_UPDATES

    def wait(self, after: int, seconds: float, viewer: Viewer) -> bool:
        """Whether there are updates after that version. If not, sleeps until there is news or `seconds` have passed."""
        self.refresh()
        self._sight_of(viewer)  # refuses a token that has died, which need not make an update
        if self.version > after:
            return True
        # Always a bell that has not rung: gevent can lose whoever waits on one that has, as another's wait runs out.
        if not self.is_stale:
            self._bell = self._bell or threading.Event()
            self._bell.wait(max(0, min(seconds, self.open_until - self._source.now())))
        return False

    def if_short(self, after: int) -> Log | None:
        """Every update after that version, unless they are long."""
        if updates := self._since(after):
            return updates if updates.size < SHORT_BYTES else None
        return self._source.repository.if_short(self.id, after, self.version)

    def piece(self, after: int) -> Log:
        """The next few, however long."""
        return self._since(after).first(PIECE_BYTES) or self._source.repository.piece(self.id, after, self.version)

    def show(self, updates: Log, viewer: Viewer) -> list[bytes]:
        """By the latest table, so that no token is shown an update that came after its death."""
        return self._sight_of(viewer).updates(updates)

    def is_put_off(self, version: int, deadline: float | None) -> bool:
        """Whether an outage has moved the deadline that the table had at that version."""
        return bool(
            deadline and self.deadline and version == self.version and self.deadline > deadline + LEEWAY_SECONDS
        )

    def is_done(self, after: int) -> bool:
        """Whether a reader at that version has all that there will be."""
        return after >= self.version and self._source.now() >= self.open_until

    def refresh(self) -> None:
        """Read the store, unless nothing has rung since the last heartbeat."""
        with self._lock:
            now = time.monotonic()
            if ended := self.ended_by:
                raise Refused(ended.code, ended.detail)
            if now < self._rest_until:  # or each reader would wait for a dead store in turn
                raise StoreUnavailable
            if now < self._fresh_until:
                return
            self._fresh_until = now + self._source.heartbeat_seconds
            try:
                self._read()
            except Refused as error:
                self.ended_by = error
                self._wake()
                for listener in list(self.listeners):
                    listener(error)
                raise
            except Exception as error:
                self._fresh_until = 0
                self._rest_until = time.monotonic() + RETRY_SECONDS if isinstance(error, StoreUnavailable) else 0
                raise

    def _read(self) -> None:
        repository = self._source.repository
        while True:
            version, revision = self.version, self._revision
            # As much as one request causes, so that readers who were up to date all share one read.
            found, updates = repository.catch_up(self.id, version, BURST_BYTES)
            table, stored = found
            if table.version < version:  # a failover lost writes: do not graft a new history onto the old
                raise Refused("invalid_request", f"the session has gone back to version {table.version}")
            if self._revision == revision:
                break
            if self._revision >= stored.revision:  # the worker's own commit has been told meanwhile
                return
        if revision and stored.revision > revision:  # the next move may well be made here
            repository.remember(found)
        self._tell(News(views.Views(self._source.as_shown(table), updates), stored.revision))

    def _tell(self, news: News) -> None:
        if news.table.version > self.version:
            self._recent = news.updates if self.readers and news.updates.size < BURST_BYTES else NO_UPDATES
        self._sight_of = sights_at(news.table)
        self.version, self._revision = news.table.version, news.revision
        self.deadline, self.open_until = news.table.move_deadline, self._source.open_until(news.table)
        self._wake()
        for listener in list(self.listeners):
            listener(news)

    def _wake(self) -> None:
        if bell := self._bell:
            self._bell = None
            bell.set()

    def _since(self, after: int) -> Log:
        """Every update after that version, or none if we do not have them all."""
        wanted = self.version - after
        return self._recent.last(wanted) if 0 < wanted <= len(self._recent) else NO_UPDATES
