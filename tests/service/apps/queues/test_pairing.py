"""Who is seated with whom, and when. Time stands still until a test moves it."""

import pytest

from dicewright_service.apps.player import Player
from dicewright_service.apps.rated import RatedRecord
from dicewright_service.runtime.callers import Caller
from dicewright_service.sessions.errors import NoRoom, Refused
from dicewright_service.stores import StoreUnavailable
from dicewright_service.stores.boards import Swap
from tests.support.worker import ADDRESS, Worker

WAITING = {"status": "waiting"}


class Hall(Worker):
    """An app with the queue `quick`. A user's rating is 1500 unless `ratings` has another."""

    def __init__(self, ratings=(), players=2, settings=(), **queue):
        super().__init__(**dict(settings))
        self.define("quick", players, **queue)
        self.apps.ratings.rating_of = lambda _, user: dict(ratings).get(user, 1500)

    def define(self, name, players=2, closes_at=None, **queue):
        board = {"game": "sevens", "players": players, "ranking": "rating", "queue": queue, "closes_at": closes_at}
        self.apps.boards.put(self.app, name, board)

    def seek(self, user, queue="quick", caller=ADDRESS):
        answer = self.apps.queues.seek(Player("chat", user, None), caller, queue)
        self.done(b"{}")
        return answer

    def keep_seeking(self, seconds, *users):
        """Returns the answers of the last second."""
        for _ in range(seconds):
            self.wait(1)
            answers = [self.seek(user) for user in users]
        return answers

    def users_at(self, match):
        return sorted(self.load(match["session"]).users)

    def sit(self, match):
        return self.join({"id": match["session"], "invite": match["invite"]})

    def pair(self, first="a", second="b"):
        assert self.seek(first) == WAITING
        theirs = self.seek(second)
        return self.seek(first), theirs

    def waiting(self):
        return {each["queue"]: each["waiting"] for each in self.apps.queues.all("chat")["queues"]}


def refusal_of(call, *arguments):
    with pytest.raises(Refused) as raised:
        call(*arguments)
    return raised.value.code


def test_asking_again_gives_the_same_match_until_it_starts_and_then_a_new_seek():
    hall = Hall()
    first, second = hall.pair()
    assert (first["session"], hall.waiting()) == (second["session"], {"quick": 0})
    assert hall.seek("c") == WAITING
    hall.sit(first)
    assert hall.keep_seeking(14, "a", "b") == [first, second]
    assert hall.sit(second)["status"] == "playing"
    assert hall.users_at(hall.seek("a")) == ["a", "c"]


def test_the_nearest_rating_is_taken_though_another_has_waited_longer():
    hall = Hall({"far": 1410, "near": 1560})
    assert [hall.seek("far"), hall.seek("near")] == [WAITING, WAITING]
    assert hall.users_at(hall.seek("a")) == ["a", "near"]


def test_of_two_that_are_as_near_the_one_who_came_first_is_taken():
    hall = Hall({"low": 1420, "high": 1580})
    hall.seek("high")
    hall.wait(1)
    hall.seek("low")
    assert hall.users_at(hall.seek("a")) == ["a", "high"]


@pytest.mark.parametrize(("rating", "seconds"), [(1601, 1), (1900, 8), (-300, 43)])
def test_the_gap_widens_with_the_wait(rating, seconds):
    hall = Hall({"b": rating})
    hall.now -= 1
    assert hall.keep_seeking(seconds, "a", "b") == [WAITING, WAITING]
    assert hall.users_at(hall.keep_seeking(1, "a")[0]) == ["a", "b"]


def test_a_bigger_table_takes_the_closest_group():
    hall = Hall({"a": 1400, "b": 1420, "c": 1530, "d": 1540}, players=3)
    assert [hall.seek(user) for user in "abcd"] == [WAITING] * 4
    assert hall.users_at(hall.seek("e")) == ["c", "d", "e"]
    assert hall.waiting() == {"quick": 2}


def test_seats_are_drawn_by_lot():
    hall = Hall()
    seats = [hall.load(hall.pair(f"a{n}", f"b{n}")[0]["session"]).seat_of_user(f"a{n}") for n in range(40)]
    assert set(seats) == {0, 1}


