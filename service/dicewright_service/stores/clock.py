"""The time that all replicas go by, and what has befallen the store: outages, losses, a restore or its retirement.

Every worker ticks twice a second. A tick is a write, so a gap between ticks means that the store was away, full or
read-only, or that no worker was running. And fewer ticks than a worker has seen mean that the store has gone back.
On Redis, all this is in the hash `dicewright:clock`.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .errors import StoreClosed
from .redis.connection import Connection, Script
from .sqlite.database import Database, Sql

# A longer gap between ticks is an outage.
GAP_SECONDS = 1
# However many workers there are, a few writes a second will do.
LEAST_GAP_SECONDS = 0.25
# A worker goes by a reading for this long. So this long after the store is closed, none is using it.
LEASE_SECONDS = 2
KEY = "dicewright:clock"


class Reading(NamedTuple):
    ticked_at: float = 0
    ticks: int = 0
    downtime: float = 0  # the seconds of all outages
    resumed_at: float = 0  # when the last one ended
    went_back: int = 0  # the era that began when the store last lost changes
    restored: int = 0  # the era that began when it was last restored from a backup of a store that went on
    restoring: int = 0  # stands for the restore that is filling it
    retired_at: float = 0
    handed_over: int = 0  # 1 once the backup from which its tables go on has been made

    @property
    def era(self) -> int:
        """A table that was opened in an earlier one may have lost changes."""
        return max(self.went_back, self.restored)

    def next_era(self, now: float) -> int:
        """By the time, since a count could go back with the store."""
        return max(self.era + 1, int(now))


class ClockStore(ABC):
    def __init__(self) -> None:
        self._ticked = Reading()  # what the next tick holds the store to
        self._latest: Reading | None = None
        self._read_at = -math.inf

    @abstractmethod
    def now(self) -> float:
        """The store's time, without asking it."""

    @property
    def reading(self) -> Reading:
        """The latest that this worker has."""
        return self._latest or self._keep(time.monotonic(), self.read())

    def tick(self, *, survey: bool = False) -> Reading:
        """Note that the store is up. With `survey`, time counts as downtime while any part of it is not."""
        self._ticked = self._keep(time.monotonic(), self._tick(self._ticked, survey))
        return self._ticked

    @abstractmethod
    def read(self) -> Reading:
        """As it is now, without a write."""

    def require_open(self) -> None:
        """Raise unless the store was in use a moment ago."""
        if time.monotonic() - self._read_at > LEASE_SECONDS:  # a store that is full takes no tick, and can be read
            self._keep(time.monotonic(), self.read())
        reading = self.reading
        if reading.retired_at:
            raise StoreClosed("the session store has been retired, and its tables have moved to another")
        if reading.restoring:
            raise StoreClosed("the session store is being restored from a backup")

    @abstractmethod
    def set(self, **fields: float) -> None:
        """Those of a `Reading`. Even a store that is full takes them, since that is one which must be moved."""

    @abstractmethod
    def _tick(self, known: Reading, survey: bool) -> Reading: ...

    def _keep(self, asked_at: float, reading: Reading) -> Reading:
        self._latest, self._read_at = reading, asked_at
        return reading


class SqliteClock(ClockStore):
    def __init__(self, database: Database, now: Callable[[], float] = time.time) -> None:
        super().__init__()
        self._database = database
        self._now = now

    def now(self) -> float:
        return self._now()

    def set(self, **fields: float) -> None:
        statement = f"UPDATE clock SET {', '.join(f'{name} = ?' for name in fields)}"
        self._database.write(lambda sql: sql.execute(statement, [*fields.values()]).rowcount, even_if_full=True)

    def _tick(self, known: Reading, survey: bool) -> Reading:
        """A file cannot go back under a worker that has it open, and has no parts."""

        def tick(sql: Sql) -> Reading:
            old, now = Reading(*sql.execute("SELECT * FROM clock").fetchone()), self._now()
            if old.retired_at or old.restoring or abs(now - old.ticked_at) <= LEAST_GAP_SECONDS:
                return old
            new = old._replace(ticked_at=now, ticks=old.ticks + 1)
            if old.ticked_at and now - old.ticked_at > GAP_SECONDS:
                new = new._replace(downtime=old.downtime + now - old.ticked_at, resumed_at=now)
            sql.execute("UPDATE clock SET ticked_at = ?, ticks = ?, downtime = ?, resumed_at = ?", new[:4])
            return new

        return self._database.write(tick, synced=False)

    def read(self) -> Reading:
        return Reading(*self._database.read("SELECT * FROM clock")[0])


