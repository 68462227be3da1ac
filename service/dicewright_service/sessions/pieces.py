"""Views and transcripts of any length, made a piece at a time. Joined, they are what `views` gives.

Nothing is kept from one piece to the next, since a reader may take a long time to ask for it.
"""

from collections.abc import Callable, Iterator
from functools import partial

from . import owners, views
from .repository import Repository
from .sight import Log, Sight
from .table import Table


def view(repository: Repository, table: Table, sight: Sight, after: int, app: str | None) -> Iterator[bytes]:
    """With at least one update. `app` is the one that asks, if any."""
    halves = list(views.view_around_updates(table, sight, repository.piece(table.id, table.version - 1, table.version)))
    yield halves.pop(0)  # it has the last update's rolls and events
    yield from _items(repository, table, after, sight.updates)
    yield owners.with_private(halves[0], table.owner, app) if app else halves[0]


def transcript(repository: Repository, table: Table) -> Iterator[bytes]:
    before, after = views.transcript_around_moves(table)
    yield before
    yield from _items(repository, table, 0, partial(views.moves, table))
    yield after


def _items(repository: Repository, table: Table, after: int, show: Callable[[Log], list[bytes]]) -> Iterator[bytes]:
    is_first = True

    def next_piece() -> bytes:
        nonlocal after, is_first
        updates = repository.piece(table.id, after, table.version)
        after += len(updates)
        items = show(updates)
        piece = b",".join(items if is_first else [b"", *items])
        is_first = is_first and not items
        return piece

    while after < table.version:
        yield next_piece()
