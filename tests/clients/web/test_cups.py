"""Games with secrets on the page, which has no code for any of them."""

import json

import pytest
from playwright.sync_api import expect

from tests.clients.web.access import LONG_NAME, audit, uncovered
from tests.clients.web.cups import cups, record_cups, seen_by, sees_dice, shaken
from tests.clients.web.visitor import PHONE
from tests.support.games import installed_in
from tests.support.servers import Service, wait_until
from tests.support.tables import Table
from tests.support.tables import expect as answer


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(env=installed_in(tmp_path_factory.mktemp("plug-ins"), "liars-dice", "tricks")) as server:
        yield server


def sit(visitor, table, name="Ada"):
    visitor.join(f"{visitor.url}/#/join/{table.id}/{table.opened['invite']}", name)


def bid(count, face):
    return {"type": "bid", "numbers": {"count": count, "face": face}}


def dial(visitor, name):
    return visitor.page.get_by_role("combobox", name=name)


def test_six_cups_and_the_picker_fit_a_phone_and_a_keyboard_makes_only_legal_bids(visit, service):
    ada, table = visit(viewport=PHONE), Table(service.http, "liars-dice", players=6)
    table.join(name=LONG_NAME)
    sit(ada, table)
    table.fill()
    for made, action in enumerate(({"type": "shake"}, bid(3, 4))):
        answer(table.act(0, action, made), 200)
    ada.button("Bid 3 fives").wait_for()
    sees_dice(ada, up=5, down=25)
    assert set(uncovered(ada, ".cup, .gutter li, .controls :is(button, select)")) == {True}
    sizes = [control.bounding_box() for control in ada.page.locator(".controls :is(button, select)").all()]
    assert min(box[side] for box in sizes for side in ("width", "height")) >= 44
    ada.sees("5 dice face down", ".cup >> nth=0")
    audit(ada)

    count, face = dial(ada, "Count"), dial(ada, "Face")
    expect(count).to_be_focused()
    expect(count.locator("option")).to_have_text([str(number) for number in range(3, 31)])
    expect(face.locator("option")).to_have_text(["5", "6"])
    for key in ("ArrowDown", "Tab", "Home"):
        ada.page.keyboard.press(key)
    ada.sees("Bid 4 twos", ".picker [aria-live]")
    ada.press("Lower count")
    ada.button("Bid 3 fives").wait_for()
    expect(ada.button("Lower count")).to_be_disabled()
    ada.press("Raise face", "Bid 3 sixes")
    ada.has_seen(3)
    assert table.transcript()["moves"][-1]["action"] == bid(3, 6)

    ada.go(f"check/table/{table.id}/1")
    expect(ada.page.locator(".move-list").get_by_role("img", name="face down").first).to_be_visible()
    expect(ada.page.locator(".move-list .die:not(.down)")).to_have_count(0)
    ada.sees("Bid: count 3, face 6", ".move-list")
    ada.sees("still running", ".review")


def test_opened_cups_stay_to_be_read_though_a_computer_calls_and_shakes_in_one_answer(visit, service):
    ada = visit(reduced_motion="no-preference")
    ada.page.clock.install()
    own = [6]
    while own[0] in (1, 6):  # so that three sixes is a lie, whatever the others hold
        table = Table(service.http, "liars-dice", players=3, options={"dice": 1}, computers=[{"seat": 1}])
        sit(ada, table)
        table.join(name="Bob")
        ada.enter("Shake")
        sees_dice(ada, up=1, down=2)
        own = cups(ada)["Ada"]
    dial(ada, "Count").select_option("3")
    dial(ada, "Face").select_option("6")
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 60)
    ada.enter("Bid 3 sixes")

    def is_called():
        ada.page.clock.run_for(100)
        return "calls 3 sixes" in ada.page.get_by_role("log").inner_text()

    wait_until(is_called, "the call")
    ada.page.clock.run_for(3000)
    opened = cups(ada)
    ada.sees("Jade calls 3 sixes", ".gutter")
    assert set(ada.page.locator(".score-card td").all_inner_texts()) == {""}  # or it would be that of an earlier move
    assert [move["action"]["type"] for move in table.transcript()["moves"][2:]] == ["call", "shake", "bid"]
    ada.page.clock.resume()
    ada.has_seen(5)
    sees_dice(ada, up=0, down=2)

    answer(table.post("resign", 2), 200)
    table.wait_for_end()
    assert opened == shaken(table.transcript(), ["Ada", "Jade", "Bob"])[0]


def test_two_seats_of_one_browser_see_a_cup_each_then_both_when_one_resigns_and_one_again_in_the_rematch(ada, service):
    bob = ada.new_tab()
    ada.start("liars-dice", "online", names=["Ada"])
    bob.join(ada.invite_link(), "Bob")
    ada.enter("Shake")
    for visitor in (ada, bob):
        sees_dice(visitor, up=5, down=5)
    before = [cups(ada), cups(bob)]
    ada.enter("Hints")
    expect(ada.page.locator(".hints li").first).to_contain_text("Bid ")
    assert ada.page.locator(".hints li").count() <= 10

    bob.enter("Resign", "Yes, resign")
    session = ada.all_kept("seat")[0]["ticket"]["session"]
    for visitor in (ada, bob):
        visitor.sees("Dice verified", ".ending")
        sees_dice(visitor, up=10, down=0)
    (whole,) = shaken(service.http.get(f"/v1/sessions/{session}/transcript").json(), ["Ada", "Bob"])
    assert [cups(ada), cups(bob), *before] == [whole, whole, seen_by("Ada", whole), seen_by("Bob", whole)]

    bob.enter("Rematch")
    ada.enter("Join the rematch")
    bob.enter("Shake")
    sees_dice(ada, up=5, down=5)
    assert cups(ada)["Bob"] == [0] * 5


