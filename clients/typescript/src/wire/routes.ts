/** The service's stateless routes that play, with their request schemas. */

import { type RollsRequest, rolls } from "../dice.js";
import { type Action, MOVE_LIMIT, type Setup, type State } from "../documents.js";
import { type Randomness, resume, start, step, suggest } from "../engine.js";
import type { Fields } from "../fields.js";
import { readSeed } from "../seeds.js";
import { replay } from "../transcripts.js";

type Reader = (fields: Fields, name: string) => unknown;

export interface Route {
  /** A reader for each field of the body. What `unread` lets by, the rules check. */
  schema: Record<string, Reader>;
  required: string[];
  takesLongBodies?: boolean;
  /** For a body that the host's own code writes, and that nobody else reads: the strict reader is slow. */
  isTrusted?: boolean;
  answer(body: never, host: Randomness): object;
}

export const unread: Reader = (fields, name) => fields.get(name);
export function seconds(fields: Fields, name: string): number {
  const value = fields.get(name);
  return typeof value === "number" && value >= 0 ? value : fields.refuse(name, "must be seconds, from 0 up");
}

export const text: Reader = (fields, name) => fields.text(name);
export const boolean: Reader = (fields, name) => fields.boolean(name);
export const integer =
  (low = -Infinity, high = Infinity): Reader =>
  (fields, name) =>
    fields.integer(name, low, high);

const SETUP: Route["schema"] = {
  game: text,
  players: integer(),
  options: unread,
  seed: readSeed,
  player_seeds: unread,
  table_dice: boolean,
};

export const PLAY_ROUTES: Record<string, Route> = {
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
    required: ["game"],
    takesLongBodies: true,
    answer: ({ actions, ...setup }: Setup & { actions: Action[] }, host) => replay(setup, actions, host),
  },
  rolls: {
    schema: {
      seed: readSeed,
      player_seeds: unread,
      move: integer(1, MOVE_LIMIT),
      sides: unread,
    },
    required: ["seed", "move"],
    answer: (body: RollsRequest) => rolls(body),
  },
  // The service has no such route; a host that has only `call` needs one for its computer seats.
  suggest: {
    schema: { state: unread },
    required: ["state"],
    answer: (body: { state: State }) => ({ action: suggest(body.state) }),
  },
};
