"""Waiting for updates, for streams and long-polls.

A worker has one subscription, and reads a session once for all who watch it. The subscription only wakes a reader:
what it sends always comes from the log, so a lost message can delay an update and never drop one.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from ..stores import StoreUnavailable
from ..wire.problems import Problem
from .keeper import UPDATES_AT_ONCE, Keeper
from .session import Session

RECENT = 16
RETRY_SECONDS = 0.5


class Feed:
    """The latest of one session, as this worker knows it."""

    __slots__ = (
        "_bell",
        "_fresh_until",
        "_id",
        "_keeper",
        "_lock",
        "_recent",
        "_rest_until",
        "open_until",
        "readers",
        "version",
    )

    def __init__(self, keeper: Keeper, session: Session) -> None:
        self._keeper = keeper
        self._id = session.id
        self._lock = threading.Lock()
        self._bell = threading.Event()
        self._fresh_until = self._rest_until = 0.0
        self._recent: list[bytes] = []
        self.version = session.version
        self.open_until = open_until(keeper, session)
        self.readers = 0

    def ring(self) -> None:
        self._fresh_until = 0
        bell, self._bell = self._bell, threading.Event()
        bell.set()

    def wait(self, after: int, seconds: float) -> list[bytes]:
        """The next updates after that version. If there are none yet, sleeps until rung or `seconds` have passed."""
        bell = self._bell
        self._refresh()
        version, recent = self.version, self._recent
        if version > after:
            if version - after <= len(recent):
                return recent[after - version :]
            return list(islice(self._keeper.log(self._id, after, version), UPDATES_AT_ONCE))
        bell.wait(max(0, min(seconds, self.open_until - self._keeper.now())))
        return []

    def is_done(self, after: int) -> bool:
        """Whether a reader at that version has all that there will be."""
        return after >= self.version and self._keeper.now() >= self.open_until

    def _refresh(self) -> None:
        with self._lock:
            now = time.monotonic()
            if now < self._rest_until:  # or each reader would wait for a dead store in turn
                raise StoreUnavailable
            if now < self._fresh_until:
                return
            self._fresh_until = now + self._keeper.settings.heartbeat_seconds
            try:
                session = self._keeper.load(self._id)
                if session.version < self.version:  # a failover lost writes: do not graft a new history onto the old
                    raise Problem("invalid_request", f"the session has gone back to version {session.version}")
                recent = list(self._keeper.log(self._id, max(self.version, session.version - RECENT), session.version))
            except Exception as error:
                self._fresh_until = 0
                self._rest_until = time.monotonic() + RETRY_SECONDS if isinstance(error, StoreUnavailable) else 0
                raise
            self._recent, self.version, self.open_until = recent, session.version, open_until(self._keeper, session)


def open_until(keeper: Keeper, session: Session) -> float:
    """Until when more updates are worth waiting for. After a game, that is a while, for word of a rematch."""
    if session.ended_at is None:
        return float("inf")
    return session.ended_at + (keeper.settings.rematch_seconds if session.started and not session.rematch else 0)


class Watchers:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._feeds: dict[str, Feed] = {}
        self._lock = threading.Lock()
        self._listening = False
        self.closing = False

    @contextmanager
    def watch(self, session: Session) -> Iterator[Feed]:
        with self._lock:
            feed = self._feeds.get(session.id) or self._feeds.setdefault(session.id, Feed(self._keeper, session))
            feed.readers += 1
            # Not before it is needed: every move at every table costs a listening worker a little.
            first, self._listening = not self._listening, True
        try:
            if first:
                self._keeper.store.listen(self._changed)
            yield feed
        finally:
            with self._lock:
                feed.readers -= 1
                if not feed.readers:
                    del self._feeds[session.id]

    def long_poll(self, session: Session, after: int, seconds: float) -> None:
        """Return once there is an update after that version, or none is coming in time."""
        deadline = time.monotonic() + seconds
        with self.watch(session) as feed:
            while not (self.closing or feed.is_done(after)) and (left := deadline - time.monotonic()) > 0:
                if feed.wait(after, min(left, self._keeper.settings.heartbeat_seconds)):
                    return

    def close(self) -> None:
        """Send every reader away, to another worker."""
        self.closing = True
        self._changed(None)

    def _changed(self, id: str | None) -> None:
        for feed in list(self._feeds.values()) if id is None else [self._feeds.get(id)]:
            if feed:
                feed.ring()
