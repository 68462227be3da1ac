"""The tray as a new user meets it: on a small phone, in a hurry, on a bad network, with another tool's habits."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.api.flaky import Call
from tests.clients.web.access import audit
from tests.clients.web.steps import Held, end, only, roll
from tests.clients.web.visitor import SETTLED

SMALL, TALL = {"width": 360, "height": 600}, {"width": 390, "height": 844}
TOTAL = ".thrown-roll .total"


@pytest.fixture
def ada(visit, service, request):
    url = request.getfixturevalue("proxy").url if "proxy" in request.fixturenames else service.url
    ada = visit(url, viewport=SMALL, has_touch=True, timezone_id="Asia/Tokyo", locale="en-GB")
    ada.expects_failed_requests = True
    ada.go("tray")
    return ada


def order(visitor, text, label=""):
    visitor.field("Notation").fill(text)
    visitor.field("Label").fill(label)
    visitor.press("Roll")


def session_of(visitor):
    return visitor.page.url.split("/")[-2]


def made(visitor, service, rolls):
    """Each roll's notation and label as the server has them, once the page has that many and nothing waits."""
    expect(visitor.page.locator(".history li")).to_have_count(rolls)
    expect(visitor.button("End the tray")).to_be_enabled()
    moves = service.http.get(f"/v1/sessions/{session_of(visitor)}/transcript").json()["moves"]
    return [(move["action"]["notation"], move["action"].get("label")) for move in moves]


def in_sight(visitor, *things):
    for thing in things:
        expect(visitor.page.locator(thing) if isinstance(thing, str) else thing).to_be_in_viewport(ratio=0.99)
    assert visitor.page.evaluate("scrollY") == 0


def test_no_name_is_sent(ada, service):
    ada.start("sevens", "device", names=["Ada Lovelace"])
    ada.go("tray")
    roll(ada, "d20")
    assert "Lovelace" not in service.http.get(f"/v1/sessions/{session_of(ada)}?after=0").text


@pytest.mark.parametrize("size", [SMALL, TALL], ids=["small", "tall"])
def test_all_that_a_roll_needs_is_in_sight_and_so_is_the_verdict(ada, size):
    ada.page.set_viewport_size(size)
    in_sight(ada, ada.button("Roll"))
    place = ada.button("Roll").bounding_box()
    for text, label in (("1d20+7", ""), ("300d256", "W" * 100), ("8d6!+4dF+3d20kh2-1000000", "Fireball")):
        roll(ada, text, label)
        in_sight(ada, TOTAL, ".roll-caption .checked", *map(ada.button, ("Roll", "Copy link", "End the tray")))
        assert ada.button("Roll").bounding_box() == place
    ada.press("Copy link")
    link = ada.pasted()
    assert link.endswith(f"{session_of(ada)}/3")
    end(ada)
    in_sight(ada, ".verdict")
    ada.follow("Open a new tray")
    ada.sees("Your dice will land here")
    ada.page.goto(f"{link[:-1]}1")
    in_sight(ada, TOTAL, ".lead")


@pytest.mark.parametrize(("text", "label", "why"), [("2d6+", "Damage", "needs dice"), ("d8", "W" * 101, "100 char")])
def test_a_refusal_takes_the_place_of_the_old_total_and_gives_the_label_back(ada, text, label, why):
    roll(ada, "d20")
    order(ada, text, label)
    ada.sees(why, ".unrolled")
    in_sight(ada, ".unrolled div p:last-child", ada.button("Roll"))
    expect(ada.page.locator(TOTAL)).to_have_count(0)
    expect(ada.field("Label")).to_have_value(label)
    roll(ada, "d6")
    in_sight(ada, TOTAL)


@pytest.mark.parametrize("before", [[], [("d4", None)]], ids=["first", "later"])
def test_rolls_made_in_a_network_cut_wait_in_sight_and_are_then_made(ada, service, before):
    for text, _ in before:
        roll(ada, text)
    ada.page.context.set_offline(True)
    order(ada, "1d20+7", "Attack")
    order(ada, "2d6", "Damage")
    for words in ("Waiting to roll", "1d20+7 Attack", "2d6 Damage"):
        ada.sees(words, ".unrolled")
    in_sight(ada, ".order:last-child", ada.button("Roll"))
    expect(ada.page.locator(TOTAL)).to_have_count(0)
    ada.page.context.set_offline(False)
    assert made(ada, service, len(before) + 2) == [*before, ("1d20+7", "Attack"), ("2d6", "Damage")]


