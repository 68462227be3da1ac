"""Runs the vectors on the Python core. It needs only `dicewright` and the standard library, so it runs in Pyodide.

Usage: python runner.py [FOLDER]
"""

import json
import sys
from pathlib import Path

import dicewright

VECTORS = Path(__file__).parent / "vectors"


def start(request):
    return dicewright.Step(dicewright.replay(request, []).state).to_dict()


def step(request):
    return dicewright.step(request["state"], request["action"]).to_dict()


def legal_moves(request):
    dicewright.legal_moves(request["state"])  # refuses with a pointer into the request
    return dicewright.Step(dicewright.State.from_dict(request["state"])).to_dict()


def replay(request):
    setup = {name: value for name, value in request.items() if name != "actions"}
    return dicewright.replay(setup, request["actions"]).to_dict()


ROUTES = {
    "start": start,
    "step": step,
    "legal-moves": legal_moves,
    "replay": replay,
    "rolls": lambda request: dicewright.rolls(**request),
    "verify": lambda request: dicewright.verify(**request).to_dict(),
}


def outcome(route, request):
    """What the engine makes of a request, as a case records it: `{"answer": ...}` or `{"refusal": ...}`."""
    try:
        return {"answer": ROUTES[route](request)}
    except dicewright.RulesError as error:
        extras = {name: getattr(error, name) for name in ("legal_moves", "sides") if hasattr(error, name)}
        return {"refusal": {"code": error.code, "pointer": error.pointer, **extras}}


def passes(case):
    expected = {name: case[name] for name in ("answer", "refusal") if name in case}
    # As text, since to Python 1 and true are equal.
    return json.dumps(outcome(case["route"], case["request"]), sort_keys=True) == json.dumps(expected, sort_keys=True)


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
