"""Writing an app's webhooks, and putting them in its queue."""

import logging
from collections.abc import Callable
from typing import get_args

import msgspec

from ..runtime.apps import App
from ..sessions.errors import Damaged, NoSuchSession
from ..sessions.outbox import Notice, OutboxEntry
from ..sessions.repository import Repository
from ..sessions.sight import sight_of
from ..sessions.table import Table
from ..sessions.views import timestamp
from ..stores.webhooks import Webhook, WebhookStore
from .summaries import summary

log = logging.getLogger("dicewright")

MOST_UPDATES = 100
# Of those. A hundred large rolls would be 7 MB, which one player could leave in the queue at every table.
MOST_BYTES = 128 * 1024
NOTICES: tuple[Notice, ...] = get_args(Notice)
# The number of a table's end. It follows every other, even where a failover has set the table's version back.
LAST = 999_999_999

# Counts what became of one of an app's webhooks, or of one try.
Tally = Callable[[str, str], None]


class Webhooks:
    def __init__(self, store: WebhookStore, repository: Repository, tally: Tally) -> None:
        self._store = store
        self._repository = repository
        self._tally = tally

    def queue(self, app: App, table: Table, entry: OutboxEntry) -> int:
        """Returns the bytes of the bodies."""
        size, (state, legal_moves) = 0, sight_of(table).step(table)
        data = summary(table) | {"legal_moves": legal_moves}
        updates = self._updates(table, entry.told)
        for notice in entry.notices:
            news = {"updates": updates} | ({"state": state} if notice == "session.turn" else {})
            body = {"type": notice, "timestamp": timestamp(entry.reminder.at), "data": data | news}
            number = LAST if notice == "session.finished" else table.version * len(NOTICES) + NOTICES.index(notice)
            size += len(text := msgspec.json.encode(body))
            if not self._store.add(app.name, Webhook(table.id, number, text), app.max_webhooks):
                log.error("a webhook of session %s is dropped: app %s has max_webhooks waiting", table.id[:8], app.name)
                self._tally(app.name, "dropped")
            updates = []
        return size

    def _updates(self, table: Table, told: int) -> list[msgspec.Raw]:
        after = max(told, table.version - MOST_UPDATES)
        try:
            updates = sight_of(table).updates(self._repository.log(table.id, after, table.version))
        except (NoSuchSession, Damaged):
            return []
        while len(updates) > 1 and sum(map(len, updates)) > MOST_BYTES:
            del updates[0]
        return list(map(msgspec.Raw, updates))
