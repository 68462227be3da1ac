/** A ticket: all that a player keeps, to come back to a seat and to check the game. It is plain JSON. */

import { type Check, failed, passed } from "../checks.js";
import { type Position, present, same } from "../documents.js";
import { RulesError } from "../errors.js";
import { Fields, isObject } from "../fields.js";
import { claimsOf } from "../promises.js";
import { signedBy } from "../signatures.js";
import { CheckedState } from "../state.js";
import { readTranscript, retrace } from "../transcripts.js";
import { type Verification, verify } from "../verification.js";
import type { KeySet, SeenMove, Transcript } from "./documents.js";
import { BadAnswer, BadTicket } from "./errors.js";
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
  /** Likewise each position that a view showed during play. */
  positions: SeenPosition[];
  /** Present until the join is answered. Until then, `seat` is the one asked for. */
  joining?: Joining;
  seat?: number;
  token?: string;
  promise?: string;
}

export interface SeenPosition {
  moves_made: number;
  position: Position;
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
    fields.objects("positions", 100_000, (shown) => {
      shown.integer("moves_made", 0);
      shown.object("position");
    });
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
  const { joining, commitment, seat, player_seed, promise, seen, positions, keys } = readTicket(ticket);
  if (joining) throw new BadTicket("the ticket's join was never answered; resume it first");
  let found: Verification;
  try {
    found = verify(transcript, { commitment, seat, player_seed, promise, seen, signed: signedBy(keys), now: now() });
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    if (error.pointer.startsWith("/transcript")) throw new BadAnswer(`the game cannot be checked: ${error.message}`);
    throw new BadTicket(`the ticket is damaged: ${error.message}`);
  }
  if (found.verdict === "failed") return found;
  const check = checkPositions(positions, transcript);
  const checks = [...found.checks, check];
  if (check.status === "passed") return { ...found, checks };
  const findings = { summary: check.detail, checks, first_bad_move: check.move };
  return present({ verdict: "failed", ...findings, proved: [], not_proved: ["Anything: a check failed."] });
}

/** An app draws its dice from the position as often as from the rolls, so a lie could be told there too. */
function checkPositions(shown: SeenPosition[], transcript: Transcript): Check {
  const { setup, moves } = readTranscript(transcript);
  const states = [new CheckedState(setup)];
  for (const move of moves) states.push(retrace(states[states.length - 1], move));
  const untrue = shown.filter(({ moves_made, position }) => !same(states[moves_made]?.write().position, position));
  if (!untrue.length) return passed("positions", "Every position that you saw follows from the moves.");
  const made = untrue.reduce((least, { moves_made }) => Math.min(least, moves_made), Infinity);
  return failed("positions", `The position after move ${made} is not the one that you saw.`, made || undefined);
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
