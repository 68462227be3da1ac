/** Every route: those that play, and those that show a state and check a proof. */

import { catalogue } from "../catalogue.js";
import { describe } from "../descriptions.js";
import { MOST_SEATS, type Move, type State, type Step } from "../documents.js";
import type { Randomness } from "../engine.js";
import { observe } from "../observing.js";
import type { Kept, Proof } from "../proof/documents.js";
import { KEPT } from "../proof/reading.js";
import { pick } from "../proof/ticket.js";
import { readKeys } from "../proof/tokens.js";
import { verify, type Witness } from "../proof/verdict.js";
import { readSeed } from "../seeds.js";
import { type KeySet, signedBy } from "../signatures.js";
import { answerCall } from "./call.js";
import { boolean, integer, PLAY_ROUTES, type Route, text, unread } from "./routes.js";
import { SEAT } from "./seat.js";
import { SOCKET } from "./socket.js";

/** What the service has and an engine lacks: a random source, keys and a clock. For `verify`, also what you kept. */
export type Host = Randomness & Witness & Kept;

const CATALOGUE: Route = { schema: {}, required: [], answer: () => ({ games: catalogue() }) };

const SIGNED: Route = {
  schema: { token: text, keys: readKeys },
  required: ["token", "keys"],
  answer: (body: { token: string; keys: KeySet }) => ({ signed: signedBy(body.keys)(body.token) }),
};

const DESCRIBE: Route = {
  schema: { state: unread, moves: unread, revealed: boolean },
  required: ["state"],
  answer: (body: { state: State; moves?: Move[]; revealed?: boolean }) => describe(body.state, body.moves, body),
};

const OBSERVE: Route = {
  schema: { step: unread, seat: integer(0, MOST_SEATS - 1) },
  required: ["step"],
  answer: (body: { step: Step; seat?: number }) => observe(body.step, body.seat),
};

const VERIFY: Route = {
  schema: {
    format: integer(),
    transcript: unread,
    commitment: text,
    seat: integer(0, MOST_SEATS - 1),
    player_seed: readSeed,
    promise: text,
    seen: unread,
    keys: unread,
    table: unread,
    refused_joins: integer(0, 1000),
    picked_seat: boolean,
    left: boolean,
    player_seeds: unread,
    sent: unread,
    locks: unread,
    positions: unread,
    resigned: boolean,
    result: unread,
    receipt: text,
    caught: unread,
  },
  required: ["transcript"],
  takesLongBodies: true,
  answer: (proof: Proof, host: Host) => verify(proof, pick(host, [...KEPT, "known_keys", "signed", "now"])),
};

const MORE = {
  catalogue: CATALOGUE,
  describe: DESCRIBE,
  observe: OBSERVE,
  verify: VERIFY,
  signed: SIGNED,
  seat: SEAT,
  socket: SOCKET,
};
const ROUTES = /* @__PURE__ */ Object.assign({}, PLAY_ROUTES, MORE);

/**
 * Answer as the service's stateless route of that name does: `start`, `step`, `legal-moves`, `replay`, `rolls`,
 * `describe`, `observe` or `verify`. `suggest` takes a `state` and answers an `action`, `catalogue` lists the `games`,
 * `signed` checks a `token` against `keys`, `seat` plays a seat at an online table, and `socket` carries its requests.
 * A refusal is a problem document, with a `code`.
 */
export function call(name: string, jsonText: string, host?: Host): string {
  return answerCall(ROUTES, name, jsonText, host);
}