def test_a_waiting_roll_can_be_cancelled(ada, service):
    roll(ada, "d4")
    ada.page.context.set_offline(True)
    order(ada, "d20", "Attack")
    ada.sees("Waiting to roll")
    audit(ada)
    ada.press("Cancel")
    expect(ada.field("Label")).to_have_value("Attack")
    ada.page.context.set_offline(False)
    order(ada, "d6")
    assert made(ada, service, 2) == [("d4", None), ("d6", None)]


@pytest.mark.parametrize("lockstep", [True, False])
def test_a_roll_whose_answer_was_lost_is_made_once_even_after_a_reload(ada, service, proxy, lockstep):
    ada.field("Lockstep").set_checked(lockstep)
    roll(ada, "d4")
    proxy.fault = only("/actions", Call.drop_answer)
    order(ada, "d20", "Attack")
    order(ada, "d8", "Damage")
    ada.sees("Waiting to roll")
    ada.page.reload()
    ada.sees("d20 Attack", ".unrolled")
    proxy.fault = Call.forward
    assert made(ada, service, 3) == [("d4", None), ("d20", "Attack"), ("d8", "Damage")]
    end(ada)
    ada.sees("Verified")


def test_a_roll_is_still_made_if_another_tab_gets_in_first(ada, service, proxy):
    roll(ada, "d4")
    proxy.fault = held = Held("/actions")
    order(ada, "d20")
    ada.sees("Waiting to roll")
    tab = ada.new_tab()
    tab.page.goto(ada.page.url)
    tab.sees("1 roll")
    roll(tab, "d20", "Other tab")
    held.release()
    assert made(ada, service, 3) == [("d4", None), ("d20", "Other tab"), ("d20", None)]


@pytest.mark.parametrize("answering", [True, False], ids=["quick", "slow"])
def test_six_taps_300_ms_apart_make_six_rolls(visit, service, proxy, answering):
    ada = visit(proxy.url, viewport=SMALL, has_touch=True, reduced_motion="no-preference")
    page, held = ada.page, Held("/actions")
    page.clock.install()
    ada.go("tray")
    if not answering:
        proxy.fault = held
    ada.field("Notation").fill("d20")
    page.evaluate(SETTLED)
    box = ada.button("Roll").bounding_box()
    page.clock.set_fixed_time(0)
    page.clock.pause_at(0)
    for _ in range(6):  # by the page's clock, however busy this machine is
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for _ in range(3):
            page.wait_for_timeout(50)
            page.clock.run_for(100)
    page.clock.resume()
    if not answering:
        expect(page.locator(".order")).to_have_count(6)
        held.release()
    assert made(ada, service, 6) == [("d20", None)] * 6


def test_a_double_tap_makes_one_roll(visit, service):
    ada = visit(viewport=SMALL, has_touch=True)
    ada.page.clock.install()
    ada.go("tray")
    roll(ada, "d4")
    ada.field("Notation").fill("d20")
    ada.page.evaluate(SETTLED)
    box = ada.button("Roll").bounding_box()
    ada.page.clock.set_fixed_time(0)
    ada.page.clock.pause_at(0)
    for _ in range(2):
        ada.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        ada.page.clock.run_for(200)
    ada.page.clock.resume()
    order(ada, "d6")
    assert made(ada, service, 3) == [("d4", None), ("d20", None), ("d6", None)]


def test_a_roll_shows_its_time_to_its_owner_and_to_a_stranger(ada, visit, service):
    roll(ada, "d20")
    session = session_of(ada)
    at = datetime.fromisoformat(service.http.get(f"/v1/sessions/{session}?after=0").json()["updates"][-1]["rolled_at"])
    assert abs(datetime.now(UTC) - at) < timedelta(minutes=5)
    for place in (".roll-caption", ".history"):
        ada.sees(f"{at + timedelta(hours=9):%H:%M:%S}", f"{place} time")
    bob = visit(viewport=SMALL, timezone_id="UTC", locale="en-GB")
    bob.page.clock.set_fixed_time(at + timedelta(days=2))
    bob.go(f"roll/{session}/1")
    bob.sees(f"{at.year}, {at:%H:%M:%S}", ".last-roll time")
    in_sight(bob, ".last-roll time")


