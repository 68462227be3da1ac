"""What players cost, when they are forgotten, and what a crash or a race leaves."""

import pytest

from dicewright_service.apps.player import RENAMES_A_DAY
from dicewright_service.apps.players import CLAIMED_AT_ONCE, LEASE_SECONDS
from dicewright_service.runtime.settings import DAY
from dicewright_service.sessions.errors import NoRoom, Refused
from dicewright_service.stores import StoreUnavailable
from dicewright_service.stores.lists import Filter
from tests.support.worker import ADDRESS, Worker, fresh_key

HOUSE = "~house"


class Guest:
    def __init__(self, worker, app="chat", name="Ada"):
        self.worker, self.players, self.app = worker, worker.apps.players, app
        made = self.players.new_guest(app, name, ADDRESS)
        self.user, self.token = made["user"], made["token"]

    @property
    def is_there(self):
        """Without the visit that a request would be."""
        return self.players.has(self.app, self.user)

    def find(self, **how):
        return self.players.find(self.token, **how)

    def rename(self, name):
        return self.players.rename_self(self.find(), name, ADDRESS)

    def sit(self, **setup):
        table = self.worker.open("pool-challenge", self.user, **setup)
        return self.worker.join({**table, **table["invites"][0]}, name=self.find().name)

    def seek(self, player=None):
        return self.worker.apps.queues.seek(player or self.find(), ADDRESS, "sevens")


@pytest.fixture
def worker():
    return Worker()


def after(worker, seconds):
    worker.now += seconds
    worker.apps.players.do_chores()


def name_at(worker, id):
    return worker.load(id).seats[0].name


def failing(*_):
    raise StoreUnavailable


def test_guests_who_never_played_go_after_a_month_however_often_they_looked_in(worker):
    idle, waiting, player = [Guest(worker) for _ in range(CLAIMED_AT_ONCE + 1)], Guest(worker), Guest(worker)
    own = worker.apps.players.new_token("chat", "ada", None, worker.as_app)
    worker.open("pool-challenge", waiting.user)
    player.sit()
    after(worker, 30 * DAY - 1)
    assert all(guest.find() for guest in (*idle, waiting))
    after(worker, 1)
    assert not any(guest.is_there for guest in (*idle, waiting))
    assert {it.user for it in worker.apps.players.search(None, "")} == {player.user, "ada"}
    after(worker, 3650 * DAY)
    assert worker.apps.players.find(own["token"]).user == "ada"


def test_a_guest_who_has_played_is_erased_whole_after_a_year_away(worker):
    worker.apps.boards.put(worker.app, "b", {"game": "pool-challenge"})
    away, back = Guest(worker), Guest(worker)
    seat, _ = away.sit(board="b"), back.sit(board="b")
    after(worker, 200 * DAY)
    back.find()
    after(worker, 165 * DAY)
    assert away.is_there
    after(worker, DAY)
    entries = worker.apps.boards.page("chat", "b", {"limit": 9})["entries"]
    assert (away.is_there, name_at(worker, seat["id"]), [it["user"] for it in entries]) == (False, None, [back.user])
    assert worker.apps.lists.page("chat", Filter(user=away.user), "", 9)["sessions"] == []
    after(worker, 199 * DAY)
    assert back.is_there
    after(worker, DAY)
    assert list(worker.stores.players.all()) == []


def test_a_visit_writes_once_a_day_and_is_answered_by_a_store_that_takes_no_write(worker, monkeypatch):
    (guest := Guest(worker)).sit()
    tries = []
    monkeypatch.setattr(worker.stores.players, "swap", lambda *_: failing(tries.append(1)))
    for seconds in (0, DAY - 1, 1):
        worker.now += seconds
        assert guest.find().name == "Ada"
    assert len(tries) == 1


@pytest.mark.parametrize("finisher", ["the player", "the chores"])
def test_an_erasing_that_is_broken_off_is_finished(worker, monkeypatch, finisher):
    seat = (guest := Guest(worker)).sit()
    with monkeypatch.context() as patch, pytest.raises(StoreUnavailable):  # noqa: PT012
        patch.setattr(worker.apps.erasing, "forget", failing)
        guest.players.forget("chat", guest.user, by_player=True)
    with pytest.raises(Refused, match="player's token"):
        guest.find()
    if finisher == "the player":
        guest.players.forget(*guest.find(even_if_erasing=True)[:2], by_player=True)
    else:
        after(worker, LEASE_SECONDS)
    assert (name_at(worker, seat["id"]), list(worker.stores.players.all())) == (None, [])


def test_an_app_that_gives_a_half_erased_user_a_token_finishes_the_erasing_first(worker, monkeypatch):
    players = worker.apps.players
    old = players.new_token("chat", "ada", "Ada", worker.as_app)["token"]
    seat = worker.join(worker.open("pool-challenge", "ada"), "ada", name="Ada")
    with monkeypatch.context() as patch, pytest.raises(StoreUnavailable):  # noqa: PT012
        patch.setattr(worker.apps.erasing, "forget", failing)
        players.forget("chat", "ada")
    with pytest.raises(Refused, match="player's token"):
        players.find(old, even_if_erasing=True)
    new = players.new_token("chat", "ada", None, worker.as_app)["token"]
    assert name_at(worker, seat["id"]) is None
    after(worker, LEASE_SECONDS)
    assert players.find(new) == ("chat", "ada", None)


