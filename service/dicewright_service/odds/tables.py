"""Solved tables, shared between processes through a folder. The folder only saves time, and may be unusable."""

import hashlib
import inspect
import logging
import math
import os
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicewright._documents import FORMAT

Values = NDArray[np.float64]
Progress = Callable[[Sequence[Any]], Iterable[Any]]

# Bounds on the tables that requests leave behind. Those of `dicewright solve` are a fixed few, and stay.
MOST_FILES = 256
MOST_BYTES = 256 * 2**20
MOST_IN_MEMORY = 8

_DIGEST_BYTES = 32
_log = logging.getLogger(__name__)


class Table(NamedTuple):
    """The recipe for an array: `solve(*arguments, progress)`.

    `effort` is roughly its milliseconds on a slow core. A table that is `ahead` is too slow to solve for a
    request, so it is there only once `dicewright solve` has written it.
    """

    name: str
    shape: tuple[int, ...]
    solve: Callable[..., Values]
    arguments: tuple[Any, ...]
    effort: float
    ahead: bool = False

    @property
    def path(self) -> Path:
        return folder() / f"{self.name}.{'dice-table' if self.ahead else 'dice-cache'}"


def folder() -> Path:
    if chosen := os.environ.get("DICEWRIGHT_TABLES"):
        return Path(chosen)
    # Unlike Path.home, this does not raise for a user with no home, as in many containers.
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(caches, "dicewright", "tables")


def fetch(table: Table) -> Values:
    """The table's values, solving it now if need be."""
    values = stored(table)
    return _solve_and_share(table) if values is None else values


def stored(table: Table) -> Values | None:
    """The table's file, mapped into memory, unless it is missing, damaged or from another solver."""
    path = table.path
    try:
        status = path.stat()
    except OSError:
        return None
    return _checked(table, path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def store(table: Table, values: Values) -> None:
    """Write the file, so that a reader sees all of it or none. Raises `OSError`."""
    data = np.ascontiguousarray(values, dtype="<f8").data
    folder().mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(".dice-draft", table.name, folder())
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.write(_digest(table, data))
        Path(draft).chmod(0o644)  # the server may run as another user than the solver
        Path(draft).replace(table.path)
    finally:
        Path(draft).unlink(missing_ok=True)


@lru_cache(maxsize=MOST_IN_MEMORY)
def _solve_and_share(table: Table) -> Values:
    values = table.solve(*table.arguments, iter)
    try:
        store(table, values)
        _prune()
    except OSError as error:
        _log.info("the table %s stays in this process alone: %s", table.name, error)
    return values


@lru_cache(maxsize=32)
def _checked(table: Table, path: Path, version: tuple[int, ...]) -> Values | None:
    """Keyed on the file's `version`, so that a file is read through once, and again whenever it changes."""
    with suppress(OSError, ValueError):
        mapped = np.asarray(np.memmap(path, np.uint8, "r"))
        data, digest = mapped[:-_DIGEST_BYTES], mapped[-_DIGEST_BYTES:]
        if len(data) == 8 * math.prod(table.shape) and digest.tobytes() == _digest(table, data.data):
            return data.view("<f8").reshape(table.shape)
    if table.ahead:  # any other is simply solved again
        _log.warning("ignoring %s: it is unreadable, damaged or from another release. Run `dicewright solve`.", path)
    return None


def _digest(table: Table, data: memoryview) -> bytes:
    digest = hashlib.sha256(f"{FORMAT} {table.name} {_fingerprint(table.solve)}\n".encode())
    digest.update(data)
    return digest.digest()


@cache
def _fingerprint(solve: Callable[..., Values]) -> str:
    """Changes with the solver's module, so that nobody has to remember to raise a version."""
    return hashlib.sha256(Path(inspect.getfile(solve)).read_bytes()).hexdigest()


def _prune() -> None:
    """Drop the oldest files past the bounds, and the drafts of writers that were killed."""
    for draft in folder().glob("*.dice-draft"):
        if draft.stat().st_mtime < time.time() - 3600:
            draft.unlink(missing_ok=True)
    files = sorted(
        ((path.stat(), path) for path in folder().glob("*.dice-cache")), key=lambda file: -file[0].st_mtime_ns
    )
    total = 0
    for count, (status, path) in enumerate(files, 1):
        total += status.st_size
        if count > MOST_FILES or total > MOST_BYTES:
            path.unlink(missing_ok=True)
