"""What must hold beside greedy callers. Each check yields what it finds."""

from dicewright_service.http.backpressure import MOST_HELD_BYTES

# The honest share their worker, so a move may wait for a few of the greedy's requests. These catch a worker that is
# held up, on a machine however busy. The benchmarks have the figures.
MOST_TIMES_SLOWER = 10
MOST_STALL_SECONDS = 2
MOST_GROWTH = 2 * MOST_HELD_BYTES
HONEST = ("strangers", "strangers on a socket", "users of the app", "a rival")
GREEDS = ("huge_rolls", "joins_and_leaves", "rematches", "tables_and_long_answers", "floods")


def no_honest_caller_was_refused(record):
    yield from record.refusals


def every_honest_game_was_played_to_its_end(record):
    for who in HONEST:
        if set(reasons := record.endings.get(who, ())) != {"finished"}:
            yield f"the games of {who} ended as {sorted(set(reasons))}"


def no_honest_game_was_slowed(record):
    usual, worst = _ninth_decile(record.quiet_seconds), max(record.quiet_seconds)
    seconds = _honest_seconds(record)
    if (slow := _ninth_decile(seconds)) > MOST_TIMES_SLOWER * usual:
        yield f"a tenth of the moves took over {slow:.3f} seconds, and on a quiet service over {usual:.3f}"
    if max(seconds) > MOST_STALL_SECONDS + MOST_TIMES_SLOWER * worst:
        yield f"a move took {max(seconds):.3f} seconds, and on a quiet service none took over {worst:.3f}"


def the_greedy_were_stopped(record):
    for greed in GREEDS:
        count, *answer = record.stops[greed]
        if answer != [429, "rate_limited"] or not count:
            yield f"{greed.replace('_', ' ')}: after {count} requests, the answer was {answer}"
    if record.waiting_rematches > 1:
        yield f"{record.waiting_rematches} rematches of one table are waiting"


def unread_answers_were_dropped_and_took_little_memory(record):
    if record.still_connected:
        yield f"{record.still_connected} readers who never read are still connected"
    if record.growth > MOST_GROWTH:
        yield f"a worker grew by {record.growth:,} bytes"


CHECKS = (
    no_honest_caller_was_refused,
    every_honest_game_was_played_to_its_end,
    no_honest_game_was_slowed,
    the_greedy_were_stopped,
    unread_answers_were_dropped_and_took_little_memory,
)


def figures(record):
    found = {f"requests of {greed} before it was stopped": stop[0] for greed, stop in record.stops.items()}
    for where, seconds in (("honest", _honest_seconds(record)), ("quiet", record.quiet_seconds)):
        found[f"ms for nine in ten {where} moves"] = round(_ninth_decile(seconds) * 1000)
        found[f"ms for the slowest {where} move"] = round(max(seconds) * 1000)
    return found | {"honest games": sum(map(len, record.endings.values())), "MB of growth": record.growth // 10**6}


def _honest_seconds(record):
    """With no moves at all, other checks fail."""
    return [each for seconds in record.seconds.values() for each in seconds] or [0]


def _ninth_decile(seconds):
    return sorted(seconds)[len(seconds) * 9 // 10]
