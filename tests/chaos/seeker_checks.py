"""What must hold for the seekers, by what they were told and by the app's own list, webhooks and ladders."""

import itertools
from collections import Counter, defaultdict
from datetime import datetime

FIRST_RATING = 1500
MOST_GAMES_OF_A_PAIR = 3
# Each worker reckons the store's time for itself.
CLOCKS_DIFFER_SECONDS = 0.05


def nobody_had_two_unstarted_matches_at_once(crowd):
    waited_until = _waited_until(crowd)
    for user, tables in _by_user(crowd.tables).items():
        for first, second in itertools.pairwise(tables):
            overlap = waited_until.get(first["id"], float("inf")) - _seconds(second["created_at"])
            if overlap > CLOCKS_DIFFER_SECONDS:
                yield f"{user} was given {second['id']}, and {first['id']} waited for {overlap:.3f} seconds more"


def each_seeker_was_told_of_one_table_at_a_time(crowd):
    for record in crowd.records:
        told = [match for match, _ in itertools.groupby(record.matches)]
        for id, count in Counter(match.session for match in told).items():
            if count > 1:
                yield f"{record.name} was told of {id}, then of another table or invite, and then of it again"


def each_seek_gave_at_most_one_game(crowd):
    started = _by_user(_started(crowd))
    for record in crowd.records:
        listed, played = [table["id"] for table in started[record.user]], [game.session for game in record.games]
        if listed != played:
            yield f"{record.name} played at {played}, and the app's list has them at {listed}"


def every_match_was_a_seat_at_a_real_table(crowd):
    tables = {table["id"]: table for table in crowd.tables}
    for record in crowd.records:
        for id in {match.session for match in record.matches}:
            if id not in tables:
                yield f"{record.name} was told of {id}, which the app does not list"
            elif (seats := _users(tables[id]).count(record.user)) != 1:
                yield f"{record.name} was told of {id}, and has {seats} seats there"


def nobody_was_stranded(crowd):
    """With the faults over and enough others waiting, each is owed a game."""
    yield from crowd.stranded
    yield from (f"{table['id']} is still {table['status']}" for table in crowd.tables if table["status"] != "finished")


def the_right_games_were_for_a_rating(crowd):
    """Between people, unless two of them had met too often. A table that never started may have held such a game."""
    meetings = Counter(pair for table in crowd.tables if "board" in table for pair in _pairs(table))
    for table in crowd.tables:
        has_computer = any("computer" in seat for seat in table["seats"])
        met_often = any(meetings[pair] >= MOST_GAMES_OF_A_PAIR for pair in _pairs(table))
        if has_computer and "board" in table:
            yield f"{table['id']} has a computer, and counts"
        elif not (has_computer or met_often or "board" in table):
            yield f"{table['id']} is between people who had seldom met, and does not count"


def each_game_was_rated_once(crowd):
    for queue, entries in crowd.ladders.items():
        due = Counter(user for table in _rated(crowd) if table["board"] == queue for user in _users(table))
        shown = Counter({entry["user"]: entry["games"] for entry in entries})
        for user in (due - shown) + (shown - due):
            yield f"{user} has {shown[user]} games on the ladder of {queue}, and finished {due[user]} that count"


def each_rating_moved_once_for_each_game(crowd):
    """As its player saw it after each game, and on the ladder at the end."""
    rated = {table["id"]: table for table in _rated(crowd)}
    for record in crowd.records:
        rating, games = FIRST_RATING, 0
        for game in record.games:
            shown = {"rating": FIRST_RATING, "games": 0, **(game.rating or {})}
            if table := rated.get(game.session):
                rating, games = rating + shown.get("change", 0), games + 1
                if shown.get("session") != game.session or not _is_deserved(shown["change"], table, record.user):
                    yield f"{record.name} was shown {shown} after {game.session}, with the places {table['standings']}"
            if (shown["rating"], shown["games"]) != (rating, games):
                yield f"{record.name} was shown {shown} after {game.session}, and is due {rating} from {games} games"
                rating, games = shown["rating"], shown["games"]
        for entry in crowd.ladders[record.queue]:
            if entry["user"] == record.user and entry["rating"] != rating:
                yield f"{record.name} was last shown {rating}, and has {entry['rating']} on the ladder"
    if not any(entry["rating"] != FIRST_RATING for entries in crowd.ladders.values() for entry in entries):
        yield "no rating moved at all"


def every_matched_game_is_verified(crowd):
    for record in crowd.records:
        yield from (f"{record.name} found {it.session} {it.verdict}" for it in record.games if it.verdict != "verified")


def no_seeker_met_an_error(crowd):
    yield from (f"{record.name}: {error}" for record in crowd.records for error in record.errors)


CHECKS = (
    nobody_had_two_unstarted_matches_at_once,
    each_seeker_was_told_of_one_table_at_a_time,
    each_seek_gave_at_most_one_game,
    every_match_was_a_seat_at_a_real_table,
    nobody_was_stranded,
    the_right_games_were_for_a_rating,
    each_game_was_rated_once,
    each_rating_moved_once_for_each_game,
    every_matched_game_is_verified,
    no_seeker_met_an_error,
)


def figures(crowd):
    habits = sum((record.habits for record in crowd.records), Counter())
    return {f"visits by one who {habit}": count for habit, count in habits.items()} | {
        "matches": len(crowd.tables),
        "matches that never started": len(crowd.tables) - len(_started(crowd)),
        "games with a computer": sum(len(_users(table)) < table["players"] for table in _started(crowd)),
        "rated games": len(_rated(crowd)),
    }


def _seconds(timestamp):
    return datetime.fromisoformat(timestamp).timestamp()


def _users(table):
    return [seat["user"] for seat in table["seats"] if "user" in seat]


def _pairs(table):
    return list(itertools.combinations(sorted(_users(table)), 2))


def _by_user(tables):
    """The oldest first."""
    found = defaultdict(list)
    for table in sorted(tables, key=lambda table: table["created_at"]):
        for user in _users(table):
            found[user].append(table)
    return found


def _waited_until(crowd):
    """When each table started or else ended, which is the time of its first webhook."""
    return {webhook["data"]["id"]: _seconds(webhook["timestamp"]) for webhook in reversed(crowd.webhooks)}


def _started(crowd):
    ids = {webhook["data"]["id"] for webhook in crowd.webhooks if webhook["type"] == "session.started"}
    return [table for table in crowd.tables if table["id"] in ids]


def _rated(crowd):
    return [table for table in crowd.tables if "board" in table and "standings" in table]


def _is_deserved(change, table, user):
    """Whoever went out or is last alone gains nothing, and whoever else is first alone loses nothing."""
    seat, places = next(seat for seat in table["seats"] if seat.get("user") == user), list(table["standings"])
    own = places.pop(seat["seat"])
    if seat.get("resigned") or own > max(places):
        return change <= 0
    return change >= 0 or own >= min(places)
