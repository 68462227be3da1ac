import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.apps import board_path
from tests.support.servers import wait_until
from tests.support.tables import Table, expect, refusal

DUEL = {"game": "duel-quick"}


def play(hosted, user, board, **fields):
    table = hosted.chat.open(user, board=board, **fields).fill()
    score = table.play_out()["result"]["scores"][0]
    hosted.receiver.until_finished(table.id)
    return score, table.id


@pytest.mark.parametrize("path", ["/v1/boards/Zo%EB", "/v1/users/Zo%EB", f"/v1/users/{'x' * 101}"])
def test_a_name_that_cannot_be_one_is_not_said_to_be_deleted(on_redis, path):
    assert refusal(on_redis.chat.http.delete(path)) == (422, "invalid_request")


@pytest.mark.parametrize("name", [" ", "\u200b", "\u3164"])
def test_neither_a_board_nor_a_reserved_seat_takes_a_name_with_nothing_visible(on_redis, name):
    http = on_redis.chat.http
    assert "something visible" in expect(http.put(board_path(name), json=DUEL), 422)["detail"]
    opened = http.post("/v1/sessions", json={**DUEL, "reserved": [{"seat": 0, "user": "u", "name": name}]})
    assert expect(opened, 422)["errors"][0]["pointer"] == "/reserved/0/name"


@pytest.mark.parametrize("name", ["u{1}", "a/b", "/a//b/", "Zoë ?#%2F\n", "é" * 100])
def test_a_board_is_made_again_to_no_effect_under_any_name(on_redis, name):
    app, body = on_redis.other, {"game": "pool-challenge", "free_options": ["record"], "public": True}
    made = [expect(app.http.put(board_path(name), json=body), 200) for _ in range(2)]
    options = {"dice": 10, "record": 0, "attempts": 1}
    assert made == [{**body, "board": name, "players": 1, "options": options, "computers": []}] * 2
    assert made[0] in expect(app.http.get("/v1/boards"), 200)["boards"]

    public = board_path(name).replace("/v1", f"/v1/apps/{app.name}", 1)
    assert expect(on_redis.service.http.get(public), 200) == made[0] | {"entries": []}
    app.put_board(name, free_options=["record"])
    assert refusal(on_redis.service.http.get(public)) == refusal(on_redis.chat.http.get(public)) == (404, "not_found")
    assert [expect(app.http.delete(board_path(name)), 200) for _ in range(2)] == [{"deleted": name}] * 2
    assert refusal(app.http.get(board_path(name))) == (404, "not_found")


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"game": "pool"}, "/game"),
        ({"options": {"dice": 0}}, "/options/dice"),
        ({"free_options": ["recrod"]}, "/free_options/0"),
        ({"computers": [{"seat": 0}]}, "/computers"),
        ({"closes_at": "2030-01-31T18:00:00"}, "/closes_at"),
        ({"closes_at": 1900000000}, "/closes_at"),
        ({"max_games_per_user": 0}, "/max_games_per_user"),
    ],
)
def test_a_wrong_field_is_named(on_redis, fields, pointer):
    refused = on_redis.other.http.put("/v1/boards/wrong", json={"game": "pool-challenge", **fields})
    assert expect(refused, 422)["errors"][0]["pointer"] == pointer


def test_a_table_with_another_set_up_is_refused_and_takes_no_place(on_redis):
    app, setup = on_redis.small, {"players": 2, "computers": [{"seat": 1, "level": "easy"}]}
    board = app.put_board("only", **setup, free_options=["record"])
    for fields, pointer in [
        ({"game": "pool-race"}, "/game"),
        ({"players": 3}, "/players"),
        ({"options": {"dice": 11}}, "/options/dice"),
        ({"computers": [{"seat": 1}]}, "/computers"),
        ({"reserved": []}, "/reserved"),
    ]:
        assert expect(app.try_open("ada", board=board, **setup | fields), 422)["errors"][0]["pointer"] == pointer
    table = app.open("ada", board=board, **setup, options={"record": 50})

    assert refusal(app.http.put("/v1/boards/only", json=DUEL)) == (409, "board_in_use")
    assert refusal(app.http.put("/v1/boards/second", json=DUEL)) == (409, "too_many_boards")
    app.put_board("only", **setup, free_options=["record"], public=True, max_games_per_user=9)
    table.post("abort")
    wait_until(lambda: app.http.put("/v1/boards/only", json=DUEL).is_success, "the board to be free again")


def test_a_game_of_one_ranks_each_users_best_and_counts_every_game_begun(hosted):
    app = hosted.chat
    board = app.put_board(options={"dice": 2}, free_options=["record"])
    options = {"dice": 2, "record": 12}
    games = {user: [play(hosted, user, board, options=options) for _ in range(2)] for user in ("a/b", "Zoë", "u{1}")}
    for user in ("a/b", "quitter"):
        table = app.open(user, board=board, options={"dice": 2}).fill()  # no roll, since two ones would end it
        table.post("abort")
        hosted.receiver.until_finished(table.id)
    app.open("never began", board=board, options=options)

    best = {user: max(played, key=lambda game: game[0]) for user, played in games.items()}
    *ranked, last = app.entries(board)
    assert ranked == [
        {"rank": 1 + sum(other > score for other, _ in best.values()), "user": user, "name": "Player 0"}
        | {"score": score, "games": 2 + (user == "a/b"), "session": session, "by_app": True}
        for user, (score, session) in sorted(best.items(), key=lambda item: -item[1][0])
    ]
    assert last == {"rank": 4, "user": "quitter", "name": "Player 0", "games": 1}


