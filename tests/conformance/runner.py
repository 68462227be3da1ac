"""Runs the vectors on the Python core. It needs only `dicewright` and the standard library, so it runs in Pyodide.

Usage: python runner.py [FOLDER]
"""

import json
import sys
from pathlib import Path

from dicewright.testing._vectors import passes

VECTORS = Path(__file__).parent / "vectors"
OWN_GAMES = VECTORS / "own_games"  # for an engine that has been given Liar's Dice and Tricks


def cases(folder=VECTORS):
    return [case for path in sorted(Path(folder).glob("*.json")) for case in json.loads(path.read_bytes())]


def run(folder=VECTORS):
    """How many cases there are, and the names of those that fail."""
    found = cases(folder)
    return {"cases": len(found), "failed": [case["name"] for case in found if not passes(case)]}


if __name__ == "__main__":
    report = run(*sys.argv[1:])
    print(json.dumps(report, indent=2))
    sys.exit(1 if report["failed"] or not report["cases"] else 0)
