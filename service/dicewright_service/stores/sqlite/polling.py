"""Hearing of other workers' commits. SQLite cannot wake another process, so each one looks.

A worker that watches anything signs the table `listeners`. A commit is noted in `changes` only if another has signed.
"""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ..errors import StoreUnavailable
from .database import Database, Sql

# A worker looks often while others have lately made commits.
BUSY_SECONDS = 0.01
IDLE_SECONDS = 0.1
LATELY_SECONDS = 60
# For so long, the others go on noting their commits for a worker that has gone.
SIGNED_SECONDS = 60
KEPT_CHANGES = 1000

_NOTE = "INSERT INTO changes (session, writer) SELECT ?1, ?2 WHERE EXISTS (SELECT 1 FROM listeners WHERE name != ?2)"


class Poller:
    def __init__(self, database: Database) -> None:
        self.changed: Callable[[str | None], None] = lambda _: None
        self._database = database
        self._name = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._watched: set[str] = set()
        self._new: set[str] = set()
        self._is_polling = False
        self._last = 0  # of the changes
        self._signed_at = self._busy_until = 0.0

    def note(self, sql: Sql, id: str) -> None:
        """As part of a commit to that session."""
        noted = sql.execute(_NOTE, (id, self._name))
        if noted.rowcount:
            sql.execute("DELETE FROM changes WHERE number <= ? - ?", (noted.lastrowid, KEPT_CHANGES))

    def watch(self, id: str) -> None:
        with self._lock:
            self._watched.add(id)
            self._new.add(id)
            was_polling, self._is_polling = self._is_polling, True
        if not was_polling:
            threading.Thread(target=self._keep_polling, daemon=True).start()

    def unwatch(self, id: str) -> None:
        with self._lock:
            self._watched.discard(id)
            self._new.discard(id)

    def _keep_polling(self) -> None:
        while not self._database.is_closed:
            with suppress(StoreUnavailable):
                if self._watched:
                    self._poll()
            time.sleep(BUSY_SECONDS if self._watched and time.monotonic() < self._busy_until else IDLE_SECONDS)

    def _poll(self) -> None:
        is_signed, changes = self._database.snapshot(self._read)
        is_whole = is_signed and (not changes or changes[0][0] == self._last + 1)
        if not is_signed or time.monotonic() - self._signed_at > SIGNED_SECONDS / 2:
            is_whole &= self._database.write(self._sign, synced=False, even_if_full=True)
            self._signed_at = time.monotonic()
        if changes:
            self._last = changes[-1][0]
        if others := {id for _, id, writer in changes if writer != self._name}:
            self._busy_until = time.monotonic() + LATELY_SECONDS
        with self._lock:
            found = self._new | (others & self._watched if is_whole else self._watched)
            self._new = set()
        for id in found:
            self.changed(id)

    def _read(self, sql: Sql) -> tuple[bool, list[tuple[int, str, str]]]:
        is_signed = bool(sql.execute("SELECT 1 FROM listeners WHERE name = ?", (self._name,)).fetchall())
        return is_signed, sql.execute(
            "SELECT * FROM changes WHERE number > ? ORDER BY number", (self._last,)
        ).fetchall()

    def _sign(self, sql: Sql) -> bool:
        """Whether our name was still there."""
        was_there = sql.execute("DELETE FROM listeners WHERE name = ?", (self._name,)).rowcount
        sql.execute("INSERT INTO listeners VALUES (?, ?)", (self._name, time.time() + SIGNED_SECONDS))
        return bool(was_there)
