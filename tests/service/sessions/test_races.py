import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.tables import Table, expect, refusal

THROW = {"type": "throw"}


@pytest.fixture(params=["redis", "disk"])
def doors(request):
    """The HTTP clients of the processes that share one store."""
    names = ("service", "replica") if request.param == "redis" else ("on_disk", "on_disk")
    return [request.getfixturevalue(name).http for name in names]


def race(count, call):
    with ThreadPoolExecutor(count) as racers:
        return list(racers.map(call, range(count)))


def test_of_fifty_requests_for_one_move_exactly_one_wins(doors):
    table = Table(doors[0], "pool-race").fill()
    answers = race(50, lambda n: table.act(0, {"type": "roll"}, 0, http=doors[n % 2]))

    assert Counter((answer.status_code, answer.json().get("code")) for answer in answers) == {
        (200, None): 1,
        (409, "stale_move"): 49,
    }
    assert not any("face" in answer.text for answer in answers if answer.status_code == 409)
    assert len(table.transcript()["moves"]) == 1


def test_racing_joins_get_different_seats(doors):
    table = Table(doors[0], "pool-race", players=8)
    answers = race(20, lambda n: table.try_join(doors[n % 2]))

    seated = [answer.json() for answer in answers if answer.status_code == 201]
    assert sorted(view["seat"] for view in seated) == list(range(8))
    assert len({view["token"] for view in seated}) == 8
    assert [refusal(answer) for answer in answers if answer.status_code != 201] == [(409, "table_full")] * 12


def test_racing_retries_all_get_the_first_answer(doors):
    headers = {"Idempotency-Key": secrets.token_hex(16)}
    setup = {"game": "pool-challenge"}
    created = race(10, lambda n: expect(doors[n % 2].post("/v1/sessions", json=setup, headers=headers), 201))
    table = Table(doors[0], opened=created[0])
    joined = race(10, lambda n: expect(table.try_join(doors[n % 2], headers), 201))
    how = {"token": joined[0]["token"], "key": "1"}
    moved = race(10, lambda n: expect(table.act(None, {"type": "roll"}, 0, http=doors[n % 2], **how), 200))

    assert (created, joined, moved) == ([created[0]] * 10, [joined[0]] * 10, [moved[0]] * 10)
    assert table.view()["version"] == 2


def test_racing_rematches_open_one_table_with_one_host(doors):
    table = Table(doors[0], players=4, options={"target": 1}).fill()
    end = table.play_out()
    opened = race(4, lambda seat: expect(table.post("rematch", seat, http=doors[seat % 2]), 201))

    assert len({(view["id"], view["invite"], view["commitment"]) for view in opened}) == 1
    assert sum("host_token" in view for view in opened) == 1
    assert table.view()["version"] == end["version"] + 1


def test_a_retry_gets_the_first_answer_after_later_moves_and_after_the_end(doors):
    table = Table(doors[0], "pool-challenge").fill()
    moves = [({"type": "roll"}, 0), ({"type": "bank"}, 1)]
    first = [table.act(0, *move, key=f"move {move[1]}").content for move in moves]

    assert [table.act(0, *move, key=f'"move {move[1]}"', http=doors[1]).content for move in moves] == first
    assert refusal(table.act(0, *moves[1], key="a new key")) == (409, "session_over")
    assert b'"seed"' not in first[0]


def test_a_retry_may_write_its_json_another_way(service):
    table = Table(service.http, players=2).fill()
    headers = {"Idempotency-Key": "1", "Authorization": f"Bearer {table.players[0]['token']}"}
    bodies = ['{"action":{"type":"throw"},"moves_made":0}', '{ "moves_made": 0.0, "action": {"type": "throw"} }']
    first, second = (
        expect(service.http.post(f"{table.path}/actions", content=b, headers=headers), 200) for b in bodies
    )
    assert first == second


def test_the_same_key_with_another_body_is_refused(host):
    reused, headers = (422, "idempotency_key_reused"), {"Idempotency-Key": secrets.token_hex(16)}
    opened = expect(host.http.post("/v1/sessions", json={"game": "sevens", "players": 2}, headers=headers), 201)
    assert refusal(host.http.post("/v1/sessions", json={"game": "pool-race"}, headers=headers)) == reused

    table = Table(host.http, opened=opened)
    token = expect(table.try_join(headers=headers, name="A"), 201)["token"]
    assert refusal(table.try_join(headers=headers, name="B")) == reused
    table.join()
    expect(table.act(None, THROW, 0, token=token, key="k"), 200)
    assert refusal(table.act(None, THROW, 1, token=token, key="k")) == reused
    assert table.view()["version"] == 3


def test_a_guessable_key_hands_nobody_a_token(host):
    headers = {"Idempotency-Key": "12345"}
    table = Table(host.http, "duel-quick")
    for answer in (
        host.http.post("/v1/sessions", json={"game": "sevens"}, headers=headers),
        table.try_join(None, headers),
    ):
        assert "at least 16 characters" in expect(answer, 422)["detail"]

    table.fill()
    roll = {"type": "roll"}
    expect(table.act(0, roll, 0, key="1"), 200)
    assert refusal(table.act(None, roll, 0, key="1")) == (401, "unauthorized")
    assert expect(table.act(1, roll, 1, key="1"), 200)["state"]["moves_made"] == 2


def test_a_retry_of_leaving_works_though_the_token_is_dead(host):
    table = Table(host.http, players=2)
    table.join()
    assert expect(table.post("leave", 0, key="bye"), 200) == expect(table.post("leave", 0, key="bye"), 200)
