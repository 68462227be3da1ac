"""Bringing what an earlier release left in Redis into today's keys. Done again, it changes nothing."""

from .connection import Connection, Script

# 0.1.0 kept some alarms in a second set, on the same node.
MERGE_ALARMS = Script("""
if redis.call('EXISTS', KEYS[2]) == 0 then return end
redis.call('ZUNIONSTORE', KEYS[1], 2, KEYS[1], KEYS[2], 'AGGREGATE', 'MIN')
redis.call('DEL', KEYS[2])
""")


def migrate(redis: Connection) -> None:
    redis.run(MERGE_ALARMS, ("dicewright:alarms", "dicewright:{dicewright:alarms}:guarded"), safe=True)
