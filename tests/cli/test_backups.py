"""`dicewright backup` and `restore`. That all that is stored moves whole is in service/test_stored_redis.py."""

import gzip
import os
import shutil
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pexpect
import pytest

from dicewright_service.backups import file, restoring
from dicewright_service.runtime import store_file
from dicewright_service.stores import Database, Stored, Stores, rows
from tests.cli.running import run
from tests.support.apps import App
from tests.support.lockstep import LockstepTable
from tests.support.people import Person
from tests.support.replicated import Sentinels
from tests.support.servers import DICEWRIGHT, Cluster, Redis, Service, free_port, wait_until
from tests.support.stores import new_store, succeed
from tests.support.tables import Table, expect, refusal

ROUTES = [("disk", "redis"), ("redis", "disk"), ("cluster", "cluster")]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def store(stack, tmp_path_factory):
    return lambda kind: new_store(stack, kind, tmp_path_factory.mktemp(kind))


def on_disk(folder):
    return closing(Stores.on_sqlite(Database(store_file.prepare(folder))))


@pytest.fixture
def backup(tmp_path):
    """Of a retired store with one running table of 300 kB."""
    with file.writing(path := tmp_path / "backup") as add:
        add(file.Head(time.time(), {"retired_at": time.time()}))
        for number in range(1, 3001):
            add(rows.Update("a" * 32, number, os.urandom(100)))
        add(rows.Session("a" * 32, 1, 3000, None, None, b"record"))
    return path


def serving(stack, store, app):
    service = stack.enter_context(Service(*store, "--apps", app.entry))
    stack.enter_context(app.connect(service.url))
    return service


def moved(table, http):
    table.http = http
    for player in table.players.values():
        player["http"] = http
    return table


@pytest.mark.slow
@pytest.mark.parametrize(("source", "target"), ROUTES)
def test_a_restore_ends_the_tables_that_were_running_and_gives_their_tries_back(stack, store, tmp_path, source, target):
    source, target, app, path = store(source), store(target), App(), tmp_path / "backup"
    old = serving(stack, source, app)
    board = app.put_board(max_games_per_user=1)
    record, running = app.open("ada", board=board).fill(), app.open("bob", board=board).fill()
    finished, lockstep = Table(old.http, "pool-challenge").fill(), LockstepTable(old.http, players=2).fill()
    score, _ = record.play_out()["result"]["scores"][0], finished.play_out()
    ada = Person.of(app, old.http, "ada")
    assert "4 tables (2 running), 1 board, 1 player" in succeed("backup", path, *source)
    assert path.stat().st_mode & 0o777 == 0o600
    assert running.play_out()["result"]["reason"] == "finished"  # so its seed has been seen

    new = serving(stack, target, app)  # already running, and with a signing key of its own
    expect(new.http.get("/.well-known/jwks.json"), 200)
    assert "will abandon the running tables" in succeed("restore", path, *target)
    wait_until(lambda: new.http.get("/readyz").is_success, "the store to open")
    assert refusal(moved(running, app.http).act(0, {"type": "roll"}, 0)) == (409, "session_over")
    wait_until(lambda: "dicewright_open_sessions 0.0" in new.http.get("/metrics").text, "every table to end unasked")
    assert moved(lockstep, new.http).view()["result"]["reason"] == running.view()["result"]["reason"] == "abandoned"
    assert moved(finished, new.http).verify(0)["verdict"] == lockstep.verify(0)["verdict"] == "verified"
    wait_until(lambda: [(it["user"], it.get("score")) for it in app.entries(board)] == [("ada", score)], "the board")
    ada.http = new.http
    assert [table["id"] for table in ada.listed()] == [record.id]
    assert refusal(app.try_open("ada", board=board)) == (409, "no_games_left")
    assert app.open("bob", board=board).fill().play_out()["result"]["reason"] == "finished"


@pytest.mark.slow
@pytest.mark.parametrize(("source", "target"), ROUTES)
def test_retiring_a_store_under_play_loses_no_acknowledged_move(stack, store, tmp_path, source, target):
    source, target, path = store(source), store(target), tmp_path / "backup"
    old = stack.enter_context(Service(*source, "--workers", 2))
    tables = [Table(old.http, "tray", clock={"seconds": 60}).fill() for _ in range(4)]

    def play(table):
        shown = []
        while (answer := table.act(0, {"type": "roll", "notation": "d20"}, len(shown))).is_success:
            shown += answer.json()["updates"]
            time.sleep(0.01)
        assert "retired" in answer.json()["detail"]
        return shown

    with ThreadPoolExecutor() as threads:
        playing = threads.map(play, tables)
        assert "retired for good" in succeed("backup", path, "--retire", *source)
    old.kill()
    old.start()
    for answer in (
        old.http.get("/readyz"),
        old.http.get(tables[0].path),
        old.http.post("/v1/sessions", json={"game": "tray"}),
    ):
        assert refusal(answer) == (503, "store_unavailable")
    wait_until(lambda: "This store is retired" in old.log, "the log to say why")

    assert "running tables go on" in succeed("restore", path, *target)
    new = stack.enter_context(Service(*target))
    for table, shown in zip(tables, playing, strict=True):
        view = moved(table, new.http).view(after=1)
        assert view["updates"][: len(shown)] == shown != []
        expect(table.act(0, {"type": "end"}, view["state"]["moves_made"]), 200)
        assert table.verify(0)["verdict"] == "verified"


