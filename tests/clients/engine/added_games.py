"""Games that hide or take numbers, which no built-in one does, and a script that has their twins."""

import json
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pytest

import dicewright
from dicewright.host import registry
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.support.games import FOLDERS, register
from tests.support.servers import program

HIDING = ("liars-dice", "tricks")
TWINS = [FOLDERS[name] / f"{name}.ts" for name in HIDING]
# Names that JavaScript orders otherwise, or finds in every object. Some moves lack a name that others have.
WAGERS = [
    *({"numbers": {"9": low, "10": high}} for low in (0, 1, 2) for high in (0, 5)),
    *({"numbers": {"__proto__": stake, "9": 1}, "choice": "side"} for stake in (-1, 3)),
    *({"numbers": {"constructor": stake}, "choice": "side"} for stake in (1, 2, 10)),
    {"choice": "side"},
]
_WAGERS_TWIN = """
import { event, Game, register } from "dicewright";

register(class extends Game {
  static id = "wagers";
  static seats = [1, 1, 1];
  actions() { return [{ type: "bet", fields: ["choice", "numbers"] }]; }
  start() { return { seat: 0, bets: 0 }; }
  legalMoves() { return JSON.parse(MOVES); }
  apply({ bets }, { numbers }, _, events) {
    events.push(event("bet", 0, `bets ${Object.values(numbers ?? {}).reduce((sum, it) => sum + it, 0)}`));
    return { seat: 0, bets: bets + 1 };
  }
  winners({ bets }) { return bets < 20 ? undefined : [0]; }
  scores({ bets }) { return [bets]; }
  suggest() { return this.legalMoves()[0]; }
  read(fields) { return { seat: fields.integer("seat", 0, 0), bets: fields.integer("bets", 0, 20) }; }
});
"""


class Bets(NamedTuple):
    seat: int
    bets: int


@dataclass(frozen=True)
class Wagers(dicewright.Game[Bets]):
    id, name, rules = "wagers", "Wagers", "Bet twenty times."
    actions = (dicewright.ActionType("bet", "Bet.", ("choice", "numbers")),)

    players: int = dicewright.option(1, 1, 1)

    def start(self):
        return Bets(0, 0)

    def legal_moves(self, position):
        return [{"type": "bet", **wager} for wager in WAGERS]

    def apply(self, position, action, dice, events):
        events.append(dicewright.event("bet", 0, f"bets {sum(action.get('numbers', {}).values())}"))
        return Bets(0, position.bets + 1)

    def winners(self, position):
        return None if position.bets < 20 else [0]

    def scores(self, position):
        return (position.bets,)

    def suggest(self, position):
        return self.legal_moves(position)[0]

    def read(self, fields, moves_made):
        return Bets(fields.integer("seat", 0, 0), fields.integer("bets", 0, 20))


def add_to_python(monkeypatch):
    register(monkeypatch, *HIDING)
    monkeypatch.setitem(registry(), Wagers.id, Wagers)


def hiding_entries():
    with pytest.MonkeyPatch.context() as patch:
        add_to_python(patch)
        return [entry for entry in dicewright.catalogue() if entry["id"] in HIDING]


def write_wagers(folder):
    (path := folder / "wagers.js").write_text(
        _WAGERS_TWIN.replace("MOVES", repr(json.dumps(Wagers().legal_moves(None))))
    )
    return path


@cache
def script_in(folder):
    files = json.dumps([str(path) for path in (*TWINS, write_wagers(folder))])
    source = f'import {{ wholeScript }} from "./dist/builder/scripts.js"; console.log(await wholeScript({files}));'
    (script := folder / "added.js").write_text(
        output_of([program("node"), "--input-type=module", "-e", source], PACKAGE)
    )
    return script
