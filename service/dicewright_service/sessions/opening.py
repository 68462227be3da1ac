"""Making a new table, and storing it once however often it is asked for."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

import dicewright
from dicewright import Game, InvalidRequest, State
from dicewright.host import Document, hides

from ..runtime.callers import Caller
from ..runtime.settings import Settings
from ..stores import ANSWER_SECONDS, Stores
from . import tokens
from .idempotency import Retry
from .table import Clock, Seat, Table
from .transactions import Admit, Transactions


def refuse_lockstep_if_it_hides(game: Game[Any], pointer: str) -> None:
    if hides(game):
        reason = "a lockstep table publishes every share of a throw, from which anybody could work out its dice"
        raise InvalidRequest(f"cannot be used with {game.id}, which hides dice: {reason}", pointer)


class Opening:
    """`draw(n)` gives n random bytes in hex."""

    def __init__(
        self, transactions: Transactions, stores: Stores, settings: Settings, draw: Callable[[int], str]
    ) -> None:
        self._transactions = transactions
        self._signer = transactions.signer
        self._stores = stores
        self._settings = settings
        self._draw = draw

    def start(self, setup: Document) -> State:
        players, options = setup.get("players"), setup.get("options")
        return dicewright.start(setup["game"], players=players, options=options, seed=self._draw(32)).state

    def new_table(
        self,
        state: State,
        seats: tuple[Seat, ...],
        clock: Clock | None,
        *,
        lockstep: bool,
        invite_secret: str,
        host_secret: str,
    ) -> Table:
        assert state.seed
        if lockstep:
            refuse_lockstep_if_it_hides(state.game, "/lockstep")
        now, commitment = self._transactions.now(), dicewright.commitment(state.seed)
        return Table(
            format=2,
            id=self._draw(16),
            hidden=hides(state.game),
            state=state,
            commitment=commitment,
            moves_hash=commitment,
            seats=seats,
            invite=tokens.hashed(tokens.mint(state.seed, "invite", invite_secret)),
            host_token=tokens.hashed(tokens.mint(state.seed, "host", host_secret)),
            clock=clock,
            lockstep=lockstep,
            idle_seconds=self._settings.idle_seconds,
            deadline=now + self._settings.session_seconds,
            active_at=now,
            key_id=self._signer.current_key().id,
        )

    def open(
        self, table: Table, caller: Caller, name: str | None, admit: Admit | None, retry: Retry | None = None
    ) -> tuple[Table, bytes | None]:
        """Store a new table, under the id that the first request of that name drew. No view if that one is stored."""
        # An app's boards and webhooks outlive its table, so that table's id must not come again once it has expired.
        seconds = min(ANSWER_SECONDS, self._settings.keep_seconds) if table.owner else ANSWER_SECONDS
        first = self._stores.reservations.reserve(name, table.id.encode(), seconds).decode() if name else table.id
        if first != table.id:
            table = replace(table, id=first)
            if self._stores.sessions.load(first):
                return table, None
        return table, self._transactions.create(table, caller, retry, admit)
