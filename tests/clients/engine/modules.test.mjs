// The ES modules as an app uses them. test_package.py runs this where the package is installed by path.
import assert from "node:assert/strict";
import test from "node:test";
import * as dicewright from "dicewright";

const { start, step, resume, replay, suggest, verify, freshSeed, legalMoves, catalogue } = dicewright;

function walk(value, visit) {
  if (typeof value !== "object") return;
  for (const inner of Object.values(value)) walk(inner, visit);
  visit(value);
}

test("documents are plain JSON, never changed, and share nothing with the engine", () => {
  for (const { id } of catalogue()) {
    const play = (handle) => {
      const actions = [];
      let game = start({ game: id, seed: "plain" });
      while (!game.result) {
        assert.deepEqual(game, JSON.parse(JSON.stringify(game)));
        actions.push(suggest(game.state));
        game = handle(game, actions.at(-1));
      }
      assert.deepEqual(resume(game.state), { ...game, rolls: [], events: [] });
      return replay({ game: id, seed: "plain" }, actions);
    };
    const frozen = play((game, action) => {
      walk([game, action], Object.freeze);
      return step(game.state, action);
    });
    const scribbled = play((game, action) => {
      const next = step(game.state, action);
      walk(game, (value) => Array.isArray(value) && value.fill(99).push(99));
      return next;
    });
    assert.deepEqual(scribbled, frozen);
    assert.deepEqual(frozen, JSON.parse(JSON.stringify(frozen)));
    assert.equal(verify(frozen.transcript, { commitment: frozen.commitment }).verdict, "committed");
  }
});

test("a refusal is an error of its own class", () => {
  const { state } = start({ game: "duel-quick", table_dice: true });
  const refusals = [
    [() => start({ game: "chess" }), "InvalidRequest", { code: "invalid_request", pointer: "/game" }],
    [() => legalMoves({ ...state, moves_made: NaN }), "InvalidState", { pointer: "/state/moves_made" }],
    [() => resume({ ...state, format: 3 }), "UnsupportedFormat", { code: "unsupported_format" }],
    [() => step(state, { type: "hold" }), "IllegalAction", { legalMoves: [{ type: "roll" }] }],
    [() => step(state, { type: "roll" }), "MoreDiceNeeded", { sides: 20 }],
    [() => suggest({ ...state, moves_made: 20000 }), "GameOver", { message: "/state: the game is over" }],
  ];
  for (const [attempt, name, members] of refusals) {
    assert.throws(attempt, { ...dicewright }[name]);
    assert.throws(attempt, dicewright.RulesError);
    assert.throws(attempt, { name, ...members });
  }
});

test("a fresh seed comes from the caller, or else from the platform", () => {
  assert.match(freshSeed(), /^[0-9a-f]{64}$/);
  assert.notEqual(start({ game: "sevens" }).state.seed, start({ game: "sevens" }).state.seed);
  assert.equal(start({ game: "sevens" }, { random: (count) => new Uint8Array(count) }).state.seed, "0".repeat(64));
  for (const broken of [Math.random, () => [1, 2], async () => new Uint8Array(32), () => Array(32).fill(0.5)]) {
    assert.throws(() => freshSeed(broken), TypeError);
  }
});

test("a misspelt piece of evidence is refused, not passed over", () => {
  const { transcript } = replay({ game: "sevens" }, []);
  assert.throws(() => verify(transcript, { seat: 0, playerSeed: "mine" }), /the nearest is "player_seed"/);
});

test("only the entry points can be imported", async () => {
  await assert.rejects(import("dicewright/dist/state.js"), { code: "ERR_PACKAGE_PATH_NOT_EXPORTED" });
});
