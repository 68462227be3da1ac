/** Who sees a roll or an event. Nothing else masks them. */

import { type GameEvent, type Marks, MOST_SEATS, type Roll } from "./documents.js";
import { type Fields, isObject } from "./fields.js";
import { distinct, sorted } from "./lists.js";

export const SEEN_BY_FIELDS = ["seen_by", "seen_by_nobody"];

/** Who sees a roll or an event: only the seats of `seenBy`, or everybody if it is `null`. */
export interface Audience {
  seenBy?: readonly number[] | null;
}

/**
 * The fields of a roll or an event that only those seats see.
 * Nobody has a mark of its own, since Firebase drops an empty list, and Unity writes one for a list that is left out.
 */
export function marksFor(audience: Audience): Marks {
  const seats = audience?.seenBy;
  const isSeat = (seat: number) => Number.isInteger(seat) && seat >= 0 && seat < MOST_SEATS;
  // Plain JavaScript has no compiler to catch a bare list or a misspelt name, which would show a secret to everybody.
  const isMisnamed = !isObject(audience) || Object.keys(audience).some((name) => name !== "seenBy");
  if (!isMisnamed && (seats ?? null) === null) return {};
  if (isMisnamed || !Array.isArray(seats) || !seats.every(isSeat)) {
    throw new TypeError("say who sees it as in { seenBy: [seat] }");
  }
  return seats.length ? { seen_by: sorted(distinct(seats)) } : { seen_by: [], seen_by_nobody: true };
}

/** Those of a roll or an event, in their usual form. One that everybody sees has none. */
export function readMarks(fields: Fields): Marks {
  if (!(fields.has("seen_by") || fields.has("seen_by_nobody"))) return {};
  const seats = fields.integers("seen_by", 0, MOST_SEATS - 1, { most: MOST_SEATS });
  const nobody = fields.has("seen_by_nobody") && fields.boolean("seen_by_nobody");
  fields.require(!(seats.length && nobody), "seen_by_nobody", "must be left out when seen_by has seats");
  return seats.length || nobody ? marksFor({ seenBy: seats }) : {};
}

const ROLL_FIELDS = ["sides", "face", "seen_by", "seen_by_nobody"];

export function readRoll(fields: Fields): Roll {
  fields.only(ROLL_FIELDS);
  return { sides: fields.integer("sides"), face: fields.integer("face"), ...readMarks(fields) };
}

export const isSecret = (it: Marks): boolean => !!it.seen_by;

const sees = (seat: number | undefined, { seen_by }: Marks) => !seen_by || seen_by.some((other) => other === seat);

/** With the face 0 for each that the seat may not see. `undefined` is a watcher. */
export const rollsSeenBy = (rolls: readonly Roll[], seat: number | undefined): Roll[] =>
  rolls.map((roll) => (sees(seat, roll) ? roll : { sides: roll.sides, face: 0 }));

export const eventsSeenBy = (events: readonly GameEvent[], seat: number | undefined): GameEvent[] =>
  events.filter((event) => sees(seat, event));
