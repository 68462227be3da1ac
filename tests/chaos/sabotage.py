"""Ways to break the store on purpose, straight in Redis, each at a table of its own. The checks must catch them."""

import json

from dicewright_service.sessions.packing import unpack
from tests.chaos import checks
from tests.chaos.plans import ENDLESS, Plan

ALARMS = "dicewright:alarms"


def roll_back(redis, table):
    """As a failover to a replica that was behind would."""
    yield from _until_version(table, 4)
    keys = [_key(table, part) for part in ("session", "log", "recent")]
    saving = redis.pipeline()
    for key in keys:
        saving.dump(key)
    *saved, version = saving.llen(keys[1]).execute()
    yield from _until_version(table, version + 8)
    restoring = redis.pipeline()
    for key, dump in zip(keys, saved, strict=True):
        restoring.restore(key, 0, dump, replace=True)
    restoring.execute()


def forget_answers(redis, table):
    yield from _until_version(table, 3)
    while True:
        yield redis.delete(_key(table, "recent"))


def change_a_die(redis, table):
    yield from _until_version(table, 4)
    update = json.loads(unpack(redis.lindex(_key(table, "log"), 2)))
    update["rolls"][0]["face"] = update["rolls"][0]["face"] % 6 + 1
    redis.lset(_key(table, "log"), 2, json.dumps(update))


def swap_two_updates(redis, table):
    yield from _until_version(table, 4)
    log = _key(table, "log")
    first, second = redis.lrange(log, 2, 3)
    redis.pipeline().lset(log, 2, second).lset(log, 3, first).execute()


def lose_alarms(redis, table):
    while True:
        for alarm, _ in redis.zscan_iter(ALARMS, f"{table.record.id}:*"):
            redis.zrem(ALARMS, alarm)
        yield


def hurry_the_clock(redis, table):
    """The clock itself stays as promised, or the players would walk away before it fired."""
    yield from _until_version(table, 4)
    hurry = """
    local record = redis.call('HGET', KEYS[1], 'record'):gsub('"turn_began_at":[%d.]+', '"turn_began_at":1')
    redis.call('HSET', KEYS[1], 'record', record, 'revision', redis.call('HGET', KEYS[1], 'revision') + 1)
    """
    redis.eval(hurry, 1, _key(table, "session"))


def _key(table, part):
    return f"dicewright:{{{table.record.id}}}:{part}"


def _until_version(table, version):
    while version not in table.record.first_shown_at:
        yield


def _plan(sabotage, resigns_after=40, setup=None, **how):
    name = sabotage.__name__.replace("_", " ")
    return Plan(name, ENDLESS | (setup or {}), resigns_after=resigns_after, sabotage=sabotage, **how)


# Played alone, since the service then ends every table that is running.
ROLLED_BACK = (_plan(roll_back), [checks.no_acknowledged_move_is_lost, checks.no_table_was_voided])
# Each table, and the checks that must find fault with it.
SABOTAGED = (
    (_plan(forget_answers, 80), [checks.nothing_is_applied_twice_or_unacknowledged]),
    (_plan(change_a_die), [checks.everyone_saw_the_same_dice, checks.every_transcript_is_verified]),
    (_plan(swap_two_updates), [checks.no_acknowledged_move_is_lost]),
    (_plan(lose_alarms, setup={"clock": {"seconds": 1}}, stalls=1, patience=6), [checks.each_clock_fired_once]),
    (_plan(hurry_the_clock, setup={"clock": {"seconds": 600, "on_timeout": "resign"}}), [checks.each_clock_fired_once]),
)
