"""Games that hide or take numbers, in every host. test_differential.py plays them at random too."""

import json

import pytest

import dicewright
from dicewright.testing._vectors import record
from tests.clients.engine.added_games import WAGERS, add_to_python, script_in
from tests.clients.engine.hosts import HOSTS, answers, with_modules
from tests.clients.engine.outcomes import outcome
from tests.conformance.runner import OWN_GAMES, cases
from tests.support.games import FOLDERS


@pytest.fixture(autouse=True)
def script(monkeypatch, tmp_path_factory):
    add_to_python(monkeypatch)
    return script_in(tmp_path_factory.getbasetemp())


def test_the_twins_pass_their_vectors_in_every_host(script):
    vectors = [*cases(OWN_GAMES), *cases(FOLDERS["liars-dice"]), *json.loads(record("tricks"))]
    assert {case["route"] for case in vectors} >= {"observe", "describe", "suggest", "verify"}
    calls = [(case["route"], json.dumps(case["request"])) for case in vectors]
    for host in HOSTS:
        for case, text in zip(vectors, answers(host, calls, script), strict=True):
            due = {name: case[name] for name in ("answer", "refusal") if name in case}
            found = outcome(json.loads(text))
            assert json.dumps(found, sort_keys=True) == json.dumps(due, sort_keys=True), f"{host}: {case['name']}"


def test_numbers_of_any_name_are_judged_and_drawn_as_in_python(script, flask_client):
    setup = {"game": "wagers", "seed": "demo"}
    state, legal = dicewright.start(**setup).state.to_dict(), [{"type": "bet", **wager} for wager in WAGERS]
    changed = [
        {**move, "numbers": {**move.get("numbers", {}), name: value}}
        for move in legal
        for name in ("9", "10", "__proto__", "constructor", "prototype")
        for value in (None, 1, 7)
    ]
    calls = [("describe", {"state": state}), ("replay", {**setup, "actions": legal})]
    calls += [("step", {"state": state, "action": action}) for action in changed]
    served = [flask_client.post(f"/v1/{route}", json=body).get_json() for route, body in calls]
    assert len(served[0]["pickers"]) == 3
    assert {answer.get("detail") for answer in served} >= {
        None,
        "/action/numbers/9: must be from 0 to 2 now",
        "/action/numbers/constructor: must be 1 or 2 or 10 or left out now",
    }
    for host in HOSTS:
        found = answers(host, [(route, json.dumps(body)) for route, body in calls], script)
        for call, text, due in zip(calls, found, served, strict=True):
            assert json.loads(text) == due, f"{host}: {call}"


def test_a_secret_that_would_be_shown_by_mistake_stops_the_move():
    source = """
    import { event, Game, register } from "dicewright";
    const told = (figures) => (_, events) => events.push(event("peek", 0, "peeks", figures));
    function outcome(move, hides) {
      const game = register(class extends Game {
        static id = "peek"; static seats = [2, 2, 2];
        actions() { return [this.suggest()]; }
        start() { return { seat: 0 }; }
        legalMoves() { return this.actions(); }
        apply(at, _, dice, events) { move(dice, events); return at; }
        winners() {}
        scores() { return [0, 0]; }
        suggest() { return { type: "peek" }; }
        read() { return this.start(); }
        seenBy = hides ? (at) => at : undefined;
      });
      try {
        const { rolls, events } = game.observe(game.step(game.start({ seed: "demo" }).state, { type: "peek" }), 1);
        return [...rolls.map((roll) => roll.face > 0), ...events.map(Object.keys)];
      } catch (error) {
        return `${error}`;
      }
    }
    console.log(JSON.stringify(given.map(([move, hides]) => outcome(eval(move), hides))));
    """
    unkept = "TypeError: peek hides a roll, a shuffle or an event, but not its position: write seenBy"
    misnamed, plain = "TypeError: say who sees it as in { seenBy: [seat] }", ["type", "seat", "text"]
    due = {
        ("(dice) => dice.shuffle(3)", False): unkept,
        ("told({ seenBy: [0] })", False): unkept,
        ("(dice) => dice.shuffle(3, { seenBy: null })", False): [True, True],
        ("(dice) => dice.shuffle(3, {})", True): [False, False],
        ("(dice) => dice.shuffle(3, { seenBy: [1] })", True): [True, True],
        ("(dice) => dice.shuffle(257)", True): "RangeError: a shuffle takes 0 to 256 things, not 257",
        ("(dice) => dice.shuffle(3, [1])", True): misnamed,
        ("(dice) => dice.throw(6, [])", True): misnamed,
        ("(dice) => dice.throw(6, 0)", True): misnamed,
        ("(dice) => dice.throw(6, { seenBy: 0 })", True): misnamed,
        ("(dice) => dice.throwMany(2, 6, { seen_by: [0] })", True): misnamed,
        ("told({ seen_by: [] })", True): [],
        ("told({ seenBy: undefined })", True): [plain],
        ("told({ seenBy: [1] })", True): [[*plain, "seen_by"]],
    }
    for (case, wanted), found in zip(due.items(), with_modules(source, list(due)), strict=True):
        assert found == wanted or (wanted is unkept and found.startswith(wanted)), case
