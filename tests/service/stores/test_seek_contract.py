"""Seeks and their lines, on every store."""

import threading
from concurrent.futures import ThreadPoolExecutor

from dicewright_service.stores.seeks import DROPPED_AT_ONCE, Swap

LINE, NEXT_LINE = "1" * 32, "2" * 32
NOW, SOON, LATER = 1000, 1015, 2000


def line_up(seeks, *users, line=LINE, app="chat", until=SOON):
    swaps = [Swap(user, b"", user.encode(), line, f"{place:04}") for place, user in enumerate(users)]
    assert seeks.swap(app, swaps, NOW, until)


def test_a_swap_is_made_whole_or_not_at_all(stores):
    line_up(stores.seeks, "a b\n*", "{Zoë}")
    both = [Swap("a b\n*", b"a b\n*", b"matched \xff\0"), Swap("{Zoë}", "{Zoë}".encode(), b"")]
    assert not stores.seeks.swap("chat", [*both, Swap("absent", b"there", b"")], NOW, SOON)
    assert stores.seeks.count("chat", LINE, NOW) == 2
    assert stores.seeks.swap("chat", both, NOW, SOON)
    assert [stores.seeks.renew("chat", swap.user, NOW, NOW) for swap in both] == [b"matched \xff\0", b""]
    assert (stores.seeks.count("chat", LINE, NOW), stores.seeks.around("chat", "a b\n*", 5, NOW)) == (0, [])


def test_of_many_swaps_for_one_seek_one_is_made(stores):
    line_up(stores.seeks, "a")

    def take(number):
        return stores.seeks.swap("chat", [Swap("a", b"a", b"%d" % number)], NOW, SOON)

    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(take, range(16)))
    assert made.count(True) == 1
    assert stores.seeks.renew("chat", "a", NOW, NOW) == b"%d" % made.index(True)


def test_neighbours_come_in_order_and_from_the_same_line_of_the_same_app(stores):
    line_up(stores.seeks, *"edcba")
    line_up(stores.seeks, *"xy", line=NEXT_LINE)
    line_up(stores.seeks, *"cz", app="other")

    def around(user, most):
        return b"".join(stores.seeks.around("chat", user, most, NOW)).decode()

    assert [around("c", 1), around("e", 2), around("a", 2), around("x", 9)] == ["dcb", "edc", "cba", "xy"]
    assert around("z", 1) == ""
    assert [stores.seeks.count("chat", line, NOW) for line in (LINE, NEXT_LINE, "3" * 32)] == [5, 2, 0]


def test_a_seek_lapses_unless_it_is_renewed_and_no_renewal_shortens_it(stores):
    line_up(stores.seeks, *"abc")
    for until in (LATER, SOON):
        assert [stores.seeks.renew("chat", user, NOW, until) for user in "ac"] == [b"a", b"c"]
    assert stores.seeks.around("chat", "a", 1, SOON) == [b"a", b"c"]
    assert stores.seeks.renew("chat", "b", SOON, LATER) == b""
    assert not stores.seeks.swap("chat", [Swap("b", b"b", b"matched")], SOON, LATER)
    assert stores.seeks.swap("chat", [Swap("b", b"", b"again", LINE, "0009")], SOON, LATER)
    assert stores.seeks.around("chat", "c", 1, SOON) == [b"a", b"c", b"again"]


def test_a_crowd_that_has_lapsed_is_neither_counted_nor_met(stores):
    line_up(stores.seeks, *map(str, range(2 * DROPPED_AT_ONCE + 1)))
    stores.seeks.renew("chat", "7", NOW, LATER)
    assert (stores.seeks.count("chat", LINE, SOON), stores.seeks.around("chat", "7", 3, SOON)) == (1, [b"7"])


def test_nothing_of_a_seek_stays_for_ever(backend, stores):
    line_up(stores.seeks, "a")
    stores.expire()
    lives = [server.client.ttl(key) for server in backend[0] for key in server.client.scan_iter("*app:chat*")]
    if backend[0]:
        assert len(lives) == 3
        assert all(0 < seconds <= SOON - NOW + 1 for seconds in lives)
    else:  # by the real time, which is long past `SOON`
        assert stores.seeks.renew("chat", "a", NOW, NOW) == b""


def test_an_announcement_wakes_another_worker_with_no_commit(store, other, id):
    heard = threading.Semaphore(0)
    other.listen(lambda changed: changed == id and heard.release())
    other.watch(id)
    assert heard.acquire(timeout=30)  # that the watch has taken effect
    store.announce(id)
    assert heard.acquire(timeout=30)
    assert store.load(id) is None
