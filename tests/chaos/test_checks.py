"""Each check passes on the record of a real game, and fails when that record is spoilt in the way that it looks for."""

from copy import deepcopy

import pytest

from tests.chaos import checks, share_checks
from tests.chaos.plans import Plan
from tests.chaos.run import play

PLAYED = {"game": "sevens", "players": 2, "options": {"target": 30}, "computers": [{"seat": 1}]}
TIMED_OUT = {"game": "pool-race", "players": 2, "options": {"dice": 100, "target": 1}, "clock": {"seconds": 1}}
IN_LOCKSTEP = {**PLAYED, "players": 3, "options": {"target": 10}, "lockstep": True, "clock": {"seconds": 600}}
STRAYED = {"game": "sevens", "players": 3, "options": {"target": 1}, "lockstep": True, "clock": {"seconds": 1}}


@pytest.fixture(scope="module")
def records(service):
    plans = [Plan("played", PLAYED), Plan("timed out", TIMED_OUT, stalls=1)]
    plans += [Plan("in lockstep", IN_LOCKSTEP), Plan("strayed", STRAYED, strays=1)]
    return play(service.url, plans)[0]


def failing(record):
    return {check: texts for check, texts in checks.findings([record]).items() if texts}


def test_an_honest_record_has_no_findings(records):
    played, timed_out, in_lockstep, strayed = records
    assert [failing(record) for record in records] == [{}] * 4
    assert in_lockstep.foresight == ["passed"] * 2
    assert checks.count_timeouts(strayed)
    assert checks.count_computer_moves(played)
    assert checks.count_timeouts(timed_out) >= 2


def test_a_run_in_which_a_door_was_not_used_is_found_out(records):
    assert list(checks.both_doors_were_used(records)) == []
    for what in checks.THROUGH_THE_DOORS:
        spoilt = deepcopy(records)
        for record in spoilt:
            del record.doors[what]
        assert list(checks.both_doors_were_used(spoilt)) == [f"only 0 of 4 tables had {what}"]


def last_move(record):
    return record.acks[-1].update


def lose_an_update(record):
    del record.log[last_move(record)["version"] - 1]


def lose_a_move(record):
    del record.moves[last_move(record)["move"] - 1 :]


def record_another_action(record):
    record.acks[-1].asked["action"] = {"type": "sing"}


def apply_twice(record):
    record.log.append(last_move(record))


def acknowledge_twice(record):
    record.acks.append(record.acks[-1])


def show_other_dice(record):
    record.shown.append({**last_move(record), "rolls": [{"sides": 6, "face": 7}]})


def stream_of(record, *versions):
    record.connections.append((0, [(version, record.log[version - 1]) for version in versions]))


def skip_an_event(record):
    stream_of(record, 1, 3)


def repeat_an_event(record):
    stream_of(record, 1, 2, 2)


def swap_events(record):
    stream_of(record, 2, 1)


def end_a_stream_early(record):
    record.followed[0].pop()


def count_an_outage(record):
    record.outages = [(0, max(record.first_shown_at.values()))]


def leave_no_time_to_come_back(record):
    """The outage takes no time, so a clock that only stood still would be right."""
    began = next(ack.sent_at for ack in record.acks if ack.update["version"] == 2)
    record.outages, record.first_shown_at[3] = [(began + 0.9, began + 0.9)], began + 1.5


def void_it(record):
    record.log[-1]["events"].append({"type": "voided"})


def time_out_with_no_clock(record):
    record.log[-1]["events"].append({"type": "timeout"})


def time_a_computer_out(record):
    next(update for update in record.log if update.get("seat") == 1)["events"].append({"type": "timeout"})


def leave_a_computer_thinking(record):
    record.view["to_move"] = 1


def fire_twice(record):
    record.first_shown_at[4] = next(ack.sent_at for ack in record.acks if ack.update["version"] == 2) + 1.5


def never_fire(record):
    record.stalls.add(len(record.moves) + 1)


def fall_short_of_verified(record):
    record.verdicts[0] = "committed"


def give_no_verdict(record):
    record.verdicts.clear()


def answer_500(record):
    record.statuses[500] += 1


def lose_the_session(record):
    record.view = {}


def throw_without_a_share(record):
    record.moves[0]["shares"][0] = "-"


def lose_a_lock(record):
    record.log[:] = [update for update in record.log if update.get("lock", {}).get("move") != 1]


def blame_a_seat_that_answered(record):
    record.moves.clear()
    record.log[-1]["events"].append({"type": "timeout", "seat": 0})


def send_a_share_twice(record):
    record.shares_sent.add((10_000, min(record.shares_sent).share))


def throw_a_share_twice(record):
    record.moves.append(record.moves[0])


def leave_a_throw_in_doubt(record):
    record.foresight[0] = "skipped"


OF_A_CLOCK = (count_an_outage, leave_no_time_to_come_back, fire_twice, never_fire)
SPOILT = {
    share_checks.no_share_is_lost: [throw_without_a_share, lose_a_lock, blame_a_seat_that_answered],
    share_checks.no_share_is_used_twice: [send_a_share_twice, throw_a_share_twice],
    share_checks.no_roll_could_be_foreseen: [leave_a_throw_in_doubt],
    checks.no_acknowledged_move_is_lost: [lose_an_update, lose_a_move, record_another_action, lose_the_session],
    checks.no_table_was_voided: [void_it],
    checks.nothing_is_applied_twice_or_unacknowledged: [apply_twice, acknowledge_twice, lose_a_move],
    checks.everyone_saw_the_same_dice: [show_other_dice],
    checks.every_stream_is_complete_and_in_order: [skip_an_event, repeat_an_event, swap_events, end_a_stream_early],
    checks.each_clock_fired_once: [*OF_A_CLOCK, time_out_with_no_clock],
    checks.every_computer_moved: [time_a_computer_out, leave_a_computer_thinking],
    checks.every_transcript_is_verified: [fall_short_of_verified, give_no_verdict],
    checks.no_client_met_an_error: [answer_500],
}


@pytest.mark.parametrize(("check", "spoil"), [(check, spoil) for check in checks.CHECKS for spoil in SPOILT[check]])
def test_each_check_can_fail(records, check, spoil):
    played, timed_out, in_lockstep, _ = records
    ordinary = timed_out if spoil in OF_A_CLOCK else played
    record = deepcopy(in_lockstep if check.__module__ == share_checks.__name__ else ordinary)
    spoil(record)
    assert check in failing(record)
