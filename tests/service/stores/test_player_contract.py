"""Players' records, on every store."""

from concurrent.futures import ThreadPoolExecutor

from dicewright_service.stores import rows
from dicewright_service.stores.players import READ_AT_ONCE


def test_a_record_is_replaced_only_if_it_is_as_it_was_read(stores):
    players = stores.players
    assert (players.get("a"), players.swap("a", b"never there", b"x")) == (b"", False)
    assert players.swap("a", b"", b"first \xff")
    assert not players.swap("a", b"", b"lost", 1)
    assert not players.swap("a", b"first", b"")
    assert (players.get("a"), players.claim(9, 9, 9)) == (b"first \xff", [])
    with ThreadPoolExecutor(8) as threads:
        won = list(threads.map(lambda number: players.swap("a", b"first \xff", b"%d" % number), range(8)))
    assert (sum(won), players.get("a")) == (1, b"%d" % won.index(True))


def test_those_that_are_due_are_claimed_once_until_they_are_due_again(stores):
    players = stores.players
    for id, due_at in {"late": 30, "early": 10.5, "never": None, "later": 40, "kept": 5, "gone": 5}.items():
        players.swap(id, b"", b"record", due_at)
    players.swap("kept", b"record", b"for good")
    players.swap("gone", b"record", b"", 5)
    assert [players.claim(30, 100, 1) for _ in range(3)] == [["early"], ["late"], []]
    players.swap("late", b"record", b"put off", 200)
    assert players.claim(100, 300, 9) == ["later", "early"]


def test_a_store_with_a_player_is_not_empty_until_that_one_is_gone(stores):
    stores.players.claim(9, 9, 9)
    assert stores.rows.is_empty()
    stores.players.swap("a", b"", b"record", 5)
    assert not stores.rows.is_empty()
    stores.players.swap("a", b"record", b"")
    assert (stores.rows.is_empty(), list(stores.rows.read())) == (True, [])


def test_every_record_is_read_and_written_as_a_row_with_its_time(stores):
    kept = [rows.Player(f"{at:024x}", at + 0.5 if at % 2 else None, b"%d" % at) for at in range(3 * READ_AT_ONCE)]
    stores.rows.write([rows.Player(kept[0].id, 0, b"replaced"), *kept])
    assert set(stores.players.all()) == {row.record for row in kept}
    assert {row.id: row for row in stores.rows.read()} == {row.id: row for row in kept}
    assert stores.players.claim(4, 9, 9) == [kept[1].id, kept[3].id]
    stores.rows.clear()
    assert (list(stores.players.all()), stores.players.claim(9e9, 9e9, 9)) == ([], [])
