// Plays the TypeScript client against each lie of test_lying_house.py, and prints what it makes of them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BadAnswer, Client, NotLockstep, ServiceError, Unfair } from "../../../clients/typescript/dist/client/index.js";
import { edited } from "../../conformance/edited.mjs";

const { tape, lies, secret, doors } = JSON.parse(readFileSync(0, "utf8"));
const [outcomes, astray] = [[], []];
let calls;
let door;

function answer(path, by) {
  if (path.includes("/v1/sessions") && !path.endsWith("/transcript") && by !== door) astray.push(path);
  const isShare = path.endsWith("/shares");
  if (isShare && calls[0].call !== "share") return { status: 400, body: { code: "share_sent_again" } };
  while (!isShare && calls[0].call === "share") calls.shift();
  return { status: 200, body: calls.shift().answer };
}

globalThis.fetch = async (url) => {
  const { status, body } = answer(url, "http");
  return { status, headers: new Map(), text: async () => JSON.stringify(body) };
};

class PlayedBack {
  readyState = 1;
  constructor() {
    queueMicrotask(() => this.onopen());
  }
  send(text) {
    const { id, path } = JSON.parse(text);
    const data = JSON.stringify({ id, ...(path ? answer(path, "socket") : { status: 200 }) });
    queueMicrotask(() => this.onmessage({ data }));
  }
  close() {}
}

for (const edits of lies) {
  const told = edited(tape, edits);
  calls = [{ answer: told.wish.keys }, ...told.calls, { answer: told.transcript }];
  door = doors[outcomes.length % doors.length];
  globalThis.WebSocket = door === "socket" ? PlayedBack : undefined;
  const { session, invite, player_seed, share_secret } = tape.wish;
  const drawn = [player_seed, player_seed, secret];
  const claims = {};
  try {
    const client = new Client(undefined, { random: () => Buffer.from(drawn.shift() ?? player_seed, "hex") });
    const claim = (name, text) => (claims[name] ??= text);
    const player = await client.join(session, invite, { lockstep: !!share_secret, claim });
    for (const { call, action } of tape.calls.slice(2)) {
      if (call !== "share") await (action ? player.act(action, { wait: false }) : player[call]());
    }
    outcomes.push(await player.verify());
  } catch (error) {
    if (![Unfair, BadAnswer, NotLockstep, ServiceError].some((kind) => error instanceof kind)) throw error;
    outcomes.push(error instanceof ServiceError ? { verdict: error.code } : { code: error.code, words: error.message });
  }
}
assert.deepEqual(astray, [], "these went by the other door");
console.log(JSON.stringify(outcomes));
