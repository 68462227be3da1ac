"""The outbox, lists, boards and queues of webhooks, on every store."""

import math
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dicewright_service.stores import Stored
from dicewright_service.stores.boards import PURGED_AT_ONCE, StoredBoard, Swap
from dicewright_service.stores.lists import PRUNED_AT_ONCE, Filter, Listing
from dicewright_service.stores.webhooks import Webhook
from tests.support.servers import wait_until

ODD = ("u{1}", "a/b", "Zoë", "a b\n*")
BOARD = StoredBoard("chat", "week {1}/é", "1" * 32, b"defined")


def table_id(number):
    return f"{number:032x}"


def listing(number, version=0, status="waiting", users=(), tag="", expires_at=9e9):
    return Listing(table_id(number), version, 1000 + number, expires_at, status, users, tag)


def listed(stores, app="chat", **filter):
    return [int(place[-32:], 16) for place in stores.lists.page(app, Filter(**filter), "", 1000)]


def keys_left(backend):
    return [key for server in backend[0] for key in server.client.scan_iter()]


def test_an_outbox_entry_is_written_with_its_commit_or_not_at_all(store, id):
    assert store.commit(id, Stored(), b"first", to_outbox=b"one")
    assert not store.commit(id, Stored(), b"lost", [b"x"], to_outbox=b"never")
    assert store.commit(id, store.load(id), b"second", [b"a", b"b"], to_outbox=b"two \xff")
    assert store.commit(id, store.load(id), b"third", [b"c"])
    assert (store.outbox(id), store.updates(id, 0, 9)) == ([b"one", b"two \xff"], [b"a", b"b", b"c"])

    store.acknowledge(id, b"one")
    store.acknowledge(id, b"one")
    assert store.outbox(id) == [b"two \xff"]
    assert store.load(id) == (3, b"third", 3, None)


def test_a_session_outlives_its_time_until_its_outbox_is_empty(backend, store, id):
    store.commit(id, Stored(), b"playing", [b"a"], to_outbox=b"one")
    store.commit(id, store.load(id), b"ended", [b"b"], keep_until=time.time() - 1, to_outbox=b"two")
    store.acknowledge(id, b"one")
    assert store.updates(id, 0, 2) == [b"a", b"b"]

    store.acknowledge(id, b"two")
    wait_until(lambda: store.load(id) is None, "the session to go")
    assert keys_left(backend) == []


def test_tables_are_listed_newest_first_under_every_filter(stores):
    stores.lists.put("chat", listing(2, users=ODD[:2], tag="#a b"))
    stores.lists.put("chat", listing(1, users=ODD[1:], status="playing"))
    stores.lists.put("chat", listing(3, users=ODD[:1], status="playing", tag="#a b"))
    stores.lists.put("other", listing(4, users=ODD))

    assert listed(stores) == [3, 2, 1]
    assert listed(stores, status="playing") == [3, 1]
    assert listed(stores, tag="#a b") == [3, 2]
    assert [listed(stores, user=user) for user in (*ODD, "u")] == [[3, 2], [2, 1], [1], [1], []]
    assert listed(stores, status="waiting", user="u{1}", tag="#a b") == [2]
    assert listed(stores, "other") == [4]


def test_a_page_goes_on_from_its_place_whatever_has_been_added(stores):
    for number in range(1, 6):
        stores.lists.put("chat", listing(number))
    first = stores.lists.page("chat", Filter(), "", 2)
    stores.lists.put("chat", listing(6))
    assert [place[-1] for place in first + stores.lists.page("chat", Filter(), first[-1], 9)] == list("54321")


def test_an_older_listing_never_replaces_a_newer_one(stores):
    for version, status in [(0, "waiting"), (9, "finished"), (2, "playing"), (9, "finished")]:
        stores.lists.put("chat", listing(1, version, status))
    assert [listed(stores, status=status) for status in ("", "waiting", "playing", "finished")] == [[1], [], [], [1]]


