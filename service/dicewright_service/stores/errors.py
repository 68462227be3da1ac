"""What a store raises, whichever kind it is."""

import logging
import time

log = logging.getLogger("dicewright")

# A store that is full, or partly down, answers some commands. So it is well only once none has failed for a while.
RECOVERY_SECONDS = 3


class StoreUnavailable(Exception):
    """The store did not answer in time. A write may or may not have been made."""

    detail = "the session store is down, slow or full"  # for callers, who are not told the cause


class StoreClosed(StoreUnavailable):
    """The operator has taken the store out of use."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class FaultLog:
    """Logs each kind of fault once, and then the recovery."""

    def __init__(self, store: str) -> None:
        self._store = store
        self._kinds: set[str] = set()
        self._failed_at = 0.0

    def failed(self, kind: str, cause: str) -> StoreUnavailable:
        if kind not in self._kinds:
            log.warning("%s is unavailable: %s: %s", self._store, kind, cause)
        self._kinds.add(kind)
        self._failed_at = time.monotonic()
        return StoreUnavailable(f"{self._store} is unavailable: {cause}")

    def answered(self) -> None:
        if self._kinds and time.monotonic() - self._failed_at > RECOVERY_SECONDS:
            log.info("%s answers again", self._store)
            self._kinds.clear()
