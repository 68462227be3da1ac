// Holds TypeScript clients for bridge.py, which calls their methods with one JSON line each.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";

// As bare as React Native: timers, a WebSocket, a fetch that cannot stream, and no other host global.
const phoneGlobals = {
  setTimeout,
  clearTimeout,
  async fetch(url, init) {
    const response = await fetch(url, init);
    const text = await response.text();
    return { status: response.status, headers: response.headers, text: async () => text };
  },
};
const phone = runInNewContext(`${readFileSync(process.argv[2], "utf8")}; library`, phoneGlobals);
const node = await import("../../../clients/typescript/dist/client/index.js");

const { verifyWebhook } = await import("../../../clients/typescript/dist/client/webhooks.js");

// Each client stands for a device of its own, so they must not share a socket.
const Native = WebSocket;
const onADevice = (globals, Client, more) => (url, options) => {
  globals.WebSocket = class extends Native {};
  return new Client(url, { ...options, ...more });
};

const say = (message) => console.log(JSON.stringify(message));
const held = [
  {
    node: onADevice(globalThis, node.Client),
    phone: onADevice(phoneGlobals, phone.Client, { random: randomBytes }),
    app: onADevice(globalThis, node.AppClient),
    verifyWebhook,
    // As `fetch` hands a request over.
    verifyRequest: (body, headers, secrets) => verifyWebhook(Buffer.from(body), new Headers(headers), secrets),
    verifyTicket: node.verifyTicket,
    load: async (url) => void (await import(url)),
  },
];
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function callBack(to, args) {
  say({ to, args });
  const { value, error } = JSON.parse((await lines.next()).value);
  if (error) throw new Error(error);
  return value;
}
const CALLBACKS = ["save", "claim", "onStatus", "cancel"];
const withCallbacks = (name, to) => (CALLBACKS.includes(name) ? (...args) => callBack(to, args) : to);

class NoMatch extends Error {}

/** Turns Python's `cancel` into a signal, until the timer that it gives is cleared. */
function signalFor(options) {
  const stop = new AbortController();
  options.signal = stop.signal;
  return setInterval(async () => (await options.cancel()) && stop.abort(new NoMatch("cancelled")), 20);
}

for await (const line of lines) {
  const { target, name, args } = JSON.parse(line, withCallbacks);
  const asking = args?.at(-1)?.cancel && signalFor(args.at(-1));
  try {
    const value = await (args ? held[target][name](...args) : held[target][name]);
    const kind = value?.[Symbol.asyncIterator] ? "Iterator" : value?.constructor?.name.replace(/^(_|App)/, "");
    say(["Client", "Player", "Iterator"].includes(kind) ? { kind, handle: held.push(value) - 1 } : { value });
  } catch (error) {
    say({ error: { ...error, kind: error.constructor.name, text: error.message, ticket: error.ticket } });
  } finally {
    clearInterval(asking);
  }
}
