"""Reading and writing the store on disk, beside other processes and without holding up the worker.

Statements take microseconds, and run where they are called. A commit waits for the disk, so it runs on a thread of its
own, and the writes that come meanwhile share the next. Readers see a commit only once it is synced.
"""

import math
import random
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

from ...runtime import store_file
from ..batches import Batches
from ..errors import FaultLog

T = TypeVar("T")
Sql = sqlite3.Connection

# How long another process may hold the store before we say 503.
LOCK_SECONDS = 1.5
PAGES_AT_ONCE = 100
# A disk with less than this left counts as full. SQLite needs room even to delete, and would otherwise never recover.
RESERVE_BYTES = 3 * 1024 * 1024
# A disk that is full or failing, or a damaged file. Its subclasses are mistakes of ours.
_FAULTS = (sqlite3.OperationalError, sqlite3.DatabaseError)


class _Write(NamedTuple):
    do: Callable[[Sql], Any]
    synced: bool


class Database:
    """With no `path` it is in memory, for what nobody wants kept."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.is_closed = False
        self._faults = FaultLog("The store on disk")
        self._batches = Batches(self._write_all)
        self._reading = threading.RLock()
        self._thread = ThreadPool(1) if path and monkey.is_module_patched("threading") else None
        self._locked_out_at = 0.0
        self._is_syncing: bool | None = None
        if not path:  # at once, since two threads that each made one would have two stores
            self._reader = self._writer

    def read(self, query: str, *values: object) -> list[Any]:
        return self.snapshot(lambda sql: sql.execute(query, values).fetchall(), is_one=True)

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or `None`."""
        return next((row[0] for row in self.read(query, *values)), None)

    def snapshot(self, do: Callable[[Sql], T], *, is_one: bool = False) -> T:
        """`do` reads the store as of one instant. It needs no transaction if it `is_one` statement."""

        def attempt() -> T:
            with self._reading, self._reader as sql:
                if not is_one:
                    sql.execute("BEGIN")
                return do(sql)

        with self._watching():
            return _when_free(attempt, time.monotonic())

    def write(self, do: Callable[[Sql], T], *, synced: bool = True, even_if_full: bool = False) -> T:
        """All that `do` does, or none of it. A write that is not `synced` becomes so with the next that is."""
        if not even_if_full and self.room()[0] < 0:
            raise self._faults.failed("SQLITE_FULL", "its disk is full")
        with self._watching():
            result: T = self._batches.submit([_Write(do, synced)])[0]
            return result

    def change(self, statement: str, *values: object, synced: bool = True) -> int:
        """How many rows it changed."""
        return self.write(lambda sql: sql.execute(statement, values).rowcount, synced=synced)

    @contextmanager
    def long_snapshot(self) -> Iterator[Sql]:
        """On a connection of its own, so that it holds up nobody."""
        with self._watching(), closing(store_file.connect(self.path)) as sql:
            sql.executescript(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000:.0f}; BEGIN")
            yield sql

    def room(self) -> tuple[float, float]:
        """The bytes that are left for it, and those of its whole disk."""
        try:
            disk = shutil.disk_usage(self.path.parent) if self.path else None
        except OSError as error:  # SQLite would go on writing to a file that nobody can open again
            raise self._faults.failed("OSError", f"its folder is gone: {error.strerror}") from None
        return (disk.free - RESERVE_BYTES, disk.total) if disk and disk.total else (math.inf, math.inf)

    def shrink(self) -> None:
        """Give the room of what has been deleted back to the disk."""
        if not (self.path and self.value("PRAGMA freelist_count")):
            return
        while self.value("PRAGMA freelist_count"):
            self.write(_free_some_pages, synced=False, even_if_full=True)

        def checkpoint() -> None:
            with closing(store_file.connect(self.path)) as sql:
                sql.execute("PRAGMA wal_checkpoint(PASSIVE)")

        with self._watching():
            self._aside(checkpoint)

    def close(self) -> None:
        self.is_closed = True
        with self._reading:
            for name in ("_reader", "_writer"):
                if sql := vars(self).pop(name, None):
                    sql.close()

    # Not before they are needed, so that a worker which starts on a full disk says 503 and stays up.
    @cached_property
    def _writer(self) -> Sql:
        return store_file.connect(self.path)

    @cached_property
    def _reader(self) -> Sql:
        return store_file.connect(self.path)

    def _write_all(self, writes: list[_Write], began: float) -> list[Any]:
        alone: AbstractContextManager[object] = nullcontext() if self.path else self._reading
        sql, syncs = self._writer, any(write.synced for write in writes)
        with alone:
            if syncs != self._is_syncing:
                sql.execute(f"PRAGMA synchronous = {'FULL' if syncs else 'NORMAL'}")
                self._is_syncing = syncs
            self._begin(began)
            try:
                results = [write.do(sql) for write in writes]
                self._aside(sql.commit)
            except BaseException:
                self._aside(sql.rollback)  # behind the commit, if that is still running
                raise
        return results

    def _begin(self, began: float) -> None:
        """Waiting for this worker's own turn counts against the time only if the batch before was locked out."""
        try:
            since = began if self._locked_out_at > began else time.monotonic()
            _when_free(lambda: self._writer.execute("BEGIN IMMEDIATE"), since)
        except sqlite3.OperationalError:
            self._locked_out_at = time.monotonic()
            raise

    def _aside(self, do: Callable[[], object]) -> None:
        def fault_of() -> sqlite3.Error | None:  # gevent would print what its thread raises
            try:
                do()
            except sqlite3.Error as error:
                return error
            return None

        if fault := fault_of() if self._thread is None else self._thread.apply(fault_of):
            raise fault

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in _FAULTS:
                raise
            raise self._faults.failed(error.sqlite_errorname, str(error)) from None
        self._faults.answered()


def _when_free(attempt: Callable[[], T], began: float) -> T:
    """SQLite's own wait for a lock would stop the whole worker."""
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() - began > LOCK_SECONDS:
                raise
        time.sleep(random.uniform(0.0002, 0.002))


def _free_some_pages(sql: Sql) -> None:
    for _ in range(PAGES_AT_ONCE):  # Python takes one step of this pragma, which frees one page
        sql.execute("PRAGMA incremental_vacuum(1)").fetchall()
