"""A table as one caller sees it. A `patience` is the seconds for which each request is tried again."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

from .._errors import BadAnswer
from ..documents import Update, View
from .retries import send
from .steps import Follow, Host, Listen, Request, Task, session_path
from .view_shape import has, view_defect


class Poll(NamedTuple):
    """How a look waits for news."""

    seconds: int
    #: Of the caller's last view of a running table. A failed wait is then followed by a look that does not wait, since
    #: an outage moves the deadline, and a caller who may hold no more streams can still look.
    outlook: str | None = None
    may_follow: bool = False


class Table:
    #: The seconds for a move, once they are known.
    clock: float | None = None
    #: Whether this device must give a share for each throw.
    gives_shares = False

    def __init__(self, host: Host, id: str, *, token: str | None = None, user: str | None = None) -> None:
        """A seat's `token`, or the `user` that an app plays for, shows that seat's secrets."""
        self.host = host
        self.id = id
        self._token = token
        self._user_query = "" if user is None else f"&user={quote(user, safe='')}"

    @property
    def viewing_token(self) -> str | None:
        """What each look, follow and stream carries."""
        return self._token

    def listen(self, after: int) -> Listen:
        return Listen(session_path(self.id, f"/events?after={after}{self._user_query}"), self.viewing_token)

    def look(self, patience: float, after: int, wait: Poll | None = None) -> Task[View]:
        """The view, with every update `after` a version. With `wait`, once there is news or its seconds have gone."""
        view = whole((yield from self._since(patience, after, wait)))
        self._note_clock(view)
        return view

    def hear(self, update: Update) -> Task[None]:
        """A streamed update, even one that is a repeat. An onlooker keeps nothing."""
        yield from ()

    def _note_clock(self, table: Mapping[str, Any]) -> None:
        clock = table.get("clock")
        seconds = clock.get("seconds") if isinstance(clock, dict) else None
        self.clock = seconds if isinstance(seconds, int | float) and seconds >= 1 else math.inf

    def _since(self, patience: float, after: int, wait: Poll | None = None) -> Task[View]:
        path, token = session_path(self.id, f"?after={after}{self._user_query}"), self.viewing_token
        request = at_once = Request("GET", path, token=token)
        if wait:
            follow = Follow(after, wait.outlook) if wait.outlook and wait.may_follow else None
            request = Request("GET", f"{path}&wait={wait.seconds}", token=token, wait=wait.seconds, follow=follow)
        view = yield from send(self.host, request, patience, self.clock, at_once if wait and wait.outlook else None)
        starts_there = has(view, {"version": int, "updates": list}) and view["version"] - len(view["updates"]) == after
        return view if starts_there else whole(view, after)

    def _get(self, patience: float, route: str) -> Task[Any]:
        return send(self.host, Request("GET", session_path(self.id, route)), patience, self.clock)


def whole(view: View, after: int | None = None) -> View:
    """The answer, if it has what the driver relies on and its updates run from `after` to its version."""
    if defect := view_defect(view, after):
        raise BadAnswer(defect)
    return view