_FIELDS = ", ".join(map(repr, Reading._fields))

TICK = Script(f"""
local time = redis.call('TIME')
local now, stamp = time[1] + time[2] / 1e6, string.format('%d.%06d', time[1], time[2])
local is_whole = ARGV[1] == '1'
local ticks_seen, loss_seen, era_seen = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local clock = redis.call('HMGET', KEYS[1], {_FIELDS})
for i = 1, #clock do clock[i] = tonumber(clock[i] or 0) end
local ticked_at, ticks, downtime, _, went_back, restored, restoring, retired_at = unpack(clock)
local gap = ticked_at > 0 and now - ticked_at or 0
if restoring == 0 and retired_at == 0 then
    -- An era that this worker has not seen is another's word of the same loss.
    if ticked_at > 0 and ticks < ticks_seen and math.max(went_back, restored) <= era_seen then
        loss_seen = math.max(era_seen + 1, tonumber(time[1]))
    end
    if loss_seen > went_back then redis.call('HSET', KEYS[1], 'went_back', string.format('%d', loss_seen)) end
    if ticked_at == 0 or math.abs(gap) > {LEAST_GAP_SECONDS} then
        -- A store that was emptied has nothing to play again, so it goes on from the count that was seen.
        redis.call('HSET', KEYS[1], 'ticked_at', stamp, 'ticks', (ticked_at == 0 and ticks_seen or ticks) + 1)
        if gap > {GAP_SECONDS} or (gap > 0 and not is_whole) then
            redis.call('HSET', KEYS[1], 'downtime', tostring(downtime + gap), 'resumed_at', stamp)
        end
    end
end
return {{stamp, redis.call('HMGET', KEYS[1], {_FIELDS})}}
""")

SET = Script("#!lua flags=allow-oom\nredis.call('HSET', KEYS[1], unpack(ARGV))")

READ = Script(f"""
local time = redis.call('TIME')
return {{string.format('%d.%06d', time[1], time[2]), redis.call('HMGET', KEYS[1], {_FIELDS})}}
""")


class RedisClock(ClockStore):
    def __init__(self, redis: Connection) -> None:
        super().__init__()
        self._redis = redis
        self._whole_until = math.inf
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def set(self, **fields: float) -> None:
        self._redis.run(SET, (KEY,), *(part for field in fields.items() for part in field), safe=True)

    def _tick(self, known: Reading, survey: bool) -> Reading:
        if survey:
            # Other ticks go on meanwhile, and a survey that takes long is waiting for a node that is away.
            self._whole_until = min(self._whole_until, time.monotonic() + LEAST_GAP_SECONDS)
            self._whole_until = math.inf if self._redis.survey() else 0
        is_playable = time.monotonic() < self._whole_until and self._redis.doubt.since is None
        return self._ask(TICK, int(is_playable), known.ticks, known.went_back, known.era)

    def read(self) -> Reading:
        return self._ask(READ)

    def _ask(self, script: Script, *arguments: object) -> Reading:
        asked_at = time.monotonic()
        now, fields = self._redis.run(script, (KEY,), *arguments, safe=True)
        # Redis read its clock some time between the question and the answer. Move ours only as far as that proves.
        self._offset = min(max(self._offset, float(now) - time.monotonic()), float(now) - asked_at)
        return _reading_of(fields)


def _reading_of(fields: Sequence[bytes | None]) -> Reading:
    kinds = Reading.__annotations__.values()
    return Reading._make(kind(field or 0) for kind, field in zip(kinds, fields, strict=True))
