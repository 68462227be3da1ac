"""A ticket in a file, at a cost for each move that does not grow with the game."""

import json
import os
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ._errors import BadTicket
from ._proofs import read_ticket
from ._ticket import Ticket


class TicketFile:
    """A `save` for one seat. Only you can read the file, and each save is on the disk before it returns.

    The file has a whole ticket and then a line for each change, so read it with `load`. Once the game is over or a lie
    was caught, it is plain JSON.
    """

    #: So the driver need not copy the ticket for it.
    reads_at_once = True

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self._mutex = threading.Lock()
        # The ticket and the file as this object left them. Another may have saved there since.
        self._outline: dict[str, Any] = {}
        self._stamp: object = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TicketFile) and other.path == self.path

    def __hash__(self) -> int:
        return hash(self.path)

    def __call__(self, ticket: Mapping[str, Any]) -> None:
        with self._mutex:
            before, self._outline = self._outline, {}  # in case this fails
            change = None if "result" in ticket or "caught" in ticket else _change(before, ticket)
            if change is None or not self._append(change):
                self._replace(ticket)
            self._outline = {name: (len(it), it[-1:]) if isinstance(it, list) else it for name, it in ticket.items()}

    def load(self) -> Ticket | None:
        """The last ticket that was saved, if any."""
        try:
            text = self.path.read_text("utf-8-sig").lstrip()
            ticket, end = json.JSONDecoder().raw_decode(text)
            # A line with no end is a save that never returned.
            for line in filter(str.strip, text[end:].split("\n")[:-1]):
                for name, value in json.loads(line).items():
                    if isinstance(value, list):
                        ticket[name].extend(value)
                    else:
                        ticket[name] = value
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise BadTicket(f"{self.path} does not hold a ticket, or is damaged") from None
        return read_ticket(ticket)

    def _append(self, change: Mapping[str, Any]) -> bool:
        with suppress(FileNotFoundError), self.path.open("r+b") as file:
            if _stamp_of(file) == self._stamp:
                file.seek(0, os.SEEK_END)
                self._write(file, change)
                return True
        return False

    def _replace(self, ticket: Mapping[str, Any]) -> None:
        handle, draft = tempfile.mkstemp(dir=self.path.parent, prefix=f".{self.path.name}.")
        try:
            with os.fdopen(handle, "wb") as file:
                self._write(file, ticket)
            Path(draft).replace(self.path)
        except BaseException:
            Path(draft).unlink(missing_ok=True)
            raise
        if os.name == "posix":  # or a power cut could undo the renaming
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def _write(self, file: IO[bytes], document: Mapping[str, Any]) -> None:
        file.write(json.dumps(document).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
        self._stamp = _stamp_of(file)


def _stamp_of(file: IO[bytes]) -> object:
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_size, status.st_mtime_ns


def _change(outline: Mapping[str, Any], ticket: Mapping[str, Any]) -> dict[str, Any] | None:
    """The new `version` and the new end of each list, unless anything else differs."""
    if outline.keys() != ticket.keys():
        return None
    change = {"version": ticket["version"]}
    for name, value in ticket.items():
        if isinstance(value, list) and isinstance(outline[name], tuple):
            length, last = outline[name]
            # A seat never alters an entry or puts one between others, so the last one's place shows if any has gone.
            if last and not (length <= len(value) and value[length - 1] is last[0]):
                return None
            if len(value) > length:
                change[name] = value[length:]
        elif name != "version" and value != outline[name]:
            return None
    return change