def test_against_the_computer_only_the_persons_cup_shows_wherever_they_sit(ada):
    shown = record_cups(ada)
    ada.go("new/liars-dice/computer")
    expect(ada.field("Seed")).to_have_count(0)
    expect(ada.page.get_by_role("radio")).to_have_count(3)
    ada.field("Who plays as player 1").select_option("normal")
    ada.field("Who plays as player 2").select_option("person")
    ada.field("Name of player 2").fill("Ada")
    ada.enter("Start the game")
    ada.button("Call").wait_for()
    sees_dice(ada, up=5, down=5)
    assert {name for cups_then in shown() for name, cup in cups_then.items() if any(cup)} == {"Ada"}


def test_round_one_device_no_cup_shows_until_its_holder_has_taken_it(ada, service):
    shown = record_cups(ada)
    ada.start("liars-dice", "device", names=["Ada", "Bob"], dice=1)
    ada.sees("Pass to Ada")
    ada.take_over()
    ada.enter("Shake")
    sees_dice(ada, up=1, down=1)
    hers = cups(ada)
    ada.enter("Bid 1 two")

    def is_covered():
        ada.sees("Pass to Bob")
        sees_dice(ada, up=0, down=2)
        assert " has " not in ada.page.get_by_role("log").inner_text()
        ada.enter("API")
        assert "seen_by" not in ada.page.get_by_role("dialog").inner_text()
        ada.page.keyboard.press("Escape")

    is_covered()
    since = len(shown())
    ada.take_over()
    sees_dice(ada, up=1, down=1)
    his = cups(ada)
    assert not any(any(then.get("Ada", [])) for then in shown()[since:])
    ada.page.reload()  # the address is that of Ada's seat
    is_covered()
    audit(ada)
    assert not any(any(cup) for then in shown() for cup in then.values())

    session = ada.all_kept("seat")[0]["ticket"]["session"]
    ada.go(f"check/table/{session}/1")
    expect(ada.page.locator(".move-list .die.down")).to_have_count(2)
    assert set(json.loads(ada.download(ada.button("Save the proof")))) == {"transcript", "commitment"}
    ada.go()
    expect(ada.page.locator(".kept li")).to_have_count(1)
    ada.tap(ada.page.locator(".kept a"))
    ada.take_over()
    ada.enter("Call")
    ada.sees("Dice verified", ".ending")
    sees_dice(ada, up=2, down=0)
    whole = cups(ada)
    assert [hers, his] == [seen_by("Ada", whole), seen_by("Bob", whole)]
    assert all(seat["ticket"]["result"] for seat in ada.all_kept("seat"))
    ada.enter("Play again")
    ada.sees("Pass to Ada")


def test_round_one_device_opened_cups_are_shown_round_so_the_caller_must_take_it_again(ada):
    ada.start("liars-dice", "device", names=["Ada", "Bob"], dice=2)
    ada.take_over()
    ada.enter("Shake")
    sees_dice(ada, up=2, down=2)
    dial(ada, "Face").select_option(str(max(2, *cups(ada)["Ada"])))  # which is true, so the caller opens next
    ada.tap(ada.page.locator(".controls .primary"))
    ada.take_over()
    ada.enter("Call")
    ada.sees("Bob loses a die", "[role=log]")
    ada.sees("Pass to Bob")
    sees_dice(ada, up=4, down=0)
    ada.take_over()
    ada.enter("Shake")
    sees_dice(ada, up=1, down=2)


def test_round_one_device_a_lie_to_any_seat_fails_the_game(ada):
    ada.start("liars-dice", "device", names=["Ada", "Bob"], dice=1)
    ada.take_over()
    ada.enter("Shake", "Bid 1 two")
    ada.take_over()
    ada.enter("Bid 1 three")
    ada.sees("Pass to Ada")
    key = next(key for key in ada.page.evaluate("Object.keys(localStorage)") if key.endswith("/2"))
    record = json.loads(ada.page.evaluate("(key) => localStorage[key]", key))
    (roll,) = [roll for roll in record["data"]["ticket"]["seen"][0]["rolls"] if roll["face"]]
    roll["face"] = roll["face"] % 6 + 1
    ada.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(record)])
    ada.take_over()
    ada.enter("Call")
    ada.sees("Failed", ".ending")


def test_lockstep_is_not_carried_over_to_a_game_with_secrets_and_one_with_no_advice_has_no_hints(ada):
    ada.go("new/sevens/online")
    ada.field("Lockstep").check()
    ada.follow("Tricks")
    ada.sees("Not for a game with secrets")
    expect(ada.field("Lockstep")).to_be_disabled()
    ada.field("Who plays as player 2").select_option("normal")
    ada.enter("Open the table", "Deal")
    expect(dial(ada, "Card").locator("option")).to_have_count(2)
    expect(ada.button("Hints")).to_have_count(0)
    card = dial(ada, "Card").input_value()
    ada.tap(ada.page.locator(".controls .primary"))
    ada.sees(f"plays the {card}.", "[role=log]")
    assert "Jade draws" not in ada.page.get_by_role("log").inner_text()
