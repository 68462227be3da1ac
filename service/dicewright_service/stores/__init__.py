"""Where sessions are kept. A store holds bytes, and knows nothing of games.

Each module is one job: its contract, then the same on SQLite and on Redis. Times are Unix seconds. Ids and names are
hex, constants of ours or the names of apps, so no user's text is ever part of a Redis key.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..runtime import store_file
from ..runtime.settings import Settings
from .alarms import AlarmStore, RedisAlarms, SqliteAlarms
from .boards import BoardStore, RedisBoards, SqliteBoards
from .clock import ClockStore, RedisClock, SqliteClock
from .errors import StoreUnavailable
from .lists import ListStore, RedisLists, SqliteLists
from .players import PlayerStore, RedisPlayers, SqlitePlayers
from .quotas import Admission, QuotaStore, RedisQuotas, SqliteQuotas
from .redis.connection import Connection
from .redis.migration import migrate
from .redis.rows import RedisRows
from .reservations import RedisReservations, ReservationStore, SqliteReservations
from .rows import RowStore
from .seeks import RedisSeeks, SeekStore, SqliteSeeks
from .sessions import ANSWER_SECONDS, Answer, RedisSessions, SessionStore, SqliteSessions, Stored
from .sqlite.database import Database
from .sqlite.expiry import expire
from .sqlite.rows import SqliteRows
from .webhooks import RedisWebhooks, SqliteWebhooks, WebhookStore

__all__ = [
    "ANSWER_SECONDS",
    "Admission",
    "AlarmStore",
    "Answer",
    "ClockStore",
    "Connection",
    "Database",
    "ReservationStore",
    "SessionStore",
    "StoreUnavailable",
    "Stored",
    "Stores",
]


class Stores(NamedTuple):
    sessions: SessionStore
    alarms: AlarmStore
    quotas: QuotaStore
    reservations: ReservationStore
    clock: ClockStore
    reminders: AlarmStore
    lists: ListStore
    boards: BoardStore
    webhooks: WebhookStore
    seeks: SeekStore
    players: PlayerStore
    rows: RowStore
    close: Callable[[], None]
    migrate: Callable[[], None] = lambda: None  # from an earlier release, before anything else is asked of it
    expire: Callable[[], None] = lambda: None  # now and then

    @classmethod
    def open(cls, settings: Settings) -> "Stores":
        """It connects to nothing yet. With neither Redis nor a folder, it is in memory."""
        if settings.redis:
            waits = settings.wait_for_replicas
            return cls.on_redis(Connection(settings.redis, cluster=settings.redis_cluster, wait_for_replicas=waits))
        return cls.on_sqlite(Database(Path(settings.data, store_file.NAME) if settings.data else None))

    @classmethod
    def on_sqlite(cls, database: Database, now: Callable[[], float] = time.time) -> "Stores":
        return cls(
            SqliteSessions(database),
            SqliteAlarms(database, "alarms"),
            SqliteQuotas(database),
            SqliteReservations(database),
            SqliteClock(database, now),
            SqliteAlarms(database, "reminders"),
            SqliteLists(database),
            SqliteBoards(database),
            SqliteWebhooks(database),
            SqliteSeeks(database),
            SqlitePlayers(database),
            SqliteRows(database),
            database.close,
            expire=partial(expire, database),
        )

    @classmethod
    def on_redis(cls, redis: Connection) -> "Stores":
        return cls(
            RedisSessions(redis),
            RedisAlarms(redis, "alarms"),
            RedisQuotas(redis),
            RedisReservations(redis),
            RedisClock(redis),
            RedisAlarms(redis, "reminders"),
            RedisLists(redis),
            RedisBoards(redis),
            RedisWebhooks(redis),
            RedisSeeks(redis),
            RedisPlayers(redis),
            RedisRows(redis),
            redis.close,
            migrate=partial(migrate, redis),
        )