def test_the_buttons_keep_the_rest_of_what_was_typed(ada):
    for typed, buttons, result in (
        ("1d20+7", ["Advantage"], "1d20+7 adv"),
        ("1d20+7", ["Advantage", "Disadvantage"], "1d20+7 dis"),
        ("1d20+7 adv", ["Advantage"], "1d20+7"),
        ("", ["Advantage", "d4"], "d20+d4 adv"),
        ("+7", ["Disadvantage"], "d20+7 dis"),
        ("/r 1d20+7 # an adv roll", ["Advantage"], "/r 1d20+7 adv # an adv roll"),
        ("1d20+7 (with advantage)", ["Advantage"], "1d20+7"),
        ("1d20+7adv", ["Disadvantage"], "1d20+7 dis"),
        ("1d20+7 w/disadv Stealth", ["Advantage"], "1d20+7 adv Stealth"),
        ("1d20+7 no adv", ["Advantage"], "1d20+7 adv"),
        ("Sneak attack 1d20+7", ["Advantage"], "Sneak attack 1d20+7 adv"),
        ("[1d20+7]", ["Advantage"], "[1d20+7 adv]"),
        ("[roll]1d20+7[/roll]", ["Advantage"], "[roll]1d20+7 adv[/roll]"),
        ("1d20 Stealth", ["d4", "Advantage"], "1d20+d4 adv Stealth"),
    ):
        ada.field("Notation").fill(typed)
        ada.press(*buttons)
        expect(ada.field("Notation")).to_have_value(result)


def test_advantage_rolls_the_better_of_two_d20s_with_the_bonus(ada, service):
    for typed in ("1d20+7", "1d20+7 Stealth", "/r 1d20+7 # Stealth", "[[1d20+7]]"):
        ada.field("Notation").fill(typed)
        ada.press("Advantage", "Roll")
    assert made(ada, service, 4) == [("2d20kh1+7", label) for label in (None, "Stealth", "Stealth", None)]


def test_a_repeat_makes_each_roll_and_shows_its_reading_and_totals(ada, service):
    order(ada, "6x 4d6kh3 # Stats", "Ada")
    assert made(ada, service, 6) == [("4d6kh3", "Ada · Stats")] * 6
    ada.sees(service.http.post("/v1/notation", json={"text": "6x 4d6kh3"}).json()["reading"], ".reading")
    ada.sees(", ".join(reversed(ada.page.locator(".history .total").all_inner_texts())), ".totals")
    in_sight(ada, TOTAL, ".totals", ".reading")


def test_the_page_asks_once_which_tool_and_that_can_be_seen_and_changed(ada, service):
    order(ada, "2d6ro<3", "Axe")
    ada.press("Close")
    ada.sees("none was chosen", ".unrolled")
    ada.press("Roll")
    ada.sees("Which tool do you use?", "dialog")
    in_sight(ada, ada.button("Roll20"))
    ada.press("Roll20")
    ada.sees("As in Roll20", ".reading")
    made(ada, service, 1)
    ada.page.reload()
    ada.sees("1 roll")
    roll(ada, "2d8ro<3")
    ada.press("As in Roll20:")
    expect(ada.field("Your tool")).to_be_in_viewport()
    expect(ada.field("Your tool")).to_have_value("roll20")
    ada.field("Your tool").select_option("avrae")
    roll(ada, "2d8ro<3")
    assert made(ada, service, 3) == [("2d6ro<=3", "Axe"), ("2d8ro<=3", None), ("2d8ro<3", None)]
    ada.field("Your tool").select_option("")
    ada.press("Roll")
    ada.sees("Which tool do you use?", "dialog")
    audit(ada)


def test_unclear_wording_is_asked_about_whatever_the_tool(ada, service):
    order(ada, "3d6 x 2")
    ada.page.get_by_role("button", name="Roll this").first.click()
    made(ada, service, 2)
    expect(ada.field("Your tool")).to_have_value("")
    ada.field("Your tool").select_option("roll20")
    order(ada, "/r 2d6+3>8")
    ada.page.get_by_role("button", name="Roll this").last.click()
    assert made(ada, service, 3) == [("3d6", None), ("3d6", None), ("2d6>=5", None)]


def test_a_reading_with_no_rival_is_only_confirmed(ada, service):
    order(ada, "3d6!r1")
    ada.sees("the tray cannot do that", "dialog")
    ada.press("Roll this")
    assert made(ada, service, 1) == [("3d6!r1", None)]
    expect(ada.field("Your tool")).to_have_value("")
