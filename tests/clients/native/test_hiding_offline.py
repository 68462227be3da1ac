"""Games that hide, on the device alone, through the typed documents."""

import json

import pytest

import dicewright
from tests.clients.engine.added_games import WAGERS, add_to_python
from tests.clients.engine.hosts import output_of
from tests.clients.engine.outcomes import outcome
from tests.clients.native.driver import DART, DART_VM, KOTLIN, java
from tests.clients.native.seats import thrown
from tests.conformance.runner import OWN_GAMES, cases
from tests.docs.pages import ROOT, blocks
from tests.support.games import FOLDERS

SOURCES = {"kotlin": KOTLIN / "src/example/kotlin/Liars.kt", "dart": DART / "example/liars.dart"}


@pytest.fixture
def engine(engine_with_own_games, monkeypatch):
    add_to_python(monkeypatch)
    return engine_with_own_games


def text(document):
    """To Python, 1 and true are equal."""
    return json.dumps(document, sort_keys=True)


def test_the_games_pass_their_vectors(engine):
    engine.rig(clock=False)
    for case in [*cases(OWN_GAMES), *cases(FOLDERS["liars-dice"])]:
        found = json.loads(engine.call(route=case["route"], body=json.dumps(case["request"])))
        assert text(outcome(found)) == text({it: case[it] for it in ("answer", "refusal") if it in case}), case["name"]


@pytest.mark.parametrize(("game", "options"), [("liars-dice", {"dice": 2}), ("tricks", {})])
def test_computers_play_from_their_own_views_and_no_document_loses_anything(engine, game, options):
    setup, actions = {"game": game, "players": 3, "options": options, "seed": "demo"}, []
    step = engine.start(setup=setup)
    while "result" not in step:
        state, seen = step["state"], engine.observe(step=step, seat=step["to_move"])
        assert text(seen) == text(dicewright.observe(step, step["to_move"]).to_dict())
        assert text(engine.observe(step=seen)) == text(dicewright.observe(step).to_dict())
        assert text(engine.describe(state=seen["state"])) == text(dicewright.describe(state))
        actions.append(engine.suggest(state=seen["state"]))
        step = engine.step(state=state, action=actions[-1])
        assert text(step) == text(dicewright.step(state, dicewright.suggest(state)).to_dict())
    proof = {"transcript": engine.replay(request=setup | {"actions": actions})["transcript"]}
    assert text(proof["transcript"]) == text(dicewright.replay(setup, actions).transcript)
    assert engine.verify(proof=json.dumps(proof))["verdict"] == "consistent"


def test_a_computers_move_changes_with_its_own_cup_and_never_with_anothers(engine):
    def after_a_bid(theirs, own):
        first = engine.start(setup={"game": "liars-dice", "options": {"dice": 3}, "table_dice": True})
        shaken = engine.step(state=first["state"], action={"type": "shake", "thrown": theirs + own})
        return engine.step(state=shaken["state"], action={"type": "bid", "numbers": {"count": 3, "face": 5}})

    cups = [[5, 5, 5], [2, 3, 4], [1, 6, 6]]
    moves = [{text(engine.suggest(state=after_a_bid(theirs, own)["state"])) for theirs in cups} for own in cups]
    assert [len(alike) for alike in moves] == [1, 1, 1]
    assert len(set.union(*moves)) == 3

    step = after_a_bid(*cups[:2])
    assert thrown(engine.suggest, state=engine.observe(step=step, seat=0)["state"]).kind == "InvalidStateException"
    faces = [[die["face"] for die in engine.describe(state=step["state"], revealed=it)["dice"]] for it in (None, True)]
    assert faces == [[0, 0, 0, 2, 3, 4], [5, 5, 5, 2, 3, 4]]


def test_an_action_is_the_same_whatever_the_names_and_the_order_of_its_numbers(engine):
    setup, legal = {"game": "wagers", "seed": "demo"}, [{"type": "bet", **wager} for wager in WAGERS]
    assert engine.replay(request=setup | {"actions": legal}) == dicewright.replay(setup, legal).to_dict()
    state = engine.start(setup=setup)["state"]
    assert engine.describe(state=state) == dicewright.describe(state)
    for numbers, is_listed in [({"9": 1, "__proto__": 3}, True), ({"__proto__": 3, "9": 1}, True), ({"9": 1}, False)]:
        assert engine.is_listed(state=state, action={"type": "bet", "choice": "side", "numbers": numbers}) is is_listed


def test_the_page_shows_a_game_against_computers_and_it_runs(language, own_scripts):
    shown = blocks((ROOT / f"docs/{language}.md").read_text(), language)
    assert SOURCES[language].read_text() in [source for _, source in shown]
    if language == "kotlin":
        lines = output_of([*java("LiarsKt"), own_scripts / "dicewright-rhino.js"]).splitlines()
    else:
        lines = output_of([DART_VM, SOURCES["dart"], own_scripts / "dicewright.js"]).splitlines()
    assert lines[:3] == ["Seat 0 shakes the cups.", "Seat 0 has 2 3 3 5 6.", "Seat 0 bids 15 sixes."]
    assert {line[:10] for line in lines if " has " in line and "calls" not in line} == {"Seat 0 has"}
    assert lines[-1] in ("Seat 1 wins.", "Seat 2 wins.")
