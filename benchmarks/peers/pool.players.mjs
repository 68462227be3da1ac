// The players of benchmarks/moves.py, through each side's own client. It takes the side, and each seat's port.
// A line "TABLES AT_ONCE" seats that many games, and an empty one plays them. It answers each, the second with the moves.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { Client } from "../../clients/typescript/dist/client/index.js";

const require = createRequire(import.meta.url);
const { Pool, choose } = require("./pool.cjs");

const WebSocketOfNode = globalThis.WebSocket;
const [side, ...ports] = process.argv.slice(2);

/** Each gives a function that plays its game until both seats have heard the end, and one that hangs up. */
const SEATING = {
  socket: () => dicewright({}),
  http: () => dicewright({ fetch: (...request) => fetch(...request) }),
  "boardgame.io": boardgameIo,
};

async function dicewright(options) {
  const clients = ports.map((port) => {
    // The clients of one process share a socket, unless each has another WebSocket.
    globalThis.WebSocket = class extends WebSocketOfNode {};
    return new Client(`http://127.0.0.1:${port}`, options);
  });
  const { id, invite } = await clients[0].createSession({ game: "pool-race" });
  const players = [];
  for (const client of clients) players.push(await client.join(id, invite));
  await players[0].refresh();
  const take = async (player) => {
    for await (const view of player.turns()) await player.act(choose(view.state.position.dice));
    return player.view.state.moves_made;
  };
  return {
    play: async () => Math.min(...(await Promise.all(players.map(take)))),
    close: () => Promise.all(players.map((player) => player.close())),
  };
}

async function boardgameIo() {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const matchID = crypto.randomUUID();
  const clients = [];
  for (const [seat, port] of ports.entries()) {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
    const client = Client({ game: Pool, matchID, playerID: String(seat), multiplayer, debug: false });
    await new Promise((synced) => {
      client.subscribe((state) => state && synced());
      client.start();
    });
    clients.push(client);
  }
  const take = (client) =>
    new Promise((ended) => {
      let answered = -1;
      const hear = (state) => {
        if (state.ctx.gameover) return ended(state._stateID);
        if (state._stateID <= answered || state.ctx.currentPlayer !== client.playerID) return;
        answered = state._stateID;
        const { type, faces } = choose(state.G.dice);
        setImmediate(() => client.moves[type](faces));
      };
      client.subscribe(hear);
      hear(client.getState());
    });
  return {
    play: async () => Math.min(...(await Promise.all(clients.map(take)))),
    close: () => clients.map((client) => client.stop()),
  };
}

let games = [];
let atOnce = 1;
for await (const line of createInterface({ input: process.stdin })) {
  let moves = 0;
  if (line) {
    for (const game of games) await game.close();
    const [tables, together] = line.split(" ").map(Number);
    [games, atOnce] = [[], together];
    while (games.length < tables) games.push(await SEATING[side]());
  } else {
    const waiting = games.values();
    const playOn = async () => {
      for (const game of waiting) {
        const made = await game.play();
        moves += made;
      }
    };
    await Promise.all(Array.from({ length: atOnce }, playOn));
  }
  console.log(moves);
}
process.exit(0);
