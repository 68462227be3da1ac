"""A phone with no key: its guest, and one call from a queue to a started game."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.clients.api.flaky import Call, Holding, at
from tests.clients.api.queues import Queue
from tests.clients.engine.hosts import output_of
from tests.clients.native.driver import DART, DART_VM, KOTLIN, Thrown, java
from tests.clients.native.seats import saved, statuses, thrown
from tests.docs.pages import ROOT, blocks
from tests.support.apps import App
from tests.support.servers import Service, wait_until
from tests.support.tables import expect

CLUB = App(guests=True)
# A turn scores 18 at most, so no game is over before each seat has moved.
SHORT = {"dice": 3, "target": 19}


@pytest.fixture(scope="module")
def house():
    """No seek lapses here, so one that has gone was left."""
    with Service("--no-rate-limit", "--apps", CLUB.entry, "--seek-seconds", 300, "--log-level", "warning") as server:
        yield server


@pytest.fixture
def queue(house):
    return Queue(house.http, CLUB, "pool-race", SHORT)


@pytest.fixture
def token(client):
    return client.create_player(app=CLUB.name)["token"]


@pytest.fixture
def rival(queue):
    """Already in the queue."""
    (rival := queue.player()).seek()
    return rival


class Search:
    """A quick match in the background."""

    def __init__(self, client, **how):
        self._client, self._handle = client, secrets.token_hex(4)
        pool = ThreadPoolExecutor(1)
        self.result = pool.submit(client.quick_match, handle=self._handle, **how).result
        pool.shutdown(wait=False)

    def told(self):
        return self._client.told(handle=self._handle)

    def cancel(self):
        wait_until(lambda: self.told() is not None, "the call")
        self._client.cancel(handle=self._handle)

    def is_cancelled(self):
        return "Cancel" in thrown(self.result).kind


@pytest.fixture
def search(client, token, queue, tickets):
    return lambda **how: Search(client, **{"token": token, "queue": queue.name, "tickets": tickets, **how})


def view_of(player):
    return player.standing()[2]


def has_sat_down(tickets):
    """Once the join's answer is saved."""
    wait_until(lambda: list(Path(tickets).glob("*/ticket.json")) and "token" in saved(tickets), "a seat")
    return saved(tickets)["session"]


def test_a_guest_is_made_renamed_and_erased(client):
    made = client.create_player(name="Ada")
    token = made.pop("token")
    assert client.get_player(token=token) == {"user": made["user"], "name": "Ada", "ratings": {}}
    assert client.rename_player(token=token, name="Zoë 🎲")["name"] == "Zoë 🎲"
    assert thrown(client.rename_player, token=token, name="\a").kind == "InvalidRequestException"
    assert "name" not in client.rename_player(token=token, name="")
    assert client.list_player_sessions(token=token) == {"sessions": []}

    assert "sevens" in [queue["queue"] for queue in client.list_queues()]
    assert client.get_public_board(app="~house", board="sevens")["entries"] == []
    assert client.seek(token=token, queue="sevens", wait=0) == {"status": "waiting"}
    client.leave_queue(token=token, queue="sevens")
    assert not any(queue["waiting"] for queue in client.list_queues(token=token))

    client.delete_player(token=token)
    assert thrown(client.get_player, token=token).kind == "UnauthorizedException"


def test_the_pages_program_meets_a_stranger_in_lockstep_and_both_ratings_move(language, client, house, proxy, tmp_path):
    source = KOTLIN / "src/example/kotlin/Stranger.kt" if language == "kotlin" else DART / "example/stranger.dart"
    assert source.read_text() in [text for _, text in blocks((ROOT / f"docs/{language}.md").read_text(), language)]
    command = java("StrangerKt") if language == "kotlin" else [DART_VM, source]
    queue, settings = secrets.token_hex(4), {"lockstep": True, "clock": {"seconds": 300}}
    board = {"game": "pool-race", "options": SHORT, "ranking": "rating", "queue": settings, "public": True}
    expect(house.http.put(f"/v1/boards/{queue}", json=board, headers={"X-API-Key": CLUB.keys[0]}), 200)
    assert queue in [it["queue"] for it in client.list_queues(app=CLUB.name)]
    token = client.create_player(name="Bo & co", app=CLUB.name)["token"]

    with ThreadPoolExecutor() as pool:
        program = pool.submit(output_of, [*command, proxy.url, CLUB.name, queue], tmp_path)
        player = client.quick_match(token=token, queue=queue, tickets=str(tmp_path / "own"), lockstep=True)
        assert view_of(player)["status"] == "playing"
        player.play_out()
    checked, (seat, _, view) = player.verify(), player.standing()
    assert (checked["verdict"], statuses(checked)["unforeseen"]) == ("verified", "passed")
    rating, change, session = client.rating(token=token, queue=queue)
    assert (rating, session, change > 0) == (1500 + change, view["id"], seat in view["result"]["winners"])

    ladder = {it["name"]: it["rating"] for it in client.get_public_board(app=CLUB.name, board=queue)["entries"]}
    theirs = f"Rating {ladder['Ada']} ({ladder['Ada'] - 1500})"
    assert program.result().splitlines()[-3:] == ["matched", "verified", theirs]
    (found,) = client.get_public_board(app=CLUB.name, board=queue, search="o & c")["entries"]
    assert found["rating"] == rating != ladder["Ada"]
    assert not any("X-API-Key" in request.headers for request in proxy.requests + proxy.upgrades)


