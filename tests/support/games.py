"""Games from other packages, for a test in this process or for another process."""

import importlib
import shutil
import sys

import pytest

from dicewright.host import registry
from tests.support.servers import ROOT

FOLDERS = {"pig": ROOT / "examples/pig", "yacht": ROOT / "examples/yacht"}
FOLDERS |= dict.fromkeys(("golf", "farkle", "gammon"), ROOT / "tests/support")


def module_of(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(FOLDERS[name])])
        return importlib.import_module(f"dicewright_{name}")


def plugged_in(*names):
    """A fixture that registers these games for each test of a module."""

    @pytest.fixture(autouse=True)
    def fixture(monkeypatch):
        for name in names:
            monkeypatch.setitem(registry(), name, getattr(module_of(name), name.title()))

    return fixture


def installed_in(folder, *names):
    """The environment of a Python that has these games installed. One that is not ours is already in the folder."""
    for name in names:
        if name in FOLDERS:
            shutil.copy(FOLDERS[name] / f"dicewright_{name}.py", folder)
        (info := folder / f"dicewright_{name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: dicewright-{name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[dicewright.games]\n{name} = dicewright_{name}:{name.title()}\n")
    return {"PYTHONPATH": str(folder)}