def test_a_seek_lapses_fifteen_seconds_after_its_last_request():
    hall = Hall()
    hall.seek("a")
    hall.wait(14)
    assert hall.waiting() == {"quick": 1}
    hall.wait(1)
    assert (hall.waiting(), hall.seek("b")) == ({"quick": 0}, WAITING)


def test_computers_take_the_seats_that_no_person_is_waiting_for_and_the_game_is_not_rated():
    hall = Hall({"b": 9000}, players=4, computer_after=20)
    hall.seek("a")
    assert hall.keep_seeking(19, "a", "b") == [WAITING, WAITING]
    ours, theirs = hall.keep_seeking(1, "a", "b")
    assert ours["session"] == theirs["session"]
    hall.sit(ours)
    view = hall.sit(theirs)
    assert sorted(seat.get("computer") or seat["user"] for seat in view["seats"]) == ["a", "b", "normal", "normal"]
    assert (view["status"], view["queue"], "board" in view) == ("playing", "quick", False)


def test_with_no_computer_after_a_player_waits_for_a_person():
    hall = Hall()
    assert hall.keep_seeking(100, "a") == [WAITING]


def test_whoever_came_keeps_their_place_and_a_no_show_loses_theirs():
    hall = Hall(computer_after=20)
    ours, _ = hall.pair()
    hall.sit(ours)
    hall.wait(15)
    assert hall.seek("a") == WAITING
    assert hall.load(ours["session"]).result["reason"] == "abandoned"
    assert hall.users_at(hall.keep_seeking(5, "a")[0]) == ["a"]
    assert hall.keep_seeking(20, "b") == [WAITING]


def test_a_place_is_not_kept_for_one_who_has_gone_away_since():
    hall = Hall(computer_after=20)
    ours, _ = hall.pair()
    hall.sit(ours)
    hall.wait(15)
    hall.ring(ours["session"])
    hall.wait(16)
    assert hall.seek("a") == WAITING


def test_no_shows_cannot_keep_a_player_from_a_game_for_ever():
    hall = Hall(computer_after=20)
    hall.seek("a")
    for absent in ("b", "c"):
        hall.seek(absent)
        assert absent in hall.load(hall.sit(hall.seek("a"))["id"]).users
        hall.wait(15)
    hall.seek("d")
    assert hall.users_at(hall.seek("a")) == ["a"]


def test_leaving_calls_a_match_off_at_once_and_the_other_keeps_their_place_without_having_joined():
    hall = Hall(computer_after=20)
    hall.seek("a")
    hall.wait(10)
    id = hall.seek("b")["session"]
    hall.apps.queues.leave("chat", "b", "quick")
    assert hall.load(id).result["reason"] == "abandoned"
    assert hall.keep_seeking(9, "a") == [WAITING]
    assert hall.users_at(hall.keep_seeking(1, "a")[0]) == ["a"]


def test_leaving_ends_neither_a_game_that_has_started_nor_a_seek_in_another_queue():
    hall = Hall()
    _, last = map(hall.sit, hall.pair())
    hall.apps.queues.leave("chat", "a", "quick")
    assert hall.load(last["id"]).status == "playing"
    hall.seek("c")
    hall.apps.queues.leave("chat", "c", "slow")
    assert hall.waiting() == {"quick": 1}


def test_a_player_has_one_seek_and_one_unstarted_match_among_all_queues():
    hall = Hall()
    hall.define("slow")
    hall.seek("a", "slow")
    hall.seek("a")
    assert hall.waiting() == {"quick": 1, "slow": 0}
    hall.seek("b")
    assert refusal_of(hall.seek, "a", "slow") == "already_matched"
    hall.wait(15)
    assert hall.seek("a", "slow") == WAITING


def test_an_outage_frees_nobody_for_a_second_match():
    hall = Hall()
    hall.stores.clock.tick()
    first, _ = hall.pair()
    hall.now += 600
    hall.stores.clock.tick()
    assert [hall.seek("c"), hall.seek("a")] == [WAITING, first]


