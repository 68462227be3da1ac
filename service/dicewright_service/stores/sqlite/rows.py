"""The store on disk as rows."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import astuple

from .. import rows
from .database import Database, Sql

_TABLES = {kind: str(kind.__struct_config__.tag) for kind in get_args(rows.Row)}
_OF_A_BOARD = "WHERE board IN (SELECT id FROM boards)"  # and not of one that is being cleared away
_CLAUSES = {
    rows.Update: "ORDER BY rowid",
    rows.Answer: "ORDER BY session, revision",
    rows.Outbox: "ORDER BY session, number",
    rows.Record: _OF_A_BOARD,
    rows.Transcript: _OF_A_BOARD,
}


class SqliteRows(rows.RowStore):
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self) -> Iterator[rows.Row]:
        with self._database.long_snapshot() as sql:
            for kind, table in _TABLES.items():
                for values in sql.execute(f"SELECT * FROM {table} {_CLAUSES.get(kind, '')}"):
                    yield kind(*values)

    def write(self, rows: Sequence[rows.Row]) -> None:
        def write(sql: Sql) -> None:
            for row in rows:
                values = astuple(row)
                sql.execute(f"REPLACE INTO {_TABLES[type(row)]} VALUES ({', '.join('?' * len(values))})", values)

        self._database.write(write, synced=False)

    def is_empty(self) -> bool:
        tables = ("sessions", "listings", "boards", "players", "webhooks")
        return not any(self._database.read(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)

    def clear(self) -> None:
        tables = [table for kind, table in _TABLES.items() if kind is not rows.Reservation]
        self._database.write(lambda sql: [sql.execute(f"DELETE FROM {table}").rowcount for table in tables])
