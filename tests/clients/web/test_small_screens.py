"""The dice and the moves are in sight together, on a small phone either way up."""

import pytest

from tests.clients.web.access import uncovered
from tests.clients.web.steps import roll
from tests.clients.web.visitor import PHONE

UPRIGHT = [PHONE, {"width": 375, "height": 553}]
SIDEWAYS = [{"width": 568, "height": 320}, {"width": 932, "height": 400}]


def in_sight(visitor, *selectors):
    for selector in selectors:
        assert set(uncovered(visitor, selector)) == {True}, selector


@pytest.mark.parametrize("size", UPRIGHT + SIDEWAYS, ids=lambda size: str(size["width"]))
def test_word_of_a_lost_connection_hides_no_dice(visit, size):
    ada = visit(viewport=size)
    ada.expects_failed_requests = True
    ada.start("pool-race", "online", level="normal")
    ada.press("Roll 10 dice")
    ada.has_seen(1)
    ada.page.context.set_offline(True)
    ada.tap(ada.page.get_by_role("button", name="Bank"))
    ada.page.locator(".notice").wait_for()
    in_sight(ada, ".notice", ".heap button")


@pytest.mark.parametrize("size", SIDEWAYS, ids=lambda size: str(size["width"]))
def test_every_board_shows_its_dice_beside_its_moves_on_a_phone_held_sideways(visit, size):
    ada = visit(viewport=size)
    for game, options in (("pool-race", {"dice": 72}), ("sevens", {}), ("duel-advanced", {})):
        ada.start(game, "device", seed="demo", **options)
        ada.play_on(1)
        in_sight(ada, ".heap > *, .pair, .throws figure, .rack button", ".controls button, .hand-over > div")
    ada.start("duel-advanced", "real")
    ada.press("Roll + d4")
    in_sight(ada, ".keypad button")
    ada.go("tray")
    roll(ada, "4d6")
    in_sight(ada, ".terms > span", ".thrown-roll .total", ".roll-form button")


def test_the_scores_show_both_words_of_a_name(visit):
    ada = visit(viewport=PHONE)
    ada.start("pool-race", "device", names=["Alexandra Smith", "Alexandra Smyth"])
    is_whole = "(name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 1"
    assert [name.evaluate(is_whole) for name in ada.page.locator(".scoreboard .name").all()] == [True, True]
