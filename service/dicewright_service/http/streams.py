"""A session's updates as server-sent events."""

import json
import time
from collections.abc import Iterator

from ..runtime.offload import Busy
from ..sessions.errors import Refused
from ..sessions.feeds import RETRY_SECONDS, Feed
from ..sessions.sight import Log, Viewer
from ..sessions.table import Table
from ..sessions.watchers import Watchers
from ..stores import StoreUnavailable
from .answers import turn
from .backpressure import Reader

OPENING = b"retry: 1000\n\n"
# A reader that has gone is noticed only when a write fails, and proxies close what stays silent.
HEARTBEAT = b": heartbeat\n\n"
RECONNECT = b"event: reconnect\ndata: {}\n\n"


def _frame(version: int, update: bytes) -> bytes:
    # Line readers guess at encodings, and some end a line at U+2028. None can get ASCII wrong.
    if not update.isascii():
        update = json.dumps(json.loads(update), separators=(",", ":")).encode()
    return b"id: %d\ndata: %b\n\n" % (version, update)


def _next_events(feed: Feed, viewer: Viewer, after: int, reader: Reader) -> tuple[bytes, int]:
    """And the version of the last."""

    def events(log: Log) -> tuple[bytes, int]:
        updates = feed.show(log, viewer)
        return b"".join(_frame(*numbered) for numbered in enumerate(updates, after + 1)), after + len(updates)

    if updates := feed.if_short(after):
        return events(updates)
    with turn(reader.name):
        return events(feed.piece(after))


def stream(watchers: Watchers, table: Table, viewer: Viewer, after: int, reader: Reader) -> Iterator[bytes]:
    settings = watchers.settings
    # Heartbeats are too small ever to fill the buffers of a reader that never reads, so age is what ends its stream.
    ends_at = time.monotonic() + settings.stream_seconds
    with watchers.watch(table) as feed:
        known = table.version, table.move_deadline
        del table  # a stream lives long, and there are thousands
        yield OPENING
        heartbeat_at = time.monotonic() + settings.heartbeat_seconds
        while not feed.is_done(after):
            if feed.version != known[0]:
                known = feed.version, feed.deadline
            # No event tells of a new deadline, but a client looks at the table when it reconnects.
            if watchers.closing or time.monotonic() >= ends_at or feed.is_put_off(*known):
                yield RECONNECT
                return
            events = b""
            try:
                if feed.wait(after, min(heartbeat_at, ends_at) - time.monotonic(), viewer):
                    events, after = _next_events(feed, viewer, after, reader)
            except (StoreUnavailable, Busy):
                time.sleep(RETRY_SECONDS)
            except Refused:
                # The session is gone or has gone back, or the token has died. The reader finds out by reconnecting.
                return
            if events or time.monotonic() >= heartbeat_at:
                yield from reader.send(events or HEARTBEAT)
                heartbeat_at = time.monotonic() + settings.heartbeat_seconds
