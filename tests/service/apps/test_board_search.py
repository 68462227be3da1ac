import msgspec
import pytest

from dicewright_service.apps import boards as boards_module
from dicewright_service.apps.board import Record
from dicewright_service.apps.boards import Boards
from dicewright_service.runtime.apps import App
from dicewright_service.stores import Database, Stores
from dicewright_service.stores.boards import Swap
from tests.support.apps import App as HostedApp
from tests.support.apps import board_path
from tests.support.servers import Service, wait_until
from tests.support.tables import expect, refusal


def test_a_user_is_found_by_a_part_of_their_name_or_id(hosted):
    app = hosted.other
    board = app.put_board()
    for user, name in {"u-1": "Zo\u00eb STRA\u00dfE", "zoe-2": None, "u-3": "100%"}.items():
        app.open(board=board, reserved=[{"seat": 0, "user": user, "name": name}]).fill()
    wait_until(lambda: len(app.entries(board)) == 3, "the board")
    for text, users in {"ZOE": {"u-1", "zoe-2"}, "\u00eb strasse": {"u-1"}, "%": {"u-3"}, "_": set()}.items():
        assert {entry["user"] for entry in app.entries(board, search=text)} == users
    both = app.http.get(board_path(board), params={"search": "a", "user": "u-1"})
    assert refusal(both) == (422, "invalid_request")


@pytest.mark.parametrize(("text", "limit"), [("7", 3), ("99", 20), ("nobody", 20)])
def test_a_search_goes_through_a_board_a_bounded_piece_at_a_time(monkeypatch, text, limit):
    monkeypatch.setattr(boards_module, "SEARCHED", 20)
    monkeypatch.setattr(boards_module, "SEARCHED_AT_ONCE", 10)
    store = Stores.on_sqlite(Database()).boards
    boards = Boards(store)
    boards.put(App("chat"), "big", {"game": "pool-challenge"})
    records = [Record(user=str(number), games=1, score=-number) for number in range(100)]
    store.swap(store.get("chat", "big"), [Swap(it.user, b"", msgspec.json.encode(it), it.place) for it in records])

    pages = [boards.page("chat", "big", {"search": text, "limit": limit})]
    while cursor := pages[-1].get("next_cursor"):
        pages.append(boards.page("chat", "big", {"search": text, "limit": limit, "cursor": cursor}))
    assert [entry["rank"] for page in pages for entry in page["entries"]] == [
        number + 1 for number in range(100) if text in str(number)
    ]
    assert len(pages) >= 5
    assert max(len(page["entries"]) for page in pages) <= limit


@pytest.mark.slow
def test_a_search_counts_as_a_heavy_request():
    app = HostedApp()
    with Service("--apps", app.entry, "--heavy-rate", "1/hour") as service, app.connect(service.url):
        path = f"/v1/apps/{app.name}/boards/{app.put_board(public=True)}"
        expect(service.http.get(path, params={"search": "a"}), 200)
        assert refusal(service.http.get(path, params={"search": "a"})) == (429, "rate_limited")
        expect(service.http.get(path), 200)