def test_a_forgotten_user_finds_only_tables_made_afterwards(stores):
    stores.lists.put("chat", listing(1, users=("ada", "bob"), tag="t"))
    stores.lists.forget("chat", "ada", 1002.5)
    assert listed(stores, user="ada", tag="t") == []
    for late in (listing(1, 5, "playing", ("ada", "bob")), listing(2, users=("ada",)), listing(3, users=("ada",))):
        stores.lists.put("chat", late)

    assert [listed(stores, user=user) for user in ("ada", "bob", "")] == [[3], [1], [3, 2, 1]]
    assert stores.lists.forgotten("chat", ["bob", "ada"]) == [0, 1002.5]
    assert stores.lists.forgotten("other", ["ada"]) == [0]


def test_expired_listings_are_pruned_and_leave_nothing(backend, stores):
    for number in range(PRUNED_AT_ONCE + 2):
        stores.lists.put("chat", listing(number, users=("ada",), tag="t", expires_at=50))
    stores.lists.put("chat", listing(1, version=1, expires_at=70))
    stores.lists.forget("chat", "bob", 40)
    while stores.lists.prune("chat", 60, 0):
        pass
    assert (listed(stores), listed(stores, user="ada"), stores.lists.forgotten("chat", ["bob"])) == ([1], [], [40])

    stores.lists.prune("chat", 70, 40)
    assert (listed(stores), stores.lists.forgotten("chat", ["bob"]), keys_left(backend)) == ([], [0], [])


@pytest.fixture
def boards(stores):
    assert stores.boards.define(None, BOARD, 2)
    return stores.boards


def test_a_board_is_defined_only_over_what_was_read_and_within_the_limit(boards):
    changed, second = BOARD._replace(definition=b"changed"), BOARD._replace(name="second", id="2" * 32)
    assert not boards.define(None, changed, 2)
    assert boards.define(None, second, 2)
    assert not boards.define(None, BOARD._replace(name="third", id="3" * 32), 2)
    assert boards.swap(BOARD, [Swap("ada", b"", b"held")])
    assert not boards.define(BOARD, changed, 2, if_empty=True)
    assert boards.define(BOARD, changed, 2)

    assert sorted(boards.all("chat")) == sorted([changed, second])
    assert (boards.get("chat", BOARD.name), boards.get("other", BOARD.name)) == (changed, None)
    assert not boards.swap(BOARD, [Swap("ada", b"held", b"late")])


def test_records_and_transcripts_change_together_or_not_at_all(boards):
    assert boards.swap(BOARD, [Swap("ada", b"", b"1", "5-0"), Swap("bob", b"", b"2")], {"first": b"game"})
    assert not boards.swap(BOARD, [Swap("ada", b"1", b"3"), Swap("bob", b"stale", b"4")], {"first": b""})
    assert (boards.records(BOARD, ["ada", "bob", "cy"]), boards.transcript("first")) == ([b"1", b"2", b""], b"game")
    assert boards.records_of("bob", [BOARD._replace(id="f" * 32), BOARD]) == [b"", b"2"]
    assert boards.records_of("bob", []) == []

    assert boards.swap(BOARD, [Swap("ada", b"1", b"")], {"first": b"", "second": b"better"})
    assert (boards.transcript("first"), boards.transcript("second"), boards.page(BOARD, 9)) == (None, b"better", [])


def test_of_racing_swaps_exactly_one_wins(boards):
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda n: boards.swap(BOARD, [Swap("ada", b"", b"%d" % n, f"{n}-0")]), range(8))) == 1
    assert len(boards.page(BOARD, 9)) == 1


def test_equals_share_a_rank_on_whichever_page_they_fall(boards):
    users = dict(zip((*ODD, "e", "f"), ("1-0", "3-1", "3-2", "3-3", "7-0", "8-0"), strict=True))
    assert boards.swap(BOARD, [Swap(user, b"", user.encode(), place) for user, place in users.items()])

    def page(*arguments, **options):
        return [(each.rank, each.record.decode()) for each in boards.page(BOARD, *arguments, **options)]

    everybody = list(zip((1, 2, 2, 2, 5, 6), users, strict=True))
    assert page(9) == everybody
    assert page(3, boards.page(BOARD, 2)[-1].place) == everybody[2:5]
    assert (page(3, around="e"), page(3, around="u{1}"), page(3, around="who")) == (everybody[3:], everybody[:3], [])


