"""Deleting what has expired, which Redis does by itself. It goes in small pieces, so that moves get in between."""

import time
from functools import partial

from .database import Database, Sql

SESSIONS_AT_ONCE = 10
ROWS_AT_ONCE = 200

_OUTBOX_IS_EMPTY = "id NOT IN (SELECT session FROM outbox)"
# Each table, with its key and the table that has its time.
_EXPIRING = (
    ("reservations", "name", "reservations"),
    ("accounts", "name", "accounts"),
    ("rates", "name", "rates"),
    ("listeners", "name", "listeners"),
    ("seeks", "app, user", "seeks"),
    *((table, "app, session", "last_webhooks") for table in ("webhooks", "queues", "last_webhooks")),
)


def expire(database: Database) -> None:
    while database.write(partial(_expire_some, now=time.time()), synced=False, even_if_full=True):
        pass
    database.shrink()


def _expire_some(sql: Sql, now: float) -> int:
    def sessions(condition: str) -> list[tuple[str]]:
        query = f"SELECT id FROM sessions WHERE {condition} AND {_OUTBOX_IS_EMPTY} LIMIT {SESSIONS_AT_ONCE}"
        return sql.execute(query, (now,)).fetchall()

    count = 0
    for (id,) in sessions("keep_until <= ?"):
        some = "SELECT rowid FROM updates WHERE session = ? LIMIT ?"
        count += sql.execute(f"DELETE FROM updates WHERE rowid IN ({some})", (id, ROWS_AT_ONCE - count)).rowcount
        if count == ROWS_AT_ONCE:
            break
        count += sql.execute("DELETE FROM sessions WHERE id = ?", (id,)).rowcount
    answered = sessions("answers_until > 0 AND answers_until <= ?")
    sql.executemany("DELETE FROM answers WHERE session = ?", answered)
    count += sql.executemany("UPDATE sessions SET answers_until = 0 WHERE id = ?", answered).rowcount
    for table, key, by in _EXPIRING:
        expired = f"SELECT {key} FROM {by} WHERE expires_at <= ? ORDER BY expires_at LIMIT {ROWS_AT_ONCE}"
        count += sql.execute(f"DELETE FROM {table} WHERE ({key}) IN ({expired})", (now,)).rowcount
    return count
