"""The parts that serve apps in one worker, put together."""

from ..runtime.apps import App
from ..sessions.background import Background
from ..sessions.outbox import OutboxEntry
from ..sessions.quotas import Bill
from ..sessions.service import SessionService
from ..sessions.table import Table
from ..stores import StoreUnavailable
from .boards import Boards
from .erasing import Erasing
from .lists import Lists
from .matches import Matches
from .players import Players
from .queues import Queues
from .ratings import Ratings
from .relay import Relay
from .scoring import Scoring
from .sender import Sender
from .webhooks import Tally, Webhooks

CHORE_SECONDS = 10  # for each app
# While fewer webhooks than this are waiting, the receiver keeps up, and a new one takes no room for long.
BACKLOG = 32


class AppService:
    def __init__(self, sessions: SessionService, tally: Tally = lambda app, outcome: None) -> None:
        stores, transactions = sessions.stores, sessions.transactions
        self._apps = sessions.settings.all_apps
        self._queues = stores.webhooks
        self._transactions = transactions
        self._overhead = stores.quotas.overhead
        self.lists = Lists(stores.lists, transactions, sessions.settings)
        self.boards = Boards(stores.boards)
        self.scoring = Scoring(stores.boards, self.lists, sessions.repository, self._overhead.entry)
        self.relay = Relay(transactions, stores.reminders, self._apply)
        self.ratings = Ratings(stores.boards, sessions.repository, self.relay.empty_outbox, self._overhead.entry)
        self.erasing = Erasing(sessions, self.lists, self.boards, self.relay.empty_outbox)
        self.players = Players(sessions, self.erasing, lambda app, user: self.queues.leave(app, user))
        matches = Matches(sessions, self.players, self.ratings)
        self.queues: Queues = Queues(sessions, self.boards, self.ratings, matches)
        self._name_rewriter = sessions.name_rewriter
        hooked = [app for app in self._apps.values() if app.webhook_url]
        self.senders = {it.name: Sender(it, stores.webhooks, transactions.now, tally, len(hooked)) for it in hooked}
        self._webhooks = Webhooks(stores.webhooks, sessions.repository, tally)
        # The relay runs with no app too, since this worker may make a move at another replica's app's table.
        self._tasks: list[Background] = [self.relay, *self.senders.values()]
        if self._apps:
            self._tasks.append(Background(self._do_chores, CHORE_SECONDS * len(self._apps)))

    def start(self) -> None:
        for task in self._tasks:
            task.start()

    def close(self) -> None:
        for task in self._tasks:
            task.stop()

    def count_waiting(self) -> dict[str, int]:
        """Each app's webhooks. None are given while the store is down."""
        try:
            return {name: self._queues.count(name) for name in self.senders}
        except StoreUnavailable:
            return {}

    def _apply(self, table: Table, entry: OutboxEntry) -> None:
        """The webhooks come last, so that a receiver finds the board and the lists up to date."""
        assert table.owner
        name, grown = table.owner.app, 0
        if entry.relisted:
            counter = self.ratings if table.owner.queue else self.scoring
            grown += counter.count(table) + self.lists.put(table) * self._overhead.member
            self.players.catch_up(table)
        if entry.relisted or entry.renamed:
            self.erasing.catch_up(table)
        if entry.renamed:  # after the entries before it, whose webhooks have the old name
            self._name_rewriter.rewrite(table.id)
        if entry.notices:
            size = self._webhooks.queue(self._apps.get(name) or App(name), table, entry)
            if sender := self.senders.get(name):
                sender.timer.set()
            if entry.payer and self._queues.count(name) > BACKLOG:
                grown += size + len(entry.notices) * self._overhead.entry
        self._transactions.quotas.charge([Bill(entry.payer, grown)], self._transactions.clock.now())

    def _do_chores(self) -> None:
        for app in self._apps:
            self.lists.prune(app)
            self.lists.relist(app)
        self.boards.purge()
        self.players.do_chores()
