import shutil
import sys
from pathlib import Path

import pytest

from tests.clients.engine.hosts import PACKAGE, output_of
from tests.support.servers import program

TYPED = """
import { type Step, start, step, verify } from "dicewright";
import type { components } from "./node_modules/dicewright/dist/client/openapi.js";
const game = step(start({ game: "sevens", options: { target: 50 } }).state, { type: "throw" });
export const pairs: number = game.state.position.pairs;
export const anyGame: Step = game;
type Served = components["schemas"];
declare const served: Served["Replay"];
export const handedBack: Served["State"] = step(served.state, served.legal_moves[0]).state;
export const handedOver: Served["State"] = game.state;
verify(served.transcript);
// @ts-expect-error: only a duel has it
game.state.position.held;
// @ts-expect-error: no game has it
start({ game: "sevens", options: { goal: 50 } });
"""


@pytest.mark.parametrize("script", ["lint", "typecheck"])
def test_the_source_is_clean(script):
    output_of([program("npm"), "run", script])


def test_the_catalogue_is_the_cores():
    fresh = output_of([sys.executable, "scripts/catalogue.py"])
    assert (PACKAGE / "src/catalogue.ts").read_text() == fresh, "run `npm run catalogue` in clients/typescript"


def test_an_app_installs_it_by_path(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    output_of([program("npm"), "install", "--offline", "--no-audit", "--no-fund", PACKAGE], tmp_path)
    shutil.copy(Path(__file__).with_name("modules.test.mjs"), tmp_path)
    assert "# pass 5" in output_of([program("node"), "--test-reporter=tap", "modules.test.mjs"], tmp_path)
    (tmp_path / "app.ts").write_text(TYPED)
    flags = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2020"]
    output_of([PACKAGE / "node_modules/.bin/tsc", *flags, "app.ts"], tmp_path)
