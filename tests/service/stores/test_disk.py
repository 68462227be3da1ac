"""The store on disk, as `dicewright serve` with no flags has it."""

import os
import resource
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import get_args

import psutil
import pytest

from dicewright_service.runtime import store_file
from dicewright_service.stores import Answer, Database, Stored, Stores, StoreUnavailable, rows
from dicewright_service.stores.boards import StoredBoard
from tests.support.apps import App
from tests.support.servers import DICEWRIGHT, Service, free_port, wait_until
from tests.support.tables import Stream, Table, expect, refusal


@pytest.fixture
def disk(tmp_path):
    with closing(Stores.on_sqlite(Database(store_file.prepare(tmp_path)))) as stores:
        yield stores


def size_of(folder):
    return (folder / store_file.NAME).stat().st_size


def worker_of(service):
    (worker,) = psutil.Process(service.process.pid).children()
    return worker


def test_tables_boards_and_the_signing_key_survive_a_kill():
    app = App()
    with Service("--apps", app.entry) as service, app.connect(service.url):
        board = app.put_board()
        score = app.open("ada", board=board).fill().play_out()["result"]["scores"][0]
        table = Table(service.http, players=2, options={"target": 20}).fill()
        begun, keys = table.view(), service.http.get("/.well-known/jwks.json").json()
        moved = table.move(begun, key="first")
        service.kill()
        service.start()

        assert table.move(begun, key="first") == moved
        assert table.view(after=2)["updates"] == moved["updates"]
        table.play_out()
        assert table.verify(0)["verdict"] == "verified"
        assert service.http.get("/.well-known/jwks.json").json() == keys
        wait_until(lambda: [entry.get("score") for entry in app.entries(board)] == [score], "the score")
        assert f"Sessions are kept in {service.data}" in service.log


@pytest.mark.slow
def test_time_while_it_was_down_is_an_outage():
    with Service() as service:
        table = Table(service.http, "duel-quick", clock={"seconds": 3, "on_timeout": "resign"}).fill()
        service.kill()
        time.sleep(3)
        service.start()
        assert table.move()["status"] == "playing"


@pytest.mark.slow
def test_only_its_owner_can_read_it_whatever_the_umask_or_an_earlier_copy_allowed():
    with Service(command=["sh", "-c", 'umask 0; exec "$@"', "sh", *DICEWRIGHT, "serve"]) as service:
        for _ in range(2):
            Table(service.http)
            modes = {path.name: path.stat().st_mode & 0o777 for path in service.data.iterdir()}
            assert modes == {f"store.{end}": 0o600 for end in ("lock", "sqlite3", "sqlite3-wal", "sqlite3-shm")}
            assert service.data.stat().st_mode & 0o777 == 0o700
            service.kill()
            for path in service.data.glob("*.sqlite3*"):
                path.chmod(0o644)
            service.start()


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / store_file.NAME)) as sql:
        sql.executescript(script)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda it: (store_file.prepare(it), run_sql(it, "PRAGMA user_version = 2")), "format 2, from a newer"),
        (lambda it: run_sql(it, "CREATE TABLE recipes (name)"), "another program's database"),
        (lambda it: (it / store_file.NAME).write_text("a letter\n" * 100), "not a database"),
    ],
)
def test_a_file_that_is_not_this_versions_store_stops_start_up_and_is_left_alone(tmp_path, spoil, cause):
    spoil(tmp_path)
    before = (tmp_path / store_file.NAME).read_bytes()
    command = [*DICEWRIGHT, "serve", "--port", str(free_port()), "--data", tmp_path]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, cause in ended.stderr, "Traceback" in ended.stderr) == (1, True, False)
    assert (tmp_path / store_file.NAME).read_bytes() == before


def test_two_servers_that_start_together_with_the_same_default_share_it(tmp_path):
    flags, env = ("--workers", 2, "--heartbeat-seconds", 3600), {"XDG_DATA_HOME": str(tmp_path)}
    with ExitStack() as stack, ThreadPoolExecutor(8) as threads:
        first, second = threads.map(stack.enter_context, [Service(*flags, env=env) for _ in range(2)])

        def play(_):
            table = Table(first.http, players=2, options={"target": 20})
            table.join(first.http), table.join(second.http)
            with Stream(second.url, table) as stream:
                assert stream.until(table.play_out()["version"]) == table.view(after=0)["updates"]
            table.http = second.http
            return table.verify(0)["verdict"]

        assert list(threads.map(play, range(8))) == ["verified"] * 8


def test_a_disk_that_takes_no_more_is_a_503_that_loses_nothing():
    with Service() as service:
        table = Table(service.http, players=2, options={"target": 20}).fill()
        before, worker = table.view(after=0), worker_of(service)
        limits = worker.rlimit(resource.RLIMIT_FSIZE)
        worker.rlimit(resource.RLIMIT_FSIZE, ((service.data / "store.sqlite3-wal").stat().st_size, limits[1]))
        for answer in (
            table.act(0, {"type": "throw"}, 0, key="the move"),
            service.http.post("/v1/sessions", json={"game": "sevens"}),
            service.http.get("/readyz"),
        ):
            assert refusal(answer) == (503, "store_unavailable")
        assert table.view(after=0) == before
        assert "The store on disk is unavailable" in service.log

        worker.rlimit(resource.RLIMIT_FSIZE, limits)
        expect(table.act(0, {"type": "throw"}, 0, key="the move"), 200)
        table.play_out()
        assert table.verify(0)["verdict"] == "verified"


