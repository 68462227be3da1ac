"""Seeded random requests, put to the service's routes and to the script. The answers must be the same text,
but for the hints that the service adds, and the words for what is not JSON.

DIFFERENTIAL_SEED=anything draws other requests.
"""

import json
import os
import re
from random import Random

import pytest

import dicewright
from dicewright_service.runtime import offload
from tests.clients.engine.added_games import add_to_python, hiding_entries, script_in
from tests.clients.engine.chaos import CATALOGUE, SEEDS, damaged, random_game, random_setup
from tests.clients.engine.hosts import HOSTS, SCRIPT, answers

HIDING = hiding_entries()
each_game = pytest.mark.parametrize("entry", CATALOGUE + HIDING, ids=lambda entry: entry["id"])


@pytest.fixture
def random(request):
    return Random(request.node.name + os.environ.get("DIFFERENTIAL_SEED", ""))


def agreed_part(answer):
    return re.sub(r'(\. Hint:|the body is not usable JSON:) (\\.|[^"\\])*', "", answer)


@pytest.fixture
def script(request, monkeypatch, tmp_path_factory):
    """For an added game, both engines are given all those games."""
    if "entry" not in request.fixturenames or request.getfixturevalue("entry") not in HIDING:
        return SCRIPT
    add_to_python(monkeypatch)
    monkeypatch.setattr(offload, "run", lambda work, *given, **_: work(*given))  # a child process would lack them
    return script_in(tmp_path_factory.getbasetemp())


@pytest.fixture
def compare(flask_client, script):
    def compare(calls, hosts=("node",)):
        """Takes routes with bodies, as documents or as bytes. Returns the codes and verdicts that came up."""
        texts = [(route, body.decode() if type(body) is bytes else json.dumps(body)) for route, body in calls]
        served = [flask_client.post(f"/v1/{route}", data=text.encode()).text for route, text in texts]
        for host in hosts:
            for call, ours, theirs in zip(texts, answers(host, texts, script), served, strict=True):
                assert agreed_part(ours) == agreed_part(theirs), f"{host}: {call}"
        return {answer.get("code", answer.get("verdict", "played")) for answer in map(json.loads, served)}

    return compare


def games(random, entry, moves):
    """Random games with that many moves between them, or a few more."""
    while moves > 0:
        setup, played, last = random_game(random, entry)
        moves -= len(played)
        yield setup, played, last


@each_game
def test_random_games(entry, random, compare):
    calls = []
    for setup, played, last in games(random, entry, 250):
        calls += [("start", setup), ("legal-moves", {"state": last})]
        calls += [("step", {"state": state, "action": action}) for state, action in played]
        calls.append(("replay", {**setup, "actions": [action for _, action in played]}))
    assert compare(calls) == {"played"}


@each_game
def test_bad_actions_and_damaged_states(entry, random, compare):
    drawn = list(games(random, entry, 300))
    moves = [move for _, played, _ in drawn for move in played]
    calls = [("step", {"state": last, "action": played[-1][1]}) for _, played, last in drawn[:3]]
    for state, action in random.choices(moves, k=100):
        slightly = {**state, "position": damaged(random, state["position"])}
        calls += [
            ("step", {"state": state, "action": damaged(random, action)}),
            ("step", {"state": state, "action": random.choice(moves)[1]}),
            ("step", {"state": slightly, "action": action}),
            ("step", damaged(random, {"state": state, "action": action})),
        ]
    for _, _, last in random.choices(drawn, k=40):
        calls.append(("legal-moves", {"state": {**last, "position": damaged(random, last["position"])}}))
    calls += [("step", {"state": {**state, "moves_made": 19_999}, "action": action}) for state, action in moves[:10]]
    assert compare(calls) >= {"played", "illegal_action", "invalid_request", "invalid_state"}


@each_game
def test_forged_transcripts(entry, random, compare):
    calls = []
    while len(calls) < 120:
        setup, played, _ = random_game(random, entry)
        actions = [action for _, action in played][: random.choice([0, 6, 30])]
        game = dicewright.replay(setup, actions)
        transcript = game.transcript
        kept = {"commitment": game.commitment, "seat": 0, "player_seed": [*transcript["player_seeds"], None][0]}
        kept["seen"] = [{"move": number, **move} for number, move in enumerate(transcript["moves"][:3], 1)]
        reason = random.choice(["resigned", "timeout", "abandoned", "cancelled"])
        scores = list(game.state.game.scores(game.state.position))
        ending = random.choice([{"winners": []}, {"winners": [1], "seat": 0}, {"winners": [], "seat": 0}])
        calls += [
            ("verify", {"transcript": transcript, **kept}),
            ("verify", {"transcript": {**transcript, "seed": None}}),
            ("verify", {"transcript": {**transcript, "result": {**ending, "scores": scores, "reason": reason}}}),
            ("replay", {**setup, "actions": damaged(random, actions)}),
        ]
        for _ in range(4):
            calls.append(("verify", damaged(random, {"transcript": transcript, **kept})))
            calls.append(("verify", {"transcript": {**transcript, "moves": damaged(random, transcript["moves"])}}))
    assert compare(calls) >= {"failed", "unrevealed", "invalid_request"}


