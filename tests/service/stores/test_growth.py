"""What a caller is charged, beside what the store itself says that it has grown by, for each kind of request."""

import secrets
import sqlite3
from contextlib import closing

import pytest

from dicewright import commitment
from dicewright_service.apps.player import RENAMES_A_DAY
from dicewright_service.apps.service import BACKLOG
from dicewright_service.runtime import store_file
from dicewright_service.runtime.settings import DAY, Settings
from dicewright_service.stores.lists import Filter, Listing
from tests.support.rated import Rated
from tests.support.worker import ADDRESS, Worker, fresh_key

TIMES = 30  # since SQLite grows by whole pages


def long_join(worker, table, **fields):
    fair = {"player_seed": secrets.token_hex(128), "commitment": table["commitment"]}
    return worker.join(table, name=secrets.token_hex(20), **fair, **fields)


def tables_left_open(worker):
    for _ in range(3 * TIMES):
        worker.open("sevens")


def tables_cancelled(worker):
    for _ in range(2 * TIMES):
        worker.ask("cancel", worker.open("sevens"), "host_token")


def joining_and_leaving(worker):
    table = worker.open("pool-race", players=8)
    for _ in range(6):
        long_join(worker, table)
    for _ in range(97):
        worker.ask("leave", long_join(worker, table))


def whole_games(worker):
    for _ in range(TIMES // 3):
        table = worker.open("sevens", players=2)
        worker.play_out(worker.join(table), worker.join(table))


def games_against_computers(worker):
    for _ in range(TIMES // 3):
        computers = [{"seat": seat, "level": "easy"} for seat in (1, 2, 3)]
        seat = worker.join(worker.open("sevens", players=4, computers=computers))
        worker.ask("resign", seat)
        while not worker.load(seat["id"]).result:
            worker.ring(seat["id"])


def rolling(notation, times):
    def rolls(worker):
        seat = worker.join(worker.open("tray"))
        for _ in range(times):
            worker.act(seat, {"type": "roll", "notation": notation})
        worker.act(seat, {"type": "end"})

    return pytest.param(rolls, id=f"rolling_{notation}")


def lockstep(worker):
    shares = [secrets.token_hex(32) for _ in range(200)]
    seat = long_join(worker, worker.open("tray", lockstep=True), share_commitment=commitment(shares[0]))
    for move in range(1, len(shares)):
        worker.act(seat, {"type": "roll", "notation": "2d6"})
        share = {"move": move, "share": shares[move - 1], "next_commitment": commitment(shares[move])}
        worker.commands.share(seat["id"], seat["token"], share, fresh_key())
    worker.ask("resign", seat)


def shares_sent_again_after_the_end(worker):
    for _ in range(TIMES // 3):
        table = worker.open("sevens", players=2, lockstep=True)
        seat, _ = (long_join(worker, table, share_commitment=commitment(share)) for share in "ab")
        worker.act(seat, {"type": "throw"})
        share = {"move": 1, "share": "a", "next_commitment": commitment("c")}
        for sent in range(TIMES):
            worker.commands.share(seat["id"], seat["token"], share, fresh_key())
            if not sent:
                worker.ask("resign", seat)


def rematches_cancelled(worker):
    worker.ask("resign", seat := worker.join(worker.open("tray")))
    for _ in range(2 * TIMES):
        worker.ask("cancel", worker.rematch(seat, rotate=True), "host_token")


def lists(worker):
    for _ in range(TIMES):
        users = [secrets.token_hex(50) for _ in range(8)]
        table = worker.open("pool-race", *users, tag="t", metadata={"m": secrets.token_hex(900)})
        worker.done(worker.commands.abort(table["id"], "chat", fresh_key()))


def records_on_a_board(worker):
    options = {"dice": 100, "record": 600, "attempts": 10}
    worker.apps.boards.put(worker.app, "b", {"game": "pool-challenge", "options": options})
    for user in map(str, range(TIMES // 3)):
        worker.play_out(worker.join(worker.open("pool-challenge", user, options=options, board="b"), user))


def rated_games(worker):
    board = Rated(worker)
    for number in range(TIMES):
        board.beat(f"user-{number // 3}", secrets.token_hex(16))


def waiting_webhooks(worker):
    for _ in range(TIMES // 3):
        table = worker.open("sevens", "ada", "bob")
        worker.play_out(worker.join(table, "ada"), worker.join(table, "bob"))


def guests(worker):
    for _ in range(10 * TIMES):
        worker.apps.players.new_guest("chat", secrets.token_hex(20), ADDRESS)


def guest_at_tables(worker, count):
    made = worker.apps.players.new_guest("chat", None, ADDRESS)
    tables = [worker.open("tray", made["user"]) for _ in range(count)]
    return worker.apps.players.find(made["token"]), [worker.join(it | it["invites"][0]) for it in tables]


def renaming(worker):
    player, _ = guest_at_tables(worker, 2 * TIMES)
    for _ in range(RENAMES_A_DAY):
        worker.apps.players.rename_self(player, secrets.token_hex(20), ADDRESS)
        worker.done(b"{}")


def reclaiming(worker):
    player, (seat,) = guest_at_tables(worker, 1)
    for _ in range(20 * TIMES):
        worker.commands.reclaim(seat["id"], player.user, ADDRESS, fresh_key(secret=True))


def size_of(backend):
    servers, flags = backend
    if servers:
        return sum(node.client.memory_usage(key, samples=0) or 0 for node in servers for key in node.client.scan_iter())
    with closing(sqlite3.connect(flags[1] / store_file.NAME)) as sql:
        pages, free, size = (
            sql.execute(f"PRAGMA {it}").fetchone()[0] for it in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * size


@pytest.mark.slow
@pytest.mark.parametrize(
    "requests",
    [
        tables_left_open,
        tables_cancelled,
        joining_and_leaving,
        whole_games,
        games_against_computers,
        rolling("1d6", 700),
        rolling("1000d6", 60),
        lockstep,
        shares_sent_again_after_the_end,
        rematches_cancelled,
        lists,
        records_on_a_board,
        rated_games,
        waiting_webhooks,
        guests,
        renaming,
        reclaiming,
    ],
)
def test_the_charge_is_the_stores_growth(backend, stores, requests):
    worker = Worker(stores, "http://127.0.0.1/never-called" if requests is waiting_webhooks else None)
    while worker.app.webhook_url and stores.webhooks.count("chat") < BACKLOG:
        worker.join(worker.open("tray", "ada"), "ada")
    callers = [ADDRESS.name, worker.as_app.name]
    stores.quotas.charge(dict.fromkeys(callers, 3600), stores.clock.now())  # so that neither is ever paid up
    size, times = size_of(backend), sum(stores.quotas.paid_up_at(callers))
    requests(worker)
    charged = (sum(stores.quotas.paid_up_at(callers)) - times) / DAY * Settings.max_bytes_per_caller
    grown = size_of(backend) - size
    assert 0.8 < charged / grown < 1.25


def test_a_listing_gains_its_game_at_the_same_version_and_is_counted_once(stores):
    bare = Listing("0" * 32, 3, 1000, 2000, "playing", ("ada",))
    gains = [stores.lists.put("chat", it) for it in (bare, *[bare._replace(game="tray")] * 2, bare)]
    assert gains == [4, 5, 0, 0]
    assert [len(stores.lists.page("chat", Filter(user="ada", game=it), "", 9)) for it in ("", "tray", "x")] == [1, 1, 0]
