"""Solutions of games, shared between processes through a folder. The folder only saves time, and may be unusable."""

import hashlib
import inspect
import logging
import math
import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import filelock
import numpy as np
from numpy.typing import NDArray

from dicewright.host import STATE_FORMAT

Values = NDArray[np.float64]
Progress = Callable[[Sequence[Any]], Iterable[Any]]

# Bounds on the solutions that requests leave behind. Those of `dicewright solve` are a fixed few, and stay.
MOST_FILES = 256
MOST_BYTES = 256 * 2**20
MOST_IN_MEMORY = 8

# The most effort that a request waits for. It is under two seconds on an ordinary core.
QUICK = 3100

_DIGEST_BYTES = 32
_log = logging.getLogger("dicewright.odds")
_in_memory: dict["Recipe", Values] = {}  # those that the folder would not take
_in_background = threading.Lock()


class Recipe(NamedTuple):
    """The recipe for an array: `solve(*arguments, progress)`.

    `effort` is roughly its milliseconds on a slow core. A quick one is solved while a request waits, and a slower one
    in the background. One that is `ahead` takes too much even for that, and only `dicewright solve` writes it.
    """

    name: str
    shape: tuple[int, ...]
    solve: Callable[..., Values]
    arguments: tuple[Any, ...]
    effort: float
    ahead: bool = False

    @property
    def is_quick(self) -> bool:
        return self.effort <= QUICK and not self.ahead

    @property
    def path(self) -> Path:
        return folder() / f"{self.name}.{'dice-table' if self.ahead else 'dice-cache'}"


def folder() -> Path:
    if chosen := os.environ.get("DICEWRIGHT_TABLES"):
        return Path(chosen)
    # Unlike Path.home, this does not raise for a user with no home, as in many containers.
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(caches, "dicewright", "tables")


def fetch(recipe: Recipe) -> Values:
    """The recipe's solution, solving it now if need be."""
    values = _at_hand(recipe)
    return _solve_and_share(recipe) if values is None else values


def promptly(recipe: Recipe) -> Values | None:
    """The solution if it is at hand. If not, it may be solved in the background, for a later question."""
    values = _at_hand(recipe)
    if values is None and not recipe.ahead and _in_background.acquire(blocking=False):
        threading.Thread(target=_solve_in_background, args=(recipe,), name="dicewright-solver", daemon=True).start()
    return values


def is_at_hand(recipe: Recipe) -> bool:
    return _at_hand(recipe) is not None


def stored(recipe: Recipe) -> Values | None:
    """The recipe's file, mapped into memory, unless it is missing, damaged or from another solver."""
    path = recipe.path
    try:
        status = path.stat()
    except OSError:
        return None
    return _checked(recipe, path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def store(recipe: Recipe, values: Values) -> None:
    """Write the file, so that a reader sees all of it or none. Raises `OSError`."""
    data = np.ascontiguousarray(values, dtype="<f8").data
    folder().mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(".dice-draft", recipe.name, folder())
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.write(_digest(recipe, data))
        Path(draft).chmod(0o644)  # the server may run as another user than the solver
        Path(draft).replace(recipe.path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _at_hand(recipe: Recipe) -> Values | None:
    values = stored(recipe)
    return _in_memory.get(recipe) if values is None else values


def _solve_in_background(recipe: Recipe) -> None:
    """One at a time among all who share the folder, so that callers cannot fill the cores with solving."""
    with ExitStack() as stack:
        stack.callback(_in_background.release)
        try:
            folder().mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder() / "solving.lock", timeout=0))
        except filelock.Timeout:
            return
        except (OSError, NotImplementedError) as error:
            _log.info("solving %s without the folder's lock: %s", recipe.name, error)
        fetch(recipe)


def _solve_and_share(recipe: Recipe) -> Values:
    values = recipe.solve(*recipe.arguments, iter)
    try:
        store(recipe, values)
        _prune()
    except OSError as error:
        _log.info("the solution %s stays in this process alone: %s", recipe.name, error)
        _in_memory[recipe] = values
        for oldest in list(_in_memory)[:-MOST_IN_MEMORY]:
            _in_memory.pop(oldest, None)
    return values


@lru_cache(maxsize=32)
def _checked(recipe: Recipe, path: Path, version: tuple[int, ...]) -> Values | None:
    """Keyed on the file's `version`, so that a file is read through once, and again whenever it changes."""
    with suppress(OSError, ValueError):
        mapped = np.asarray(np.memmap(path, np.uint8, "r"))
        data, digest = mapped[:-_DIGEST_BYTES], mapped[-_DIGEST_BYTES:]
        if len(data) == 8 * math.prod(recipe.shape) and digest.tobytes() == _digest(recipe, data.data):
            return data.view("<f8").reshape(recipe.shape)
    if recipe.ahead:  # any other is simply solved again
        _log.warning("ignoring %s: it is unreadable, damaged or from another release. Run `dicewright solve`.", path)
    return None


def _digest(recipe: Recipe, data: memoryview) -> bytes:
    digest = hashlib.sha256(f"{STATE_FORMAT} {recipe.name} {_fingerprint(recipe.solve)}\n".encode())
    digest.update(data)
    return digest.digest()


@cache
def _fingerprint(solve: Callable[..., Values]) -> str:
    """Changes with the code of the solver's game, so that nobody has to remember to raise a version."""
    modules = sorted(Path(inspect.getfile(solve)).parent.glob("*.py"))
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).hexdigest()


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