@pytest.mark.parametrize("entry", [CATALOGUE[0], *HIDING], ids=lambda entry: entry["id"])
def test_what_a_seat_sees(entry, random, compare):
    moves = [move for _, played, _ in games(random, entry, 200) for move in played]
    calls = []
    for state, action in random.choices(moves, k=60):
        step = dicewright.step(state, action).to_dict()
        seats = [None, step.get("to_move"), random.randrange(state["players"])]
        seen = dicewright.observe(step, seat := random.choice(seats)).to_dict()
        # An event's figures go back as they came, and the languages write an odd number differently.
        events = [{**it, random.choice(["seen_by", "seat", "text"]): damaged(random, [0])} for it in step["events"]]
        told = step | random.choice([{"rolls": damaged(random, step["rolls"])}, {"events": events}])
        calls += [
            ("observe", {"step": step, "seat": seat}),
            ("observe", {"step": seen, "seat": random.choice(seats)}),
            ("observe", {"step": told, "seat": random.choice([seat, seat, 9])}),
            ("describe", {"state": random.choice([step, seen])["state"], "revealed": random.random() < 0.3}),
            ("legal-moves", {"state": damaged(random, seen["state"])}),
            ("step", {"state": seen["state"], "action": action}),
        ]
    assert compare(calls) >= {"played", "invalid_request", "invalid_state"}


def test_setups_and_rolls_in_every_host(random, compare):
    calls = []
    for _ in range(150):
        setup = damaged(random, random_setup(random, random.choice(CATALOGUE)))
        if isinstance(setup, dict) and setup.get("seed") is None and setup.get("table_dice") is not True:
            setup["seed"] = "or each would draw its own"
        sides = [random.choice([2, 6, 20, 129, 256]) for _ in range(random.choice([0, 3, 70]))]
        rolls = {"seed": random.choice(SEEDS), "player_seeds": SEEDS[:3], "move": 20_000, "sides": sides}
        calls += [("start", setup), ("rolls", damaged(random, rolls) if random.random() < 0.6 else rolls)]
    assert compare(calls, HOSTS) == {"played", "invalid_request"}


def test_json_text_in_every_host(random, compare):
    whole = '{"game": "sevens",\n "seed": "🎲\\u00e9\\n\\ud83c\\udfb2", "options": {"target": [-1.5e1, true, null]}}'
    texts = [
        "",
        " \n",
        "[]",
        "null",
        "NaN",
        "[-Infinity]",
        "1e999",
        "9" * 4301,
        "{'game': 1}",
        "[1,]",
        "{} {}",
        "// no",
    ]
    texts += ['{"game": "sevens", "game": "sevens"}', '{"__proto__": 1, "__proto__": 2}', '{"a": 1, "\\u0061": 2}']
    texts += ['{"game": "\\ud83c"}', '{"\\udfb2": 1}', '\ufeff{"game": "sevens", "seed": "a", "players": 2.0e0}']
    texts += ["[" * depth + "1" + "]" * depth for depth in (32, 33, 5000)]
    texts += [f'{{"game": "{"é" * 32_762}"}}{" " * over}' for over in (0, 1)]
    for _ in range(200):
        at = random.randrange(len(whole))
        slip = random.choice(["", *"\"'\\,:{}[]0-.e/\t\x01“"])
        texts.append(whole[:at] + slip + whole[at + random.randint(0, 1) :])
    tokens = [*"{}[],:", '"a"', '"b"', "1", "null", '"', "\\", "value", "key"]
    texts += ["".join(random.choices(tokens, k=random.randint(1, 7))) for _ in range(600)]
    texts += ['{"a":}', '{"a"}', "{,}", "[,]", "[1]]", "1,2", '{"a":1,}', "[}", "[01]", "[1.]", "[\\n]", '["a\\"]']
    texts += ['{"game": "sevens", "seed": "a", "__proto__": {"players": 9}}', "[" * 33 + "]" * 33]
    texts += [f'{{"game": "sevens", "seed": "a", "players": {sign}{"9" * 400}}}' for sign in ("", "-")]
    assert compare([("start", text.encode()) for text in texts], HOSTS) >= {"played", "malformed_json", "too_large"}


@pytest.mark.parametrize("host", HOSTS)
def test_the_script_gives_a_syntax_errors_place(host):
    causes = {
        '{"game": "🎲",\r\n "🎲": \u00a01}': "unexpected character U+00A0, at line 2, column 7",
        '{"game": "sevens",}': "unexpected character }, at line 1, column 19",
        '{"game": "a\\q"}': "some text is misplaced, unfinished or badly escaped, at line 1, column 10",
        '{"game": [1': "it ends too soon, at line 1, column 12",
        '{"a": {"a": 1}, "\\u0061": 2}': 'the key "a" appears twice in one object',
    }
    found = [json.loads(text)["detail"] for text in answers(host, [("start", text) for text in causes])]
    assert found == [f"the body is not usable JSON: {cause}" for cause in causes.values()]


@each_game
def test_the_built_in_players(entry, random, script):
    states = [state for _, played, _ in games(random, entry, 600) for state, _ in played]
    found = answers("node", [("suggest", json.dumps({"state": {**state, "seed": None}})) for state in states], script)
    assert [json.loads(text) for text in found] == [{"action": dicewright.suggest(state)} for state in states]


def test_table_dice_as_they_are_marked(compare):
    setup = {"game": "tray", "table_dice": True}
    rolls = [{"type": "roll", "notation": die, "thrown": [face]} for die in ("d6", "d10", "d%") for face in (0, 70, 71)]
    calls = [("replay", {**setup, "actions": [roll]}) for roll in rolls]
    transcript = dicewright.replay(setup, [rolls[3]]).transcript
    for game in ("tray", "unheard-of"):
        for face in (0, 9, 10):
            move = {"seat": 0, "action": rolls[3], "rolls": [{"sides": 10, "face": face}]}
            calls.append(("verify", {"transcript": {**transcript, "game": game, "moves": [move]}}))
    assert compare(calls) >= {"played", "illegal_action", "unrevealed", "failed"}
