"""What the page says can be read and understood, on a phone too."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import PHONE, SETTLED
from tests.support.tables import Table

LINES_IN_CELLS = """(cells) => cells.map((cell) => {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return new Set([...range.getClientRects()].map((box) => box.top)).size;
})"""


@pytest.fixture
def ada(visit):
    return visit(viewport=PHONE, locale="en-GB", timezone_id="UTC")


def test_each_figure_of_a_rolls_working_stays_on_its_line(ada):
    ada.start("pool-challenge", "alone", seed="demo", dice=72)
    ada.play_on()
    ada.follow("Check and review")
    ada.page.locator(".move-list button").first.click()
    ada.sees("skipped", ".working tbody")
    assert max(ada.page.locator(".working td").evaluate_all(LINES_IN_CELLS)) == 1
    assert ada.page.locator("div.working").evaluate("(box) => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize(("game", "move"), [("pool-race", "Bank 36"), ("duel-quick", "Roll the d20")])
def test_hints_are_in_view_together_with_the_moves(ada, game, move):
    ada.start(game, "device", seed="demo")
    ada.play_on(1)
    if game == "duel-quick":
        ada.take_over()
    expect(ada.button("Hints")).to_be_in_viewport(ratio=1)
    ada.press("Hints")
    ada.sees("Tap to play")
    ada.page.evaluate(SETTLED)
    scrolled = ada.page.evaluate("scrollY")
    for control in (ada.page.locator(".tray > :last-child"), ada.page.locator(".hints button").first, ada.button(move)):
        expect(control).to_be_in_viewport(ratio=1)
        control.hover()  # would scroll, if anything lay over it
    assert ada.page.evaluate("scrollY") == scrolled


def test_rules_and_options_use_no_names_from_the_api(ada, service):
    for game in service.http.get("/v1/games").json()["games"]:
        ada.go(f"new/{game['id']}")
        ada.sees(game["name"].split(": ")[-1], "h1")
        assert re.findall(r"`|\w+_\w+|[Ss]eat \d", ada.page.locator("main").inner_text()) == []


def test_sevens_says_who_throws_first(ada):
    ada.start("sevens", "device", seed="demo")
    expect(ada.page.locator(".tags").first).to_have_text("throws first")
    ada.play_on(12)
    ada.sees("Jade throws first in the next round.", "[role=log]")


def test_set_up_keeps_the_players_through_other_modes_and_games(ada):
    names = ["Ada", "Bob", "Cy"]
    ada.go("new/pool-race/device")
    ada.press("Add a player")
    for number, name in enumerate(names, 1):
        ada.field(f"Name of player {number}").fill(name)
    ada.field("Who plays as player 3").select_option("best")
    for mode in ("Alone", "Online", "With real dice", "Round one device"):
        ada.page.get_by_role("radio", name=mode).check()
    for game in ("Advanced", "Throwing Sevens"):
        ada.follow(game)
        ada.sees(game, "h1")
    ada.press("Start the game")
    expect(ada.page.locator(".scoreboard .name")).to_have_text(names)
    expect(ada.page.locator(".tags").last).to_have_text("best computer")


def test_saved_games_show_their_date_scores_and_opponents_as_they_now_stand(ada, service):
    ada.page.clock.set_fixed_time("2030-03-04T05:06:00Z")
    ada.start("pool-race", "device", names=["Ada", "Bob"], seed="demo")
    ada.play_on(2)
    table = Table(service.http, "pool-race", options={"dice": 30})
    table.join(name="Cy")
    ada.join(f"{service.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")
    ada.sees("is playing")
    ada.go("check")
    table.move()
    score, _ = table.move()["state"]["position"]["scores"]

    ada.go()
    ada.sees("Ada 36 · Bob 0 2 moves 4 Mar 2030, 05:06", ".kept")
    ada.sees(f"Cy {score} · Ada 0 Online, as Ada · Your turn 4 Mar 2030, 05:06", ".kept")


@pytest.mark.parametrize("mode", ["device", "online"])
def test_the_browser_is_asked_to_keep_its_storage_once_there_is_a_game_in_it(ada, mode):
    ada.page.add_init_script("window.asked = 0; navigator.storage.persist = async () => !!++window.asked")
    ada.go()
    assert ada.page.evaluate("asked") == 0
    ada.start("sevens", mode)
    assert ada.page.evaluate("asked") == 1
