"""The main flows in Firefox, on a phone's screen."""

import json

import pytest
from selenium.webdriver import ActionChains

import dicewright
from tests.clients.web.firefox import FirefoxVisitor, firefox
from tests.clients.web.strangers import waiting_in
from tests.clients.web.visitor import BUILT
from tests.support.servers import wait_until


@pytest.fixture(scope="module")
def driver():
    with firefox() as driver:
        yield driver


@pytest.fixture
def ada(driver, service):
    """In a new tab. Afterwards no script may have thrown an error."""
    errors, first = [], driver.current_window_handle
    listener = driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    ada = FirefoxVisitor(driver, service.url)
    ada.new_tab()
    yield ada
    for tab in set(driver.window_handles) - {first}:
        driver.switch_to.window(tab)
        driver.close()
    driver.switch_to.window(first)
    driver.script.remove_javascript_error_handler(listener)
    assert errors == []


def test_a_game_against_the_computer_with_hints_a_reload_and_a_review(ada):
    ada.start("pool-race", "computer", target=40, seed="demo")
    ada.press("Roll 10 dice", "Hints")
    ada.sees("Your chance of winning", ".hints")
    ada.driver.refresh()
    ada.press("All below 4", "Reroll 6 dice", "Hints")
    ada.play_on()
    ada.press("Check and review")
    ada.sees("Consistent", ".verdict")
    ada.sees("Luck or skill?")
    assert ada.driver.execute_script("return [innerWidth, document.body.scrollWidth <= innerWidth]") == [360, True]


def test_a_double_click_round_one_device_is_one_move_and_a_slide_hands_over(ada):
    ada.start("sevens", "device", seed="demo")
    ada.press("Throw 6 dice")
    stop = ada.control("Stop on 15")
    ada.settle()
    ActionChains(ada.driver, duration=0).double_click(stop).perform()
    assert ada.moves_made() == 2
    ada.take_over()
    ada.press("Throw 6 dice")
    ada.sees("Jade throws", "[role=log]")


def test_real_dice_are_tapped_in_and_undone(ada):
    ada.start("pool-challenge", "real", dice=2)
    ada.press("Roll 2 dice", "3", "Undo", "6", "5")
    ada.sees("11 in the pool")


def test_two_tabs_play_online_to_a_verdict_and_a_rematch(ada):
    ada.start("pool-race", "online", dice=30, target=1)
    host, invite = ada.driver.current_window_handle, ada.field("Invite link").get_attribute("value")
    guest = ada.new_tab()
    ada.driver.get(invite)
    ada.press("Take another seat")
    ada.sees("is playing")

    ada.driver.switch_to.window(host)
    ada.press("Roll 30 dice")
    ada.play_on()
    ada.sees("Verified", ".ending")
    ada.press("Rematch")
    ada.sees("Waiting for 1 more player")

    ada.driver.switch_to.window(guest)
    ada.sees("Verified", ".ending")
    ada.press("Join the rematch")
    ada.sees("Roll 30 dice")  # the seats have moved on


def test_the_checker_runs_from_disk(ada, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(dicewright.replay({"game": "sevens", "seed": "demo"}, [{"type": "throw"}]).transcript))
    ada.driver.get((BUILT / "checker.html").as_uri())
    ada.find("[type=file]").send_keys(str(file))
    ada.sees("Consistent", ".verdict")


def test_a_wait_for_a_stranger_goes_on_after_a_reload(ada, service):
    ada.go("queue/duel-traditional")
    ada.press("Find a game")
    wait_until(lambda: waiting_in(service, "duel-traditional"), "the seek")
    ada.driver.refresh()
    ada.sees("Looking for a stranger")
    ada.press("Cancel")
    ada.sees("Pull up a chair")
