"""A token is held to the table at every delivery, and a socket follows each seat apart."""

import secrets
from contextlib import contextmanager

import psutil
import pytest

from tests.support.apps import AppTable
from tests.support.hidden import SHAKE, bearer, bid, cups_in, shaken
from tests.support.servers import Service
from tests.support.sockets import Socket
from tests.support.tables import Stream, Table, expect, refusal

UNAUTHORIZED = (401, "unauthorized")


@pytest.fixture(params=["first", "second"])
def replica(house, request):
    """The one that makes the changes, or the other."""
    return getattr(house, request.param)


class Listening:
    """A token's stream, follow and long-poll."""

    def __init__(self, stack, replica, table, token):
        version = table.view()["version"]
        self.stream = stack.enter_context(Stream(replica.url, table, bearer(token), after=version))
        self.socket = stack.enter_context(Socket(replica.url))
        self.follow_id = self.socket.ask(follow=table.id, token=token)["id"]
        self.poll = self.socket.send(method="GET", path=f"{table.path}?after={version}&wait=60", token=token)
        assert self.socket.ask(method="GET", path=table.path, token=token)["status"] == 200

    def assert_shut_out(self):
        ending = self.socket.push()
        assert (ending["follow_id"], ending["problem"]["status"]) == (self.follow_id, 401)
        assert self.socket.answer(self.poll)["status"] == 401
        assert self.stream.next() is None


@contextmanager
def paused(replica):
    workers = psutil.Process(replica.process.pid).children()
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()


def fresh_key():
    return {"Idempotency-Key": secrets.token_hex(16)}


def with_devices(house):
    """An app's table, its seats' tokens, and the key of the second join."""
    table = AppTable(house.first.http, opened=house.app.open("ada", "bob", game="liars-dice").opened)
    keys = [fresh_key(), fresh_key()]
    joins = [expect(table.try_join(headers=key, invite=table.invite(seat)), 201) for seat, key in enumerate(keys)]
    return table, [joined["token"] for joined in joins], keys[1]


def reinvite(house, table, user):
    return expect(house.app.http.post(f"{table.path}/invites", json={"user": user}), 201)["invite"]


def test_a_wrong_token_is_refused_and_the_hosts_is_a_watchers(house):
    table = shaken(house.first.http)
    for token in ("wrong", table.opened["invite"], shaken(table.http).players[0]["token"]):
        for path in ("", "?wait=60", "/events"):
            assert refusal(table.http.get(table.path + path, headers=bearer(token))) == UNAUTHORIZED
        with Socket(house.first.url) as socket:
            assert socket.ask(follow=table.id, token=token)["status"] == 401
    assert table.http.get(table.path, headers=bearer(table.opened["host_token"])).json() == table.view()


def test_whoever_leaves_is_shut_out_and_the_seats_next_holder_is_not(house, replica, stack):
    table, key = Table(house.first.http, "liars-dice"), fresh_key()
    token = expect(table.try_join(headers=key), 201)["token"]
    listening = Listening(stack, replica, table, token)
    left = expect(table.post("leave", token=token, key="k"), 200)
    listening.assert_shut_out()
    assert cups_in(expect(table.fill().act(0, SHAKE, 0), 200)) == {0}
    assert refusal(table.try_join(headers=key)) == UNAUTHORIZED
    assert refusal(table.http.get(table.path, headers=bearer(token))) == UNAUTHORIZED
    assert (expect(table.post("leave", token=token, key="k"), 200), left["state"]["seen_as"]) == (left, "watcher")
    assert listening.socket.ask(unfollow=table.id, token=token)["status"] == 200
    assert not cups_in(listening.socket.heard)


def test_a_revoked_token_is_shut_out_at_once_though_that_makes_no_update(house, replica, stack):
    table, tokens, key = with_devices(house)
    expect(table.act(None, SHAKE, 0, token=tokens[0]), 200)
    expect(table.act(None, bid(1), 1, token=tokens[0]), 200)
    expect(table.act(None, bid(2), 2, token=tokens[1], key="k"), 200)
    listening = Listening(stack, replica, table, tokens[1])
    invite = reinvite(house, table, "bob")
    listening.assert_shut_out()
    assert cups_in(expect(table.try_join(invite=invite), 201)) == {1}
    for _ in ("while it runs", "after its end"):
        assert refusal(table.act(None, bid(2), 2, token=tokens[1], key="k")) == UNAUTHORIZED
        assert refusal(table.try_join(headers=key, invite=table.invite(1))) == UNAUTHORIZED
        table.post("resign", token=tokens[0])


def test_a_replica_that_learns_of_a_revocation_and_a_shake_together_shows_nothing(house, stack):
    table, tokens, _ = with_devices(house)
    listening = Listening(stack, house.second, table, tokens[1])
    with paused(house.second):
        expect(table.try_join(invite=reinvite(house, table, "bob")), 201)
        expect(table.act(None, SHAKE, 0, token=tokens[0]), 200)
    listening.assert_shut_out()
    assert not cups_in(listening.socket.heard)


