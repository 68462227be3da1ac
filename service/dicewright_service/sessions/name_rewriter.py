"""Rewriting what a table has stored, after one of its names has changed."""

import time
from collections.abc import Callable
from contextlib import suppress

from ..stores import Stores
from .errors import Damaged, NoSuchSession
from .idempotency import with_view_altered
from .names import Names
from .repository import PAUSE_SECONDS, Repository
from .table import Table


class NameRewriter:
    def __init__(self, stores: Stores, repository: Repository) -> None:
        self._stores = stores
        self._repository = repository

    def rewrite(self, id: str) -> None:
        """Again if a name changes meanwhile, so that the last to write has written the latest."""
        with suppress(NoSuchSession, Damaged):
            written, table = None, self._repository.load(id)
            while written != (written := [seat.name for seat in table.seats]):
                names = Names(table, self._repository.pieces(id, 0, table.version))
                self._rewrite_log(table, names.in_update)
                kept = self._stores.sessions.answers(id).items()
                answers = {name: new for name, old in kept if (new := with_view_altered(old, names.in_view)) != old}
                self._stores.sessions.rewrite(id, {}, answers)
                if table.owner:
                    self._stores.webhooks.rewrite(table.owner.app, id, names.in_webhook)
                table = self._repository.load(id)

    def _rewrite_log(self, table: Table, alter: Callable[[bytes], bytes]) -> None:
        after = 0
        while after < table.version:
            piece = self._repository.piece(table.id, after, table.version)
            self._stores.sessions.rewrite(table.id, piece.rewritten(alter, after), {})
            after += len(piece)
            time.sleep(PAUSE_SECONDS)
