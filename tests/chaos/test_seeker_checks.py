"""Each check of the seekers fails on the fault that it is for."""

import copy
from types import SimpleNamespace

from tests.chaos import seeker_checks as checks
from tests.chaos.patches import OPEN_EACH_TABLE_TWICE, RATE_EACH_GAME_TWICE, patched
from tests.chaos.seekers import Crowd, Match, Seeker
from tests.support.servers import Service


def run(*patches):
    crowd = Crowd(len(Seeker.HABITS), seed=1, seconds=1, spoilt_share=0)
    flags = ("--apps", crowd.app.entry, "--seek-seconds", 2, "--no-rate-limit")
    with Service(*flags, command=patched(*patches)) as service, crowd.seeking(service.url):
        pass
    return crowd


def rated_table(crowd):
    return next(table for table in crowd.tables if "board" in table and "standings" in table)


def tell_of_an_old_table_again(crowd):
    matches = crowd.records[0].matches
    matches += [Match("another", "invite"), matches[0]]


def take_every_table_off_its_board(crowd):
    for table in crowd.tables:
        table.pop("board", None)


def spoil_a_verdict(crowd):
    games = crowd.records[0].games
    games[0] = games[0]._replace(verdict="consistent")


def swap_gains_and_losses(crowd):
    for entry in (entry for entries in crowd.ladders.values() for entry in entries):
        entry["rating"] = 2 * checks.FIRST_RATING - entry["rating"]
    for shown in filter(None, (game.rating for record in crowd.records for game in record.games)):
        shown.update(rating=2 * checks.FIRST_RATING - shown["rating"], change=-shown["change"])


SPOILS = (
    (tell_of_an_old_table_again, checks.each_seeker_was_told_of_one_table_at_a_time),
    (lambda it: it.records[0].games.pop(), checks.each_seek_gave_at_most_one_game),
    (lambda it: it.tables.remove(rated_table(it)), checks.every_match_was_a_seat_at_a_real_table),
    (lambda it: rated_table(it)["seats"][0].pop("user"), checks.every_match_was_a_seat_at_a_real_table),
    (lambda it: it.tables[0].update(status="waiting"), checks.nobody_was_stranded),
    (take_every_table_off_its_board, checks.the_right_games_were_for_a_rating),
    (lambda it: rated_table(it)["seats"][0].update(computer="normal"), checks.the_right_games_were_for_a_rating),
    (lambda it: it.ladders["two"].pop(), checks.each_game_was_rated_once),
    (lambda it: it.ladders["two"][0].update(rating=9999), checks.each_rating_moved_once_for_each_game),
    (swap_gains_and_losses, checks.each_rating_moved_once_for_each_game),
    (spoil_a_verdict, checks.every_matched_game_is_verified),
)


def test_each_check_passes_an_honest_run_and_fails_a_spoilt_one():
    honest = run()
    assert [text for check in checks.CHECKS for text in check(honest)] == []
    kept = {name: getattr(honest, name) for name in ("records", "stranded", "tables", "ladders", "webhooks")}
    for number, (spoil, check) in enumerate(SPOILS):
        spoil(crowd := SimpleNamespace(**copy.deepcopy(kept)))
        assert list(check(crowd)), f"spoil {number} got past {check.__name__}"


def test_a_service_that_matches_and_rates_twice_is_caught():
    crowd = run(OPEN_EACH_TABLE_TWICE, RATE_EACH_GAME_TWICE)
    assert list(checks.no_seeker_met_an_error(crowd)) == []
    assert list(checks.nobody_had_two_unstarted_matches_at_once(crowd))
    assert list(checks.each_game_was_rated_once(crowd))
    assert list(checks.each_rating_moved_once_for_each_game(crowd))
