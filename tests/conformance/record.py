"""Writes the vectors and playthroughs again: python -m tests.conformance.record

A vector is a call that one of the scenarios in tests/rules/scenarios made. Each scenario asserts the values that
decide it, worked out from the rules, so nothing can be recorded while the core gets one wrong.
"""

import importlib
import json
from pathlib import Path

import pytest

from dicewright._games import BUILT_IN
from tests.conformance import seat_cases
from tests.conformance.playthrough import playthrough
from tests.conformance.routes import Routes
from tests.support.games import register

HERE = Path(__file__).parent
SCENARIOS = HERE.parent / "rules" / "scenarios"


def vectors(module):
    """The text of one file of vectors, one case to a line. A call that was made before is left out."""
    lines, known = [], set()
    for name, scenario in vars(module).items():
        if name.startswith("test_"):
            scenario(routes := Routes())
            title = name.removeprefix("test_").replace("_", " ")
            for number, call in enumerate(routes.calls, 1):
                if (text := json.dumps(call)) not in known:
                    known.add(text)
                    lines.append(json.dumps({"name": f"{title} #{number}", **call}, separators=(",", ":")))
    return "[\n" + ",\n".join(lines) + "\n]\n"


def files():
    """The text of every recorded file, by path."""
    texts = {HERE / "playthroughs" / f"{game.id}.txt": playthrough(game.id) for game in BUILT_IN}
    texts[seat_cases.FOLDER / "cases.json"] = seat_cases.recorded()
    for path in SCENARIOS.rglob("test_*.py"):
        folders = path.parent.relative_to(SCENARIOS).parts
        module = importlib.import_module(".".join(["tests.rules.scenarios", *folders, path.stem]))
        with pytest.MonkeyPatch.context() as patch:
            register(patch, *getattr(module, "ADDED_GAMES", ()))
            texts[HERE.joinpath("vectors", *folders, f"{path.stem.removeprefix('test_')}.json")] = vectors(module)
    return texts


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, newline="\n")
