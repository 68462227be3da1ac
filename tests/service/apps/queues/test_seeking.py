"""The queues' routes, on a real service and every kind of store."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import quote

import httpx
import pytest

from tests.support.apps import App
from tests.support.halves import slow
from tests.support.lockstep import LockstepTable
from tests.support.servers import Service, wait_until
from tests.support.stores import new_store
from tests.support.tables import Table, expect, refusal

WAITING = {"status": "waiting"}


class Seeker:
    def __init__(self, http, player, queue):
        self.http, self.user = http, player["user"]
        self.headers = {"Authorization": f"Bearer {player['token']}"}
        self.path = f"/v1/queues/{quote(queue, safe='')}/seek"

    def try_seek(self, **query):
        return self.http.put(self.path, params=query, headers=self.headers)

    def seek(self, **query):
        return expect(self.try_seek(**query), 200)

    def leave(self):
        return self.http.delete(self.path, headers=self.headers)

    def table(self, match, kind=Table):
        view = expect(self.http.get(f"/v1/sessions/{match['session']}"), 200)
        return kind(self.http, opened={**view, "invite": match["invite"]})


def new_queue(app, name=None, **fields):
    return app.put_board(name, **{"game": "sevens", "players": 2, "ranking": "rating", **fields})


def seeker(app, queue, http=None, **fields):
    player = expect(app.http.post("/v1/players", json={"user": secrets.token_hex(4), **fields}), 201)
    return Seeker(http or app.http, player, queue)


def listed(app, queue):
    return next(each for each in expect(app.http.get("/v1/queues"), 200)["queues"] if each["queue"] == queue)


def until_waiting(app, queue):
    wait_until(lambda: listed(app, queue)["waiting"], "a seeker")


def test_two_seekers_meet_at_a_table_that_each_can_verify(hosted):
    queue = new_queue(app := hosted.other, f"a/b {{é}} {secrets.token_hex(4)}")
    first, second = seeker(app, queue, name="Ada"), seeker(app, queue)
    with ThreadPoolExecutor() as pool:
        polled = pool.submit(first.seek, wait=60)
        until_waiting(app, queue)
        matches = [second.seek(), polled.result()]
    table, other = second.table(matches[0]), first.table(matches[1])
    assert (table.id, table.opened["queue"], table.opened["board"]) == (other.id, queue, queue)
    assert {seat["user"]: seat.get("name") for seat in table.opened["seats"]} == {first.user: "Ada", second.user: None}
    joined = table.join()
    assert joined["seats"][joined["seat"]]["user"] == second.user
    assert refusal(table.try_join()) == (409, "seat_taken")
    other.join()
    table.players |= other.players
    table.play_out()
    assert [table.verify(seat)["verdict"] for seat in (0, 1)] == ["verified"] * 2


def test_a_queue_is_listed_with_its_set_up_and_how_many_wait(hosted):
    queue = new_queue(hosted.other, queue={"clock": {"seconds": 30}, "lockstep": True, "computer_after": 900})
    player = seeker(hosted.other, queue)
    assert player.seek() == WAITING
    assert listed(hosted.other, queue) == {
        **{"queue": queue, "game": "sevens", "players": 2, "options": {"target": 77}, "waiting": 1},
        **{"clock": {"seconds": 30, "on_timeout": "resign"}, "lockstep": True, "computer_after": 900},
    }
    assert [expect(player.leave(), 200) for _ in range(2)] == [{"deleted": queue}] * 2
    assert listed(hosted.other, queue)["waiting"] == 0


def test_a_long_poll_ends_with_a_computer_at_a_lockstep_table(hosted):
    player = seeker(hosted.other, new_queue(hosted.other, queue={"lockstep": True, "computer_after": 1}))
    view = player.table(player.seek(wait=60), LockstepTable).join()
    assert (view["status"], view["lockstep"]) == ("playing", True)
    assert view["seats"][1 - view["seat"]]["computer"] == "normal"


@pytest.mark.parametrize("how", ["left", "moved", "erased"])
def test_a_long_poll_does_not_put_back_a_player_who_has_gone(hosted, how):
    queue, next_queue = new_queue(app := hosted.other), new_queue(app)
    player = seeker(app, queue)
    ends = {
        "left": ("DELETE", player.path),
        "moved": ("PUT", f"/v1/queues/{next_queue}/seek"),
        "erased": ("DELETE", "/v1/players/me"),
    }
    with ThreadPoolExecutor() as pool:
        polled = pool.submit(player.try_seek, wait=60)
        until_waiting(app, queue)
        expect(app.http.request(*ends[how], headers=player.headers), 200)
        assert refusal(polled.result()) == (409, "seek_ended")
    assert listed(app, queue)["waiting"] == 0


def test_a_queue_that_is_not_there_is_refused_and_the_seek_in_another_stands(hosted):
    queue, unrated = new_queue(hosted.other), hosted.other.put_board()
    player = seeker(hosted.other, queue)
    player.seek()
    for name in ("misspelt", unrated):
        player.path = f"/v1/queues/{name}/seek"
        assert [refusal(player.try_seek()), refusal(player.leave())] == [(404, "not_found")] * 2
    assert listed(hosted.other, queue)["waiting"] == 1


@pytest.mark.parametrize("kind", ["disk", slow("redis"), slow("cluster")])
def test_a_crowd_on_two_replicas_is_paired_off_once_each(kind, tmp_path):
    with ExitStack() as stack, ThreadPoolExecutor(40) as pool:
        app, flags = App(), (*new_store(stack, kind, tmp_path), "--seek-seconds", 600)
        replicas = [stack.enter_context(Service(*flags, env={"DICEWRIGHT_APPS": app.entry})) for _ in range(2)]
        stack.enter_context(app.connect(replicas[0].url))
        queue = new_queue(app)
        crowd = [seeker(app, queue, replicas[number % 2].http) for number in range(40)]
        matches = list(pool.map(lambda each: each.seek(wait=60), crowd))
        assert set(Counter(match["session"] for match in matches).values()) == {2}
        wait_until(lambda: len(app.listed(limit=100)) >= 20, "the lists")
        seated = [(seat["user"], table["id"]) for table in app.listed(limit=100) for seat in table["seats"]]
    assert sorted(seated) == sorted((each.user, match["session"]) for each, match in zip(crowd, matches, strict=True))


def test_a_seek_outlasts_its_lapse_while_it_is_polled_and_lapses_once_its_caller_has_hung_up():
    app = App()
    with Service("--seek-seconds", 2, env={"DICEWRIGHT_APPS": app.entry}) as service, app.connect(service.url):
        patient = seeker(app, new_queue(app, queue={"computer_after": 3}))
        assert patient.seek(wait=60)["status"] == "matched"
        hasty = seeker(app, queue := new_queue(app))
        with pytest.raises(httpx.ReadTimeout):
            app.http.put(hasty.path, params={"wait": 60}, headers=hasty.headers, timeout=1)
        wait_until(lambda: not listed(app, queue)["waiting"], "the lapse", seconds=30)
