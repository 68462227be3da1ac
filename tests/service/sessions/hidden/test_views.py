"""What a seat, a watcher and an app are shown of a game that hides, while it runs and once it has ended."""

import base64
import json

import pytest

import dicewright
from tests.support.games import installed_in, plugged_in
from tests.support.hidden import SHAKE, bearer, bid, cups_in, shaken
from tests.support.release import SECOND, Released
from tests.support.servers import Service
from tests.support.tables import Stream, Table, expect, refusal

_games = plugged_in("liars-dice", "tricks")


def claims_of(token):
    return json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))


@pytest.mark.parametrize(("game", "options"), [("liars-dice", {"dice": 2}), ("tricks", {})])
def test_on_two_replicas_each_sees_what_the_rules_show_it_and_at_the_end_everything(house, stack, game, options):
    table, replicas = Table(house.first.http, game, players=3, options=options), (house.first, house.second)
    viewers = {seat: bearer(table.join(replicas[seat % 2].http)["token"]) for seat in range(3)} | {None: {}}
    streams = {seat: stack.enter_context(Stream(house.second.url, table, viewers[seat], after=3)) for seat in viewers}
    shown = []
    while "to_move" in (view := table.view()):
        mover = expect(house.second.http.get(table.path, headers=viewers[view["to_move"]]), 200)
        answer = expect(table.act(view["to_move"], dicewright.suggest(mover["state"]), len(shown)), 200)
        path = f"{table.path}?after={view['version']}"
        shown.append(looks := {seat: table.http.get(path, headers=it).json() for seat, it in viewers.items()})
        assert answer == looks[view["to_move"]]
        assert [[stream.next()] for stream in streams.values()] == [look["updates"] for look in looks.values()]

    transcript, everything = table.transcript(), table.view(after=3)
    step = dicewright.start(game, **{name: transcript[name] for name in ("players", "options", "seed", "player_seeds")})
    for move, update, looks in zip(transcript["moves"], everything["updates"], shown, strict=True):
        step = step.play(move["action"])
        assert move["rolls"] == update["rolls"] == step.rolls
        assert [it["text"] for it in update["events"]] == [it["text"] for it in step.events]
        for seat, look in looks.items():
            due = (step if step.result else dicewright.observe(step, seat)).to_dict()
            due["events"] = [{**it, "named_text": it["text"]} for it in due["events"]]
            assert {name: look[name] for name in due} == due
    assert transcript["format"] == 3
    assert everything["hidden"] is claims_of(view["promise"])["hidden"] is claims_of(view["receipt"])["hidden"] is True
    assert [table.verify(seat)["verdict"] for seat in range(3)] == ["verified"] * 3


def test_a_running_transcript_is_a_watchers_whoever_asks(house):
    table = shaken(house.first.http, options={"dice": 1})
    transcript = expect(table.http.get(f"{table.path}/transcript", headers=bearer(table.players[0]["token"])), 200)
    assert transcript["moves"] == [{"seat": 0, "action": SHAKE, "rolls": [{"sides": 6, "face": 0}] * 2}]
    assert (transcript["format"], "seed" in transcript) == (3, False)


@pytest.mark.parametrize("ending", ["resign", "abort"])
def test_an_early_end_shows_everything_to_everybody_but_a_retry_gets_its_first_answer(house, ending):
    table = house.app.open("ada", "bob", game="liars-dice").fill()
    first = expect(table.act(0, SHAKE, 0, key="k"), 200)
    end = expect(table.post(ending, 1 if ending == "resign" else None), 200)
    whole = expect(house.second.http.get(table.path, params={"after": 0}, headers=bearer("never looked at")), 200)
    assert cups_in(whole["updates"]) == cups_in(table.transcript()) == cups_in(end["state"]) == {0, 1}
    assert (whole["state"], whole["state"]["format"]) == (end["state"], 1)
    assert (expect(table.act(0, SHAKE, 0, key="k"), 200), cups_in(first)) == (first, {0})
    *running, finished = house.receiver.until_finished(table.id)
    assert (cups_in(running), cups_in(finished)) == (set(), {0, 1})


