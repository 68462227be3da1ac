"""The tables that a socket follows, each as one viewer sees it."""

import marshal
import re
from collections.abc import Iterator
from typing import Any, TypeAlias
from urllib.parse import unquote_plus

from .steps import Follow, Request
from .view_shape import outlook

MOST_UPDATES = 64
# What an answer has for its own caller alone.
PRIVATE = ("seat", "token", "invite", "invites", "host_token")
USER_IN_QUERY = re.compile(r"[?&]user=([^&]+)")

#: The `token` or the `user` that a follow names. A watcher has neither.
Viewer: TypeAlias = dict[str, str]


def viewer_of(request: Request) -> Viewer:
    if request.token:
        return {"token": request.token}
    in_query = USER_IN_QUERY.search(request.path)
    user = unquote_plus(in_query[1]) if in_query else (request.body or {}).get("user")
    return {"user": user} if isinstance(user, str) else {}


class Feed:
    """The latest view, and enough updates for a caller who was busy meanwhile."""

    def __init__(self, session: str, viewer: Viewer) -> None:
        self.session = session
        self.viewer = viewer
        #: The id of its latest `follow` message.
        self.follow_id = 0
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


class Feeds:
    """Which feed a view is for. This is what keeps one seat's secrets from the other callers of a shared socket."""

    def __init__(self) -> None:
        self._by_viewer: dict[tuple[object, ...], Feed] = {}
        self._by_follow_id: dict[int, Feed] = {}

    def __iter__(self) -> Iterator[Feed]:
        return iter([*self._by_viewer.values()])

    def __contains__(self, feed: Feed) -> bool:
        return self.find(feed.session, feed.viewer) is feed

    def find(self, session: object, viewer: Viewer) -> Feed | None:
        return self._by_viewer.get((str(session), *viewer.items()))

    def add(self, session: str, viewer: Viewer) -> Feed:
        feed = self._by_viewer[session, *viewer.items()] = Feed(session, viewer)
        return feed

    def remove(self, feed: Feed) -> None:
        del self._by_viewer[feed.session, *feed.viewer.items()]
        self._by_follow_id.pop(feed.follow_id, None)

    def note_follow(self, feed: Feed, id: int) -> None:
        """Pushes that name its last follow may still come. They are dropped, since this one's answer has their news."""
        self._by_follow_id.pop(feed.follow_id, None)
        feed.follow_id, self._by_follow_id[id] = id, feed

    def for_push(self, message: dict[str, Any]) -> Feed | None:
        if (id := message.get("follow_id")) is None:
            return self.find(message.get("session"), {})
        return self._by_follow_id.get(id) if type(id) is int else None

    def for_answer(self, view: dict[str, Any], viewer: Viewer) -> list[Feed]:
        """Those that get no push of the view, since it is the answer to this viewer."""
        own = self.find(view.get("id"), viewer) if viewer else None
        watchers = None if view.get("hidden") else self.find(view.get("id"), {})
        return [feed for feed in (own, watchers) if feed]


def copy_of(document: Any) -> Any:
    """Several times as fast as by way of JSON. It reads only what it has just written."""
    return marshal.loads(marshal.dumps(document, 2))
