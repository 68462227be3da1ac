"""The parts that host sessions in one worker, put together."""

from flask import current_app

from ..settings import Settings
from ..stores import MemoryStore, RedisStore
from ..wire.problems import Problem
from .keeper import Keeper
from .sweeper import Sweeper
from .tables import Tables
from .watchers import Watchers


class House:
    def __init__(self, settings: Settings) -> None:
        store = RedisStore(settings.redis, cluster=settings.redis_cluster) if settings.redis else MemoryStore()
        self.keeper = Keeper(store, settings)
        self.tables = Tables(self.keeper)
        self.watchers = Watchers(self.keeper)
        self._sweeper = Sweeper(self.keeper)
        if settings.sessions:
            self._sweeper.start()

    def close(self) -> None:
        """The worker is going: stop ringing alarms and send the streams away. Requests may still finish."""
        self._sweeper.stop()
        self.watchers.close()


def this_house() -> House:
    house: House = current_app.extensions["house"]
    return house


def open_house() -> House:
    house = this_house()
    if not house.keeper.settings.sessions:
        raise Problem("not_found", "this service hosts no sessions")
    return house
