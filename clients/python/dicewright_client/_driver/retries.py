"""When a request is made again, and how soon."""

import math
from typing import Any

from .._errors import DicewrightError, Unreachable
from .steps import Host, Pause, Request, Task

PASSING_STATUSES = (408, 429, 502, 503, 504)
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 5.0
# A call that knows no table may still be a move at one with a short clock.
LONGEST_BLIND_PAUSE = 1.0
DEFAULT_PATIENCE = 30


def for_a_throw(patience: float) -> float:
    """A call's patience for a share that is due, and for the dice. Only a caller who asked for little keeps a limit.

    To give up would lose on time. The clock stands still in an outage, so only the service knows when it is late.
    """
    return patience if patience < DEFAULT_PATIENCE else math.inf


class Backoff:
    """The pauses in one run of failures, until `patience` seconds have gone.

    They leave most of a table's `clock` for the move. It is infinite at a table that is known to have none.
    """

    def __init__(self, host: Host, patience: float, clock: float | None) -> None:
        self._host = host
        self._deadline = host.now() + patience
        self._clock = clock
        self._ceiling = FIRST_PAUSE

    def pause_or_raise(self, error: DicewrightError) -> Task[None]:
        if not (isinstance(error, Unreachable) or error.status in PASSING_STATUSES):
            raise error
        asked = error.retry_after or 0
        # An outage may end sooner than was said, and the clock then runs. A rate limit does not.
        if error.status != 429:
            asked = min(asked, (self._clock or math.inf) / 4)
        # The jitter goes on top, or all who were turned away would come back together.
        pause = asked + self._ceiling * (1 + self._host.chance()) / 2
        if self._host.now() + pause >= self._deadline:
            raise error
        self._ceiling = min(2 * self._ceiling, LONGEST_PAUSE, self._clock / 8 if self._clock else LONGEST_BLIND_PAUSE)
        yield Pause(pause)


def send(
    host: Host, request: Request, patience: float, clock: float | None = None, instead: Request | None = None
) -> Task[Any]:
    """The answer's document. Every attempt has the same idempotency key, so the request is carried out once.

    After a failure it asks for `instead`, if there is one.
    """
    backoff = Backoff(host, patience, clock)
    while True:
        try:
            return (yield request)
        except DicewrightError as error:
            yield from backoff.pause_or_raise(error)
            request = instead or request
