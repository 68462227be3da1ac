"""Before an online game: the invitation, and people who come and go."""

from playwright.sync_api import expect

from tests.clients.web.steps import Held, only
from tests.support.servers import wait_until
from tests.support.tables import Table


def invited(visitor, table):
    visitor.go(f"join/{table.id}/{table.opened['invite']}")
    visitor.sees("There is a seat for you")


def test_an_invitation_warns_of_the_clock_and_follows_the_table(ada, service):
    table = Table(service.http, players=2, clock={"seconds": 300, "on_timeout": "resign"})
    invited(ada, table)
    ada.sees("This table has a clock: 5 minutes for each move.")
    ada.sees("If your time runs out, you are out.")
    table.join(name="Bob")
    ada.sees("Bob", ".chairs")
    table.join(name="Cy")
    ada.sees("The game has begun")
    expect(ada.button("Take a seat")).to_have_count(0)


def test_the_others_are_told_who_has_left(ada, service):
    table = Table(service.http, players=3)
    table.join(name="Bob")
    invited(ada, table)
    ada.press("Take a seat")
    ada.sees("Waiting for 1 more player")
    table.post("leave", 0)
    ada.sees("Bob leaves.", ".chairs")
    table.join(name="Cy")
    table.join(name="Di")
    expect(ada.page.locator("[role=log] li").filter(has_text="Bob")).to_have_text(["Bob leaves.", "Bob joins."])


def test_a_closed_table_is_no_game_and_has_no_verdict(visit):
    ada, bob = visit(), visit()
    ada.go("new/sevens/online")
    ada.press("Add a player", "Open the table")
    bob.join(ada.invite_link(), "Bob")
    ada.press("Close the table")
    bob.sees("No game was playedThe host closed the table before the start.")
    expect(bob.page.locator(".playing, .verdict")).to_have_count(0)
    assert ada.all_kept("seat") == bob.all_kept("seat") == []


def test_a_second_tab_loses_the_seat_that_was_given_up_and_spares_the_next_one(ada, service):
    table, tab = Table(service.http, players=3), ada.new_tab()
    invited(ada, table)
    ada.press("Take a seat")
    ada.sees("Waiting for 2 more players")
    tab.page.goto(ada.page.url)
    tab.sees("you", ".chairs")
    ada.press("Leave the table")
    tab.sees("This browser has no seat here")
    expect(tab.button("Leave the table")).to_have_count(0)
    ada.sees("Pull up a chair")

    invited(ada, table)
    ada.press("Take a seat")
    tab.sees("you", ".chairs")
    table.fill()
    tab.press("Throw 6 dice")
    ada.has_seen(1)


def test_a_late_answer_to_leaving_takes_neither_the_screen_nor_the_next_seat(visit, service, proxy):
    ada, table, held = visit(proxy.url), Table(service.http, players=3), Held("/leave", answered=True)
    invited(ada, table)
    ada.press("Take a seat")
    ada.sees("Waiting for 2 more players")
    proxy.fault = held
    ada.press("Leave the table")
    assert held.began.wait(60)
    # The socket told of the change only in the answer that is held.
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    ada.sees("This browser has no seat here")
    invited(ada, table)
    ada.press("Take a seat")
    ada.sees("you", ".chairs")

    held.release()
    table.fill()
    ada.press("Throw 6 dice")
    ada.has_seen(1)


def test_forgetting_a_seat_before_the_start_frees_it(ada, service):
    table = Table(service.http, players=3)
    invited(ada, table)
    ada.press("Take a seat")
    ada.sees("Waiting for 2 more players")
    ada.go()
    ada.page.on("dialog", lambda question: question.accept())
    ada.page.get_by_role("button", name="Forget").click()
    expect(ada.page.locator(".kept")).to_have_count(0)
    wait_until(lambda: not any(seat["taken"] for seat in table.view()["seats"]), "the seat to be free")


def test_nobody_shares_a_name_with_a_computer_or_a_twin(ada, service):
    ada.start("pool-race", "computer", names=["jade"])
    expect(ada.page.locator(".scoreboard .name")).to_have_text(["jade", "Ruby"])
    table = Table(service.http, players=3, computers=[{"seat": 1}])
    table.join(name="Jade")
    table.join(name="Jade")
    ada.go(f"watch/{table.id}")
    expect(ada.page.locator(".scoreboard .name")).to_have_text(["Jade", "Sky", "Jade 2"])
    ada.sees("Jade 2 joins.", "[role=log]")


def test_a_server_cannot_disown_a_game_by_calling_it_cancelled(visit, proxy):
    def forge(view):
        result = {"winners": [], "scores": [0, 0], "reason": "cancelled"}
        seats = [view["seats"][0], {"seat": 1, "taken": False}]
        view |= {"status": "finished", "result": result, "seats": seats}

    ada = visit(proxy.url)
    ada.start("pool-race", "online", level="normal", dice=30)
    ada.play_on(1)
    proxy.fault = only(ada.kept("seat")["ticket"]["session"], lambda call: call.forward(rewrite=forge))
    for _ in range(2):
        ada.page.reload()
        ada.has_seen(1)
        ada.sees("Do not trust this table")
    assert len(ada.kept("seat")["ticket"]["seen"]) == 1
