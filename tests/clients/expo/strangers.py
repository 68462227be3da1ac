"""The stories of the Expo example's Play button."""

import threading
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.clients.api.flaky import Call
from tests.clients.api.games import ROLL
from tests.clients.web.wake_locks import holds
from tests.support.servers import wait_until

QUEUE = "pool-race"
ABOUT_THE_GUEST = "guest", "last-service"


def waiting(host):
    return next(queue["waiting"] for queue in host.list_queues() if queue["queue"] == QUEUE)


def meet_long_seeks(phone, fault):
    """Only a seeker's own request brings a computer. So while these are held, a slow machine brings none."""

    def is_long_seek(call):
        return call.command == "PUT" and "wait=" in call.path

    phone.proxy.fault = lambda call: fault(call) if is_long_seek(call) else call.forward()


def waits_and_cancels(phone):
    phone.press("Play")
    phone.sees("Looking for an opponent")
    holds(phone.page, 1)
    assert waiting(phone.host) == 1
    phone.press("Cancel")
    expect(phone.online.get_by_role("button", name="Play", exact=True)).to_be_enabled()
    holds(phone.page, 0)
    assert waiting(phone.host) == 0
    expect(phone.online.get_by_role("alert")).to_have_count(0)
    phone.stores(*ABOUT_THE_GUEST)
    return phone.token()


def keeps_one_guest_and_leaves_the_queue_when_cancelled(phone):
    meet_long_seeks(phone, Call.stall)
    phone.press("Play")
    phone.sees("Give the service's address")
    address = phone.online.get_by_label("Service address")
    address.fill(phone.proxy.url)
    token = waits_and_cancels(phone)

    phone.page.reload()
    expect(address).to_have_value(phone.proxy.url)
    assert waits_and_cancels(phone) == token
    phone.host.delete_player(token)
    assert waits_and_cancels(phone) != token


def plays_a_stranger_after_a_no_show_and_shows_the_rating(phone):
    host, has_company = phone.host, threading.Event()
    meet_long_seeks(phone, lambda call: has_company.wait(120) and call.forward())
    absent, rival = (host.create_player(name)["token"] for name in (None, "<b>Bo</b>"))
    host.seek(absent, QUEUE)
    phone.play()
    phone.sees("Waiting for them to sit down")
    phone.stores(*ABOUT_THE_GUEST, "last-link", "last-match", "ticket")
    host.leave_queue(absent, QUEUE)
    phone.sees("Looking for an opponent")
    phone.stores(*ABOUT_THE_GUEST, "last-match")

    host.seek(rival, QUEUE)
    has_company.set()
    phone.sees("Waiting for them to sit down")
    other = host.quick_match(rival, QUEUE, lockstep=True)
    phone.sees("You play <b>Bo</b>.")
    holds(phone.page, 1)
    phone.press("Close the table", "Play")
    phone.sees("The table is playing")
    phone.page.reload()
    phone.sees("The table is playing")

    # Seats are drawn by lot. Whoever rolls, the dice need a share from each, and one roll ends no game.
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(list, other.watch())
        try:
            other.act(ROLL) if other.my_turn else phone.press("roll")
            wait_until(lambda: other.view["state"]["moves_made"], "the roll")
        finally:
            other.resign()
        watching.result()
    phone.sees("Verdict: verified")
    rated = host.get_player(phone.token())["ratings"][QUEUE]
    phone.sees(f"Your rating is {rated['rating']} (+{rated['rating'] - 1500}), and is still provisional.")
    holds(phone.page, 0)
    phone.stores(*ABOUT_THE_GUEST, "last-match", "proof")
