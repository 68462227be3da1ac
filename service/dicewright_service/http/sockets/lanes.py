"""All that one socket does about one table, one thing at a time: its requests in their order, and its pushes."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

import gevent

from ...runtime.callers import Caller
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
from .follows import Follow, read_shown
from .wire import Wire

# As many at once as requests over HTTP can count on.
_greenlets = Greenlets(SPARE_CONNECTIONS)


class Lane:
    """A push waits for the lane's request, whose answer may well make it needless.

    Pushes never pile up. While the caller is behind, only the latest news is kept, and one view then tells it all.
    """

    __slots__ = ("_changed", "_jobs", "_watchers", "_wire", "feed", "follow", "id")

    def __init__(self, id: str, wire: Wire, watchers: Watchers, changed: Callable[["Lane"], None]) -> None:
        """`changed` is called when the lane has come to rest, or has news that the caller is not ready for."""
        self.id = id
        self.feed: Feed | None = None
        self.follow: Follow | None = None
        self._wire = wire
        self._watchers = watchers
        self._changed = changed
        self._jobs: deque[Callable[[], None]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._jobs is not None

    def do(self, job: Callable[[], None] | None = None) -> None:
        """And then push what there is."""
        if self._jobs is None:
            self._jobs = deque()
            _greenlets.start(self._work)
        if job:
            self._jobs.append(job)

    def begin_following(self, table: Table, caller: Caller) -> None:
        self.end_following()
        self.follow, self.feed = Follow(table, caller), self._watchers.enter(table, self._hear)
        self._watchers.ring(self.feed)  # for what has happened since the table was read

    def end_following(self) -> None:
        if self.feed:
            self._watchers.leave(self.feed, self._hear)
        self.feed = self.follow = None

    def make_way_for(self, answer: Answer | None) -> None:
        """Before it is sent. If its updates would leave a gap, or it is too long to tell, push all there is first."""
        if not (self.follow and self.feed and answer and answer.status_code < 300):
            return
        shown = read_shown(answer.data) if isinstance(answer, Short) else None
        if not shown or (shown.updates and shown.after > self.follow.version):
            with suppress(StoreUnavailable, Refused):
                self.feed.ring()
                self.feed.refresh()
            self._push()
        if shown and self.follow:
            self.follow.note(shown)

    def _hear(self, news: News | Refused) -> None:
        assert self.follow
        self.follow.news = news
        if self._wire.is_behind:
            self._changed(self)
        elif not (self.is_busy or self._push_at_hand()):
            self.do()

    def _work(self) -> None:
        jobs = self._jobs
        assert jobs is not None
        try:
            while jobs or self._has_news():
                if jobs:
                    jobs.popleft()()
                if self._has_news() and not self._push():
                    gevent.spawn_later(RETRY_SECONDS, self.do)
                    if not jobs:
                        break
        except BaseException:
            self._wire.drop()  # or its caller would wait for ever
            raise
        finally:
            self._jobs = None
            self._changed(self)

    def _has_news(self) -> bool:
        return bool(self.follow and self.follow.news) and not self._wire.is_behind

    def _push_at_hand(self) -> bool:
        """False if that takes more than there is at hand."""
        if not (follow := self.follow) or not (news := follow.news):
            return True
        if isinstance(news, Refused):
            return False
        if follow.is_news(news.table):
            if not (view := follow.view_at_hand(news)):
                return False
            self._wire.send(messages.push(self.id, view))
        follow.news = None
        return True

    def _push(self) -> bool:
        """False if the store is away."""
        if self._push_at_hand():
            return True
        follow = self.follow
        assert follow
        news, follow.news = follow.news, None
        try:
            if not isinstance(news, News):
                raise news or AssertionError
            self._wire.send(messages.push(self.id, follow.view_from_the_log(news.table, self._watchers.repository)))
        except (StoreUnavailable, Busy):
            follow.news = follow.news or news
            return False
        except Refused as error:
            self.end_following()
            self._wire.send(messages.ending(self.id, error))
        return True
