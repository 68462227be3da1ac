"""Waking the requests that wait for something other than a table, in this worker and in the others."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..stores import SessionStore, StoreUnavailable


class Bells:
    """A bell's id is like a session's. A ring is only a hint and may be lost, so whoever waits also looks by itself."""

    def __init__(self, store: SessionStore) -> None:
        self._store = store
        self._waiting: dict[str, set[threading.Event]] = {}

    @contextmanager
    def listen(self, id: str) -> Iterator[threading.Event]:
        events = self._waiting.setdefault(id, set())
        events.add(event := threading.Event())
        try:
            if len(events) == 1:
                self._store.watch(id)
            yield event
        finally:
            events.remove(event)
            if not events:
                del self._waiting[id]
                self._store.unwatch(id)

    def ring(self, id: str) -> None:
        self.hear(id)
        with suppress(StoreUnavailable):
            self._store.announce(id)

    def hear(self, id: str | None) -> None:
        """`None` is every bell."""
        for each in list(self._waiting) if id is None else [id]:
            for event in list(self._waiting.get(each, ())):
                event.set()