def test_a_no_show_leaves_no_ticket_and_the_next_match_is_played(client, search, queue, rival, token, tickets):
    sought = search()
    first = has_sat_down(tickets)
    rival.leave()
    wait_until(lambda: sought.told() == ["matched", "waiting"] and queue.waiting(), "another seek")
    other = queue.player().join()
    view = view_of(sought.result())
    assert (view["id"], view["status"], sought.told()) == (other["id"], "playing", ["matched", "waiting", "matched"])
    assert [folder.name for folder in Path(tickets).iterdir()] == [f"table-{view['id']}"]

    wait_until(lambda: client.list_player_sessions(token=token, status="finished")["sessions"], "the list")
    wait_until(lambda: client.list_player_sessions(token=token, status="playing")["sessions"], "the list")
    newest = client.list_player_sessions(token=token, limit=1)
    older = client.list_player_sessions(token=token, cursor=newest["next_cursor"])
    assert [table["id"] for table in newest["sessions"] + older["sessions"]] == [view["id"], first]


def test_a_cancel_hangs_up_the_long_poll_and_leaves_the_queue(search, queue, proxy):
    proxy.fault = holding = Holding()
    sought = search()
    assert holding.began.wait(60)
    assert queue.waiting() == 1
    sought.cancel()
    assert holding.hung_up.wait(30)  # well before the poll's own time-out, of 85 seconds
    assert sought.is_cancelled()
    assert (queue.waiting(), sought.told()) == (0, ["waiting"])


def test_a_cancel_at_the_table_frees_the_other_player(search, rival, house, tickets):
    sought = search()
    id = has_sat_down(tickets)
    sought.cancel()
    assert sought.is_cancelled()
    assert house.http.get(f"/v1/sessions/{id}").json()["status"] == "finished"
    assert rival.seek() == {"status": "waiting"}


@pytest.fixture
def started_unheard(search, queue, proxy):
    """A search whose game has started, though the answer to its join never comes."""

    def begin():
        (rival := queue.player()).seek()
        started = threading.Event()

        def fault(call):
            call.drop_answer()
            rival.join()
            started.set()
            call.stall()

        proxy.fault = at("/seats", fault)
        sought = search()
        assert started.wait(60)
        return sought

    return begin


def test_a_cancel_that_comes_too_late_gives_the_seat(started_unheard, search):
    for _ in range(10):
        sought = started_unheard()
        sought.cancel()
        with suppress(Thrown):
            player = sought.result()
            break
        search().result().resign()  # a busy machine needed more than the moment that a cancel allows
    else:
        pytest.fail("no cancel gave the seat")
    assert view_of(player)["status"] == "playing"
    assert player.resign()["status"] == "finished"


def test_a_cancel_does_not_wait_for_a_dead_connection_and_the_next_call_has_the_seat(started_unheard, search, proxy):
    sought = started_unheard()
    proxy.fault = Call.stall
    sought.cancel()
    with pytest.raises(Thrown, match="Cancel"):
        sought.result(50)  # a request's own time-out is 60 seconds
    proxy.fault = Call.forward
    assert view_of(search().result())["status"] == "playing"


def test_a_second_tap_gets_the_same_seat_even_if_the_list_is_behind(search, rival, proxy, tickets):
    proxy.fault = lambda call: call.answer(200, {"sessions": []}) if "/me/" in call.route else call.forward()
    taps = search(), search()
    id = has_sat_down(tickets)
    rival.join()
    assert [view_of(tap.result())["id"] for tap in taps] == [id, id]
    assert [request.method for request in proxy.sent_to("/seek")] == ["PUT"]


def test_a_running_game_that_only_the_store_has_is_taken_up(client, connect, search, queue, rival, token, tickets):
    match = client.seek(token=token, queue=queue.name)
    connect().join(id=match["session"], invite=match["invite"], tickets=tickets)
    rival.join()
    wait_until(lambda: client.list_player_sessions(token=token)["sessions"], "the list")
    assert view_of(search().result())["id"] == match["session"]

    more = search(another=True)
    wait_until(queue.waiting, "a second seek")
    more.cancel()
    assert more.is_cancelled()


def test_a_failure_names_its_cause_and_leaves_the_queue(engine, search, queue, rival):
    assert thrown(search(token="0" * 72).result).kind == "UnauthorizedException"
    assert thrown(search(queue="no such/queue").result).kind == "NotFoundException"
    assert thrown(search(lockstep=True).result).kind == "NotLockstepException"
    assert (rival.seek(), queue.waiting()) == ({"status": "waiting"}, 1)
    engine.rig(broken="session")
    assert "broken" in thrown(search(own_store=True).result).message
    assert (rival.seek(), queue.waiting()) == ({"status": "waiting"}, 1)


def test_a_seat_is_reclaimed_on_another_phone_and_back(client, connect, search, rival, token, tickets, tmp_path):
    sought = search()
    has_sat_down(tickets)
    theirs, lost = rival.join(), sought.result()
    id, folder = theirs["id"], str(tmp_path / "new")
    found = connect().reclaim(id=id, token=token, tickets=folder)
    assert (found.standing()[0], saved(folder)["session"]) == (1 - theirs["seat"], id)
    assert thrown(lost.resign).kind == "UnauthorizedException"

    client.reclaim(id=id, token=token, tickets=tickets)
    assert thrown(found.resign).kind == "UnauthorizedException"
    back = connect().resume(id=id, tickets=tickets)
    back.resign()
    assert back.verify()["verdict"] == "consistent"


def test_a_lockstep_seat_that_cannot_be_reclaimed_plays_on(client, house, token, tickets):
    queue = Queue(house.http, CLUB, "pool-race", SHORT, lockstep=True, computer_after=1)
    player = client.quick_match(token=token, queue=queue.name, tickets=tickets)
    seat, _, view = player.standing()
    assert view["seats"][1 - seat]["computer"] == "normal"
    assert thrown(client.reclaim, id=view["id"], token=token, tickets=tickets).kind == "CannotReclaimException"
    player.play_out()
    assert player.verify()["verdict"] == "verified"
