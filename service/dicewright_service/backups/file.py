"""A backup's file: gzip of a line that names the format, and then entries in MessagePack, each after its length.

The entries are a `Head`, the store's rows, and an `End`. The time in gzip's own header is 0 until the backup's running
tables have gone on in some store. No checksum covers it, so it can be set in place.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from ..stores.rows import Row

FORMAT = 1
TITLE = b"Dicewright backup, format "
# Several times the largest row, which is a game's transcript.
MOST_ENTRY_BYTES = 256 * 1024 * 1024
_TIME_AT = 4


class BadFile(Exception):
    """Its message says what is wrong with it."""


class Head(Struct, frozen=True, array_like=True, tag="head"):
    """When it was begun, and the store's clock then."""

    made_at: float
    clock: dict[str, int | float]


class End(Struct, frozen=True, array_like=True, tag="end"):
    entries: int  # before it


Entry = Head | Row | End

_decode = msgspec.msgpack.Decoder(Entry).decode


@contextmanager
def writing(path: Path) -> Iterator[Callable[[Entry], None]]:
    """The file is its owner's alone, and comes into place only once it is whole and on disk."""
    descriptor, name = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    count = 0
    try:
        with os.fdopen(descriptor, "wb") as raw:
            with gzip.GzipFile("", "wb", 1, raw, mtime=0) as stream:

                def add(entry: Entry) -> None:
                    nonlocal count
                    stream.write(_framed(entry))
                    count += 1

                stream.write(b"%b%d\n" % (TITLE, FORMAT))
                yield add
                add(End(count))
            _sync(raw)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def entries(raw: IO[bytes]) -> Iterator[Entry]:
    """From its start. It raises at the first sign of damage, so the file is whole only if this ends."""
    raw.seek(0)
    count, has_ended = 0, False
    try:
        with gzip.GzipFile(fileobj=raw, mode="rb") as stream:
            _check_title(stream)
            while size := int.from_bytes(stream.read(4)):
                entry = _decode(stream.read(min(size, MOST_ENTRY_BYTES)))
                if isinstance(entry, Head) != (count == 0) or has_ended:
                    raise BadFile("it is damaged, or is two backups in one file")
                has_ended |= entry == End(count)
                count += 1
                yield entry
    except EOFError:
        has_ended = False
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError):
        raise BadFile("it is damaged") from None
    if not has_ended:
        raise BadFile("it is cut short")


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as stream:
            return stream.read(len(TITLE)) == TITLE
    except (OSError, EOFError, zlib.error):
        return False


def is_used(raw: IO[bytes]) -> bool:
    raw.seek(_TIME_AT)
    return any(raw.read(4))


def mark_used(raw: IO[bytes], at: float) -> None:
    raw.seek(_TIME_AT)
    raw.write(int(at).to_bytes(4, "little"))
    _sync(raw)


def _check_title(stream: gzip.GzipFile) -> None:
    try:
        title = stream.readline(len(TITLE) + 10)
    except gzip.BadGzipFile:
        title = b""
    if not title.startswith(TITLE):
        raise BadFile("it is not a backup as `dicewright backup` wrote it")
    if title != b"%b%d\n" % (TITLE, FORMAT):
        raise BadFile(f"it is from a newer Dicewright, and this one reads format {FORMAT}")


def _framed(entry: Entry) -> bytes:
    body = msgspec.msgpack.encode(entry)
    return len(body).to_bytes(4) + body


def _sync(raw: IO[bytes]) -> None:
    raw.flush()
    os.fsync(raw.fileno())
