"""A table that a socket follows: its latest view, and enough updates for a caller who was busy meanwhile."""

import marshal
from typing import Any

from .steps import Follow
from .view_shape import outlook

MOST_UPDATES = 64
# What an answer has for its own caller alone.
PRIVATE = ("seat", "token", "invite", "invites", "host_token")


class Feed:
    def __init__(self, session: str) -> None:
        self.session = session
        #: None until the service has answered.
        self.version: int | None = None
        self.is_finished = False
        #: The calls that wait for news, each with the time at which its wait runs out.
        self.waiting: dict[Any, float] = {}
        #: When a call last waited here.
        self.used_at = 0.0
        #: A `follow` message is on its way.
        self.is_asking = False
        self._view: dict[str, Any] = {}
        self._updates: list[Any] = []

    def take(self, view: dict[str, Any]) -> None:
        """A whole view, which may repeat updates or skip some. Nobody may change it afterwards."""
        known, updates = self.version or 0, view["updates"]
        if view["version"] < known:
            return
        repeats = known - (view["version"] - len(updates))
        older = self._updates[: max(0, len(self._updates) - repeats)] if repeats >= 0 else []
        self._updates = (older + updates)[-max(MOST_UPDATES, len(updates)) :]
        self._view = {name: value for name, value in view.items() if name not in PRIVATE}
        self.version, self.is_finished = view["version"], view["status"] == "finished"

    def reaches(self, after: int) -> bool:
        """Whether it has every update since that version."""
        return self.version is not None and 0 <= self.version - after <= len(self._updates)

    def has_news(self, follow: Follow) -> bool:
        return self.version != follow.after or outlook(self._view) != follow.outlook

    def since(self, after: int) -> Any:
        """The view as a `GET` would give it, for one caller to keep."""
        view, count = self._view, self._view["version"] - after
        if count != len(view["updates"]):
            updates = self._updates[len(self._updates) - count :]
            last = updates[-1] if updates else {"rolls": [], "events": []}
            view = {**view, "updates": updates, "rolls": last["rolls"], "events": last["events"]}
        return copy_of(view)


def copy_of(document: Any) -> Any:
    """Several times as fast as by way of JSON. It reads only what it has just written."""
    return marshal.loads(marshal.dumps(document, 2))
