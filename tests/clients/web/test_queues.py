"""Waiting for a stranger, and the profile that comes of it."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import dicewright_client as api
from tests.clients.api.flaky import at
from tests.clients.web.access import LONG_NAME, audit
from tests.clients.web.strangers import bring_in, choose_queue, give_name, stored, waiting_in
from tests.support.servers import Service, wait_until


@pytest.fixture(scope="module")
def service():
    """No seek lapses here, so whoever is out of a queue has left it. Each test has a queue of its own."""
    with Service("--seek-seconds", 300) as server:
        yield server


@pytest.fixture
def client(service):
    with api.Client(service.url) as client:
        yield client


def have_played(client, queue, winner, loser):
    with ThreadPoolExecutor() as threads:
        players = list(threads.map(lambda it: client.quick_match(it["token"], queue), (winner, loser)))
    players[1].resign()
    return players[0]


def test_only_a_press_makes_a_guest_and_every_way_out_leaves_the_queue(ada, service):
    @contextmanager
    def seeking():
        with ada.page.expect_request("**/seek?wait=*"):
            yield
        assert waiting_in(service, "duel-quick") == 1

    def has_left():
        wait_until(lambda: not waiting_in(service, "duel-quick"), "the queue to empty")

    ada.expects_failed_requests = True  # a long-poll whose seek is left
    ada.start("sevens", "device", names=["Private"])
    ada.go()
    ada.button("Play a stranger").wait_for()
    assert not [url for url in ada.requests if "lazy-parts" in url]
    choose_queue(ada, "duel-quick")
    ada.sees("anybody can see it on the public ladder")
    expect(ada.field("Your public name")).to_have_value("")
    assert not [url for url in ada.requests if "/v1/players" in url]
    with seeking():
        ada.field("Your public name").press("Enter")
    expect(ada.page.locator(":focus")).to_contain_text("Looking for a stranger")

    with seeking():
        ada.page.reload()
    ada.enter("Cancel")
    ada.sees("Pull up a chair")
    assert waiting_in(service, "duel-quick") == 0

    ada.go("queue/duel-quick")
    with seeking():
        ada.enter("Find a game")
    ada.go()
    has_left()

    with seeking():
        ada.enter("Play a stranger")
    assert ada.all_kept("seat") == []  # so it was no computer that emptied the queue
    ada.page.close(run_before_unload=True)
    has_left()
    assert len([url for url in ada.requests if url.endswith("/v1/players")]) == 1


def test_a_no_show_is_explained_and_a_fourth_game_in_a_day_is_not_rated(ada, client):
    own, rival, absent = (client.create_player(name) for name in ("Ada", "Bob", "Computer"))
    for _ in range(3):
        winner = have_played(client, "sevens", own, rival)
    client.rematch(winner.id, winner.ticket["token"])  # it never begins, and so is no game of Ada's
    ada.start("sevens", "device")
    ada.enter("Hints")
    ada.page.locator(".hints").wait_for()
    ada.go("profile")
    bring_in(ada, own["token"])
    ada.sees("3 rated games")
    client.seek(absent["token"], "sevens")
    choose_queue(ada, "sevens")
    ada.sees("Waiting for everybody to sit down")
    wait_until(lambda: ada.all_kept("seat"), "the join")
    ada.expects_failed_requests = True  # a join that comes too late
    client.leave_queue(absent["token"], "sevens")
    ada.sees("The other player did not come")

    client.quick_match(rival["token"], "sevens").resign()
    ada.sees("Not rated: a limit was reached, such as three rated games a day", ".turn")
    expect(ada.button("Play another stranger")).to_be_visible()
    expect(ada.page.locator(".ending")).not_to_contain_text("rating")
    wait_until(lambda: len(ada.all_kept("seat")) == 1, "the seat at the abandoned table to go")
    client.delete_player(rival["token"])
    ada.sees("no longer has a name", ".commentary")
    expect(ada.page.locator(".commentary")).not_to_contain_text("stand-in")

    ada.follow("Your profile")
    expect(ada.page.get_by_role("region", name="Games").get_by_role("listitem")).to_have_count(4)

    client.seek(absent["token"], "sevens")
    choose_queue(ada, "sevens")
    ada.sees("Waiting for everybody to sit down")
    last = client.quick_match(absent["token"], "sevens")
    ada.sees("This game is rated", ".turn")
    ada.sees("Player “Computer”", ".scoreboard")
    expect(ada.button("Hints").or_(ada.page.locator(".hints, .computer-mark"))).to_have_count(0)

    ada.go("profile")
    ada.press("Erase my profile")
    ada.sees("If a game is still running, you lose it", "dialog")
    assert client.get_player(own["token"])
    ada.press("Yes, erase it")
    ada.sees("Your profile has been erased. To make a new one")
    assert client.get_session(last.id)["result"]["reason"] == "resigned"
    with pytest.raises(api.Unauthorized):
        client.get_player(own["token"])
    assert not re.search(f"Ada|Bob|{own['user']}|{own['token']}|dicewright:(seat|table)", stored(ada))


def test_a_queue_that_promised_lockstep_seats_nobody_at_an_ordinary_table(visit, proxy, client):
    table = client.create_session("duel-advanced", players=2)
    match = {"status": "matched", "session": table["id"], "invite": table["invite"]}
    proxy.fault = at("/seek", lambda call: call.forward(rewrite=lambda answer: answer.update(match)))
    ada = visit(proxy.url)
    choose_queue(ada, "duel-advanced")
    give_name(ada, "Ada")
    ada.sees("This was to be a lockstep table and is not one")
    assert not any(seat["taken"] for seat in client.get_session(table["id"])["seats"])


def test_a_profile_moves_here_beside_another_and_is_paged_renamed_and_forgotten(ada, client):
    first, own, rival = (client.create_player(name) for name in ("First", LONG_NAME, "<b>Bob</b>"))
    for _ in range(11):
        have_played(client, "pool-race", rival, own)
    ada.expects_failed_requests = True  # unknown tokens
    ada.go("profile")
    bring_in(ada, first["token"][:-1])
    ada.sees("This server knows no profile with that code")
    bring_in(ada, first["token"])
    ada.sees("First", "h1")
    bring_in(ada, f" {own['token']} ")

    games = ada.page.get_by_role("region", name="Games").get_by_role("listitem")
    expect(games).to_have_count(10)
    ada.enter("Show more")
    expect(games).to_have_count(11)
    expect(games.filter(has_text=re.compile("against <b>Bob</b>.* · ratedLost"))).to_have_count(3)
    audit(ada)
    assert not ada.page.evaluate(
        "(it) => [...document.querySelectorAll('input')].some((i) => i.value == it)", own["token"]
    )
    ada.enter("Show my secret code")
    expect(ada.field("Secret code")).to_have_value(own["token"])
    ada.enter("Close")
    ada.field("Your public name").fill("Ada")
    ada.enter("Rename")
    ada.sees("Ada", "h1")
    assert client.get_player(own["token"])["name"] == "Ada"
    ada.field("Your public name").fill("")
    ada.enter("Rename")
    expect(ada.page.locator("h1")).not_to_contain_text("Ada")
    assert "name" not in client.get_player(own["token"])
    ada.follow("Review")
    ada.sees("This server signed this game", ".verdict")
    ada.go("board/~house/pool-race")
    ada.sees("Finish round: on")

    ada.go("profile")
    ada.enter("Remove from this device", "Yes, remove it")
    ada.sees("has been removed from this device")
    assert client.get_player(own["token"])
    client.delete_player(first["token"])
    ada.enter("Switch to First")
    ada.sees("This server no longer knows your profile")
    choose_queue(ada, "pool-race")
    ada.enter("Start afresh")
    ada.field("Your public name").wait_for()
    assert ada.all_kept("player") == []
    assert not [url for url in ada.requests if own["token"] in url or first["token"] in url]


def test_no_stranger_is_offered_while_the_house_is_out_of_reach_or_off(ada, servers):
    ada.expects_failed_requests = True
    ada.go()
    ada.button("Play a stranger").wait_for()
    ada.page.context.set_offline(True)
    expect(ada.button("Play a stranger")).to_have_count(0)
    ada.page.context.set_offline(False)
    ada.button("Play a stranger").wait_for()

    ada.url = servers.enter_context(Service("--no-guests")).url
    ada.requests.clear()
    ada.go("queue/sevens")
    ada.sees("This server does not match strangers")
    with ada.page.expect_response("**/v1/queues"):
        ada.follow("Pick a game")
    ada.button("Play now").wait_for()
    expect(ada.button("Play a stranger")).to_have_count(0)
