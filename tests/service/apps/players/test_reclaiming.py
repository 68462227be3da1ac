"""A player takes their seat to another device."""

import secrets
from types import SimpleNamespace

import pytest

from dicewright import commitment
from tests.support.calling import client_for
from tests.support.people import Person
from tests.support.spec import assert_as_specified
from tests.support.tables import expect, refusal
from tests.support.worker import ADDRESS, Worker

THROW = {"type": "throw"}


@pytest.fixture
def at(hosted):
    """Two players of an app, and a way to open a table for them."""
    with client_for(hosted.service.url, event_hooks={"response": [assert_as_specified]}) as phone:
        ada, bob = (Person.of(hosted.other, phone) for _ in range(2))

        def table(*seats, joining=None, **setup):
            opened = hosted.other.open(ada.user, bob.user, game="sevens", **setup)
            for seat in seats:
                opened.join(phone, invite=opened.invite(seat), **(joining or {}))
            return opened

        yield SimpleNamespace(ada=ada, bob=bob, table=table, phone=phone)


@pytest.mark.parametrize("setup", [{}, {"clock": {"seconds": 60, "on_timeout": "move"}}], ids=["idle time", "clock"])
def test_it_wins_no_time(setup):
    table = (worker := Worker()).open("pool-challenge", "ada", **setup)
    before = worker.join(table | table["invites"][0])
    worker.wait(30)
    back = worker.done(worker.commands.reclaim(table["id"], "ada", ADDRESS, None))
    assert (back.get("move_deadline"), back["expires_at"]) == (before.get("move_deadline"), before["expires_at"])


def test_the_new_token_plays_on_in_place_of_the_old(at):
    table = at.table(0, 1)
    before, back = table.view(), expect(at.ada.reclaim(table), 200)
    assert [event["type"] for update in back["updates"] for event in update["events"]] == ["returned"]
    assert (back["seats"], back["state"]) == (before["seats"], before["state"])
    assert refusal(table.act(0, THROW, 0)) == (401, "unauthorized")
    table.players[back["seat"]] |= {"token": back["token"], "promise": back["promise"]}
    expect(table.act(0, THROW, 0), 200)
    expect(table.post("resign", 0), 200)
    assert [table.verify(seat)["verdict"] for seat in (0, 1)] == ["verified"] * 2


def test_a_retry_gets_the_first_answer_even_after_the_rival_has_come_back_with_the_same_key(at):
    table, key = at.table(0, 1), secrets.token_hex(16)
    first, rivals = (expect(person.reclaim(table, key), 200) for person in (at.ada, at.bob))
    assert expect(at.ada.reclaim(table, key), 200) == first
    assert (first["token"] != rivals["token"], table.view()["version"]) == (True, rivals["version"])
    expect(table.act(None, THROW, 0, token=first["token"]), 200)
    assert refusal(at.ada.reclaim(table, "guessable")) == (422, "invalid_request")


def test_a_seat_that_is_taken_can_move_before_the_start(at):
    table = at.table(0)
    assert refusal(at.bob.reclaim(table)) == (409, "not_started")
    token = expect(at.ada.reclaim(table), 200)["token"]
    assert refusal(table.post("leave", 0)) == (401, "unauthorized")
    table.join(at.phone, invite=table.invite(1))
    expect(table.act(None, THROW, 0, token=token), 200)


def test_what_cannot_be_reclaimed_says_why_and_stays_as_it_is(hosted, at):
    lockstep = {"lockstep": True, "joining": {"share_commitment": commitment("a share")}}
    ended = at.table(0, 1)
    expect(ended.post("resign", 1), 200)
    for table, status, code, cause in (
        (at.table(0, 1, **lockstep), 409, "cannot_reclaim", "lockstep"),
        (at.table(**lockstep), 409, "cannot_reclaim", "lockstep"),
        (at.table().fill(), 409, "cannot_reclaim", "the app plays this seat"),
        (ended, 409, "session_over", "resigned"),
        (hosted.other.open(at.bob.user), 404, "not_found", "no seat"),
        (hosted.chat.open(at.ada.user), 404, "not_found", "no seat"),
    ):
        version, answer = table.view()["version"], at.ada.reclaim(table)
        assert (refusal(answer), cause in answer.json()["detail"]) == ((status, code), True)
        assert table.view()["version"] == version