def test_only_the_seat_to_move_is_told_the_legal_moves_and_only_its_own(house):
    table = Table(house.first.http, "tricks").fill()
    own = expect(table.act(0, {"type": "deal"}, 0), 200)["legal_moves"]
    absurd = {"type": "play", "numbers": {"card": 99}}
    assert expect(table.act(0, absurd, 1), 422)["legal_moves"] == own != []
    for action in (absurd, *own):
        assert expect(table.act(1, action, 1), 409).keys() == {"type", "title", "status", "code", "detail"}


def test_a_rematch_hides_too_and_an_old_token_sees_no_cup_there(house):
    old = shaken(house.first.http)
    expect(old.post("resign", 1), 200)
    new = Table(old.http, opened=expect(old.post("rematch", 0, {"rotate": True}), 201)).fill()
    expect(new.act(0, SHAKE, 0), 200)
    for seat in (0, 1):
        again = expect(old.post("rematch", seat), 201)
        assert (again["hidden"], again["seat"], cups_in(again)) == (True, 1 - seat, set())
        assert refusal(new.http.get(new.path, headers=bearer(old.players[seat]["token"]))) == (401, "unauthorized")


def test_lockstep_is_refused_with_the_reason(house):
    problem = expect(house.first.http.post("/v1/sessions", json={"game": "liars-dice", "lockstep": True}), 422)
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid_request", "/lockstep")
    assert "publishes every share" in problem["detail"]


def test_a_game_that_hides_nothing_looks_at_no_token_and_no_user(house):
    table = Table(house.first.http, players=2).fill()
    view = expect(table.http.get(table.path, params={"user": "ada"}, headers=bearer("wrong")), 200)
    assert view == table.view()
    assert "hidden" not in view.keys() | claims_of(view["promise"]).keys()


def test_observe_shows_a_step_as_a_seat_sees_it(house):
    step = dicewright.start("liars-dice", seed="demo").play("shake")
    for seat, cups in ((0, {0}), (1, {1}), (None, set())):
        seen = expect(house.first.http.post("/v1/observe", json={"step": step.to_dict(), "seat": seat}), 200)
        assert (seen, cups_in(seen)) == (dicewright.observe(step, seat).to_dict(), cups)
    for body, pointer in (({"step": step.to_dict(), "seat": 2}, "/seat"), ({"step": {}}, "/step/state")):
        assert expect(house.first.http.post("/v1/observe", json=body), 422)["errors"][0]["pointer"] == pointer


@pytest.mark.slow
def test_a_replica_without_the_game_shows_nothing_and_nor_does_one_whose_version_does_not_hide(house, tmp_path):
    env = installed_in(tmp_path, "liars-dice")
    source = tmp_path / "dicewright_liars_dice.py"
    source.write_text(source.read_text().replace("def seen_by(", "def unused(").replace("def imagine(", "def idle("))
    for games, cause in (({}, "does not have the session's game"), (env, "another version of liars-dice")):
        with Service("--redis", house.redis.url, env=games) as replica:
            table = shaken(house.first.http)
            looks = [replica.http.get(table.path + path) for path in ("", "/events", "/transcript")]
            for answer in (*looks, table.act(0, bid(1), 1, http=replica.http)):
                assert refusal(answer) == (503, "store_unavailable")
                assert cause in answer.json()["detail"]
            assert cause in replica.log
            expect(table.act(0, bid(1), 1), 200)


@pytest.mark.slow
def test_a_release_leaves_the_table_to_a_newer_version(house):
    with Released("--redis", house.redis.url, release=SECOND) as replica:
        table = shaken(house.first.http)
        for path in ("?after=0", "/events", "/transcript"):
            assert "newer version" in expect(replica.http.get(table.path + path), 503)["detail"]
