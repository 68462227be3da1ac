"""Making a backup of a store that may be in use."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..stores import Stores, rows
from ..stores.clock import LEASE_SECONDS
from ..stores.errors import StoreClosed
from . import file

# By then no worker goes by a reading from before the store was closed, or is still writing what it began with one.
CLOSING_SECONDS = LEASE_SECONDS + 1


@dataclass
class Contents:
    kinds: Counter[type] = field(default_factory=Counter)
    running: int = 0  # tables that had not ended

    def count(self, row: object) -> None:
        self.kinds[type(row)] += 1
        self.running += isinstance(row, rows.Session) and row.keep_until is None


def back_up(stores: Stores, path: Path, progress: Callable[[int], object], *, retire: bool) -> Contents:
    """`progress` is told of each row."""
    contents = Contents()
    with file.writing(path) as add:  # first, so that no store is retired for a file that cannot be made
        if (clock := stores.clock.read()).restoring:
            raise StoreClosed("it is being restored, or its restore did not finish")
        if retire and clock.handed_over:
            raise StoreClosed("it is retired already. Restore the backup that did that, or leave out --retire")
        stores.migrate()
        if retire:
            stores.clock.set(retired_at=clock.retired_at or stores.clock.now())
            time.sleep(CLOSING_SECONDS)
            clock = stores.clock.read()
        # The tables may go on from one backup alone. Any other of a retired store is an ordinary one.
        add(file.Head(stores.clock.now(), (clock if retire else clock._replace(retired_at=0))._asdict()))
        for row in stores.rows.read():
            add(row)
            contents.count(row)
            progress(1)
    if retire:
        stores.clock.set(handed_over=1)
    return contents
