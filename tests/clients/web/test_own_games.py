"""Yacht on the page, which has no code for it."""

import pytest
from playwright.sync_api import expect

import dicewright
from tests.clients.web.access import LONG_NAME, audit
from tests.support.games import installed_in, plugged_in
from tests.support.lockstep import LockstepTable
from tests.support.servers import Service

_games = plugged_in("yacht")


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(env=installed_in(tmp_path_factory.mktemp("plug-ins"), "yacht")) as server:
        yield server


def state_of(visitor, service):
    return service.http.get(f"/v1/sessions/{visitor.kept('seat')['ticket']['session']}").json()["state"]


def line(visitor, name):
    return visitor.page.get_by_role("row").filter(has=visitor.page.get_by_role("rowheader", name=name, exact=True))


def test_dice_are_picked_and_a_box_of_the_card_scores_them(ada, service):
    ada.start("yacht", "online", level="normal")
    ada.press("Roll")
    ada.sees("Throw 1 of 3")
    first = ada.faces()
    assert first == state_of(ada, service)["position"]["dice"]
    for at in (0, 4):
        ada.tap(ada.page.locator(".heap button").nth(at))
    ada.press(f"Reroll {first[0]} {first[4]}")
    ada.sees("Throw 2 of 3")
    ada.sees(f"keeps {first[1]} {first[2]} {first[3]} and rolls")
    audit(ada)
    score = sum(ada.faces())
    ada.press(f"Score {score} in Choice")
    ada.sees("Round 2 of 12")
    ada.button("Roll").wait_for()
    scores = state_of(ada, service)["position"]["scores"]
    assert (ada.scores(), scores[0]) == (scores, score)
    expect(line(ada, "Total").get_by_role("cell")).to_have_text(list(map(str, scores)))
    expect(line(ada, "Choice").get_by_role("cell").first).to_have_text(str(score))


def test_one_player_is_advised_by_the_score_and_plays_to_the_end_in_lockstep(ada, service):
    ada.go("new/yacht")
    ada.press("Remove one")
    ada.field("Lockstep").check()
    ada.field("Clock").select_option("300")
    ada.press("Open the table")
    for turn in range(1, 13):
        ada.sees(f"Round {turn} of 12")
        ada.press("Roll")
        if turn < 12:
            ada.tap(ada.page.locator(".offer").first)
    for throw in (1, 2):  # before the last throw, scoring may be too close to call with a reroll
        ada.sees(f"Throw {throw} of 3")
        ada.tap(ada.page.locator(".heap button").first)
        ada.press(f"Reroll {ada.faces()[0]}")
    ada.sees("Throw 3 of 3")
    ada.press("Hints")
    ada.sees("Your average score")
    ada.tap(ada.page.locator(".hints button").filter(has_text=" in Yacht"))
    ada.sees("Dice verified", ".ending")
    assert ada.scores() == state_of(ada, service)["position"]["scores"]


def test_a_card_for_six_fits_a_phone(ada, service):
    computers = [{"seat": seat} for seat in range(5)]
    table = LockstepTable(service.http, "yacht", players=6, computers=computers, clock={"seconds": 600})
    ada.join(f"{ada.url}/#/join/{table.id}/{table.opened['invite']}", LONG_NAME)
    ada.press("Roll")
    expect(ada.page.locator(".offer")).to_have_count(12)
    total = dicewright.describe(table.view()["state"])["rows"][-1]
    expect(line(ada, "Total").get_by_role("cell")).to_have_text(total["cells"])
    audit(ada)


def test_it_can_be_played_while_the_server_describes_nothing(ada):
    ada.expects_failed_requests = True
    ada.page.route("**/v1/describe", lambda route: route.fulfill(status=401, json={"code": "unauthorized"}))
    ada.start("yacht", "online", level="normal")
    ada.press("Roll")
    ada.tap(ada.page.locator(".heap button").first)
    ada.press(f"Reroll {ada.faces()[0]}")
    ada.has_seen(2)
    ada.button("Score choice").wait_for()
    score = sum(ada.faces())
    ada.press("Score choice")
    expect(ada.page.locator(".score").first).to_have_text(str(score))
