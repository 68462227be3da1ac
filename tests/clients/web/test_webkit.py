"""The main flows in WebKit, on a phone's screen and with the dice in motion."""

import contextlib
import json

import pytest
from selenium.webdriver import ActionChains

import dicewright
from tests.clients.web.steps import CHECKER, UNFORESEEN
from tests.clients.web.visitor import PLAY_ON
from tests.clients.web.webkit import virtual_display, webkit

# Selenium's class for WebKit calls Selenium in a way that it warns of.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(scope="module")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture
def visit(display, service, tmp_path_factory):
    """Opens another browser. Afterwards none may have met an error."""
    visitors = []
    with contextlib.ExitStack() as browsers:

        def arrive():
            visitors.append(browsers.enter_context(webkit(display, tmp_path_factory.mktemp("webkit"), service.url)))
            return visitors[-1]

        yield arrive
        assert [error for visitor in visitors for error in visitor.note_errors()] == []


def play_together(host, guest):
    guest.open(host.field("Invite link").get_attribute("value"))
    guest.press("Take a seat")
    host.find(".playing")
    host.driver.execute_script(f"void ({PLAY_ON})(10000)")
    guest.find(".playing")
    guest.play_on()


def test_an_error_in_a_script_would_be_seen(visit):
    ada = visit()
    ada.go()
    ada.driver.execute_script("document.body.append(Object.assign(document.createElement('script'), {text: '0'}))")
    ada.driver.execute_script("reportError(new Error('thrown'))")
    ada.patience.until(lambda _: len(ada.note_errors()) == 2)
    ada.errors.clear()


def test_a_game_round_one_device_and_one_with_real_dice(visit):
    ada = visit()
    ada.start("sevens", "device", seed="demo")
    ada.press("Throw 6 dice", "Pair of 2 and 5", "Rules")
    ada.sees("Target", "dialog")
    ada.settle()
    beside = -ada.find("dialog").size["width"] // 2 - 5
    ActionChains(ada.driver, duration=0).move_to_element_with_offset(ada.find("dialog"), beside, 0).click().perform()
    ada.press("Stop on 15")
    ada.take_over()
    ada.press("Throw 6 dice")
    ada.sees("Jade throws", "[role=log]")

    ada.start("pool-challenge", "real", dice=3)
    ada.press("Roll 3 dice", "3", "Undo", "6", "6", "5")
    ada.sees("17 in the pool")


def test_a_game_against_the_computer_with_a_hint_a_reload_and_a_review(visit):
    ada = visit()
    ada.start("pool-race", "computer", target=40, seed="demo")
    ada.press("Roll 10 dice", "Hints")
    ada.find(".hints button")
    ada.reload()
    hint = ada.find(".hints button")
    ada.settle()
    hint.click()
    ada.sees("Amber rerolls", "[role=log]")
    ada.play_on()
    ada.press("Check and review")
    ada.sees("Consistent", ".verdict")
    ada.sees("Luck or skill?")
    assert ada.driver.execute_script("return [innerWidth, document.body.scrollWidth <= innerWidth]") == [360, True]


def test_an_online_game_to_its_verdict(visit):
    ada, bob = visit(), visit()
    ada.start("pool-race", "online", dice=30, target=1)
    play_together(ada, bob)
    for visitor in (ada, bob):
        visitor.sees("Verified", ".ending")


def test_a_lockstep_games_proof_is_saved_and_checked_from_disk(visit):
    ada, bob = visit(), visit()
    ada.start("pool-race", "online", dice=30, target=1, lockstep=True)
    play_together(ada, bob)
    ada.sees(UNFORESEEN, ".ending")
    ada.press("Check and review")
    proof = ada.download("Save the proof")
    assert dicewright.verify(json.loads(proof.read_text())).verdict == "verified"

    bob.open(CHECKER)
    bob.find("[type=file]").send_keys(str(proof))
    bob.sees(UNFORESEEN, ".verdict.verified")


def test_the_tray(visit):
    ada = visit()
    ada.go("tray")
    ada.field("Notation").clear()
    ada.field("Notation").send_keys("4d6kh3")
    ada.press("Roll")
    ada.sees("Checked", ".history")
    ada.press("Copy link")
    ada.sees("Copied")
    ada.press("End the tray", "Yes, end it")
    ada.sees("Verified")
