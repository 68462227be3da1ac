"""Making and reading rated boards, and the house's."""

import pytest

import dicewright
from dicewright import InvalidRequest
from dicewright._game import seats_of
from dicewright.host import BUILT_IN
from dicewright_odds import advise
from dicewright_service.apps import house
from dicewright_service.runtime.apps import HOUSE
from dicewright_service.sessions.errors import Refused
from tests.support.apps import board_path
from tests.support.games import register
from tests.support.rated import Rated
from tests.support.tables import expect
from tests.support.worker import Worker

RATED = {"game": "duel-quick", "ranking": "rating"}
MOST_EDGE = 0.04


@pytest.mark.parametrize("game", house.OPTIONS)
@pytest.mark.parametrize("choice", [0, -1])
def test_no_player_alone_drags_a_house_game_out_to_the_move_limit(game, choice):
    """The first legal move never banks, and the last always holds its points back."""
    state = dicewright.start(game, players=2, options=house.OPTIONS[game], seed="stalling").state
    while state.to_move is not None and state.moves_made < 1000:
        state = dicewright.step(state, dicewright.suggest(state) if state.to_move else state.legal_moves[choice]).state
    assert state.result["reason"] == "finished"


def test_a_rated_board_always_has_a_queue_whose_clock_resigns(on_disk):
    app = on_disk.other
    made = expect(app.http.put(board_path("rated"), json=RATED), 200)
    assert made["ranking"] == "rating"
    assert made["queue"] == {"clock": {"seconds": 60, "on_timeout": "resign"}, "lockstep": False}
    queue = {"clock": {"seconds": 5, "on_timeout": "resign"}, "lockstep": True, "computer_after": 3}
    assert expect(app.http.put(board_path("rated"), json=RATED | {"queue": queue}), 200) == made | {"queue": queue}
    assert expect(app.http.get(board_path("rated")), 200) == made | {"queue": queue, "entries": []}
    refused = expect(app.try_open("ada", "bob", game="duel-quick", board="rated"), 422)
    assert (refused["errors"][0]["pointer"], "only its queue" in refused["detail"]) == ("/board", True)


@pytest.mark.parametrize(
    ("fields", "pointer", "cause"),
    [
        ({"game": "pool-challenge"}, "/players", "2 or more"),
        ({"computers": [{"seat": 1}]}, "/computers", "computer_after"),
        ({"free_options": ["confirm_crits"]}, "/free_options", "rated board"),
        ({"max_games_per_user": 5}, "/max_games_per_user", "rated board"),
        ({"queue": {"clock": {"seconds": 9, "on_timeout": "move"}}}, "/queue/clock/on_timeout", '"resign"'),
        ({"queue": {"clock": {"seconds": 301}}}, "/queue/clock/seconds", "300"),
        ({"queue": {"computer_after": 0}}, "/queue/computer_after", "3600"),
        ({"queue": {}, "ranking": None}, "/queue", '"ranking": "rating"'),
        ({"ranking": "elo"}, "/ranking", "rating"),
    ],
)
def test_what_a_rated_board_cannot_have_is_refused_with_its_cause(on_disk, fields, pointer, cause):
    (error,) = expect(on_disk.other.http.put(board_path("refused"), json=RATED | fields), 422)["errors"]
    assert error["pointer"] == pointer
    assert cause in error["detail"]


def test_a_game_that_hides_can_be_rated_but_not_in_lockstep(monkeypatch):
    register(monkeypatch, "liars-dice")
    with pytest.raises(InvalidRequest, match="hides dice") as refusal:
        Rated(Worker(), "liars-dice", queue={"lockstep": True})
    assert refusal.value.pointer == "/queue/lockstep"
    board = Rated(Worker(), "liars-dice")
    board.beat("ada", "bob")
    assert board.moved() == {"ada": (1, 1), "bob": (1, -1)}


def test_once_a_board_has_a_game_its_queue_can_change_and_its_ranking_cannot():
    worker = Worker()
    Rated(worker).beat("ada", "bob")
    assert len(Rated(worker, queue={"lockstep": True}).entries()) == 2
    worker.apps.boards.put(worker.app, "plain", {"game": "duel-quick"})
    worker.open("duel-quick", "ada", "bob", board="plain")
    for name, setup in (("ladder", {"game": "duel-quick"}), ("plain", RATED)):
        with pytest.raises(Refused, match="set-up cannot change"):
            worker.apps.boards.put(worker.app, name, setup)


def test_a_board_that_is_not_rated_is_stored_as_ever_and_is_no_queue():
    worker = Worker()
    worker.apps.boards.put(worker.app, "plain", {"game": "tray"})
    stored = b'{"game":"tray","players":1,"options":{},"computers":[],"free_options":[]}'
    assert worker.stores.boards.get("chat", "plain").definition == stored
    with pytest.raises(Refused, match="the app has no queue"):
        worker.apps.boards.queue("chat", "plain")
    Rated(worker)
    with pytest.raises(Refused, match="ladder"):
        worker.apps.boards.queue("chat", "plain")


def test_the_house_has_a_queue_for_each_built_in_game_that_two_can_play():
    for_two = [game.id for game in BUILT_IN if seats_of(game).low <= 2 <= seats_of(game).high]
    assert list(house.boards()) == for_two


def test_a_board_of_the_houses_is_stored_by_its_first_seek_and_not_by_being_read():
    worker = Worker()
    boards = worker.apps.boards
    for query in ({}, {"user": "ada"}, {"search": "a"}):
        assert boards.page(HOUSE, "sevens", {"limit": 5, **query}, if_public=True)["entries"] == []
    assert {id for _, _, id in boards.queues(HOUSE)} == {""}
    assert worker.apps.ratings.of_user(HOUSE, "ada") == {}
    assert worker.stores.boards.all(HOUSE) == []
    stored = boards.queue(HOUSE, "sevens")
    assert worker.stores.boards.all(HOUSE) == [stored] == [boards.queue(HOUSE, "sevens")]
    assert boards.queues(HOUSE) == [(name, it, stored.id * (name == "sevens")) for name, it in house.boards().items()]
    assert boards.queues("chat") == []


def test_anybody_can_read_the_houses_ladders(hosted):
    page = expect(hosted.service.http.get(f"/v1/apps/{HOUSE}/boards/duel-advanced"), 200)
    queue = {"clock": {"seconds": 60, "on_timeout": "resign"}, "lockstep": True, "computer_after": 20}
    assert (page["players"], page["ranking"], page["queue"], page["entries"]) == (2, "rating", queue, [])


@pytest.mark.slow
@pytest.mark.parametrize("game", house.OPTIONS)
def test_neither_seat_has_much_of_an_edge_at_the_houses_tables(game):
    state = dicewright.start(game, players=2, options=house.OPTIONS[game]).state
    assert abs(advise(state)["values"][0] - 0.5) < MOST_EDGE
