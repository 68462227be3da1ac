/** A ticket: all that a player keeps, to come back to a seat and to check the game. It is plain JSON. */

import { same } from "../documents.js";
import { RulesError } from "../errors.js";
import { Fields, isObject } from "../fields.js";
import { claimsOf } from "../promises.js";
import { signedBy } from "../signatures.js";
import { type Verification, verify } from "../verification.js";
import type { KeySet, SeenMove, Transcript } from "./documents.js";
import { BadTicket } from "./errors.js";
import { now } from "./waiting.js";

export const FORMAT = 1;

/** It holds the seat's token, so keep it as you would a password. */
export interface Ticket {
  format: number;
  session: string;
  invite: string;
  name?: string;
  commitment: string;
  player_seed: string;
  /** The server's keys, from before the join. */
  keys: KeySet;
  /** Every update up to this one has been looked at. */
  version: number;
  /** Each move as it was shown; twice, if it was shown in two ways. */
  seen: SeenMove[];
  /** Present until the join is answered. Until then, `seat` is the one asked for. */
  joining?: Joining;
  seat?: number;
  token?: string;
  promise?: string;
}

export interface Joining {
  /** The idempotency key, with which the same join can be sent again. */
  key: string;
  /** The `game`, `players` and `options` that the promise must name. */
  table: Record<string, unknown>;
}

/** A ticket whose join has been answered. */
export type SeatedTicket = Ticket & Required<Pick<Ticket, "seat" | "token" | "promise">>;

export const copy = <T>(document: T): T => JSON.parse(JSON.stringify(document));

/** A copy of a saved ticket. Fields that this version does not know are kept. */
export function readTicket(document: unknown): Ticket {
  if (!isObject(document)) throw new BadTicket("a ticket is a JSON object; if you saved it as text, parse that first");
  try {
    const fields = new Fields(document);
    if (fields.integer("format") !== FORMAT) {
      throw new BadTicket(`the ticket has format ${document.format}, and this client reads only ${FORMAT}`);
    }
    for (const name of ["session", "invite", "commitment", "player_seed"]) fields.text(name);
    fields.integer("version", 0);
    fields.object("keys").list("keys", { most: 1000 });
    fields.objects("seen", 100_000, (move) => move.integer("move", 1));
    if (fields.has("joining")) {
      fields.object("joining").text("key");
      fields.object("joining").object("table");
    } else {
      fields.integer("seat", 0);
      fields.text("token");
      fields.text("promise");
    }
  } catch (error) {
    throw error instanceof RulesError ? new BadTicket(`the ticket is damaged: ${error.message}`) : error;
  }
  const kept = copy(document);
  for (const name of Object.keys(kept)) if (kept[name] === null) delete kept[name];
  return kept as unknown as Ticket;
}

/** Check a transcript against all that a ticket holds, with no network. */
export function verifyTicket(ticket: Ticket, transcript: Transcript): Verification {
  const { joining, commitment, seat, player_seed, promise, seen, keys } = readTicket(ticket);
  if (joining) throw new BadTicket("the ticket's join was never answered; resume it first");
  return verify(transcript, { commitment, seat, player_seed, promise, seen, signed: signedBy(keys), now: now() });
}

/** What is wrong with the promise that a join was answered with. */
export function promiseDefect(ticket: SeatedTicket, joining: Joining, wantedSeat?: number): string | undefined {
  const { promise, seat, session, commitment } = ticket;
  const claims = claimsOf(promise, "promise");
  if (!claims || !signedBy(ticket.keys)(promise)) return "is not signed with its key";
  if ((wantedSeat ?? seat) !== seat) return "is for another seat";
  for (const [name, fact] of Object.entries({ ...joining.table, session, commitment })) {
    if (!same(claims[name], fact)) return `does not have this table's ${name}`;
  }
  const seeds = claims.player_seeds;
  if (claims.seat !== seat || !Array.isArray(seeds) || seeds[seat] !== ticket.player_seed) {
    return `does not have your seed at seat ${seat}`;
  }
  return typeof claims.deadline === "number" ? undefined : "has no deadline";
}
