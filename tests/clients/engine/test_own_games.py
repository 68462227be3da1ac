"""An app's own game in the TypeScript engine, written as the docs say, outside the clone."""

import json
import shutil

import pytest

import dicewright
from dicewright.host import registry
from tests.clients.engine.added_games import TWINS
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.docs.pages import ROOT, blocks
from tests.support.dicewright_golf import Golf
from tests.support.games import FOLDERS, installed_in, plugged_in
from tests.support.servers import Service, program

_games = plugged_in("yacht")

TYPED = """
import { type Action, type Dice, Game, type PositionFields, register, step } from "dicewright";
import { liarsDice } from "./liars-dice.js";
import { tricks } from "./tricks.js";
import { yacht } from "./yacht.js";

type Position = { seat: number; strokes: number[] };
export class Golf extends Game<Position, { holes: number; windy: boolean }> {
  static id = "golf";
  static seats = [1, 1, 3] as const;
  static options = { holes: [3, 1, 18], windy: false } as const;
  actions() { return [{ type: "swing", fields: ["boost" as const] }]; }
  start() { return { seat: 0, strokes: [] }; }
  legalMoves() { return [{ type: "swing", boost: 0 }]; }
  apply(at: Position, _: Action, dice: Dice) { return { ...at, strokes: [...at.strokes, dice.throw(6)] }; }
  winners(at: Position) { return at.strokes.length < this.options.holes ? undefined : [0]; }
  scores(at: Position) { return [at.strokes.length]; }
  suggest() { return { type: "swing", boost: 0 }; }
  read(fields: PositionFields) { return { seat: 0, strokes: fields.integers("strokes", 1, 6) }; }
}
export const golf = register(Golf);
const swung = golf.step(golf.start({ options: { holes: 1 } }).state, { type: "swing", boost: 0 });
export const typed: [number[], boolean] = [swung.state.position.strokes, swung.state.options.windy];
export const cards: number[][] = step(yacht.start().state, { type: "roll" }).state.position.cards;
const shaken = liarsDice.step(liarsDice.start({ options: { dice: 2 } }).state, { type: "shake" });
export const hidden: number[][][] = [
  liarsDice.observe(shaken, 1).state.position.cups,
  tricks.observe(tricks.start()).state.position.hands,
];
export function mistakes() {
  // @ts-expect-error: another game's step
  tricks.observe(shaken);
  // @ts-expect-error: no such option
  golf.start({ options: { target: 1 } });
  // @ts-expect-error: Yacht has none
  yacht.start({ options: { holes: 1 } });
  // @ts-expect-error: another game's state
  golf.step(yacht.start().state, { type: "swing" });
}
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text('{"type": "module"}')
    output_of([program("npm"), "install", "--offline", "--no-audit", "--no-fund", PACKAGE], folder)
    for name in ("yacht.ts", "vectors.json"):
        shutil.copy(FOLDERS["yacht"] / name, folder)
    for twin in TWINS:
        shutil.copy(twin, folder)
    (folder / "typed.ts").write_text(TYPED)
    page = (ROOT / "docs/adding-a-game.md").read_text()
    (folder / "page.ts").write_text("".join(text for _, text in blocks(page, "ts") if text.startswith("import")))
    flags = ["--strict", "--module", "nodenext", "--resolveJsonModule", "--skipLibCheck", "--target", "es2022"]
    output_of([PACKAGE / "node_modules/.bin/tsc", *flags, "typed.ts", "page.ts"], folder)

    def run(source):
        preamble = 'import * as engine from "dicewright"; import { yacht } from "./yacht.js";'
        return output_of([program("node"), "--input-type=module", "-e", preamble + source], folder).splitlines()

    return run


def test_the_pages_examples_run_and_yacht_passes_its_vectors(app):
    assert app('await import("./page.js")') == ["[ 2, 3, 3, 5, 6 ]", "consistent", "[]"]


def test_a_vector_that_fails_says_where(app):
    source = """
    const { failures } = await import("dicewright/testing");
    const [first] = JSON.parse((await import("node:fs")).readFileSync("vectors.json"));
    first.answer.state.position.cards[1][3] = 7;
    console.log([...failures([first]), ...failures([])].join("\\n"));
    """
    assert app(source) == ["start #1: /answer/state/position/cards/1/3 is -1, and should be 7", "there are no vectors"]


def test_both_engines_play_describe_and_verify_whole_games_alike(app):
    source = """
    for (let players = 1; players <= 6; players++) {
      const setup = { players, seed: `twins ${players}` }, actions = [], described = [];
      for (let game = yacht.start(setup); !game.result; game = yacht.step(game.state, actions.at(-1))) {
        actions.push(engine.suggest(game.state));
        described.push(engine.describe(game.state));
      }
      const { transcript } = yacht.replay(setup, actions);
      console.log(JSON.stringify([transcript, described, engine.verify(transcript)]));
    }
    """
    games = list(map(json.loads, app(source)))
    assert len(games) == 6
    for transcript, described, verification in games:
        assert (verification, verification["verdict"]) == (dicewright.verify(transcript).to_dict(), "consistent")
        step = dicewright.start("yacht", players=transcript["players"], seed=transcript["seed"])
        for move, description in zip(transcript["moves"], described, strict=True):
            assert (move["action"], description) == (dicewright.suggest(step.state), dicewright.describe(step.state))
            step = step.play(move["action"])


def test_a_player_with_the_rules_is_verified_at_a_table(app, tmp_path):
    with Service(env=installed_in(tmp_path, "yacht")) as service:
        source = (
            f"const url = {service.url!r};"
            + """
        const client = new (await import("dicewright/client")).Client(url);
        const table = await client.createSession({ game: "yacht", computers: [{ seat: 1 }] });
        const player = await client.join(table.id, table.invite);
        for (let view = player.view; !view.result; ) view = await player.act(engine.suggest(view.state));
        console.log((await player.verify()).verdict);
        """
        )
        assert app(source) == ["verified"]


def test_a_faulty_game_is_refused_with_the_cause(app):
    source = """
    const { Golf, golf } = await import("./typed.js");
    console.log(golf.start().state.options);
    for (const game of [
      class extends engine.Game {},
      class extends Golf { static id = "sevens"; },
      class extends Golf { static options = { holes: [1, 18, 3] }; },
      class extends Golf { static options = { mode: "classic" }; },
      class extends Golf { static options = { mode: null }; },
      class extends Golf { static options = { mode: [1.5, 1, 2] }; },
      class extends Golf { actions() { return [{ type: "bet", fields: ["stake"] }]; } },
    ]) {
      try { engine.register(game); } catch (error) { console.log(error.message); }
    }
    """
    options, *causes = app(source)
    assert options == "{ holes: 3, windy: false }"
    wanted = ["lacks a static id, static seats, actions", "claims an id", "must give holes as"]
    wanted += [*["in whole numbers, or as true or false"] * 3, "the field stake"]
    assert [part in cause for part, cause in zip(wanted, causes, strict=True)] == [True] * 7


def test_a_state_is_given_other_dice_as_in_python(app):
    rolled = dicewright.start("pool-race", seed="demo", player_seeds=["a", "b"]).play("roll").state
    states = [rolled, rolled.without_seed(), dicewright.start("sevens", table_dice=True).state]
    source = f"""
    const states = {json.dumps([state.to_dict() for state in states])};
    for (const state of states) console.log(JSON.stringify(engine.withSeed(state, "other")));
    console.log(new Set([states[0], engine.withSeed(states[0]), engine.withSeed(states[0])].map((it) => it.seed)).size);
    """
    assert list(map(json.loads, app(source))) == [*(state.with_seed("other").to_dict() for state in states), 3]


def test_a_games_own_timeout_is_told_from_the_clocks_in_both_engines(app, monkeypatch):
    called, clocks = (dicewright.event("timeout", 0, text) for text in ("calls a timeout", "runs out of time"))
    monkeypatch.setitem(registry(), "golf", Golf)
    monkeypatch.setattr(Golf, "apply", lambda self, at, action, dice, events: events.append(called) or at)
    transcript = dicewright.replay({"game": "golf", "seed": "demo"}, [{"type": "swing", "choice": "wood"}]).transcript
    proofs = [
        {"transcript": transcript, "seen": [{"move": 1, **transcript["moves"][0], "events": events}]}
        for events in ([clocks, called], [called], [clocks, called, called])
    ]
    source = """
    engine.register(class extends engine.Game {
      static id = "golf"; static seats = [1, 1, 3]; static options = { holes: [3, 1, 18], windy: false };
      actions() { return [{ type: "swing", fields: ["choice"] }]; }
      start() { return { seat: 0 }; }
      legalMoves() { return [this.suggest()]; }
      apply(at, action, dice, events) { events.push(engine.event("timeout", 0, "calls a timeout")); return at; }
      winners() {}
      scores() { return [0]; }
      suggest() { return { type: "swing", choice: "wood" }; }
      read() { return this.start(); }
    });
    for (const proof of PROOFS) console.log(engine.verify(proof).verdict);
    """.replace("PROOFS", json.dumps(proofs))
    assert app(source) == [dicewright.verify(proof).verdict for proof in proofs] == ["consistent"] * 2 + ["failed"]
