"""Following a table with no gap and no repeat, by its stream or by long-polling."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeGuard, cast

from ._errors import BadAnswer, DicewrightError, TimedOut, Unreachable
from ._link import Backoff, Link, session_path
from .documents import Update, View

# Under the half-minute after which many proxies close a silent connection.
POLL_SECONDS = 25
# Even a caller with no patience should outlast a process that stops, or a stream that is sent to reconnect.
LEAST_PATIENCE = 0.2


class Follower:
    """`saw_view` and `saw_update` hear of all that the server shows, even what is a repeat to the caller."""

    def __init__(
        self,
        link: Link,
        id: str,
        after: int,
        *,
        poll: bool,
        until_rematch: bool,
        patience: float,
        saw_view: Callable[[View], object] = lambda view: None,
        saw_update: Callable[[Update], object] = lambda update: None,
    ) -> None:
        self._link = link
        self._id = id
        self._after = after
        self._poll = poll
        self._until_rematch = until_rematch
        self._patience = max(patience, LEAST_PATIENCE)
        self._saw_view = saw_view
        self._saw_update = saw_update
        self._done = False

    def views(self) -> Iterator[View]:
        # With the client's own patience, so that a wrong address is an error and not an endless wait.
        yield self._look(self._link.patience)
        for _ in self._news():
            yield self._look(self._patience)
        yield from self.polled()

    def updates(self) -> Iterator[Update]:
        yield from self._look(self._link.patience)["updates"]
        for update in self._news():
            self._reach(update, rematch=any(event["type"] == "rematch" for event in update["events"]))
            yield update
        for view in self.polled():
            yield from view["updates"]

    def polled(self) -> Iterator[View]:
        wait, backoff = max(1, int(min(POLL_SECONDS, self._link.silence))), None
        while not self._done:
            began = time.monotonic()
            view = self._look(self._patience, wait)
            if view["updates"]:
                backoff = None
                yield view
            elif time.monotonic() - began > wait / 2:
                backoff = None
            # An early answer with no news comes from a process that is stopping, or when there will be no more.
            elif backoff and view["status"] == "finished":
                return
            else:
                backoff = backoff or Backoff(self._patience)
                backoff.pause_or_raise(Unreachable("the service keeps ending long-polls early"))

    def _look(self, patience: float, wait: int | None = None) -> View:
        answer = self._link.get(session_path(self._id), after=self._after, wait=wait, patience=patience)
        view = read_view(answer, self._after)
        self._saw_view(view)
        self._reach(view, rematch="rematch" in view)
        return view

    def _reach(self, news: View | Update, *, rematch: bool) -> None:
        self._after = news["version"]
        self._done = news["status"] == "finished" and (rematch or not self._until_rematch)

    def _news(self) -> Iterator[Update]:
        """Each streamed update that is the next, which the caller must `_reach`. Ends early if polling has to do."""
        backoff = None
        while not (self._done or self._poll):
            ending: DicewrightError = Unreachable("the stream keeps closing")
            signs_of_life = 0
            try:
                for signs_of_life, update in enumerate(self._connection(), 1):
                    if signs_of_life > 1:  # the first is only the opening
                        backoff = None
                    if update:
                        yield update
                    if self._done:
                        break
            except DicewrightError as error:
                ending = error
            if not self._done:
                # The service opens a stream at once, so something on the way is holding it back.
                self._poll = isinstance(ending, TimedOut) and not signs_of_life
                backoff = backoff or Backoff(self._patience)
                backoff.pause_or_raise(ending)

    def _connection(self) -> Iterator[Update | None]:
        """What one connection brings. `None` is a heartbeat, or anything else that is not news."""
        path, headers = session_path(self._id, "/events"), {"Accept": "text/event-stream"}
        query = {"after": self._after}
        with self._link.open("GET", path, params=query, headers=headers, timeout=self._link.silence) as response:
            self._done = response.status_code == 204
            for name, data in _events(response.iter_bytes()):
                if name or not data:
                    yield None
                    if name == b"reconnect":
                        return
                    continue
                update = _read_update(data)
                self._saw_update(update)
                if update["version"] > self._after + 1:
                    raise Unreachable(f"the stream skipped update {self._after + 1}")
                yield update if update["version"] > self._after else None


def read_view(answer: Any, after: int | None = None) -> View:
    """The answer, if it has what this client relies on and its updates run from `after` to its version."""
    version, updates = answer.get("version"), answer.get("updates")
    shaped = _has(answer, {"status": str, "commitment": str, "version": int, "seats": list, "updates": list})
    if not (
        shaped and _has(answer.get("state"), {"moves_made": int, "position": dict}) and all(map(_is_update, updates))
    ):
        raise BadAnswer("the answer is not a view of a session")
    first = version - len(updates) if after is None else after
    if version != first + len(updates) or any(update["version"] != n for n, update in enumerate(updates, first + 1)):
        raise BadAnswer(f"the answer does not have every update from version {first} to {version}")
    return cast(View, answer)


def _read_update(data: bytes) -> Update:
    try:
        update = json.loads(data)
    except (ValueError, RecursionError):
        update = None
    if not _is_update(update):
        raise BadAnswer("an event of the stream is not an update")
    return update


def _is_update(update: Any) -> TypeGuard[Update]:
    if not _has(update, {"version": int, "status": str, "rolls": list, "events": list}):
        return False
    # Dice with no move's number would be shown to a player, and never be checked.
    return _has(update, {"move": int}) or not (update["rolls"] or "action" in update or "move" in update)


def _has(document: object, shape: dict[str, type]) -> bool:
    return isinstance(document, dict) and all(type(document.get(name)) is kind for name, kind in shape.items())


def _events(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each whole event's name and data. From bytes, since httpx also breaks lines at U+2028, which a name may hold."""
    rest, name, data = b"", b"", list[bytes]()
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            field, colon, value = line.removesuffix(b"\r").partition(b":")
            if field == b"event":
                name = value.strip()
            elif field == b"data":
                data.append(value)
            elif not (field or colon):
                yield name, b"\n".join(data)
                name, data = b"", []