def test_a_store_that_another_process_holds_is_a_503_that_holds_up_nothing_else():
    with Service() as service, closing(sqlite3.connect(service.data / store_file.NAME)) as other:
        table = Table(service.http, players=2).fill()
        other.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor() as threads:
            moving, served = threads.submit(table.act, 0, {"type": "throw"}, 0), 0
            while not moving.done():
                served += table.view()["version"] == 2
        assert refusal(moving.result()) == (503, "store_unavailable")
        assert served > 10
        other.rollback()
        assert table.move()["version"] == 3


SLOW_DISK = """
from gevent import monkey; monkey.patch_all()
import functools, pathlib, sqlite3, sys, time
from dicewright_service.runtime import store_file
from dicewright_service.stores import Database

class Slow(sqlite3.Connection):
    def commit(self):
        syncs.append(self.execute("PRAGMA synchronous").fetchone()[0])
        while len(turns) < 10:  # for ever, if this held up the loop
            monkey.get_original("time", "sleep")(0.01)
        super().commit()

import gevent
path, turns, syncs = store_file.prepare(pathlib.Path(sys.argv[1])), [], []
sqlite3.connect = functools.partial(sqlite3.connect, factory=Slow)
database, writes = Database(path), []
while len(turns) < 10:
    writes.append(gevent.spawn(database.change, "INSERT INTO deleted_boards VALUES (?)", len(turns)))
    time.sleep(0.01)
    assert database.read("SELECT * FROM deleted_boards") == []
    turns.append(None)
gevent.joinall(writes, raise_error=True)
print(syncs, database.value("SELECT count(*) FROM deleted_boards"))
"""


def test_a_commit_is_synced_apart_from_the_loop_and_the_writes_that_wait_share_the_next(tmp_path):
    printed = subprocess.check_output([DICEWRIGHT[0], "-c", SLOW_DISK, tmp_path], text=True, timeout=60)
    assert printed == "[2, 2] 10\n"  # 2 is FULL


def test_what_expires_gives_its_room_back(disk, tmp_path):
    def fill(id, keep_until, to_outbox=b""):
        updates = [os.urandom(1000) for _ in range(100)]
        disk.sessions.commit(id, Stored(), b"record", updates, Answer("key", b"answer"), keep_until, to_outbox)

    empty, past = size_of(tmp_path), time.time() - 1
    for number in range(100):
        fill(str(number), past)
        disk.reservations.reserve(str(number), os.urandom(1000), 0)
    fill("pending", past, b"entry"), fill("kept", time.time() + 600)
    assert size_of(tmp_path) > 4_000_000
    disk.expire()
    assert size_of(tmp_path) < empty + 400_000
    assert [disk.sessions.load(id, "key") for id in ("0", "pending", "kept")] == [
        None,
        *[(1, b"record", 100, b"answer")] * 2,
    ]


def test_answers_go_a_day_after_the_end_and_the_table_stays(disk, monkeypatch):
    disk.sessions.commit("a", Stored(), b"record", [b"x"], Answer("key", b"answer"), time.time() + 3 * 86400)
    later = time.time() + 2 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert disk.sessions.load("a", "key") == (1, b"record", 1, None)
    disk.expire()
    assert [type(row) for row in disk.rows.read()] == [rows.Update, rows.Session]


@pytest.mark.parametrize(
    ("total", "free", "is_crowded"), [(100_000, 300, False), (100_000, 200, True), (100, 30, False), (100, 10, True)]
)
def test_a_disk_that_is_nearly_full_is_kept_for_open_tables(disk, tmp_path, monkeypatch, total, free, is_crowded):
    usage = shutil.disk_usage(tmp_path)._replace(total=total << 20, free=free << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert disk.sessions.is_crowded() == is_crowded


def test_a_full_disk_takes_no_write_but_still_lets_tables_expire(disk, tmp_path, monkeypatch):
    disk.sessions.commit("a", Stored(), b"record", [os.urandom(1000)] * 5000, keep_until=time.time() - 1)
    usage = shutil.disk_usage(tmp_path)._replace(free=1 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    for write in (disk.clock.tick, disk.sessions.check, lambda: disk.sessions.commit("b", Stored(), b"record")):
        with pytest.raises(StoreUnavailable, match="disk is full"):
            write()
    disk.expire()
    assert size_of(tmp_path) < 500_000


def test_rows_that_are_restored_twice_are_counted_once(disk):
    board = StoredBoard("app", "name", "id", b"")
    records = [
        rows.Record("id", user, f"{score}-0-{user}", b"record") for user, score in zip("abc", "112", strict=True)
    ]
    others = [rows.Opener("a", "caller"), *(rows.Webhook("app", "a", number, b"") for number in range(3))]
    disk.rows.write([rows.Board(*board), *records, *others] * 2)
    assert (disk.quotas.count_open(), disk.webhooks.count("app")) == (1, 3)
    assert [each.rank for each in disk.boards.page(board, 9, "2")] == [3]


def test_a_backups_rows_are_the_tables_of_the_store():
    database = Database()
    tables = [name for (name,) in database.read("SELECT name FROM sqlite_master WHERE type = 'table'")]
    columns = {
        it: tuple(name for (name,) in database.read("SELECT name FROM pragma_table_info(?)", it)) for it in tables
    }
    backed_up = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in get_args(rows.Row)}
    assert backed_up.items() <= columns.items()
    passing = {"clock", "rates", "listeners", "changes", "seeks"}
    assert columns.keys() - backed_up.keys() == {*passing, "deleted_boards", "counts", "ties"}
