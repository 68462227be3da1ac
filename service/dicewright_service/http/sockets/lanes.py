"""All that one socket does about one table, one thing at a time: its requests in their order, and its pushes."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent

from ...runtime.greenlets import Greenlets
from ...runtime.offload import Busy
from ...runtime.settings import SPARE_CONNECTIONS
from ...sessions.errors import Refused
from ...sessions.feeds import RETRY_SECONDS, Feed, News
from ...sessions.table import Table
from ...sessions.watchers import Watchers
from ...stores import StoreUnavailable
from ..api import Answer, Short
from . import messages
from .follows import Follow, Key, read_shown
from .wire import Wire

# As many at once as requests over HTTP can count on.
_greenlets = Greenlets(SPARE_CONNECTIONS)
# News with no update waits this long. It is mostly of one seat's share, and the throw then makes it needless.
HOLD_SECONDS = 0.05


class Lane:
    """A push waits for the lane's request, whose answer may well make it needless.

    Pushes never pile up. While the caller is behind, only the latest news is kept, and one view then tells it all.
    """

    __slots__ = ("_changed", "_holding", "_jobs", "_watchers", "_wire", "feed", "follows", "id")

    def __init__(self, id: str, wire: Wire, watchers: Watchers, changed: Callable[["Lane"], None]) -> None:
        """`changed` is called when the lane has come to rest, or has news that the caller is not ready for."""
        self.id = id
        self.feed: Feed | None = None
        self.follows: dict[Key, Follow] = {}
        self._wire = wire
        self._watchers = watchers
        self._changed = changed
        self._jobs: deque[Callable[[], None]] | None = None
        self._holding: Any = None

    @property
    def is_busy(self) -> bool:
        return self._jobs is not None

    @property
    def has_news(self) -> bool:
        return any(follow.news for follow in self.follows.values())

    def do(self, job: Callable[[], None] | None = None) -> None:
        """And then push what there is."""
        if self._jobs is None:
            self._jobs = deque()
            _greenlets.start(self._work)
        if job:
            self._jobs.append(job)

    def begin_following(self, follow: Follow, table: Table) -> None:
        """In place of any with its key."""
        old, self.feed = self.feed, self._watchers.enter(table, self._hear)
        if old:
            self._watchers.leave(old, self._hear)
        self.follows[follow.key] = follow
        self._watchers.ring(self.feed)  # for what has happened since the table was read

    def end_following(self, *keys: Key) -> None:
        for key in keys:
            self.follows.pop(key, None)
        if self.feed and not self.follows:
            self._watchers.leave(self.feed, self._hear)
            self.feed = None
            self._drop_held_news()

    def make_way_for(self, answer: Answer | None, key: Key) -> None:
        """Before it is sent. If its updates would leave a gap, or it is too long to tell, push all there is first."""
        follows = [follow for follow in self.follows.values() if follow.takes_answers_to(key)]
        if not (follows and self.feed and answer and answer.status_code < 300):
            return
        shown = read_shown(answer.data) if isinstance(answer, Short) else None
        if behind := [it for it in follows if not shown or (shown.updates and shown.after > it.version)]:
            with suppress(StoreUnavailable, Refused):
                self.feed.ring()
                self.feed.refresh()
            for follow in behind:
                self._push(follow)
        if shown:
            for follow in follows:
                follow.note(shown)

    def _hear(self, news: News | Refused) -> None:
        self._drop_held_news()
        if isinstance(news, News):
            for follow in self.follows.values():
                if news.table.version == follow.version and follow.is_news(news.table):
                    self._holding = gevent.get_hub().loop.timer(HOLD_SECONDS)
                    self._holding.start(self._take, news, update=True)
                    return
        self._take(news)

    def _drop_held_news(self) -> None:
        if self._holding:
            self._holding.close()
            self._holding = None

    def _take(self, news: News | Refused) -> None:
        self._drop_held_news()
        for follow in self.follows.values():
            if not isinstance(follow.news, Refused):
                follow.news = news
        if self._wire.is_behind:
            self._changed(self)
        elif not (self.is_busy or all(map(self._push_at_hand, self.follows.values()))):
            self.do()

    def _work(self) -> None:
        jobs = self._jobs
        assert jobs is not None
        try:
            while jobs or self._can_push():
                if jobs:
                    jobs.popleft()()
                if self._can_push() and not self._push_all():
                    gevent.spawn_later(RETRY_SECONDS, self.do)
                    if not jobs:
                        break
                if jobs:
                    gevent.sleep(0)  # or a caller who always has another ready would keep the worker to itself
        except BaseException:
            self._wire.drop()  # or its caller would wait for ever
            raise
        finally:
            self._jobs = None
            self._changed(self)

    def _can_push(self) -> bool:
        return not self._wire.is_behind and self.has_news

    def _push_all(self) -> bool:
        """False if the store is away."""
        return all(self._wire.is_behind or self._push(follow) for follow in list(self.follows.values()))

    def _push_at_hand(self, follow: Follow) -> bool:
        """False if that takes more than there is at hand."""
        if not (news := follow.news):
            return True
        if isinstance(news, Refused):
            return False
        try:
            if not follow.is_news(news.table):
                follow.refuse_if_shut_out(news.table)  # as making a view would
            elif view := follow.view_at_hand(news):
                self._wire.send(messages.push(follow.heading, view))
            else:
                return False
        except Refused as error:
            follow.news = error
            return False
        follow.news = None
        return True

    def _push(self, follow: Follow) -> bool:
        if self._push_at_hand(follow):
            return True
        news, follow.news = follow.news, None
        try:
            if not isinstance(news, News):
                raise news or AssertionError
            view = follow.view_from_the_log(news.table, self._watchers.repository)
            self._wire.send(messages.push(follow.heading, view))
        except (StoreUnavailable, Busy):
            follow.news = follow.news or news
            return False
        except Refused as error:
            self.end_following(follow.key)
            self._wire.send(messages.ending(follow.heading, error))
        return True
