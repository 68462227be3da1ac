"""Making and opening the SQLite file. Apart from `stores`, whose libraries must wait until gevent has patched `ssl`."""

import fcntl
import os
import sqlite3
from contextlib import closing
from pathlib import Path

NAME = "store.sqlite3"
FORMAT = 1
SCHEMA = Path(__file__).parents[1] / "stores/sqlite/schema.sql"
APPLICATION = int.from_bytes(b"Dice")
_PRAGMAS = """
PRAGMA fullfsync = ON;  -- or macOS says that it has synced what is still in the drive's cache
PRAGMA wal_autocheckpoint = 250;  -- a megabyte, which bounds the room that a nearly full disk must have left
PRAGMA journal_size_limit = 2000000;
PRAGMA secure_delete = FAST;  -- so that deleting takes little room
PRAGMA recursive_triggers = ON;  -- or a row that is replaced would be counted twice
PRAGMA busy_timeout = 0;
"""


class Unusable(sqlite3.DatabaseError):
    """The file is not one that this version may touch."""


def prepare(folder: Path) -> Path:
    """The store in that folder, which is made if it is not there. It holds seeds, so only its owner may read it."""
    path = folder / NAME
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with os.fdopen(os.open(folder / "store.lock", os.O_CREAT | os.O_WRONLY, 0o600), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # two servers may start at once
        if not path.exists():  # closing it would drop the locks of this process's other connections
            os.close(os.open(path, os.O_CREAT, 0o600))
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                _create(database)
            _check(database)
        # A copy may have come with wider rights. SQLite gives its own files those of this one.
        for part in folder.glob(f"{NAME}*"):
            if part.stat().st_mode & 0o077:
                part.chmod(0o600)
    return path


def _create(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA auto_vacuum = INCREMENTAL")
    database.execute("PRAGMA journal_mode = WAL")
    marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT};"
    database.executescript(f"BEGIN; {SCHEMA.read_text()} {marks} COMMIT;")


def connect(path: Path | None) -> sqlite3.Connection:
    """To a store that has been prepared, or to a new one in memory. It never waits for a lock: that is the caller's."""
    address = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
    database = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    if not path:
        _create(database)
    database.executescript(_PRAGMAS)
    return database


def _check(database: sqlite3.Connection) -> None:
    application, format = database.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != APPLICATION:
        raise Unusable(f"{NAME} is another program's database")
    if format != FORMAT:
        raise Unusable(f"{NAME} has format {format}, from a newer Dicewright; this one reads format {FORMAT}")