def test_a_long_push_from_the_log_is_the_seats(house, stack):
    table = Table(house.first.http, "liars-dice", players=3)
    token = table.join(seat=1)["token"]
    socket = stack.enter_context(Socket(house.second.url))
    socket.follow(table, token=token)
    with paused(house.second):
        for _ in range(45):
            expect(table.post("leave", table.join(name="🎲" * 40)["seat"]), 200)
        version = expect(table.fill().act(0, SHAKE, 0), 200)["version"]
    pushed = socket.pushed_until(version)[-1]
    assert (len(pushed["updates"]) > 80, cups_in(pushed["state"]), cups_in(pushed["updates"])) == (True, {1}, {1})


def test_an_app_sees_only_the_seats_that_it_plays_for(house):
    table = house.app.open("ada", "bob", "cy", game="liars-dice")
    for user in ("ada", "bob"):
        table.seat(user)
    expect(table.try_join(house.first.http, invite=table.invite(2)), 201)
    first = expect(table.act(0, SHAKE, 0, key="k"), 200)
    assert [cups_in(table.view(after=0, **it)) for it in ({"user": "ada"}, {"user": "bob"}, {})] == [{0}, {1}, set()]
    assert refusal(table.act(1, SHAKE, 0, key="k")) == (409, "stale_move")
    assert expect(table.act(0, SHAKE, 0, key="k"), 200) == first
    ours, theirs = house.app.keys[0], house.other.keys[0]
    with Socket(house.first.url) as socket:
        for key, user, status in ((ours, "cy", 401), (ours, "nobody", 401), ("", "ada", 401), (theirs, "ada", 404)):
            for path in (table.path, f"{table.path}/events"):
                assert house.first.http.get(f"{path}?user={user}", headers={"X-API-Key": key}).status_code == status
            socket.send(api_key=key)
            assert socket.ask(follow=table.id, user=user)["status"] == status


def test_an_app_that_seats_two_users_under_one_key_gets_each_ones_view(house):
    table, key = house.app.open("ada", "bob", game="liars-dice"), fresh_key()
    joins = [table.http.post(f"{table.path}/seats", json={"user": it}, headers=key) for it in ("ada", "bob") * 2]
    assert [expect(joined, 201)["state"]["seen_as"] for joined in joins] == ["seat 0", "seat 1"] * 2


def test_one_socket_follows_several_seats_and_an_answer_stands_in_for_its_own_alone(house, replica):
    table = house.app.open("ada & co", "bob", "cy", game="liars-dice")
    table.seat("ada & co")
    bob, cy = (expect(table.try_join(invite=table.invite(seat)), 201)["token"] for seat in (1, 2))
    with Socket(replica.url, additional_headers={"X-API-Key": house.app.keys[0]}) as socket:
        socket.follow(table, token=bob)
        follows = ({"user": "ada & co"}, {"token": bob}, {"token": cy}, {})
        ada_id, bob_id, cy_id, _ = (socket.ask(follow=table.id, **it)["id"] for it in follows)

        def pushed_after(action, made, count, token=None, **user):
            body = {"action": action, "moves_made": made, **user}
            assert socket.ask(method="POST", path=f"{table.path}/actions", token=token, body=body)["status"] == 200
            return {it.get("follow_id"): cups_in(it) for it in (socket.push() for _ in range(count))}

        assert pushed_after(SHAKE, 0, 3, user="ada & co") == {bob_id: {1}, cy_id: {2}, None: set()}
        socket.ask(unfollow=table.id)
        assert pushed_after(bid(1), 1, 2, user="ada & co") == {bob_id: {1}, cy_id: {2}}
        socket.ask(unfollow=table.id, token=cy)
        assert pushed_after(bid(2), 2, 1, bob) == {ada_id: {0}}
        socket.ask(unfollow=table.id, user="ada & co")
        assert pushed_after(bid(3), 3, 1, cy) == {bob_id: {1}}
        socket.ask(unfollow=table.id, token=bob)
        assert sum("view" in message for message in socket.heard) == 7


@pytest.mark.slow
def test_each_follow_takes_a_streams_place_until_it_ends(house):
    with Service("--max-streams-per-caller", "2", env=house.env) as service, Socket(service.url) as socket:
        table = Table(service.http, "liars-dice", players=4)
        tokens = [table.join()["token"] for _ in range(3)]

        def follow(*seats):
            return [socket.ask(follow=table.id, token=tokens[seat])["status"] for seat in seats]

        assert follow(0, 1, 1, 2) == [200, 200, 200, 429]
        socket.ask(unfollow=table.id, token=tokens[0])
        assert follow(2, 0) == [200, 429]
        expect(table.post("leave", 1), 200)
        socket.next(lambda message: "problem" in message)
        assert follow(0) == [200]
