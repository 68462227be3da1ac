"""A tap acts only on what the player had time to see."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.access import audit
from tests.clients.web.visitor import PHONE, SETTLED


@pytest.fixture
def ada(visit):
    ada = visit(viewport=PHONE, has_touch=True)
    ada.page.clock.install()
    return ada


def centre(control):
    control.hover()  # brings it into view
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def right_edge(control):
    x, y = centre(control)
    return x + control.bounding_box()["width"] / 2 - 2, y


def tap_at(visitor, spots, gap=300):
    """Taps with a broad fingertip, `gap` ms apart by the page's clock however busy this machine is."""
    page = visitor.page
    screen = page.context.new_cdp_session(page)
    page.evaluate(SETTLED)
    page.clock.set_fixed_time(0)
    page.clock.pause_at(0)
    for x, y in spots:
        finger = {"x": x, "y": y, "radiusX": 15, "radiusY": 15}
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.evaluate("new Promise((done) => scheduler.postTask(done, { priority: 'background' }))")
        page.clock.run_for(gap)
    page.clock.resume()


def double_tap(visitor, control, gap=300):
    tap_at(visitor, [centre(control)] * 2, gap)


def slide(visitor, share):
    """Drags the hand-over's knob with a finger, over that share of its track."""
    page = visitor.page
    page.evaluate(SETTLED)
    box = page.get_by_role("slider").bounding_box()
    screen = page.context.new_cdp_session(page)
    for step in range(6):
        finger = {"x": box["x"] + 25 + (box["width"] - 50) * share * step / 5, "y": box["y"] + 25}
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def moves(visitor):
    return [action["type"] for action in visitor.kept("game")["actions"]]


@pytest.mark.parametrize(
    ("game", "opening", "ending"), [("sevens", "Throw 6 dice", "Stop on 15"), ("pool-race", "Roll 10 dice", "Bank 36")]
)
def test_neither_a_throw_nor_the_end_of_a_turn_makes_the_next_move(ada, game, opening, ending):
    ada.start(game, "device", seed="demo")
    double_tap(ada, ada.button(opening))
    assert len(moves(ada)) == 1
    double_tap(ada, ada.button(ending))
    assert len(moves(ada)) == 2


def test_the_keypad_takes_one_face_and_hold_is_one_move(ada):
    ada.start("duel-traditional", "real")
    ada.press("Roll the d20")
    double_tap(ada, ada.button("18"))
    ada.press("Damage with the d12", "4")
    double_tap(ada, ada.button("Hold"))
    assert moves(ada) == ["roll", "damage", "hold"]
    assert "unfinished" not in ada.kept("game")


def test_a_key_enters_one_face_and_undo_takes_back_one(ada):
    ada.start("sevens", "real")
    ada.press("Throw 6 dice", "2", "2")
    double_tap(ada, ada.button("5"), gap=150)
    assert ada.faces(".entered") == [2, 2, 5]
    double_tap(ada, ada.button("Undo"), gap=200)
    assert ada.faces(".entered") == [2, 2]


@pytest.mark.parametrize("gap", [200, 300])
def test_the_keypad_takes_repeated_faces(ada, gap):
    ada.start("sevens", "real")
    ada.press("Throw 6 dice")
    tap_at(ada, [centre(ada.button(face)) for face in "223444"], gap)
    assert ada.kept("game")["actions"] == [{"type": "throw", "thrown": [2, 2, 3, 4, 4, 4]}]


def test_a_double_tap_at_a_keys_edge_does_not_enter_its_neighbour(ada):
    ada.start("sevens", "real")
    ada.press("Throw 6 dice")
    x, y = right_edge(ada.button("3"))
    for slip, gap in ((0, 150), (10, 150), (10, 300)):
        tap_at(ada, [(x, y), (x + slip, y)], gap)
    assert ada.faces(".entered") == [3, 3, 3]


@pytest.mark.parametrize("dice", [10, 72])
def test_a_double_tap_at_a_dies_edge_picks_only_that_die(ada, dice):
    ada.start("pool-challenge", "alone", dice=dice, seed="demo")
    ada.press(f"Roll {dice} dice")
    heap = ada.page.locator(".heap button")
    for at, slip in ((0, 0), (2, 13)):
        x, y = right_edge(heap.nth(at))
        tap_at(ada, [(x, y), (x + slip, y)])
    tap_at(ada, [centre(heap.nth(at)) for at in (6, 7)], gap=150)
    assert [at for at, die in enumerate(heap.all()) if die.get_attribute("aria-pressed") == "true"] == [0, 2, 6, 7]


def test_no_tap_takes_the_next_players_turn_but_a_slide_does(ada):
    ada.start("sevens", "device", seed="demo")
    ada.press("Throw 6 dice")
    x, y = centre(ada.button("Stop on 15"))
    tap_at(ada, [(x, y)] * 3 + [(across, y) for across in range(15, 360, 30) for _ in range(2)], gap=500)
    slide(ada, 0.3)
    expect(ada.page.get_by_role("slider")).to_have_value("0")
    ada.page.reload()
    ada.sees("Pass to Jade")
    audit(ada)
    ada.page.set_viewport_size(PHONE)
    slide(ada, 0.9)
    assert moves(ada) == ["throw", "stop"]
    ada.press("Throw 6 dice")
    ada.sees("Jade throws", "[role=log]")


def test_no_enter_takes_the_next_players_turn_but_an_arrow_does(ada):
    ada.start("duel-quick", "device", seed="demo")
    expect(ada.button("Roll the d20")).to_be_focused()
    for key in ("Enter", "Enter", "Space", "Enter"):
        ada.page.keyboard.press(key)
    expect(ada.page.get_by_role("slider", name="Pass to Jade")).to_be_focused()
    assert moves(ada) == ["roll"]
    ada.page.keyboard.press("ArrowRight")
    expect(ada.button("Roll the d20")).to_be_focused()


def test_the_device_is_handed_over_past_a_computer(ada):
    ada.go("new/sevens/device")
    ada.field("Who plays as player 2").select_option("normal")
    ada.field("Seed").fill("demo")
    ada.press("Start the game", "Throw 6 dice", "Stop on 15")
    ada.sees("Pass to Ruby")


def test_forget_deletes_one_game(ada):
    for _ in range(3):
        ada.start("pool-challenge", "alone", dice=1)
        ada.play_on()
    ada.go()
    ada.page.get_by_text("3 finished games").tap()
    double_tap(ada, ada.page.get_by_role("button", name="Forget").first)
    assert len(ada.all_kept("game")) == 2


def test_a_dialog_is_neither_answered_nor_dismissed_by_the_tap_that_opened_it(ada):
    ada.start("pool-race", "online", level="normal")
    ada.button("Resign").evaluate("(button) => button.scrollIntoView(false)")  # clear of where the dialog opens
    double_tap(ada, ada.button("Resign"))
    expect(ada.button("Yes, resign")).to_be_visible()
    ada.page.evaluate(SETTLED)
    ada.page.touchscreen.tap(180, 5)
    expect(ada.page.locator("dialog")).to_have_count(0)


def test_a_key_that_is_held_down_makes_one_move(ada):
    ada.start("sevens", "device", seed="demo")
    expect(ada.button("Throw 6 dice")).to_be_focused()
    for _ in range(4):
        ada.page.keyboard.down("Enter")
    assert moves(ada) == ["throw"]
