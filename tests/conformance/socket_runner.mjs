// Takes the turns of the socket's vectors with the TypeScript multiplexer, and prints its orders. See socket_scenes.py.
import { readFileSync } from "node:fs";
import { Multiplexer } from "../../clients/typescript/dist/driver/multiplexer.js";

const TIMEOUT = 15;

function play(turns) {
  let [time, orders] = [0, []];
  const port = {
    open: (open) => orders.push({ open }),
    send: (send, text) => orders.push({ send, message: JSON.parse(text) }),
    close: (close) => orders.push({ close }),
    wake: (wake) => orders.push({ wake }),
    answer: (answer, message) => orders.push({ answer, message }),
    fail: (fail, code) => orders.push({ fail, code }),
    divert: (divert) => orders.push({ divert }),
  };
  const make = (apiKey) => new Multiplexer({ now: () => time }, port, TIMEOUT, apiKey);
  let multiplexer = make();
  return turns.map((turn) => {
    time += turn.seconds ?? 0;
    orders = [];
    if (turn.api_key) multiplexer = make(turn.api_key);
    if (turn.ask) multiplexer.ask(turn.ask, turn.request);
    if (turn.heard) multiplexer.heard(turn.heard, JSON.stringify(turn.message));
    for (const name of ["forget", "opened", "lost", "tick"]) if (turn[name]) multiplexer[name](turn[name]);
    return { orders, is_usable: multiplexer.isUsable };
  });
}

const scenes = JSON.parse(readFileSync(new URL("driver/socket.json", import.meta.url), "utf8"));
console.log(JSON.stringify(Object.fromEntries(Object.entries(scenes).map(([name, turns]) => [name, play(turns)]))));
