// What only the TypeScript client's socket has. SERVICE is the address of a real service.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Client, StaleMove, Unreachable } from "../../../clients/typescript/dist/client/index.js";

const { SERVICE } = process.env;
const Native = WebSocket;
const connect = (options, url = SERVICE) => new Client(url, { timeout: 60, ...options });
let sockets;

beforeEach(() => {
  sockets = [];
  globalThis.WebSocket = class extends Native {
    sent = [];
    constructor(url) {
      super(url);
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
      super.send(text);
    }
  };
});

const wasSent = (name, session) => sockets.some(({ sent }) => sent.some((message) => message[name] === session));

async function until(isSo) {
  while (!isSo()) await pause(5);
}

/** On a busy machine the first calls may go by HTTP, so this waits for the socket. */
async function sitAlone(client) {
  const table = await client.createSession({ game: "pool-challenge" });
  while (sockets.length && !sockets.some(({ sent }) => sent.length > 1)) await client.getSession(table.id);
  return client.join(table.id, table.invite);
}

test("an exchange on the socket can be sent again by HTTP, and an error has its fields", async () => {
  const exchanges = [];
  const player = await sitAlone(connect({ onExchange: (exchange) => exchanges.push(exchange) }));
  const view = await player.act({ type: "roll" });
  const { url, answer, socket, ...request } = exchanges.at(-1);
  assert.deepEqual([socket, request.status, JSON.parse(answer)], [true, 200, view]);
  assert.deepEqual(await (await fetch(url, request)).json(), view);

  const error = await player.act({ type: "roll" }, { movesMade: 0 }).catch((thrown) => thrown);
  assert.ok(error instanceof StaleMove && error.requestId && exchanges.at(-1).error === error);
  assert.deepEqual([error.status, error.movesMade, error.retryAfter], [409, 1, undefined]);
});

test("a signal, or closing the player, ends a follow and leaves the socket to others", async () => {
  const [stop, client] = [new AbortController(), connect()];
  const players = [await sitAlone(client), await sitAlone(client)];
  const watchers = [players[0].watch({ signal: stop.signal }), players[1].watch()];
  for (const views of watchers) await views.next();
  const [aborted, closed] = watchers.map((views) => views.next());
  await until(() => players.every(({ id }) => wasSent("follow", id)));
  stop.abort(new Error("left the screen"));
  await assert.rejects(aborted, /left the screen/);
  await players[1].close();
  assert.ok((await closed).done && players.every(({ id }) => wasSent("unfollow", id)));
  await players[0].act({ type: "roll" });
  assert.equal(sockets.length, 1);
});

test("a call that is aborted while the socket opens is never sent", async () => {
  const [stop, client] = [new AbortController(), connect()];
  const opening = client.createSession({ game: "sevens" }, { signal: stop.signal, idempotencyKey: "k".repeat(40) });
  while (!sockets.length) await undefined;
  stop.abort();
  await assert.rejects(opening, { name: "AbortError" });
  await sitAlone(client);
  assert.ok(!wasSent("key", "k".repeat(40)));
});

test("a socket that breaks under a follow is reported, and replaced", async () => {
  const errors = [];
  const player = await sitAlone(connect({ onExchange: ({ error }) => error && errors.push(error) }));
  const views = player.watch();
  await views.next();
  const next = views.next();
  await until(() => wasSent("follow", player.id));
  sockets[0].close();
  await until(() => sockets[1]?.sent.some(({ follow }) => follow));
  await (await connect({ fetch }).resume(player.ticket)).act({ type: "roll" });
  assert.equal((await next).value.state.moves_made, 1);
  assert.ok(errors.length === 1 && errors[0] instanceof Unreachable);
});

test("clients with the same settings share a socket, and stateless calls or your own fetch open none", async () => {
  await connect().listGames();
  await sitAlone(connect({ fetch }));
  assert.equal(sockets.length, 0);
  for (let count = 0; count < 3; count++) await sitAlone(connect());
  assert.equal(sockets.length, 1);
  await sitAlone(connect({ apiKey: "another" }));
  assert.deepEqual([sockets.length, wasSent("api_key", "another")], [2, true]);
});

test("a socket that may not be made is no error, even with no patience", async () => {
  globalThis.WebSocket = class {
    constructor() {
      throw new DOMException("The operation is insecure.", "SecurityError");
    }
  };
  assert.equal((await (await sitAlone(connect({ patience: 0 }))).act({ type: "roll" })).state.moves_made, 1);
});

test("in a page, the address comes from the page's own", async () => {
  const [addresses, stop] = [[], new AbortController()];
  globalThis.document = { baseURI: "https://dice.example/games/index.html#/play" };
  globalThis.WebSocket = class {
    constructor(url) {
      addresses.push(url);
    }
  };
  const calls = ["", ".", "/api/"].map((url) => connect({}, url).getSession("t", { signal: stop.signal }));
  while (addresses.length < 3) await undefined;
  stop.abort();
  await Promise.allSettled(calls);
  const expected = ["", "/games", "/api"].map((path) => `wss://dice.example${path}/v1/socket`);
  assert.deepEqual(addresses, expected);
});

test("a page that wakes keeps a live socket, and replaces a dead one long before a time-out", async () => {
  const page = new EventTarget();
  globalThis.document = { defaultView: page };
  const player = await sitAlone(connect({ timeout: 600 }));
  page.dispatchEvent(new Event("online"));
  await player.refresh();
  assert.deepEqual([sockets.length, wasSent("id", 0)], [1, true]);
  sockets[0].send = () => {};
  page.dispatchEvent(new Event("visibilitychange"));
  await player.refresh();
  assert.equal(sockets.length, 2);
});

test("a view is its caller's own to change", async () => {
  const client = connect();
  const player = await sitAlone(client);
  const watchers = [client.watch(player.id), client.watch(player.id)];
  for (const views of watchers) await views.next();
  const first = watchers[0].next();
  await until(() => wasSent("follow", player.id));
  const view = await player.act({ type: "roll" });
  const honest = structuredClone(view);
  view.updates[0].rolls.length = 0;
  (await first).value.state.position.dice.length = 0;
  assert.deepEqual((await watchers[1].next()).value, honest);
});
