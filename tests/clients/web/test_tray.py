"""Rolling in the tray, and opening a roll's link as a stranger."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.access import audit
from tests.clients.web.steps import end, only, roll, rolled_by_api
from tests.clients.web.visitor import PHONE
from tests.support.lockstep import LockstepTable
from tests.support.tables import Table
from tests.support.tables import expect as answer

MARKUP = "<img src=x onerror=alert(1)> = 20"


def test_a_stranger_opens_the_link_of_a_lockstep_roll(visit, service):
    ada, bob = visit(viewport=PHONE), visit(viewport=PHONE)
    ada.go()
    ada.follow("Open the tray")
    roll(ada, "4d6kh3", MARKUP)
    ada.sees("Checked", ".history")
    ada.press("Copy link")
    ada.sees("Copied")
    link = ada.pasted()
    session = re.fullmatch(rf"{service.url}/#/roll/([\w-]+)/1", link)[1]
    faces = [it["face"] for it in service.http.get(f"/v1/sessions/{session}/transcript").json()["moves"][0]["rolls"]]
    roll(ada, "d20", MARKUP.upper())

    bob.page.goto(link)
    expect(bob.page.locator(".thrown-roll .label")).to_have_text(MARKUP)
    expect(bob.page.locator(".thrown-roll .total")).to_have_text(str(sum(faces) - min(faces)))
    expect(bob.page.locator(".terms .kept")).to_have_count(3)
    for words in ("Roll 1 of 2 so far", "word until the tray", "opened other trays", "also on 1 other roll"):
        bob.sees(words)
    assert bob.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    end(ada)
    ada.sees("Verified")
    ada.sees("Nobody could foresee")
    bob.press("Look again")
    bob.sees("two shares, and they match. This server has signed the label, the notation and the dice.")
    bob.sees("The verdict on the whole tray: consistent")
    assert not re.search(r"Verified|Committed|Nobody could foresee any", bob.page.locator("main").text_content())


def test_an_ordinary_tray_is_checked_once_it_has_ended_and_then_reviewed(ada):
    ada.go("tray")
    ada.field("Lockstep").uncheck()
    roll(ada, "60d6")
    ada.sees("word until the tray has ended")
    expect(ada.page.locator(".history .checked")).to_have_count(0)
    ada.go()
    ada.sees("1 roll", ".kept")
    ada.follow("Open the tray")
    ada.sees("60d6", ".history")
    roll(ada, "7", "No dice")
    end(ada)
    ada.sees("Verified")
    ada.follow("Check and review")
    ada.sees("60 rolls", ".review")
    ada.sees("Roll 7", ".move-list")
    ada.sees("No dice", ".move-list")


def test_every_screen_is_for_everyone(ada):
    ada.go("tray")
    ada.sees("Your dice will land here")
    audit(ada)
    roll(ada, "3d6!kh2+4dF-1000000", "W" * 100)
    roll(ada, "300d256")
    audit(ada)
    end(ada)
    ada.sees("Verified")
    ada.follow("Roll 1")
    ada.sees("What is proved")
    audit(ada)


def test_buttons_build_a_roll_and_bad_notation_opens_no_tray(ada):
    ada.go("tray")
    ada.expects_failed_requests = True
    ada.press("d6", "d6", "d100", "d6")
    expect(ada.field("Notation")).to_have_value("3d6+d100")
    ada.field("Notation").fill("2d6+")
    ada.press("Roll")
    ada.sees("needs dice or a number", ".unrolled")
    assert not [url for url in ada.requests if "/v1/sessions" in url]


def test_the_link_of_an_open_ordinary_tray_claims_only_the_arithmetic(ada, service):
    table = rolled_by_api(service, *[{"notation": "d20"}] * 14)
    ada.go(f"roll/{table.id}/8")
    ada.sees("Only the arithmetic, so far.")
    expect(ada.page.locator(".history a")).to_have_text([str(number) for number in range(3, 14)])
    ada.follow("See the whole tray")
    ada.sees("14 rolls")
    answer(table.act(0, {"type": "roll", "notation": "d4", "label": "Live"}, 14), 200)
    ada.sees("Live", ".thrown-roll")


@pytest.mark.parametrize(("later", "verdict"), [("7", "Consistent"), ("d20", "Committed")])
def test_a_commitment_that_a_watcher_saw_late_counts_only_for_later_dice(ada, service, later, verdict):
    table = rolled_by_api(service, {"notation": "d20"})
    ada.go(f"watch/{table.id}")
    ada.sees("1 roll")
    answer(table.act(0, {"type": "roll", "notation": later}, 1), 200)
    ada.page.reload()
    ada.sees("2 rolls")
    answer(table.act(0, {"type": "end"}, 2), 200)
    ada.sees(verdict, ".stamp")
    ada.sees("first saw the commitment after move 1,")


def test_invisible_marks_neither_hide_a_second_try_nor_turn_text_around(ada, service):
    labels = ["Attack", "Att\u200back", "\uff21ttack\x07", "\u2069\u202ekcattA"]
    table = rolled_by_api(service, *({"notation": "d20", "label": label} for label in labels), {"type": "end"})
    ada.go(f"roll/{table.id}/2")
    ada.sees("also on 2 other rolls")
    for address in (f"roll/{table.id}/4", f"check/table/{table.id}"):
        ada.go(address)
        ada.sees("Roll 4 of 4" if address.startswith("roll") else "labelled “kcattA”")
        assert not {*"\x07\u2069\u202e"} & {*ada.page.locator("main").text_content()}


def test_notation_may_be_pasted_from_a_chat(ada):
    ada.go("tray")
    for pasted in ("/r 1d20+5", "!roll 1d20\u202f+ 5\u200b", "[[1d20+5]]"):
        roll(ada, pasted)
    expect(ada.page.locator(".history .line")).to_contain_text(["1d20+5: "] * 3)


@pytest.mark.parametrize("forgery", ["label", "face", "session"])
def test_a_forged_roll_is_not_shown(ada, service, forgery):
    table = rolled_by_api(service, {"notation": "d20", "label": "Attack"}, {"type": "end"})
    transcript = table.transcript()
    move = transcript["moves"][0]
    if forgery == "label":
        move["action"]["label"] = "Test"
    elif forgery == "face":
        move["rolls"][0]["face"] = move["rolls"][0]["face"] % 20 + 1
    else:
        transcript = rolled_by_api(service, {"notation": "d20"}, {"type": "end"}).transcript()
    ada.page.route("**/transcript", lambda route: route.fulfill(json=transcript))
    ada.go(f"roll/{table.id}/1")
    ada.sees("another table" if forgery == "session" else "Do not trust this roll")
    expect(ada.page.locator(".total")).to_have_count(0)


@pytest.mark.parametrize("forgery", ["face", "no shares"])
def test_nor_is_a_forged_roll_of_an_open_lockstep_tray(ada, service, forgery):
    table = LockstepTable(service.http, "tray").fill()
    table.throw(answer(table.act(0, {"type": "roll", "notation": "d20"}, 0), 200)["lock"])
    transcript = table.transcript()
    (move,) = transcript["moves"]
    move["rolls"][0]["face"] = move["rolls"][0]["face"] % 20 + 1
    if forgery == "no shares":
        del move["shares"], move["house_share"]
    ada.page.route("**/transcript", lambda route: route.fulfill(json=transcript))
    ada.go(f"roll/{table.id}/1")
    ada.sees("Do not trust this roll")


def test_the_tray_opens_anew_once_the_last_one_is_gone(visit, proxy):
    ada = visit(proxy.url)
    ada.expects_failed_requests = True
    ada.go("tray")
    roll(ada, "d6")
    session = ada.page.url.split("/")[-2]
    proxy.fault = only(session, lambda call: call.answer(404, {"code": "not_found", "detail": "gone"}))
    ada.page.reload()
    ada.follow("Open a new tray")
    roll(ada, "d8")
    assert session not in ada.page.url


def test_a_link_to_no_roll_says_so(ada, service):
    ada.expects_failed_requests = True
    tray, game = rolled_by_api(service, {"type": "end"}), Table(service.http, "pool-challenge").fill()
    game.move()
    for address in (f"{tray.id}/1", f"{tray.id}/2", tray.id, f"{game.id}/1", f"{tray.id[:-2]}/1"):
        ada.go()
        ada.sees("Pull up a chair")
        ada.go(f"roll/{address}")
        ada.sees("There is no such roll")
