/** The service's stateless routes, with their request schemas. */

import { MOST_SEATS, type RollsRequest, rolls } from "../dice.js";
import { type Action, MOVE_LIMIT, type Setup, type State, type Transcript } from "../documents.js";
import { type Randomness, resume, start, step, suggest } from "../engine.js";
import type { Fields } from "../fields.js";
import { readSeed } from "../seeds.js";
import { replay } from "../transcripts.js";
import { verify, type Witness } from "../verification.js";

/** What the service has and an engine lacks: a random source, a key and a clock. */
export type Host = Randomness & Witness;

type Reader = (fields: Fields, name: string) => unknown;

export interface Route {
  /** A reader for each field of the body. What `unread` lets by, the rules check. */
  schema: Record<string, Reader>;
  required: string[];
  takesLongBodies?: boolean;
  answer(body: never, host: Host): object;
}

const unread: Reader = (fields, name) => fields.get(name);
const text: Reader = (fields, name) => fields.text(name);

const SETUP: Route["schema"] = {
  game: text,
  players: (fields, name) => fields.integer(name, -Infinity, Infinity),
  options: unread,
  seed: readSeed,
  player_seeds: unread,
  table_dice: (fields, name) => fields.boolean(name),
};

export const ROUTES: Record<string, Route> = {
  start: { schema: SETUP, required: ["game"], answer: start },
  step: {
    schema: { state: unread, action: unread },
    required: ["state", "action"],
    answer: (body: { state: State; action: Action }) => step(body.state, body.action),
  },
  "legal-moves": {
    schema: { state: unread },
    required: ["state"],
    answer: (body: { state: State }) => resume(body.state),
  },
  replay: {
    schema: { ...SETUP, actions: unread },
    required: ["game", "actions"],
    takesLongBodies: true,
    answer: ({ actions, ...setup }: Setup & { actions: Action[] }, host) => replay(setup, actions, host),
  },
  rolls: {
    schema: {
      seed: readSeed,
      player_seeds: unread,
      move: (fields, name) => fields.integer(name, 1, MOVE_LIMIT),
      sides: unread,
    },
    required: ["seed", "move", "sides"],
    answer: (body: RollsRequest) => rolls(body),
  },
  verify: {
    schema: {
      transcript: unread,
      commitment: text,
      seat: (fields, name) => fields.integer(name, 0, MOST_SEATS - 1),
      player_seed: readSeed,
      promise: text,
      seen: unread,
    },
    required: ["transcript"],
    takesLongBodies: true,
    answer: ({ transcript, ...kept }: { transcript: Transcript }, { signed, now }) =>
      verify(transcript, { ...kept, signed, now }),
  },
  // The service has no such route; a host that has only `call` needs one for its computer seats.
  suggest: {
    schema: { state: unread },
    required: ["state"],
    answer: (body: { state: State }) => ({ action: suggest(body.state) }),
  },
};
