"""What must hold of a table's record, whatever went wrong around it. Each check yields what it finds."""

from collections import Counter

from tests.chaos import share_checks

GRACE_SECONDS = 10
THROUGH_THE_DOORS = ("moves by http", "moves by socket", "streamed updates", "pushed updates")


def no_acknowledged_move_is_lost(record):
    for ack in record.acks:
        version, number = ack.update["version"], ack.update.get("move")
        if not ack.asked.items() <= _deed(ack.update).items():
            yield f"{ack.asked} was answered with another update, {version}"
        elif record.log[version - 1 : version] != [ack.update]:
            yield f"update {version} was acknowledged, and is not in the log"
        elif number and record.moves[number - 1 : number] != [_as_move(ack.update)]:
            yield f"move {number} was acknowledged, and is not in the transcript"


def no_table_was_voided(record):
    """The service does that when it sees the store go back, which no fault may make it do."""
    yield from (f"update {update['version']} voided it" for update in record.log if _has(update, "voided"))


def nothing_is_applied_twice_or_unacknowledged(record):
    """The clients retry until they are answered, so each thing that a person did has exactly one answer."""
    acknowledged = Counter(ack.update["version"] for ack in record.acks)
    for version, update in enumerate(record.log, 1):
        if _is_a_persons(update, record) and acknowledged[version] != 1:
            yield f"update {version} is a player's, and was acknowledged {acknowledged[version]} times"
    if len(record.moves) != record.view["state"]["moves_made"]:
        yield f"the transcript has {len(record.moves)} moves, and the state {record.view['state']['moves_made']}"


def everyone_saw_the_same_dice(record):
    tellings = {}
    for update in (*record.shown, *record.log):
        name = f"move {update['move']}" if "move" in update else f"update {update['version']}"
        if update not in tellings.setdefault(name, []):
            tellings[name].append(update)
    for name, told in tellings.items():
        if len(told) > 1:
            yield f"{name} was shown in {len(told)} ways, with the dice {[update['rolls'] for update in told]}"


def every_stream_is_complete_and_in_order(record):
    for after, events in record.connections:
        numbers = [(id, update["version"]) for id, update in events]
        if numbers != [(version, version) for version in range(after + 1, after + 1 + len(events))]:
            yield f"a stream or follow from version {after} sent these ids and versions: {numbers}"
    for updates in record.followed:
        if updates != record.log:
            yield f"a watcher's {len(updates)} updates are not the log's {len(record.log)}"


def each_clock_fired_once(record):
    timeouts = [update for update in record.log if _has(update, "timeout")]
    if "clock" not in record.setup:
        yield from (f"update {update['version']} is a time-out, at a table with no clock" for update in timeouts)
        return
    # A turn cannot begin before the request that led to it was sent, or the clock before it had run out. A clock
    # that fired twice would time the next turn out sooner than that allows.
    sent_at, began = {ack.update["version"]: ack.sent_at for ack in record.acks}, 0
    moves_made, fired, dropped_at = 0, set(), set()
    for update in record.log:
        version = update["version"]
        if update in timeouts and moves_made + 1 in dropped_at:
            pass  # one clock drops all who are late
        elif update in timeouts:
            began = _runs_out(began, record.setup["clock"]["seconds"], record.outages)
            fired.add(moves_made + 1)
            if (early := began - record.first_shown_at[version]) > 0:
                yield f"the time-out in update {version} came at least {early:.3f} seconds early"
        elif "move" in update or "lock" in update or _has(update, "started"):
            began = max(began, sent_at.get(version, 0))
        if update in timeouts and _has(update, "dropped"):
            dropped_at.add(moves_made + 1)
        moves_made = update.get("move", moves_made)
    if record.view.get("result", {}).get("reason") == "resigned":
        fired.add(moves_made + 1)  # the other player did not wait for it
    yield from (f"move {number} was left to the clock, which never fired" for number in record.stalls - fired)


def every_computer_moved(record):
    to_move = record.view.get("to_move")
    if to_move is not None and (to_move in _computers(record) or record.view["seats"][to_move].get("resigned")):
        yield f"the computer at seat {to_move} never made move {len(record.moves) + 1}"
    for update in record.log:
        if update.get("seat") in _computers(record) and _has(update, "timeout"):
            yield f"a computer ran out of time in update {update['version']}"


def every_transcript_is_verified(record):
    people = record.setup["players"] - len(_computers(record))
    if record.verdicts != ["verified"] * people:
        yield f"its {people} players got the verdicts {record.verdicts}, and it is {record.view['status']}"


def no_client_met_an_error(record):
    yield from record.errors
    if record.statuses[500]:
        yield f"{record.statuses[500]} answers had the status 500"


CHECKS = (
    no_acknowledged_move_is_lost,
    no_table_was_voided,
    nothing_is_applied_twice_or_unacknowledged,
    everyone_saw_the_same_dice,
    every_stream_is_complete_and_in_order,
    each_clock_fired_once,
    every_computer_moved,
    every_transcript_is_verified,
    share_checks.no_share_is_lost,
    share_checks.no_share_is_used_twice,
    share_checks.no_roll_could_be_foreseen,
    no_client_met_an_error,
)


def findings(records):
    """Each check's findings at all the tables."""
    found = {check: [f"{it.name}: {text}" for it in records if it.view for text in check(it)] for check in CHECKS}
    found[no_acknowledged_move_is_lost] += [
        f"{it.name}: it cannot be read: {it.errors}" for it in records if not it.view
    ]
    return found


def both_doors_were_used(records):
    """Of the whole run, since a client that cannot open a socket goes by HTTP and says nothing."""
    for what in THROUGH_THE_DOORS:
        if (count := sum(record.doors[what] > 0 for record in records)) < len(records) / 5:
            yield f"only {count} of {len(records)} tables had {what}"


def count_timeouts(record):
    return sum(_has(update, "timeout") for update in record.log)


def count_computer_moves(record):
    return sum(move["seat"] in _computers(record) for move in record.moves)


def _runs_out(began, seconds, outages):
    """When a clock does, if it stands still in each outage and then leaves time to come back."""
    grace = min(seconds, GRACE_SECONDS)
    for down, up in outages:
        if down < began + seconds and up > began:
            began, seconds = up, max(grace, seconds - max(0, down - began))
    return began + seconds


def _deed(update):
    """What was done, and by which seat. A lock holds that itself, and the last person's resignation names no seat."""
    resigning = next((event["seat"] for event in update["events"] if event["type"] == "resigned"), None)
    return update.get("lock") or {"seat": resigning, **update}


def _is_a_persons(update, record):
    """A lockstep throw is nobody's: its lock was."""
    seat = _deed(update).get("seat")
    if "lock" in update:
        return update["lock"]["commitments"][seat] != "-"
    if record.setup.get("lockstep") and (seat is None or "shares" in update):
        return False
    return "auto" not in update and seat not in _computers(record) and not _has(update, "timeout")


def _computers(record):
    return [computer["seat"] for computer in record.setup.get("computers", [])]


def _has(update, kind):
    return any(event["type"] == kind for event in update["events"])


def _as_move(update):
    return {name: update[name] for name in ("seat", "action", "rolls")}
