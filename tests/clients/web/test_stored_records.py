"""What a release's page left in a browser, at the tables of the frozen Redis. The file is never recorded again."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.clients.web.steps import UNFORESEEN, end, roll
from tests.support.frozen import WHOLE, serving, table_of

FROZEN = json.loads(Path(__file__).with_name("records-format-1.json").read_text())


@pytest.fixture
def service():
    with serving(WHOLE) as server:
        yield server


@pytest.fixture
def ada(visit, service):
    return visit(storage_state={"origins": [{"origin": service.url, **FROZEN["storage"]}]})


def test_a_game_on_the_device_is_listed_and_played_to_its_end(ada):
    ada.go()
    expect(ada.page.locator(".kept li")).to_have_count(3)
    ada.page.locator(f".kept a[href$='{FROZEN['local']['address']}']").click()
    ada.has_seen(FROZEN["local"]["moves"])
    assert ada.scores() == FROZEN["local"]["scores"]
    expect(ada.button("Hints")).to_have_attribute("aria-pressed", "true")
    ada.press("Hints")
    ada.play_on()
    expect(ada.page.locator(".ending")).to_be_visible()


def test_a_lockstep_seat_gives_the_share_that_it_had_claimed(ada, service):
    sent = ada.shares
    ada.go(FROZEN["seat"])
    ada.has_seen(1)
    assert sent[0] == FROZEN["share"]
    (origin,) = ada.page.context.storage_state(indexed_db=True)["origins"]
    assert origin["indexedDB"] == FROZEN["storage"]["indexedDB"]
    table_of(service.http, WHOLE["tables"]["with the page at seat 1"]).post("resign", 0)
    ada.sees(UNFORESEEN, ".ending")


def test_a_tray_is_rolled_again_and_verified(ada):
    ada.go("tray")
    ada.sees("Süd", ".history")
    roll(ada, "d20")
    end(ada)
    ada.sees("Verified")


def test_a_kept_invite_takes_a_seat_under_the_kept_name(ada):
    ada.go(f"join/{FROZEN['invited']}")
    expect(ada.field("Your name")).to_have_value("Ada")
    ada.join(ada.page.url, "Ada")
    ada.sees("Ada", ".chairs")