def test_other_games_count_first_places_and_equals_share_a_rank_across_pages(hosted):
    app = hosted.chat
    board = app.put_board(**DUEL)
    for winner, loser in ("ab", "ac", "ba", "cd", "de"):
        opened = app.open(winner, loser, **DUEL, board=board).opened
        table = Table(hosted.service.http, opened=opened)
        for invite in opened["invites"]:
            table.join(**invite)
        table.post("resign", 1)
        hosted.receiver.until_finished(table.id)

    entries = app.entries(board)
    shown = [(entry["rank"], entry["user"], entry["score"], entry["games"]) for entry in entries]
    assert shown == [(1, "a", 2, 3), (2, "b", 1, 2), (2, "c", 1, 2), (2, "d", 1, 2), (5, "e", 0, 1)]
    assert not any({"session", "by_app"} & set(entry) for entry in entries)
    first = expect(app.http.get(board_path(board), params={"limit": 2}), 200)
    rest = expect(app.http.get(board_path(board), params={"limit": 3, "cursor": first["next_cursor"]}), 200)
    assert (first["entries"] + rest["entries"], "next_cursor" in rest) == (entries, False)
    assert (app.entries(board, user="d", limit=3), app.entries(board, user="d", limit=1)) == (entries[2:], entries[3:4])


def test_where_everybody_resigns_nobody_gets_a_win(hosted):
    app, game = hosted.chat, {"game": "pool-race", "options": {"dice": 60, "target": 1}}
    board = app.put_board(**game, players=3)
    opened = app.open(*"abc", **game, board=board).opened
    table = Table(hosted.service.http, opened=opened)
    for invite in opened["invites"]:
        table.join(**invite)
    for seat in (2, 1, 0):
        table.post("resign", seat)
    hosted.receiver.until_finished(table.id)
    assert (1 in table.view()["standings"], [entry["score"] for entry in app.entries(board)]) == (True, [0, 0, 0])


def test_no_user_gets_a_try_beyond_the_limit_however_many_are_opened_at_once(hosted):
    app = hosted.chat
    board = app.put_board(max_games_per_user=3)
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda _: app.try_open("ada", board=board), range(12)))
    assert sorted(answer.json().get("code", "") for answer in answers) == [""] * 3 + ["no_games_left"] * 9

    # A table that never began gives its try back at once. One that was walked away from does not.
    unplayed, walked, _ = (answer.json()["id"] for answer in answers if answer.is_success)
    app.http.post(f"/v1/sessions/{walked}/seats", json={"user": "ada"})
    for id in (unplayed, walked):
        expect(app.http.post(f"/v1/sessions/{id}/abort"), 200)
    once = {"Idempotency-Key": secrets.token_hex(16)}
    assert [app.try_open("ada", board=board, headers=headers).status_code for headers in (once, once, {})] == [
        201,
        201,
        409,
    ]
    assert expect(app.http.post(f"/v1/sessions/{walked}/rematch"), 409)["seat"] == 0


def test_a_closed_board_takes_no_table_but_counts_one_that_was_opened_in_time(on_redis):
    app, now = on_redis.chat, datetime.now(UTC)
    board = app.put_board(closes_at=(now + timedelta(hours=1)).isoformat())
    table = app.open("ada", board=board)
    app.put_board(board, closes_at=(now - timedelta(seconds=1)).isoformat())
    assert refusal(app.try_open("ada", board=board)) == (409, "board_closed")

    score = table.fill().play_out()["result"]["scores"][0]
    on_redis.receiver.until_finished(table.id)
    assert [entry["score"] for entry in app.entries(board)] == [score]
    assert refusal(table.post("rematch")) == (409, "board_closed")


def test_a_board_that_is_made_again_starts_empty(on_redis):
    app = on_redis.chat
    board = app.put_board()
    table = app.open("ada", board=board).fill()
    app.http.delete(board_path(board))
    app.put_board(board)
    table.play_out()
    on_redis.receiver.until_finished(table.id)
    assert app.entries(board) == []


def test_a_records_transcript_is_served_though_the_store_has_lost_a_part_of_its_session(on_redis, redis_server):
    _, id = play(on_redis, "ada", on_redis.chat.put_board())
    whole = expect(on_redis.service.http.get(f"/v1/sessions/{id}/transcript"), 200)
    assert redis_server.client.delete(f"dicewright:{{{id}}}:log")
    assert expect(on_redis.service.http.get(f"/v1/sessions/{id}/transcript"), 200) == whole