def test_the_records_before_a_place_are_found_though_its_own_has_gone(boards):
    assert boards.swap(BOARD, [Swap(user, b"", user.encode(), f"5-{tie}") for tie, user in enumerate("abcd")])
    a, b, c, d = boards.page(BOARD, 9)
    assert boards.swap(BOARD, [Swap("c", b"c", b"")])
    assert [boards.page(BOARD, 2, before=each.place) for each in (a, b, c, d)] == [[], [a], [a, b], [a, b]]


def test_every_rank_is_one_more_than_the_records_that_are_better_as_they_come_change_and_go(boards):
    luck, scores = random.Random(1), {}
    for _ in range(150):
        user, score = f"u{luck.randrange(30)}", luck.choice([None, *range(6)])
        new = (b"", "") if score is None else (b"%d" % score, f"{score}-{luck.randrange(9)}")
        assert boards.swap(BOARD, [Swap(user, boards.records(BOARD, [user])[0], *new)])
        scores[user] = score
    ranked = [score for score in scores.values() if score is not None]
    pages = [boards.page(BOARD, 5, around=user) for user in scores]
    pages += [boards.page(BOARD, 4, each.place) for each in boards.page(BOARD, 99)]
    everybody = boards.page(BOARD, 99)
    for at, each in enumerate(everybody):
        assert boards.page(BOARD, 4, before=each.place) == everybody[max(0, at - 4) : at]
    found = {(int(each.record), each.rank) for page in pages for each in page}
    assert found == {(score, 1 + sum(other < score for other in ranked)) for score in ranked}


def test_a_deleted_board_leaves_nothing_and_spares_its_successor(backend, boards):
    transcripts = {table_id(number): b"game" for number in range(PURGED_AT_ONCE + 1)}
    boards.swap(BOARD, [Swap("ada", b"", b"1", "5-0")], transcripts)
    boards.delete(BOARD)
    while boards.purge():
        pass
    assert (boards.transcript(table_id(0)), boards.all("chat"), keys_left(backend)) == (None, [], [])

    again = BOARD._replace(id="2" * 32)
    assert boards.define(None, again, 1)
    boards.delete(BOARD)
    assert not boards.swap(BOARD, [Swap("ada", b"", b"1")])
    assert (boards.all("chat"), boards.page(again, 9)) == ([again], [])


def test_a_tables_webhooks_come_one_at_a_time_in_order_until_each_is_removed(stores):
    queues, first, second, other = stores.webhooks, Webhook("a", 9, b"1"), Webhook("a", 10, b"2"), Webhook("b", 1, b"3")
    assert all(queues.add("chat", webhook, 9) for webhook in (first, second, other))
    assert (queues.claim("other", 100, 110, 9), queues.claim("chat", 100, 110, 9)) == ([], [first, other])
    assert queues.claim("chat", 109, 119, 9) == []

    queues.remove("chat", other, 109)
    queues.put_off("chat", first, 200)
    assert (queues.claim("chat", 199, 209, 9), queues.count("chat")) == ([], 2)
    assert queues.claim("chat", 200, 210, 9) == [first._replace(failures=1)]

    queues.remove("chat", first, 201)
    queues.remove("chat", first, 201)
    queues.put_off("chat", first, 999)
    assert queues.claim("chat", 201, 211, 9) == [second]


def test_a_webhook_is_queued_once_and_only_while_there_is_room(stores):
    queues, first, second = stores.webhooks, Webhook("a", 1, b"1"), Webhook("a", 2, b"2")
    assert [queues.add("chat", webhook, 1) for webhook in (first, first, second)] == [True, True, False]
    assert queues.add("other", first, 1)
    queues.remove("chat", first, 0)
    assert queues.add("chat", first, 1)
    assert (queues.count("chat"), queues.claim("chat", 100, 110, 9)) == (0, [])