def fail_to_open(hall, monkeypatch):
    def die(*_):
        raise StoreUnavailable("the worker died")

    hall.seek("a")
    with monkeypatch.context() as patch:
        patch.setattr(hall.sessions.transactions, "create", die)
        with pytest.raises(StoreUnavailable):
            hall.seek("b")


@pytest.mark.parametrize("seconds", [0, 60])
def test_a_match_whose_worker_died_or_stalled_is_opened_by_whoever_asks_next(monkeypatch, seconds):
    fail_to_open(hall := Hall(), monkeypatch)
    hall.wait(seconds)
    assert hall.seek("c") == WAITING
    views = [hall.sit(hall.seek(user)) for user in "ab"]
    assert (views[0]["id"], views[1]["status"], views[1]["board"]) == (views[1]["id"], "playing", "quick")


def test_a_table_that_was_erased_is_not_opened_again():
    hall = Hall()
    _, last = map(hall.sit, hall.pair())
    hall.apps.erasing.erase_table(last["id"])
    assert hall.seek("a") == WAITING


def test_a_seeker_who_has_run_out_of_bytes_since_does_not_hold_up_the_other():
    hall = Hall()
    hall.seek("a")
    hall.stores.quotas.charge({ADDRESS.name: 2 * 24 * 3600}, hall.now)
    assert hall.users_at(hall.seek("b", caller=Caller("192.0.2.2", local=False))) == ["a", "b"]
    assert refusal_of(hall.seek, "c") == "rate_limited"


def test_a_closed_board_matches_nobody_more_and_lets_its_last_match_be_played():
    hall = Hall()
    hall.define("quick", closes_at=hall.now + 2)
    first, _ = hall.pair()
    hall.seek("c")
    hall.wait(3)
    assert [refusal_of(hall.seek, user) for user in "cd"] == ["board_closed"] * 2
    assert hall.seek("a") == first


def test_whoever_keeps_calling_matches_off_pays_for_the_tables_and_the_other_does_not():
    hall, spoiler = Hall(settings={"max_bytes_per_caller": 50_000}), Caller("192.0.2.2", local=False)

    def spoil():
        for _ in range(100):
            assert hall.seek("a") == WAITING
            hall.seek("b", caller=spoiler)
            hall.apps.queues.leave("chat", "b")

    with pytest.raises(NoRoom, match="this caller has stored more"):
        spoil()
    assert [hall.sit(match) for match in hall.pair("a", "c")][1]["status"] == "playing"


@pytest.mark.parametrize(
    ("rival", "caller", "proves"),
    [
        (f"guest-{'b' * 24}", ADDRESS, False),
        (f"guest-{'b' * 24}", Caller("192.0.2.2", local=False), True),
        (f"guest-{'b' * 24}", Caller(ADDRESS.name, local=False, keyed=True), True),
        ("vouched for", ADDRESS, True),
    ],
)
def test_a_guest_at_ones_own_address_proves_no_skill(rival, caller, proves):
    hall, own = Hall(), f"guest-{'a' * 24}"
    board, seasoned = hall.apps.boards.queue("chat", "quick"), RatedRecord(user=rival, games=10, began=1)
    hall.stores.boards.swap(board, [Swap(rival, b"", seasoned.stored)])
    hall.apps.queues.seek(Player("chat", own, None), ADDRESS, "quick")
    hall.apps.queues.seek(Player("chat", rival, None), caller, "quick")
    (record,) = hall.stores.boards.records(board, [own])
    (held,) = RatedRecord.read(record).playing.values()
    assert (held.rivals[0].proves, b"192.0.2" in record) == (proves, False)


def test_a_rematch_is_no_queues_game_and_waits_as_long_as_any():
    hall = Hall()
    seat, _ = (hall.sit(match) for match in hall.pair())
    hall.ask("resign", seat)
    again = hall.rematch(seat)
    assert not again.keys() & {"queue", "board", "start_seconds"}
    assert hall.load(again["id"]).start_seconds == 600
    assert hall.rematch({"id": seat["id"]}, caller=hall.as_app)["id"] == again["id"]
