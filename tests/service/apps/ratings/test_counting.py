"""Which games are rated, that each is rated once, and that no loser can get out of it."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from dicewright import commitment
from dicewright_service.apps.rated import MOST_TABLES
from dicewright_service.apps.scoring import UNSTORED_SECONDS
from dicewright_service.runtime.settings import DAY
from dicewright_service.sessions.change import Change
from dicewright_service.stores import Connection, Stores, StoreUnavailable
from tests.support.rated import Rated
from tests.support.servers import Redis
from tests.support.worker import Worker, fresh_key

ADA_WON = {"ada": (1, 1), "bob": (1, -1)}


@pytest.fixture
def worker():
    return Worker()


@pytest.fixture
def board(worker):
    return Rated(worker)


@pytest.fixture(scope="module")
def own_redis():
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def on_each(request):
    if request.param == "sqlite":
        yield Rated(Worker())
        return
    server = request.getfixturevalue("own_redis")
    server.client.flushall()
    with closing(Stores.on_redis(Connection(server.url))) as stores:
        yield Rated(Worker(stores))


def time_out(worker, seat):
    worker.wait(61)
    worker.ring(seat["id"])
    return worker.load(seat["id"])


def seat_both(worker, table):
    return [worker.join(table, user) for user in ("ada", "bob")]


def give_share(worker, seat, user):
    share = {"move": 1, "share": user, "next_commitment": commitment("next")}
    worker.commands.share(seat["id"], seat["token"], share, fresh_key())


def test_a_game_that_is_played_out_moves_both_ratings_and_tells_each_player_by_how_much(on_each):
    worker = on_each.worker
    table = worker.play_out(*on_each.start("ada", "bob"))
    won, lost = on_each.entries()
    assert table.standings[table.seat_of_user(won["user"])] == 1
    assert (won["rank"], lost["rank"], won["name"]) == (1, 2, won["user"].title())
    assert won["rating"] - 1500 == 1500 - lost["rating"] > 0
    for entry in (won, lost):
        figures = {"rating": entry["rating"], "deviation": entry["deviation"], "provisional": True, "games": 1}
        last = {"session": table.id, "change": entry["rating"] - 1500}
        assert worker.apps.ratings.of_user("chat", entry["user"]) == {"ladder": figures | last}
        assert worker.apps.ratings.rating_of(on_each.stored, entry["user"]) == entry["rating"]
    assert worker.apps.ratings.of_user("chat", "cyd") == {}
    assert worker.apps.ratings.rating_of(on_each.stored, "cyd") == 1500


def test_a_players_ratings_are_current_before_any_relay_has_run(board):
    board.resign_unheard(board.start("ada", "bob")[1])
    assert board.moved() == {}
    assert board.worker.apps.ratings.of_user("chat", "bob")["ladder"]["change"] < 0
    assert board.moved() == ADA_WON


@pytest.mark.parametrize("fails", ["before", "after"])
def test_a_game_counts_once_for_everybody_whenever_its_worker_dies(on_each, monkeypatch, fails):
    worker, swap = on_each.worker, on_each.worker.stores.boards.swap
    id = on_each.resign_unheard(on_each.start("ada", "bob")[1])["id"]

    def die(*arguments):
        if fails == "after":
            swap(*arguments)
        raise StoreUnavailable("killed")

    with monkeypatch.context() as patch:
        patch.setattr(worker.stores.boards, "swap", die)
        with pytest.raises(StoreUnavailable):
            worker.apps.relay.empty_outbox(id)
    assert on_each.moved() == (ADA_WON if fails == "after" else {})
    worker.apps.relay.empty_outbox(id)
    assert on_each.moved() == ADA_WON


def test_two_relays_that_count_a_game_at_once_count_it_once(on_each, monkeypatch):
    worker, swap = on_each.worker, on_each.worker.stores.boards.swap
    id = on_each.resign_unheard(on_each.start("ada", "bob")[1])["id"]

    def let_another_in_first(*arguments):
        monkeypatch.undo()
        worker.apps.relay.empty_outbox(id)
        return swap(*arguments)

    monkeypatch.setattr(worker.stores.boards, "swap", let_another_in_first)
    worker.apps.relay.empty_outbox(id)
    assert on_each.moved() == ADA_WON


def test_a_slow_worker_that_enters_a_table_after_it_was_rated_does_not_have_it_rated_again(board):
    worker, matches = board.worker, board.match("ada", "bob")
    new = worker.load(matches["ada"]["session"])
    assert worker.apps.ratings.enter(new, {}) == new
    worker.ask("resign", [board.join(*each) for each in matches.items()][1])
    assert worker.apps.ratings.enter(new, {}) == new
    assert worker.apps.ratings.count(worker.load(new.id)) == 0
    assert board.moved() == ADA_WON


@pytest.mark.parametrize("lockstep", [False, True])
def test_running_out_of_time_is_a_loss(worker, lockstep):
    board = Rated(worker, queue={"lockstep": lockstep})
    table = time_out(worker, board.start("ada", "bob")[0])
    assert board.moved() == {table.users[0]: (1, -1), table.users[1]: (1, 1)}


@pytest.mark.parametrize("staller", [0, 1])
def test_holding_back_a_share_is_a_loss_in_anybodys_turn(worker, staller):
    board = Rated(worker, queue={"lockstep": True})
    seats = sorted(board.start("ada", "bob"), key=lambda it: it["seat"])
    users = worker.load(seats[0]["id"]).users
    worker.act(seats[0], {"type": "roll"})
    give_share(worker, seats[1 - staller], users[1 - staller])
    time_out(worker, seats[0])
    assert board.moved() == {users[staller]: (1, -1), users[1 - staller]: (1, 1)}


@pytest.mark.parametrize("winner", range(3))
def test_seats_that_resigned_lose_to_all_however_their_stand_ins_do(worker, winner):
    board = Rated(worker, "pool-race", 3, options={"target": 2000})
    seats = board.start("ada", "bob", "cyd")
    for seat in seats[:2]:
        worker.ask("resign", seat)
    assert board.moved() == {}
    scores = [200 * (seat == seats[winner]["seat"]) for seat in range(3)]
    result = {"winners": [seats[winner]["seat"]], "scores": scores, "reason": "finished"}
    worker.apps.ratings.count(replace(worker.load(seats[0]["id"]), result=result))
    ratings = {entry["user"]: entry["rating"] for entry in board.entries()}
    assert ratings["cyd"] > 1500 > ratings["ada"] == ratings["bob"]


def test_a_table_of_three_is_rated_by_its_standings(worker):
    board = Rated(worker, "sevens", 3)
    table = worker.play_out(*board.start("ada", "bob", "cyd"))
    assert {it["user"]: it["rank"] for it in board.entries()} == dict(zip(table.users, table.standings, strict=True))


def test_a_player_who_is_erased_in_mid_game_still_gives_the_other_the_win(on_each):
    _, bob = on_each.start("ada", "bob")
    on_each.worker.apps.players.forget("chat", "bob", by_player=True)
    on_each.worker.ask("resign", bob)
    assert on_each.moved() == {"ada": (1, 1)}
    assert on_each.record("bob").stored == b""


def test_a_record_keeps_no_rivals_id(board):
    board.beat("ada", "rival-1")
    board.start("ada", "rival-2")
    assert b"rival" not in board.record("ada").stored


def test_a_player_who_has_spent_their_allowance_still_loses(board):
    worker, (_, bob) = board.worker, board.start("ada", "bob")
    accounts = worker.load(bob["id"]).seats[bob["seat"]].meter.accounts
    worker.stores.quotas.charge({account.name: 9 * DAY for account in accounts}, worker.now)
    worker.ask("resign", bob)
    assert board.moved() == ADA_WON


def test_only_three_games_of_a_pair_count_in_any_day_and_each_table_says_so_from_the_start(board):
    worker = board.worker
    assert "board" in board.beat("ada", "bob")
    worker.now += DAY / 2
    assert ["board" in board.beat("bob", "ada") for _ in range(3)] == [True, True, False]
    assert "board" in board.beat("ada", "cyd")
    worker.now += DAY / 2 + 1
    assert ["board" in board.beat("ada", "bob") for _ in range(2)] == [True, False]
    assert (board.record("ada").games, board.record("bob").games) == (5, 4)


def test_a_lost_game_cannot_be_pushed_out_of_the_days_three_by_finishing_others_first(board):
    lost, *others = (board.start("ada", "bob") for _ in range(4))
    assert ["board" in seats[0] for seats in (lost, *others)] == [True, True, True, False]
    for ada, _ in others:
        board.worker.ask("resign", ada)
    board.worker.ask("resign", lost[1])
    assert (board.record("bob").games, board.record("bob").session) == (3, lost[1]["id"])
    assert board.record("bob").change < 0


def test_a_player_has_only_so_many_rated_tables_at_once(board):
    tables = [board.start("ada", f"rival-{number}")[0] for number in range(MOST_TABLES + 1)]
    assert ["board" in table for table in tables] == [True] * MOST_TABLES + [False]


def test_tables_that_never_start_use_up_none_of_the_three_even_before_a_relay_has_run(board):
    for _ in range(4):
        board.match("ada", "bob")
        for user in ("ada", "bob"):
            board.worker.apps.queues.leave("chat", user)
    assert ["board" in board.beat("ada", "bob") for _ in range(4)] == [True, True, True, False]
    assert board.record("ada").playing == {}


def test_nor_do_tables_that_a_crash_kept_from_being_stored(board):
    worker = board.worker
    new = replace(worker.load(board.beat("ada", "bob")["id"]), result=None)
    assert [bool(worker.apps.ratings.enter(replace(new, id=id * 32), {}).owner.board) for id in "aabc"] == [1, 1, 1, 0]
    worker.wait(UNSTORED_SECONDS + 17)
    assert ["board" in board.beat("ada", "bob") for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize("ending", [Change.abort, Change.void])
def test_a_game_that_the_app_ends_or_the_store_voids_leaves_nothing(board, ending):
    ada, _ = board.start("ada", "bob")
    board.worker.done(board.worker.sessions.transactions.change(ada["id"], ending)[1])
    assert board.record("ada").stored == board.record("bob").stored == b""


def test_a_game_with_a_computer_does_not_count(worker):
    board = Rated(worker, "sevens", 3, queue={"computer_after": 1})
    board.match("ada", "bob")
    worker.wait(1)
    table = worker.play_out(*board.start("ada", "bob"))
    assert table.standings
    assert board.record("ada").stored == board.record("bob").stored == b""


@pytest.mark.parametrize("opener", ["player", "app"])
def test_a_rematch_does_not_count(board, opener):
    worker, (ada, bob) = board.worker, board.start("ada", "bob")
    worker.ask("resign", bob)
    again = worker.rematch(ada) if opener == "player" else worker.rematch({"id": ada["id"]}, caller=worker.as_app)
    worker.ask("resign", seat_both(worker, again)[0])
    assert worker.load(again["id"]).standings
    assert board.moved() == ADA_WON


def test_a_game_counts_for_no_board_that_has_taken_its_boards_name(worker):
    def remake(**fields):
        worker.apps.boards.delete("chat", "ladder")
        worker.apps.boards.put(worker.app, "ladder", {"game": "duel-quick", **fields})

    remake()
    plain = worker.open("duel-quick", "ada", "bob", board="ladder")
    plain_seat = seat_both(worker, plain)[0]
    remake(ranking="rating")
    board = Rated(worker)
    rated_seat = board.start("ada", "bob")[0]
    board.beat("ada", "bob")
    worker.ask("resign", plain_seat)
    assert board.moved() == ADA_WON

    remake()
    plain = worker.open("duel-quick", "ada", "bob", board="ladder")
    worker.ask("resign", seat_both(worker, plain)[1])
    worker.ask("resign", rated_seat)
    assert [(it["user"], it["score"], it["games"]) for it in board.entries()] == [("ada", 1, 1), ("bob", 0, 1)]


def test_a_name_is_changed_and_a_user_erased_on_a_rated_board(board):
    apps, id = board.worker.apps, board.beat("ada", "bob")["id"]
    assert apps.erasing.rename_user("chat", "ada", "Zoë") == (1, 1)
    assert [(it["user"], it["name"]) for it in board.entries(search="zoe")] == [("ada", "Zoë")]
    apps.erasing.erase_table(id)
    assert board.moved() == ADA_WON
    assert apps.erasing.forget("chat", "ada")[1] == 1
    assert [(it["rank"], it["user"]) for it in board.entries()] == [(1, "bob")]


def test_a_rating_is_provisional_for_ten_games_and_is_listed_last_meanwhile(on_each):
    for number in range(9):
        on_each.beat(f"new-{number}", "ada")
    assert [(it["user"], it["provisional"]) for it in on_each.entries()][-1] == ("ada", True)
    on_each.beat("new-9", "ada")
    first, *others = on_each.entries()
    assert (first["user"], first["provisional"], first["games"]) == ("ada", False, 10)
    assert first["rating"] < min(it["rating"] for it in others)


def test_what_a_game_adds_to_the_records_is_counted_for_the_charge_once(board):
    worker, sizes = board.worker, [0]
    for _ in range(2):
        table = worker.load(board.resign_unheard(board.start("ada", "bob")[1])["id"])
        grown = [worker.apps.ratings.count(table) for _ in range(2)]
        entries = worker.stores.quotas.overhead.entry
        sizes.append(sum(len(board.record(user).stored) + entries for user in table.users))
        assert grown[1] == 0
        assert grown[0] >= sizes[-1] - sizes[-2] > 0
