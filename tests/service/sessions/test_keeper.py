"""Alarms, on a clock that the test turns, for orders of events that real time would rarely give."""

from types import SimpleNamespace

import orjson
import pytest

from dicewright_service.guards.callers import Caller
from dicewright_service.sessions.keeper import Keeper
from dicewright_service.sessions.tables import Tables
from dicewright_service.settings import Settings
from dicewright_service.stores import MemoryStore, StoreUnavailable
from dicewright_service.wire.problems import Problem

START = 4_000_000_000
NEVER = 2 * START
ROLL = {"action": {"type": "roll"}, "moves_made": 0}


@pytest.fixture
def house():
    house = SimpleNamespace(store=MemoryStore(), now=START)
    house.keeper = Keeper(house.store, Settings(), now=lambda: house.now)
    house.tables = Tables(house.keeper)
    return house


def open_table(house):
    setup = {"game": "duel-quick", "clock": {"seconds": 10, "on_timeout": "move"}}
    return orjson.loads(house.tables.create(setup, Caller("test", local=True), None))


def join(house, table):
    return orjson.loads(house.tables.join(table["id"], {"invite": table["invite"]}, None))["token"]


def ring(house, times=1):
    for alarm in house.store.claim_alarms(house.now, NEVER, 99) * times:
        house.keeper.wake(alarm)


def moves_made(house, table):
    return house.keeper.load(table["id"]).state.moves_made


def test_an_alarm_that_rings_twice_makes_one_move(house):
    table = open_table(house)
    join(house, table), join(house, table)
    house.now += 10
    ring(house, times=2)
    assert moves_made(house, table) == 1


def test_a_move_in_time_puts_the_clock_off(house):
    table = open_table(house)
    token, _ = join(house, table), join(house, table)
    house.now += 9
    house.tables.act(table["id"], token, ROLL, None)
    for seconds, made in [(9, 1), (1, 2)]:
        house.now += seconds
        ring(house)
        assert moves_made(house, table) == made


def test_a_move_that_is_late_loses_to_the_clock_though_no_alarm_has_rung(house):
    table = open_table(house)
    token, _ = join(house, table), join(house, table)
    house.now += 10
    with pytest.raises(Problem, match="stale_move"):
        house.tables.act(table["id"], token, ROLL, None)
    ring(house)
    assert moves_made(house, table) == 1


def test_an_alarm_that_rings_before_its_commit_lands_is_not_lost(house, monkeypatch):
    table = open_table(house)
    join(house, table)

    def set_and_ring_at_once(alarm, at):
        monkeypatch.undo()
        house.store.set_alarm(alarm, at)
        house.keeper.wake(alarm)

    monkeypatch.setattr(house.store, "set_alarm", set_and_ring_at_once)
    join(house, table)
    house.now += 10
    ring(house)
    assert moves_made(house, table) == 1


def test_an_alarm_lost_in_a_failover_is_replaced_at_the_next_request(house):
    table = open_table(house)
    token, _ = join(house, table), join(house, table)
    house.store.clear_alarm(house.keeper.load(table["id"]).alarm)
    house.now += 100
    with pytest.raises(Problem, match="stale_move"):
        house.tables.act(table["id"], token, ROLL, None)
    house.now += 10
    ring(house)
    assert moves_made(house, table) == 2


def test_a_table_that_was_never_stored_gives_its_place_back(house, monkeypatch):
    def fail(*_):
        raise StoreUnavailable

    monkeypatch.setattr(house.store, "commit", fail)
    with pytest.raises(StoreUnavailable):
        open_table(house)
    assert house.store.count_open() == 1
    house.now += Settings().idle_seconds
    ring(house)
    assert house.store.count_open() == 0
