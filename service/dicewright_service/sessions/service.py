"""The parts that host sessions in one worker, put together."""

import logging
import secrets
from collections.abc import Callable

from ..runtime.settings import Settings
from ..stores import Stores, StoreUnavailable
from .background import Background
from .commands import Commands
from .computers import Computers
from .effects import Effects
from .name_rewriter import NameRewriter
from .opening import Opening
from .quotas import Quotas
from .rematches import Rematches
from .repository import Repository
from .rollbacks import Rollbacks
from .signer import Signer
from .sweeper import Sweeper
from .transactions import Transactions
from .watchers import Watchers

log = logging.getLogger("dicewright")

TICK_SECONDS = 0.5
CHORE_SECONDS = 10


class SessionService:
    def __init__(
        self,
        stores: Stores,
        settings: Settings,
        draw: Callable[[int], str] = secrets.token_hex,
        *,
        original_key_only: bool = False,
    ) -> None:
        self.stores = stores
        self.settings = settings
        self.draw = draw
        self._rollbacks = rollbacks = Rollbacks(stores)
        self.repository = Repository(stores, rollbacks)
        self.name_rewriter = NameRewriter(stores, self.repository)
        self.signer = Signer(stores.reservations, settings, original_key_only=original_key_only)
        quotas = Quotas(stores, settings)
        effects = Effects(stores, quotas, settings)
        self.watchers = Watchers(self.repository, stores.sessions, settings, stores.clock)
        self.transactions = Transactions(
            self.repository,
            effects,
            quotas,
            Computers(),
            self.signer,
            settings.keep_seconds,
            stores.clock,
            rollbacks,
            self.watchers.committed,
        )
        self.opening = opening = Opening(self.transactions, stores, settings, draw)
        self.commands = Commands(self.transactions, opening, draw)
        self.rematches = Rematches(self.transactions, opening, settings)
        self._tasks = (
            Background(self.tick, TICK_SECONDS),
            Sweeper(self.transactions, stores.alarms),
            Background(self._do_chores, CHORE_SECONDS),
            Background(stores.expire, CHORE_SECONDS),
        )
        self._is_migrated = self._is_retired = False
        self._eviction_policy: str | None = None

    def start(self) -> None:
        for task in self._tasks:
            task.start()

    def check(self) -> None:
        """Raise `StoreUnavailable` unless sessions can be played."""
        self.stores.clock.require_open()
        self.stores.sessions.check()
        if self.settings.sessions:  # or nothing would settle it
            self._rollbacks.wait_until_settled()

    def count_open(self) -> int | None:
        """`None` while the store is down, or takes no writes."""
        try:
            self.check()
            return self.stores.quotas.count_open()
        except StoreUnavailable:
            return None

    def close(self) -> None:
        """The worker is going: stop ringing alarms and send the streams away. Requests may still finish."""
        for task in self._tasks:
            task.stop()
        self.watchers.close()

    def tick(self) -> None:
        if self.stores.clock.tick(survey=True).retired_at and not self._is_retired:
            self._is_retired = True
            log.error(
                "This store is retired, and serves no table. Name the one that replaced it with --redis or --data."
            )
        self.watchers.tick()
        self._rollbacks.settle(self.repository.load)
        if self._rollbacks.sweep():
            self.transactions.effects.something_due.set()

    def _do_chores(self) -> None:
        if not self._is_migrated:
            self.stores.migrate()
            self._is_migrated = True
        self.signer.refresh()  # while the store answers, so that /v1/verify has the keys when it does not
        policy = self.stores.sessions.eviction_policy()
        if policy and policy != self._eviction_policy:
            log.error("Redis has maxmemory-policy %s, under which it will lose games. Set it to noeviction.", policy)
        self._eviction_policy = policy
