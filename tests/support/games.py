"""Games from other packages, for a test in this process or for another process."""

import importlib
import shutil
import sys
import unittest

import pytest

from dicewright.host import registry
from tests.support.servers import ROOT

FOLDERS = {"pig": ROOT / "examples/pig", "yacht": ROOT / "examples/yacht", "liars-dice": ROOT / "examples/liars-dice"}
FOLDERS |= dict.fromkeys(("golf", "farkle", "gammon", "tricks"), ROOT / "tests/support")


def _module_name(name):
    return f"dicewright_{name.replace('-', '_')}"


def _class_name(name):
    return name.title().replace("-", "")


def module_of(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(FOLDERS[name])])
        return importlib.import_module(_module_name(name))


def register(monkeypatch, *names):
    for name in names:
        monkeypatch.setitem(registry(), name, getattr(module_of(name), _class_name(name)))


def plugged_in(*names):
    """A fixture that registers these games for each test of a module."""

    @pytest.fixture(autouse=True)
    def fixture(monkeypatch):
        register(monkeypatch, *names)

    return fixture


def installed_in(folder, *names):
    """The environment of a Python that has these games installed. One that is not ours is already in the folder."""
    for name in names:
        if name in FOLDERS:
            shutil.copy(FOLDERS[name] / f"{_module_name(name)}.py", folder)
        (info := folder / f"{_module_name(name)}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: dicewright-{name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(
            f"[dicewright.games]\n{name} = {_module_name(name)}:{_class_name(name)}\n"
        )
    return {"PYTHONPATH": str(folder)}


def failures(suite, name=""):
    """What fails among the tests of a game's suite whose names begin so."""
    result = unittest.TestResult()
    for test in unittest.defaultTestLoader.loadTestsFromTestCase(suite):
        if f".test_{name}" in test.id():
            test.run(result)
    assert result.testsRun
    return "".join(text for _, text in result.failures + result.errors)
