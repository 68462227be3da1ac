"""What the plain script does where the service has no counterpart."""

import gzip
import json

import pytest

from tests.clients.engine.hosts import HOSTS, SCRIPT, after_script, answers, run
from tests.conformance.runner import cases


@pytest.mark.parametrize("host", HOSTS)
def test_it_sets_one_global(host):
    names = "Object.getOwnPropertyNames(globalThis)"
    source = f"var had = {names};{SCRIPT.read_text()}print({names}.filter(name => !had.includes(name)).join());"
    assert run(host, source) == ["Dicewright"]


@pytest.mark.parametrize("host", HOSTS)
def test_a_fresh_seed_needs_the_hosts_randomness(host):
    source = """
    var setup = '{"game": "sevens"}';
    print(Dicewright.call("start", setup));
    print(Dicewright.call("start", setup, { random: count => new Array(count).fill(171) }));
    """
    refused, started = map(json.loads, after_script(host, source))
    assert (refused["code"], refused["errors"][0]["pointer"]) == ("invalid_request", "/seed")
    assert "no random source" in refused["detail"]
    assert started["state"]["seed"] == "ab" * 32


@pytest.mark.parametrize("host", HOSTS)
def test_an_unknown_route_or_half_a_character_is_a_problem(host):
    found = answers(host, [("advice", "{}"), ("constructor", "{}"), ("start", '{"game": "\ud83c"}')])
    assert [json.loads(text)["code"] for text in found] == ["not_found", "not_found", "malformed_json"]


@pytest.mark.parametrize("host", HOSTS)
def test_the_smaller_script_plays_alike_and_does_not_verify(host):
    source = """
    print(Dicewright.call("replay", '{"game": "sevens", "seed": "demo", "actions": [{"type": "throw"}]}'));
    print(Dicewright.call("verify", "{}"));
    """
    played, refused = run(host, SCRIPT.with_name("dicewright-play.js").read_text() + source)
    assert played == after_script(host, source)[0]
    assert json.loads(refused)["code"] == "not_found"


def test_the_smaller_script_passes_the_vectors_of_its_routes():
    vectors = [case for case in cases() if case["route"] in ("start", "step", "legal-moves", "replay", "rolls")]
    calls = [(case["route"], json.dumps(case["request"])) for case in vectors]
    assert answers("node", calls, SCRIPT.with_name("dicewright-play.js")) == answers("node", calls)


def test_the_smaller_script_is_smaller_than_boardgame_ios_client():
    assert len(gzip.compress(SCRIPT.with_name("dicewright-play.js").read_bytes())) < 19_400
