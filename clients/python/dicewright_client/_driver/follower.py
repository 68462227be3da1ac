"""Following a table with no gap and no repeat, by its stream or by long-polls, which a socket may answer."""

import json
import math
from collections import deque

from .._errors import BadAnswer, DicewrightError, TimedOut, Unreachable
from ..documents import Update, View
from .retries import Backoff
from .steps import HangUp, ServerEvent, Task, Tell
from .table import Poll, Table
from .view_shape import is_update, outlook

# Under the half-minute after which many proxies close a silent connection.
POLL_SECONDS = 25
# Even a caller with no patience should outlast a process that stops, or a stream that is sent to reconnect.
LEAST_PATIENCE = 0.2


class Follower:
    def __init__(
        self, table: Table, after: int, patience: float, *, poll: bool = False, until_rematch: bool = False
    ) -> None:
        self._table = table
        self._after = after
        self._patience = max(patience, LEAST_PATIENCE)
        self._polls = poll or table.gives_shares  # each lock needs a view
        self._may_follow = not poll
        self._until_rematch = until_rematch
        self._is_over = self._is_done = False
        self._backoff: Backoff | None = None
        # Of the stream's present connection.
        self._events: deque[ServerEvent] = deque()
        self._chunks = 0

    def views(self, first_patience: float | None = None) -> Task[None]:
        """Tells each view. A short `first_patience` makes a wrong address an error, and not an endless wait."""
        view = yield from self._look(self._patience if first_patience is None else first_patience)
        shown = None
        while True:
            if view["updates"] or outlook(view) != shown:
                shown = outlook(view)
                yield Tell(view)
            if self._is_done:
                return
            if not self._streams():
                view = yield from self.poll(view)
            elif (yield from self._streamed(is_timed="move_deadline" in view)) or not self._is_done:
                view = yield from self._look(self._patience)
            else:
                return

    def updates(self, first_patience: float) -> Task[None]:
        """Tells each update."""
        view = yield from self._look(first_patience)
        for old in view["updates"]:
            yield Tell(old)
        while not self._is_done:
            if not self._streams():
                view = yield from self.poll(view)
                for polled in view["updates"]:
                    yield Tell(polled)
            elif update := (yield from self._streamed()):
                announced = () if "move" in update else update["events"]  # a game's own events may use any word
                self._reach(update, rematch=any(event["type"] == "rematch" for event in announced))
                yield Tell(update)

    def poll(self, last: View) -> Task[View]:
        """The view once there is news since the `last`, or a long-poll has run out, or no news can come."""
        host, clock = self._table.host, self._table.clock
        # A share that a failover has lost makes no update, so look in good time.
        most = clock / 4 if self._table.gives_shares and clock else math.inf
        seconds, shown, backoff = max(1, int(min(POLL_SECONDS, host.silence, most))), outlook(last), None
        if self._chunks:  # a socket has become usable
            yield from self._hang_up()
        self._backoff = None  # the stream's
        # After the game, only a long-poll tells when no more news can come.
        wait = Poll(seconds) if self._is_over else Poll(seconds, shown, self._may_follow)
        while True:
            began = host.now()
            view = yield from self._look(self._patience, wait)
            if view["updates"] or outlook(view) != shown or self._is_done or host.now() - began > seconds / 2:
                return view
            # An early answer with no news comes from a process that is stopping, or when there will be no more.
            if backoff and view["status"] == "finished":
                self._is_done = True
                return view
            backoff = backoff or Backoff(host, self._patience, clock)
            yield from backoff.pause_or_raise(Unreachable("the service keeps ending long-polls early"))

    def _look(self, patience: float, wait: Poll | None = None) -> Task[View]:
        view = yield from self._table.look(patience, self._after, wait)
        self._reach(view, rematch="rematch" in view)
        return view

    def _reach(self, news: View | Update, *, rematch: bool) -> None:
        self._after = news["version"]
        self._is_over = news["status"] == "finished"
        self._is_done = self._is_over and (rematch or not self._until_rematch)

    def _streams(self) -> bool:
        return not self._polls and self._table.host.can_stream()

    def _streamed(self, *, is_timed: bool = False) -> Task[Update | None]:
        """The stream's next update, which the caller must `_reach`.

        There is none at the end, or if polling must do, or when a broken stream is open again: that calls for a look.
        So does each heartbeat while a move `is_timed`, since a stream says nothing of the store's outages.
        """
        while not self._is_done and self._streams():
            try:
                if not self._events:
                    yield from self._listen()
                    if self._backoff if self._chunks == 1 else is_timed and not self._events:
                        return None
                elif update := (yield from self._read(self._events.popleft())):
                    return update
            except DicewrightError as error:
                # The service opens a stream at once, so something on the way is holding it back.
                self._polls = isinstance(error, TimedOut) and not self._chunks
                yield from self._hang_up()
                if error.status == 401:
                    self._polls = True  # a look tells a seat that was given up from a token that was revoked
                    return None
                self._backoff = self._backoff or Backoff(self._table.host, self._patience, self._table.clock)
                yield from self._backoff.pause_or_raise(error)
        return None

    def _hang_up(self) -> Task[None]:
        self._events.clear()
        self._chunks = 0
        yield HangUp()

    def _listen(self) -> Task[None]:
        events = yield self._table.listen(self._after)
        self._is_done = events is None
        self._events.extend(events or ())
        self._chunks += 1
        if self._chunks > 1:  # the first is only the opening
            self._backoff = None

    def _read(self, event: ServerEvent) -> Task[Update | None]:
        if event.name == "reconnect":
            raise Unreachable("the stream keeps closing")
        if event.name or not event.data:
            return None
        update = _read_update(event.data)
        yield from self._table.hear(update)
        if update["version"] > self._after + 1:
            raise Unreachable(f"the stream skipped update {self._after + 1}")
        if update["version"] <= self._after:
            return None
        self._backoff = None
        return update


def _read_update(data: str) -> Update:
    try:
        update = json.loads(data)
    except (ValueError, RecursionError):
        update = None
    if not is_update(update):
        raise BadAnswer("an event of the stream is not an update")
    return update