def test_the_next_webhook_is_due_when_its_queue_is_and_the_receivers_pause_is_over(stores):
    queues, first, other = stores.webhooks, Webhook("a", 1, b"1"), Webhook("b", 1, b"2")
    queues.pause("chat", "old", math.inf)
    assert queues.next_at("chat", "old") is None
    assert all(queues.add("chat", webhook, 9) for webhook in (first, other))
    assert [queues.next_at("chat", url) for url in ("new", "old")] == [0, math.inf]

    queues.claim("chat", 100, 110, 9)
    queues.put_off("chat", first, 105.5)
    assert (queues.next_at("chat", "new"), queues.next_at("other", "new")) == (105.5, None)
    for until, due_at in [(103, 105.5), (107.25, 107.25), (106, 107.25), (math.inf, math.inf), (999, math.inf)]:
        queues.pause("chat", "new", until)
        assert queues.next_at("chat", "new") == due_at

    queues.resume("chat", "new")
    assert queues.next_at("chat", "new") == 105.5
    receivers = [("chat", "new"), ("chat", "old"), ("other", "old")]
    assert [queues.paused_until(*receiver) for receiver in receivers] == [0, math.inf, 0]


def test_a_stopped_receiver_is_in_the_rows_of_a_backup(stores):
    stores.webhooks.pause("chat", "url", math.inf)
    rows = list(stores.rows.read())
    stores.webhooks.resume("chat", "url")
    stores.rows.write(rows)
    assert stores.webhooks.paused_until("chat", "url") == math.inf


@pytest.fixture
def queues(stores):
    """Table `a` of `chat` has three webhooks. So have a table whose id begins the same, and another app's `a`."""
    for app, table in [("chat", "a"), ("chat", "ab"), ("other", "a")]:
        for number in (9, 10, 11):
            assert stores.webhooks.add(app, Webhook(table, number, b"ada \xff%d" % number), 9)
    return stores.webhooks


def drain(queues, app):
    sent = {}
    while due := queues.claim(app, 9e9, 9e9, 9):
        for webhook in due:
            sent.setdefault(webhook.table, []).append((webhook.number, webhook.body[:3]))
            queues.remove(app, webhook, 0)
    return sent


AS_ADDED = [(9, b"ada"), (10, b"ada"), (11, b"ada")]


def test_a_rewrite_changes_one_tables_bodies_and_nothing_else(queues):
    head, _ = queues.claim("chat", 100, 300, 9)
    queues.put_off("chat", head, 200)
    queues.rewrite("chat", "a", bytes.upper)
    queues.rewrite("chat", "none", bytes.upper)

    assert (queues.count("chat"), queues.next_at("chat", "url")) == (6, 200)
    assert queues.claim("chat", 200, 210, 9) == [Webhook("a", 9, b"ADA \xff9", failures=1)]
    assert drain(queues, "chat") == {"a": [(9, b"ADA"), (10, b"ADA"), (11, b"ADA")], "ab": AS_ADDED}
    assert drain(queues, "other") == {"a": AS_ADDED}


def test_a_webhook_that_is_delivered_during_a_rewrite_does_not_come_back(queues):
    (head,) = queues.claim("other", 100, 110, 9)
    queues.rewrite("other", "a", lambda body: queues.remove("other", head, 100) or body.upper())
    assert (queues.count("other"), drain(queues, "other")) == (2, {"a": [(10, b"ADA"), (11, b"ADA")]})


def test_a_try_that_was_on_its_way_does_not_undo_a_rewrite(queues):
    (head,) = queues.claim("other", 100, 110, 9)
    queues.rewrite("other", "a", bytes.upper)
    queues.put_off("other", head, 101)
    assert queues.claim("other", 101, 111, 9)[0].body == head.body.upper()
    queues.remove("other", head, 102)
    assert drain(queues, "other") == {"a": [(10, b"ADA"), (11, b"ADA")]}


def test_of_two_rewrites_at_once_neither_is_lost(queues):
    def overtaken(body):
        queues.rewrite("other", "a", lambda body: body.replace(b"d", b"-"))
        return body.replace(b"a", b"*")

    queues.rewrite("other", "a", overtaken)
    assert drain(queues, "other") == {"a": [(9, b"*-*"), (10, b"*-*"), (11, b"*-*")]}


def test_a_rewrite_that_fails_half_way_changes_nothing(queues):
    with pytest.raises(KeyError):
        queues.rewrite("other", "a", {b"ada \xff9": b"new"}.__getitem__)
    assert drain(queues, "other") == {"a": AS_ADDED}
