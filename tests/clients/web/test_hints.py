"""Hints and reviews show no more than their margins allow."""

import json

import pytest
from playwright.sync_api import expect

import dicewright_odds as odds
from tests.clients.web.access import audit
from tests.clients.web.steps import choose
from tests.clients.web.visitor import PHONE
from tests.odds.search import play


@pytest.fixture
def ada(visit):
    return visit(viewport=PHONE)


def test_the_bars_are_on_one_scale_whatever_the_labels(ada):
    ada.start("pool-challenge", "alone", record=40, seed="demo")
    ada.press("Roll 10 dice", "Hints")
    ada.sees("exact with best play")
    chances = [float(text[:-1]) for text in ada.page.locator(".hints strong").all_inner_texts()]
    bars = [bar.bounding_box()["width"] for bar in ada.page.locator(".hints .track span").all()]
    assert len(set(chances)) > 2
    assert bars == pytest.approx([chance * bars[0] / chances[0] for chance in chances], abs=0.1)


@pytest.mark.parametrize("toss_up", [False, True])
def test_a_move_that_is_too_close_to_call_has_no_figure_and_no_tap(ada, toss_up):
    def roughly(route):
        advice = route.fetch().json()
        values = (0.512, 0.509, 0.494, 0.403, 0.2)
        for each, value in zip(advice["candidates"], values, strict=True):
            each.update(value=value, standing="close" if value > 0.48 else "worse")
        note = "Estimated to within 3%."
        route.fulfill(json=advice | {"exact": False, "precision": 0.01, "note": note, "toss_up": toss_up})

    ada.page.route("**/v1/advice", roughly)
    ada.start("pool-challenge", "alone", record=40, seed="demo")
    ada.press("Roll 10 dice", "Hints")
    ada.sees("Too close to call with Reroll 2", ".hints")
    ada.sees("within 3%", ".hints")
    expect(ada.page.locator(".hints strong")).to_have_text(["51%", "40%", "20%"])
    expect(ada.page.locator(".hints button strong")).to_have_text(["51%", "40%", "20%"][toss_up:])
    audit(ada)


def test_a_guess_has_no_figures(ada):
    ada.page.route("**/v1/advice", lambda route: route.fulfill(json=route.fetch().json() | {"guess": True}))
    ada.start("pool-challenge", "alone", record=40, seed="demo")
    ada.press("Roll 10 dice", "Hints")
    ada.sees("Only a guess", ".hints")
    expect(ada.page.locator(".hints strong, .hints button")).to_have_count(0)


def test_a_review_of_a_proof_names_your_seat_and_shows_the_table_at_each_mistake(ada):
    transcript = play("sevens", 1, players=3, options={"target": 15})[1]
    review = odds.review([transcript])
    ada.page.route("**/v1/review", lambda route: route.fulfill(json=review))
    ada.go("check")
    choose(ada, json.dumps({"transcript": transcript, "seat": 1}).encode())
    ada.sees("In this proof you are Seat 1.", ".review")
    expect(ada.page.locator(".luck", has_text="(you)")).to_contain_text("Seat 1 (you) went from")

    mistake = next(each for seat in review["game_reviews"][0]["seat_reviews"] for each in seat["worst_decisions"])
    shown = ada.page.locator(".mistake").first
    expect(shown).to_contain_text(f"cost {mistake['cost']:.0%}.")
    expect(shown).to_contain_text(f"On the table: {mistake['situation']}")
    assert ada.faces(f".mistake:has-text('Move {mistake['move']}:')") == [die["face"] for die in mistake["dice"]] != []
    assert "." not in "".join(ada.page.locator(".luck dd").all_inner_texts())
    audit(ada)
