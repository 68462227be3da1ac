"""The tables that a worker's streams, long-polls and sockets watch. It hears of those, and of no others."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from ..runtime.greenlets import Greenlets
from ..runtime.settings import Settings
from ..stores import ClockStore, SessionStore, StoreUnavailable
from .bells import Bells
from .errors import Refused
from .feeds import Feed, Listener, News
from .repository import Repository
from .sight import Viewer
from .table import Table
from .transactions import as_shown
from .views import Views

# How often a long-poll looks whether its caller is still there.
LOOK_SECONDS = 5
# A table stays watched for this long after its last reader, since a long-poll soon comes back.
LINGER_SECONDS = 5
MOST_READS = 256


class Watchers:
    def __init__(self, repository: Repository, store: SessionStore, settings: Settings, clock: ClockStore) -> None:
        self.repository = repository
        self.settings = settings
        self.heartbeat_seconds = settings.heartbeat_seconds
        self.closing = False
        self.on_closing: set[Callable[[], None]] = set()
        self.bells = Bells(store)
        self._store = store
        self._clock = clock
        self._downtime: float | None = None
        self._feeds: dict[str, Feed] = {}
        self._unread_since: dict[str, float] = {}
        self._reads = Greenlets(MOST_READS)
        self._reading: set[Feed] = set()
        self._unanswered: set[Feed] = set()
        store.listen(self._changed)

    def now(self) -> float:
        return self._clock.now()

    def as_shown(self, table: Table) -> Table:
        return as_shown(table, self._clock)

    def open_until(self, table: Table) -> float:
        """Until when more updates are worth waiting for. After a game, that is a while, for word of a rematch."""
        if table.ended_at is None:
            return float("inf")
        return table.ended_at + (self.settings.rematch_seconds if table.started and not table.rematch else 0)

    def enter(self, table: Table, listener: Listener | None = None) -> Feed:
        """Watch a table that has just been read, until `leave`."""
        if table.id not in self._feeds:
            self._store.watch(table.id)  # first, since others run while it starts a thread
        feed = self._feeds.get(table.id)
        if not feed or feed.ended_by or (not feed.readers and feed.version != table.version):
            feed = self._feeds[table.id] = Feed(self, table)
        elif feed.version != table.version:
            feed.ring()
        self._unread_since.pop(table.id, None)
        feed.readers += 1
        if listener:
            feed.listeners.append(listener)
        return feed

    def leave(self, feed: Feed, listener: Listener | None = None) -> None:
        if listener:
            feed.listeners.remove(listener)
        feed.readers -= 1
        if not feed.readers and self._feeds.get(feed.id) is feed:
            feed.forget()
            self._unread_since[feed.id] = time.monotonic()

    @contextmanager
    def watch(self, table: Table, listener: Listener | None = None) -> Iterator[Feed]:
        feed = self.enter(table, listener)
        del table
        try:
            yield feed
        finally:
            self.leave(feed, listener)

    def long_poll(self, table: Table, viewer: Viewer, seconds: float, is_wanted: Callable[[], bool]) -> bytes | None:
        """Wait for the table to change. Returns its view with the new updates, if those are at hand and short."""
        deadline, after, latest = time.monotonic() + seconds, table.version, None

        def hear(news: News | Refused) -> None:
            nonlocal latest
            latest = news

        with self.watch(table, hear) as feed:
            while not (self.closing or feed.is_done(after)) and (left := deadline - time.monotonic()) > 0:
                if feed.wait(after, min(left, self.heartbeat_seconds, LOOK_SECONDS), viewer):
                    return latest.view_after(after, viewer) if isinstance(latest, News) else None
                if feed.is_put_off(after, table.move_deadline) or (feed.version == after and not is_wanted()):
                    break
        return None

    def committed(self, shown: Views, revision: int) -> None:
        """By this worker, and safe in the store."""
        if (feed := self._feeds.get(shown.table.id)) and not feed.take(News(shown, revision)):
            self.ring(feed)

    def ring(self, feed: Feed) -> None:
        feed.ring()
        self.keep_up(feed)

    def keep_up(self, feed: Feed) -> None:
        """Have the store read soon if that is due, for listeners, who cannot wait for it themselves."""
        if feed.listeners and feed.is_stale and feed not in self._reading:
            self._reading.add(feed)
            self._reads.start(partial(self._read, feed))

    def tick(self) -> None:
        lapsed = time.monotonic() - LINGER_SECONDS
        for id in [id for id, since in self._unread_since.items() if since < lapsed]:
            del self._unread_since[id], self._feeds[id]
            self._store.unwatch(id)
        while self._unanswered:
            self.keep_up(self._unanswered.pop())
        # An outage puts the tables' deadlines off, and no commit says so.
        before, self._downtime = self._downtime, self._clock.reading.downtime
        if before not in (None, self._downtime):
            self._changed(None)

    def close(self) -> None:
        """Send every reader away, to another worker."""
        self.closing = True
        self.bells.hear(None)
        for feed in self._feeds.values():
            feed.ring()
        for send_away in list(self.on_closing):
            send_away()

    def _read(self, feed: Feed) -> None:
        try:
            with suppress(Refused):  # the listeners have been told
                while feed.listeners and feed.is_stale:
                    feed.refresh()
        except StoreUnavailable:
            self._unanswered.add(feed)
        finally:
            self._reading.discard(feed)

    def _changed(self, id: str | None) -> None:
        self.bells.hear(id)
        for feed in list(self._feeds.values()) if id is None else [self._feeds.get(id)]:
            if feed:
                self.ring(feed)
