/** The `socket` route: the multiplexer, for a runner that has only `call`. docs/embedding.md has the protocol. */

import { Multiplexer, type Port } from "../driver/multiplexer.js";
import type { Request } from "../driver/steps.js";
import { objectIn } from "../driver/view-shape.js";
import { Fields, type Members } from "../fields.js";
import { boolean, integer, type Route, seconds, text, unread } from "./routes.js";

const clients = new Map<string, Multiplexer<number>>();
// Those of the call in progress.
let now: number;
let steps: object[];

const port: Port<number> = {
  open: (open) => steps.push({ open }),
  send: (send, text) => steps.push({ send, text }),
  close: (close) => steps.push({ close }),
  wake: (wake) => steps.push({ wake }),
  answer: (answer, { status, body, retry_after }) =>
    steps.push({ answer, status, retry_after, text: JSON.stringify(body) ?? "" }),
  fail: (fail, code) => steps.push({ fail, code }),
  divert: (divert) => steps.push({ divert }),
};

export const SOCKET: Route = {
  schema: {
    client: text,
    now: seconds,
    timeout: seconds,
    ask: integer(),
    request: unread,
    forget: integer(),
    opened: integer(),
    heard: integer(),
    text,
    lost: integer(),
    tick: boolean,
    end: boolean,
  },
  required: ["client", "now", "timeout"],
  takesLongBodies: true,
  isTrusted: true,
  answer: report,
};

function report(body: Members): object {
  const fields = new Fields(body);
  const name = fields.text("client");
  const multiplexer = clients.get(name) ?? new Multiplexer({ now: () => now }, port, seconds(fields, "timeout"));
  clients.set(name, multiplexer);
  now = seconds(fields, "now");
  steps = [];
  if (fields.has("ask")) multiplexer.ask(fields.integer("ask"), requestIn(fields.object("request")));
  else if (fields.has("heard")) multiplexer.heard(fields.integer("heard"), fields.text("text"));
  else if (fields.has("forget")) multiplexer.forget(fields.integer("forget"));
  else if (fields.has("opened")) multiplexer.opened(fields.integer("opened"));
  else if (fields.has("lost")) multiplexer.lost(fields.integer("lost"));
  else if (body.tick) multiplexer.tick();
  else if (body.end) clients.delete(name);
  return { steps };
}

/** As the `seat` route gave it, with its body in text. */
function requestIn(request: Fields): Request {
  const body = request.has("body") ? objectIn(request.text("body")) : undefined;
  request.require(body || !request.has("body"), "body", "must be the text of a JSON object");
  return { ...request.document, method: request.text("method"), path: request.text("path"), body };
}
