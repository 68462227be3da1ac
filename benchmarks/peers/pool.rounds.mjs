// Times rounds for benchmarks/engines.py. Reads the name of a side on each line, and answers its moves per CPU-second.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import * as dicewright from "../../clients/typescript/dist/index.js";

const require = createRequire(import.meta.url);
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const { Pool, choose } = require("./pool.cjs");

const [games, seconds] = process.argv.slice(2).map(Number);
const reducer = CreateGameReducer({ game: ProcessGameConfig(Pool) });

const SIDES = {
  dicewright: {
    start: (seed) => dicewright.start({ game: "pool-race", seed }),
    choose: (step) => choose(step.state.position.dice),
    move: (step, action) => dicewright.step(step.state, action),
    over: (step) => step.result,
  },
  "boardgame.io": {
    start: (seed) => InitializeGame({ game: ProcessGameConfig({ ...Pool, seed }), numPlayers: 2 }),
    choose({ G, ctx }) {
      const { type, faces } = choose(G.dice);
      return { type: "MAKE_MOVE", payload: { type, args: faces ? [faces] : [], playerID: ctx.currentPlayer } };
    },
    move: reducer,
    over: (state) => state.ctx.gameover,
  },
};

function record(side, seed) {
  const first = side.start(seed);
  const actions = [];
  for (let state = first; !side.over(state); state = side.move(state, actions.at(-1))) actions.push(side.choose(state));
  return { first, actions };
}

function round(side) {
  side.games ??= Array.from({ length: games }, (_, number) => record(side, `bench-${number}`));
  const before = process.cpuUsage();
  let moves = 0;
  let spent = 0;
  while (spent < seconds) {
    for (const { first, actions } of side.games) {
      let state = first;
      for (const action of actions) state = side.move(state, action);
      if (!side.over(state)) throw new Error("a recorded game did not end when it was played again");
      moves += actions.length;
    }
    const { user, system } = process.cpuUsage(before);
    spent = (user + system) / 1e6;
  }
  return moves / spent;
}

for await (const name of createInterface({ input: process.stdin })) console.log(round(SIDES[name]));