def test_a_renaming_that_is_broken_off_is_finished_by_the_chores(worker, monkeypatch):
    seat = (guest := Guest(worker)).sit()
    with monkeypatch.context() as patch, pytest.raises(StoreUnavailable):  # noqa: PT012
        patch.setattr(worker.apps.erasing, "rename_user", failing)
        guest.rename("Grace")
    after(worker, LEASE_SECONDS)
    assert name_at(worker, seat["id"]) == "Grace"
    after(worker, 31 * DAY)
    assert guest.is_there


@pytest.mark.parametrize("overtaker", ["a renaming", "an erasing"])
def test_a_renaming_that_is_overtaken_leaves_its_name_nowhere(worker, monkeypatch, overtaker):
    seat, tables_of = (guest := Guest(worker)).sit(), worker.apps.lists.tables_of

    def overtaken(*whose):
        monkeypatch.undo()
        found = tables_of(*whose)
        guest.rename("Later") if overtaker == "a renaming" else guest.players.forget(*whose)
        return found

    monkeypatch.setattr(worker.apps.lists, "tables_of", overtaken)
    guest.rename("Earlier")
    assert name_at(worker, seat["id"]) == ("Later" if overtaker == "a renaming" else None)


def test_erasing_takes_a_guest_out_of_the_queue(worker):
    (guest := Guest(worker, HOUSE)).seek()
    guest.players.forget(HOUSE, guest.user)
    assert Guest(worker, HOUSE).seek() == {"status": "waiting"}


def test_a_seek_that_was_on_its_way_during_an_erasing_leaves_the_guest_on_no_list(worker):
    player = (guest := Guest(worker, HOUSE)).find()
    guest.players.forget(HOUSE, guest.user)
    worker.now += 1
    guest.seek(player)
    assert Guest(worker, HOUSE).seek()["status"] == "matched"
    worker.done(b"{}")
    assert worker.apps.lists.tables_of(HOUSE, guest.user)
    after(worker, LEASE_SECONDS)
    assert worker.apps.lists.tables_of(HOUSE, guest.user) == []


def test_a_match_that_is_listed_only_after_a_renaming_gets_the_new_name(worker):
    (guest := Guest(worker, HOUSE)).seek()
    id = Guest(worker, HOUSE, "Bob").seek()["session"]
    guest.rename("Grace")
    worker.done(b"{}")
    after(worker, LEASE_SECONDS)
    assert {seat.name for seat in worker.load(id).seats} == {"Grace", "Bob"}


def test_a_player_may_take_only_a_few_names_a_day_and_the_operator_is_not_held_to_that(worker):
    guest = Guest(worker)
    for number in range(RENAMES_A_DAY):
        worker.now += 100
        guest.rename(str(number))
        guest.rename(str(number))
    with pytest.raises(NoRoom, match="5 times a day") as refused:
        guest.rename("One more")
    guest.players.rename("chat", guest.user, "Anon")
    assert (guest.find().name, refused.value.seconds) == ("Anon", pytest.approx(DAY - 400, abs=1))
    worker.now += refused.value.seconds
    assert guest.rename("One more").name == "One more"


def test_a_caller_with_no_bytes_left_gets_no_guest_no_name_and_no_seat(worker):
    seat, players = (guest := Guest(worker)).sit(), worker.apps.players
    players.new_token("chat", "ada", None, worker.as_app)
    worker.stores.quotas.charge(dict.fromkeys((ADDRESS.name, worker.as_app.name), 2 * DAY), worker.now)
    for request in (
        lambda: Guest(worker),
        lambda: guest.rename("Grace"),
        lambda: worker.commands.reclaim(seat["id"], guest.user, ADDRESS, fresh_key(secret=True)),
        lambda: players.new_token("chat", "bob", None, worker.as_app),
    ):
        with pytest.raises(NoRoom, match="bytes a day"):
            request()
    assert players.find(players.new_token("chat", "ada", None, worker.as_app)["token"]).user == "ada"
    players.forget("chat", guest.user, by_player=True)
    assert name_at(worker, seat["id"]) is None


def test_a_retried_return_gets_its_own_promise_though_that_was_the_tables_already(worker):
    """Within one second, the last to join is promised the very same on coming back."""
    users = [Guest(worker).user for _ in range(2)]
    table, key = worker.open("sevens", *users), fresh_key(secret=True)
    for invite in table["invites"]:
        joined = worker.join(table | invite)
    first = worker.done(worker.commands.reclaim(table["id"], users[1], ADDRESS, key))
    other = worker.done(worker.commands.reclaim(table["id"], users[0], ADDRESS, None))
    again = worker.done(worker.commands.reclaim(table["id"], users[1], ADDRESS, key))
    assert joined["promise"] == first["promise"] == again["promise"] != other["promise"]