def test_a_retired_stores_tables_go_on_only_once_and_only_soon(backup, store, monkeypatch):
    copy = backup.with_name("copy")
    copy.write_bytes(backup.read_bytes())
    assert "running tables go on" in run("restore", backup, *store("disk"))[1]
    assert (
        "abandon the running tables: this backup has been restored before" in run("restore", backup, *store("disk"))[1]
    )
    monkeypatch.setattr(restoring, "MOVING_SECONDS", 0)
    assert "abandon the running tables: their store was retired over" in run("restore", copy, *store("disk"))[1]


def test_of_two_restores_at_once_only_one_lets_the_tables_go_on(backup, store):
    with ThreadPoolExecutor() as threads:
        said = threads.map(lambda flags: succeed("restore", backup, *flags), [store("disk"), store("disk")])
    assert sorted("running tables go on" in each for each in said) == [False, True]


def test_the_tables_go_on_from_no_other_backup_of_a_retired_store(backup, store, tmp_path):
    old, last, other = store("disk"), tmp_path / "last", tmp_path / "other"
    for arguments in [("restore", backup), ("backup", last, "--retire")]:
        assert run(*arguments, *old)[0] == 0
    assert "Error: cannot back up" in run("backup", other, *old)[1]
    assert "Error: cannot back up" in run("backup", last, "--retire", *old)[1]
    assert "retired already" in run("backup", other, "--retire", *old)[1]
    assert "abandon the running tables" in run("restore", other, *store("disk"))[1]
    assert "running tables go on" in run("restore", last, *store("disk"))[1]


@pytest.mark.slow
def test_a_full_redis_can_be_moved_to_another_at_the_same_address_under_its_service(tmp_path):
    with Redis() as old, Redis() as new, Service("--redis", old.url) as service:
        table = Table(service.http, "pool-challenge").fill()
        wait_until(lambda: int(old.client.hget("dicewright:clock", "ticks")) > 3, "some ticks")
        old.client.config_set("maxmemory", 1)
        succeed("backup", tmp_path / "backup", "--retire", "--redis", old.url)
        succeed("restore", tmp_path / "backup", "--redis", new.url)
        new.client.save()
        old.kill()
        shutil.copy(new.folder / "dump.rdb", old.folder)
        old.start()
        wait_until(lambda: service.http.get("/readyz").is_success, "the new store")
        assert table.play_out()["result"]["reason"] == "finished"


def test_a_retired_stores_backup_that_cannot_be_marked_is_refused(backup, tmp_path):
    with backup.open("rb") as raw, on_disk(tmp_path) as stores:
        with pytest.raises(restoring.CannotCopy, match="must be writable"):
            restoring.restore(restoring.check(raw, list), stores, list)
        stores.clock.require_open()


@pytest.mark.parametrize("kind", ["disk", "redis"])
def test_a_store_that_is_not_empty_or_is_retired_is_refused_and_left_as_it_is(backup, store, tmp_path, kind):
    flags = store(kind)
    with Service(*flags) as service:
        table = Table(service.http, "pool-challenge").fill()
        status, said = run("restore", backup, *flags)
        assert (status, "the store is not empty" in said) == (1, True)
        assert table.play_out()["result"]["reason"] == "finished"
    assert run("backup", tmp_path / "last", "--retire", *flags)[0] == 0
    assert "has been retired for good" in run("restore", backup, *flags)[1]


def flipped(data):
    return data[:1000] + bytes([data[1000] ^ 1]) + data[1001:]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        *[(lambda data, size=size: data[:size], "cut short") for size in (20, 1000, -9, -1)],
        (lambda data: gzip.compress(gzip.decompress(data)[:-12]), "cut short"),
        (flipped, "damaged"),
        (lambda data: data + data, "damaged"),
        (lambda data: b"", "not a backup"),
        (lambda data: gzip.compress(b"a letter"), "not a backup"),
        (lambda data: b"SQLite format 3\0", "not a backup"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b"format 1", b"format 2")), "newer Dicewright"),
    ],
)
def test_a_file_that_is_not_a_whole_backup_is_refused_before_the_store_is_touched(backup, tmp_path, spoil, cause):
    backup.write_bytes(spoil(backup.read_bytes()))
    status, said = run("restore", backup, "--data", tmp_path / "store")
    assert (status, cause in said, (tmp_path / "store").exists()) == (2, True, False), said


