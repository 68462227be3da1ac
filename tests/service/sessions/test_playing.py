from contextlib import ExitStack

import httpx
import pytest

import dicewright
from tests.support.tables import Stream, Table, expect, refusal

GAMES = [game["id"] for game in dicewright.catalogue() if game["players"]["max"] > 1]


def test_four_clients_play_sevens_across_two_processes_and_each_gets_verified(service, replica):
    table = Table(service.http, "sevens")
    with ExitStack() as stack:
        streams = []
        for seat in range(4):
            url = (service, replica)[seat % 2].url
            streams.append(stack.enter_context(Stream(url, table)))
            table.join(stack.enter_context(httpx.Client(base_url=url, timeout=60, verify=False)), name=f"P{seat}")
        end = table.play_out()
        transcript = table.transcript()

        assert end["result"] == transcript["result"]
        for seat, stream in enumerate(streams):
            updates = stream.until(end["version"])
            assert [update["version"] for update in updates] == list(range(1, end["version"] + 1))
            assert [u["rolls"] for u in updates if "move" in u] == [move["rolls"] for move in transcript["moves"]]
            table.http = table.players[seat]["http"]
            verification = table.verify(seat)
            assert verification["verdict"] == "verified"
            unchecked = [check["name"] for check in verification["checks"] if check["status"] != "passed"]
            assert unchecked == ["table", "last_seed", "seen", "positions", "ending", "own_moves"]  # none was kept


@pytest.mark.parametrize("game", GAMES)
def test_a_session_is_the_stateless_game_of_its_seeds(host, game):
    table = Table(host.http, game, players=2, computers=[{"seat": 1}]).fill()
    end = table.play_out()
    transcript = table.transcript()

    setup = {name: transcript[name] for name in ("game", "players", "options", "seed", "player_seeds")}
    again = dicewright.replay(setup, [move["action"] for move in transcript["moves"]])
    assert setup["player_seeds"] == [table.players[0]["player_seed"], "-"]
    assert again.transcript["moves"] == transcript["moves"]
    assert again.state.to_dict() == end["state"]
    assert table.verify(0)["verdict"] == "verified"


def test_a_waiting_table_has_nobody_to_move(host):
    table = Table(host.http, players=3)
    joined = table.join(seat=2, name="Zoë <b>")

    assert (joined["status"], joined["legal_moves"], "to_move" in joined) == ("waiting", [], False)
    assert [seat["taken"] for seat in joined["seats"]] == [False, False, True]
    assert joined["seats"][2]["name"] == "Zoë <b>"
    assert refusal(table.act(2, {"type": "throw"}, 0)) == (409, "not_started")
    assert refusal(table.post("resign", 2)) == (409, "not_started")
    assert table.verify(2)["verdict"] == "unrevealed"


def test_a_refused_join_changes_nothing(host):
    table = Table(host.http, players=2)
    table.join(seat=1)
    before = table.view(after=0)
    for fields, expected in [
        ({"invite": "guess"}, (401, "unauthorized")),
        ({"seat": 1}, (409, "seat_taken")),
        ({"seat": 2}, (422, "invalid_request")),
        ({"player_seed": "mine"}, (422, "invalid_request")),
        ({"player_seed": "mine", "commitment": "0" * 64}, (409, "wrong_commitment")),
        ({"name": "\x1b[2J"}, (422, "invalid_request")),
        ({"name": "n" * 41}, (422, "invalid_request")),
    ]:
        assert refusal(table.try_join(**fields)) == expected, fields
    assert table.view(after=0) == before
    table.join()
    assert refusal(table.try_join()) == (409, "table_full")


def test_a_refused_move_changes_nothing(host):
    table = Table(host.http, players=2).fill()
    before = table.view(after=0)

    assert refusal(table.act(1, {"type": "throw"}, 0)) == (409, "not_your_turn")
    assert refusal(table.act(0, {"type": "throw"}, 1)) == (409, "stale_move")
    assert refusal(table.act(0, {"type": "throw", "thrown": [1, 6, 1, 6, 1, 6]}, 0)) == (422, "illegal_action")
    assert refusal(table.act(0, {"type": "throw", "pairs": 1}, 0)) == (422, "invalid_request")
    assert expect(table.act(0, {"type": "stop"}, 0), 422)["legal_moves"] == [{"type": "throw"}]
    assert table.view(after=0) == before


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"seed": "mine"}, "/seed"),
        ({"table_dice": True}, "/table_dice"),
        ({"players": 9}, "/players"),
        ({"options": {"traget": 5}}, "/options/traget"),
        ({"clock": {"seconds": 0}}, "/clock/seconds"),
        ({"clock": {"seconds": 5, "on_timeout": "explode"}}, "/clock/on_timeout"),
        ({"clock": 5}, "/clock"),
        ({"computers": [{"seat": 4}]}, "/computers/0/seat"),
        ({"computers": [{"seat": 1}, {"seat": 1}]}, "/computers/1/seat"),
        ({"computers": [{"seat": 1, "level": "hard"}]}, "/computers/0/level"),
        ({"players": 2, "computers": [{"seat": 0}, {"seat": 1}]}, "/computers"),
    ],
)
def test_a_table_that_cannot_be_is_refused_at_its_field(service, body, pointer):
    problem = expect(service.http.post("/v1/sessions", json={"game": "sevens", **body}), 422)
    assert problem["errors"][0]["pointer"] == pointer


def test_computers_answer_within_the_move_and_no_roll_is_missed(host):
    table = Table(host.http, "pool-race", players=3, computers=[{"seat": 0, "level": "easy"}, {"seat": 2}])
    joined = table.join()
    assert joined["to_move"] == 1
    assert {update["seat"] for update in joined["updates"][1:]} == {0}

    rolled = table.move()
    banked = table.move()
    assert banked["to_move"] == 1
    assert {update["seat"] for update in banked["updates"]} == {0, 1, 2}
    assert joined["updates"] + rolled["updates"] + banked["updates"] == table.view(after=0)["updates"]
    assert not any("auto" in update for update in banked["updates"])


def test_the_best_computer_plays_as_the_advice_says(host):
    table = Table(host.http, players=2, options={"target": 20}, computers=[{"seat": 0, "level": "best"}]).fill()
    table.play_out()
    transcript = table.transcript()

    step = dicewright.start(
        **{name: transcript[name] for name in ("game", "players", "options", "seed", "player_seeds")}
    )
    for move in transcript["moves"]:
        if move["seat"] == 0:
            assert (
                expect(host.http.post("/v1/advice", json={"state": step.state.to_dict()}), 200)["best"]
                == move["action"]
            )
        step = step.play(move["action"])
    assert step.result == transcript["result"]
