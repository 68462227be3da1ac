"""Each worker's background task: it rings the alarms, so that clocks run with no client connected."""

import logging
import threading

from ..wire.problems import Problem
from .keeper import Keeper

log = logging.getLogger("dicewright")

POLL_SECONDS = 0.2
# An alarm whose worker died rings again after this long.
LEASE_SECONDS = 3
MOST_AT_ONCE = 48


class Sweeper:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._ringing: set[str] = set()
        self._stopped = False

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    def _run(self) -> None:
        while not self._stopped:
            self._keeper.something_due.clear()
            try:
                self._sweep()
            except Problem:
                pass  # the store has logged its fault
            except Exception:
                log.exception("the sweep for alarms failed")
            self._keeper.something_due.wait(POLL_SECONDS)

    def _sweep(self) -> None:
        keeper, now = self._keeper, self._keeper.now()
        room = MOST_AT_ONCE - len(self._ringing)
        alarms = keeper.store.claim_alarms(now, now + LEASE_SECONDS, room) if room else []
        keeper.notary.known()  # while the store answers, so that /v1/verify has the keys when it does not
        for alarm in set(alarms) - self._ringing:
            self._ringing.add(alarm)
            # Each apart, since a computer that is thinking must hold up nobody's clock.
            threading.Thread(target=self._ring, args=(alarm, len(alarms) == room), daemon=True).start()

    def _ring(self, alarm: str, more_waiting: bool) -> None:
        try:
            self._keeper.wake(alarm)
        except Problem:
            pass  # the store or the child processes are busy, and the alarm will ring again
        except Exception:
            log.exception("an alarm failed, and will ring again")
        finally:
            self._ringing.discard(alarm)
            if more_waiting:
                self._keeper.something_due.set()