@pytest.mark.parametrize("kind", ["disk", "redis"])
def test_a_restore_that_is_broken_off_is_never_served_and_can_be_run_again(backup, store, tmp_path, monkeypatch, kind):
    def break_off(*arguments):
        yield next(batches(*arguments))
        raise KeyboardInterrupt

    flags, batches = store(kind), restoring._batches
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "_batches", break_off)
        assert run("restore", backup, *flags)[0] == 1
    with Service(*flags) as service:
        assert "being restored" in expect(service.http.get(f"/v1/sessions/{'a' * 32}"), 503)["detail"]
    assert "did not finish" in run("backup", tmp_path / "again", *flags)[1]
    assert "running tables go on" in run("restore", backup, *flags)[1]
    assert run("backup", tmp_path / "again", *flags)[0] == 0

    def table_in(path):
        with path.open("rb") as raw:
            return [entry for entry in file.entries(raw) if isinstance(entry, rows.Update | rows.Session)]

    assert table_in(tmp_path / "again") == table_in(backup)


def test_a_backup_that_cannot_be_made_says_why_and_changes_nothing(backup, tmp_path):
    store, letter, before = tmp_path / "store", tmp_path / "letter", backup.read_bytes()
    letter.write_text("Dear Ada")
    with on_disk(store) as stores:
        for arguments, cause in [
            ((backup, "--data", tmp_path / "typo"), "there is no store in"),
            ((backup, "--redis", f"redis://:hush@127.0.0.1:{free_port()}"), "Connection refused"),
            ((backup, "--data", store), "holds nothing"),
            ((letter, "--data", store), "is not a backup"),
            ((store / store_file.NAME, "--data", store), "is not a backup"),
            ((tmp_path / "typo" / "backup", "--data", store), "no such file or directory"),
            (("-", "--data", store), "standard output"),
        ]:
            status, said = run("backup", "--retire", *arguments)
            assert (status > 0, cause in said, "hush" in said) == (True, True, False), said
        stores.clock.require_open()
    with Redis() as unused:
        assert "holds nothing" in run("backup", backup, "--redis", unused.url)[1]
    assert (backup.read_bytes(), letter.read_text()) == (before, "Dear Ada")
    assert {path.name for path in tmp_path.iterdir()} == {"backup", "letter", "store"}


@pytest.mark.slow
def test_memory_does_not_grow_with_the_store(store, tmp_path):
    disk, redis, path = store("disk"), store("redis"), tmp_path / "backup"
    with on_disk(disk[1]) as stores:
        for number in range(4):
            stores.sessions.commit(f"{number:032}", Stored(), b"record", [bytes(10_000)] * 1500)
    tracemalloc.start()
    try:
        for command, flags in [("backup", disk), ("restore", redis), ("backup", redis), ("restore", store("disk"))]:
            assert "4 tables" in run(command, path, *flags)[1]
        assert tracemalloc.get_traced_memory()[1] < 10_000_000  # of 60 MB
    finally:
        tracemalloc.stop()


def test_a_terminal_is_shown_progress(backup, store):
    flags = list(map(str, store("disk")))
    for command, shown in [("restore", ("Checking", "Restoring")), ("backup", ("Backing up",))]:
        child = pexpect.spawn(DICEWRIGHT[0], [*DICEWRIGHT[1:], command, str(backup), *flags], encoding="utf-8")
        said = child.read()
        assert (child.wait(), [word for word in shown if word not in said]) == (0, [])


def test_a_terminal_is_asked_before_its_store_is_retired(backup, tmp_path):
    run("restore", backup, "--data", tmp_path)
    child = pexpect.spawn(DICEWRIGHT[0], [*DICEWRIGHT[1:], "backup", str(backup), "--retire", f"--data={tmp_path}"])
    child.expect_exact(f"Close {tmp_path} for good?")
    child.sendline("n")
    child.read()
    assert child.wait() == 1
    with on_disk(tmp_path) as stores:
        stores.clock.require_open()


@pytest.mark.slow
def test_a_cluster_or_a_sentinel_that_is_named_as_one_server_is_told_apart(backup):
    with Cluster() as cluster, Sentinels() as watched:
        said = [run("restore", backup, "--redis", it.url)[1] for it in (*cluster.nodes, *watched.sentinels)]
    assert ["give --redis-cluster" in each for each in said] == [True, True, True, False]
    assert "redis+sentinel://" in said[-1]
