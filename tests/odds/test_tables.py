import os

import numpy as np
import pytest

from dicewright_service.odds import tables

solved = []


def count_from(first, progress):
    solved.append(first)
    return np.arange(first, first + 6, dtype=float).reshape(2, 3)


def table(first=0, ahead=False):
    return tables.Table(f"count-{first}", (2, 3), count_from, (first,), 1, ahead)


def as_a_new_process():
    tables._solve_and_share.cache_clear()
    solved.clear()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEWRIGHT_TABLES", str(tmp_path / "tables"))
    as_a_new_process()
    return tmp_path / "tables"


def test_another_process_reads_the_table_and_does_not_solve_it():
    first = tables.fetch(table())
    as_a_new_process()
    assert (tables.fetch(table()) == first).all()
    assert solved == []


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data + b"\0" * 8, lambda data: data[:9] + b"x" + data[10:]],
    ids=["empty", "short", "long", "one byte"],
)
def test_a_damaged_file_is_solved_and_written_again_even_after_it_was_read(damage):
    tables.fetch(table())
    good = table().path.read_bytes()
    assert tables.stored(table()) is not None
    table().path.write_bytes(damage(good))
    os.utime(table().path, (1, 1))
    as_a_new_process()
    assert tables.fetch(table()).tolist() == [[0, 1, 2], [3, 4, 5]]
    assert (solved, table().path.read_bytes()) == ([0], good)


def test_a_file_of_another_table_or_another_solver_is_ignored(monkeypatch):
    tables.fetch(table(0))
    table(1).path.write_bytes(table(0).path.read_bytes())
    assert tables.stored(table(1)) is None
    monkeypatch.setattr(tables, "_fingerprint", lambda solve: "a later release")
    assert tables.stored(table(0)) is None


def test_with_no_usable_folder_a_table_stays_in_memory(folder):
    folder.write_text("a file in the folder's place")
    assert tables.fetch(table()).sum() == tables.fetch(table()).sum() == 15
    assert solved == [0]


@pytest.mark.parametrize(("bound", "most"), [("MOST_FILES", 2), ("MOST_BYTES", 2 * (48 + 32))])
def test_the_oldest_files_go_but_never_a_solved_table_or_a_strangers_file(folder, monkeypatch, bound, most):
    monkeypatch.setattr(tables, bound, most)
    tables.store(table(9, ahead=True), count_from(9, iter))
    for name in ("notes.txt", "killed.dice-draft"):
        (folder / name).touch()
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    for first in range(4):
        tables.fetch(table(first))
        os.utime(table(first).path, (first + 1, first + 1))
    assert sorted(path.stem for path in folder.iterdir()) == ["count-2", "count-3", "count-9", "notes"]
