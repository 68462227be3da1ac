"""Each worker's task that rings the alarms, so that clocks run with no client connected."""

from ..stores import AlarmStore
from .background import Background
from .transactions import Transactions

POLL_SECONDS = 2
# Alarms that are due within this long of each other are claimed together.
REST_SECONDS = 0.05
# An alarm whose worker died rings again after this long.
LEASE_SECONDS = 3
MOST_AT_ONCE = 48


class Sweeper(Background):
    def __init__(self, transactions: Transactions, alarms: AlarmStore) -> None:
        super().__init__(self._sweep, POLL_SECONDS, MOST_AT_ONCE, transactions.effects.something_due)
        self._transactions = transactions
        self._alarms = alarms
        self._is_behind = False

    def _sweep(self) -> None:
        now, due_at = self._transactions.now(), self._alarms.next_at()
        if due_at is None:
            return
        if due_at <= now and (room := self.room):
            alarms = self._alarms.claim(now, now + LEASE_SECONDS, room)
            self._is_behind = len(alarms) == room
            for alarm in alarms:  # each apart, since a computer that is thinking must hold up nobody's clock
                self.begin(self._ring, alarm)
        self.timer.set(max(due_at - now, REST_SECONDS))

    def _ring(self, alarm: str) -> bool:
        self._transactions.wake(alarm)
        return self._is_behind
