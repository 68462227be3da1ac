/**
 * What a player was shown, and whether it is what they should have seen. A seat and the checks both ask here.
 *
 * In a game that hides, `seenAs` says whose view a thing was shown in, as a state does. Without it, it is the whole.
 */

import { type GameEvent, MOST_SEATS, type Move, same } from "../documents.js";
import type { CheckedStep } from "../engine.js";
import { Fields, type Members } from "../fields.js";
import { range } from "../lists.js";
import { eventsSeenBy, readMarks, rollsSeenBy, SEEN_BY_FIELDS } from "../secrets.js";
import { type CheckedState, seenAs as viewOf } from "../state.js";
import { alike, tells } from "./facts.js";

export const WATCHER = viewOf(undefined);

const VIEWERS = [undefined, ...range(MOST_SEATS)];
const VIEWS = VIEWERS.map(viewOf);

/** A move as it was shown. A session's update also has the `events`, and the seat `toMove` after it. */
export interface Sighting {
  number: number;
  move: Move;
  events?: Members[];
  toMove?: number;
  seenAs?: string;
}

export interface ShownPosition {
  made: number;
  position: Members;
  seenAs?: string;
}

export const viewerIn = (seenAs: string): number | undefined => VIEWERS[VIEWS.indexOf(seenAs)];

export const readSeenAs = (fields: Fields): string | undefined =>
  fields.says("seen_as") ? fields.text("seen_as", VIEWS) : undefined;

/** With its `seen_by` in the usual form, whatever a store has made of it. */
export const readEvent = (fields: Fields): Members => ({
  ...without(fields.document, SEEN_BY_FIELDS),
  ...readMarks(fields),
});

export const without = (document: Members, names: string[]): Members =>
  Object.fromEntries(Object.entries(document).filter(([name]) => !names.includes(name)));

export const withholds = ({ rolls }: Move): boolean => rolls.some(({ face }) => face === 0);

/** Whether none of these rolls or events is marked for other eyes. */
export const isOnlyFor = (seenAs: string | undefined, told: object[]): boolean =>
  eventsAsSeen(told as GameEvent[], seenAs).length === told.length;

export const moveAsSeen = (move: Move, seenAs: string | undefined): Move =>
  seenAs ? { ...move, rolls: rollsSeenBy(move.rolls, viewerIn(seenAs)) } : move;

export const eventsAsSeen = (events: GameEvent[], seenAs: string | undefined): GameEvent[] =>
  seenAs ? eventsSeenBy(events, viewerIn(seenAs)) : events;

/** Without its `step`, which takes the rules, the events can only be held to their own marks. */
export function isTrueMove(seen: Sighting, move: Move, step?: CheckedStep): boolean {
  const { events, toMove, seenAs } = seen;
  if (!same(seen.move, moveAsSeen(move, seenAs)) || !isOnlyFor(seenAs, events ?? [])) return false;
  if (!step) return true;
  return (toMove === undefined || toMove === step.state.toMove) && (!events || areTrue(events, step.events, seenAs));
}

export function isTruePosition({ position, seenAs }: ShownPosition, state: CheckedState): boolean {
  if (seenAs && (viewerIn(seenAs) ?? 0) >= state.setup.game.players) return false;
  const due = (seenAs ? state.seenBy(viewerIn(seenAs)) : state).write().position as Members;
  // Some writers put a blank for a field that is left out.
  const [names, shown] = [Object.keys(due), new Fields(position)];
  const blanks = Object.keys(position).filter((name) => !(names.includes(name) || shown.says(name)));
  return alike(due, blanks.length ? without(position, blanks) : position);
}

/** `tells` passes over events of other types, as a table's own. None of those may be another seat's secret. */
function areTrue(shown: Members[], happened: GameEvent[], seenAs: string | undefined): boolean {
  const due = eventsAsSeen(happened, seenAs);
  // The clock has the word `timeout` too.
  const unseen = happened.filter(({ type }) => type !== "timeout" && !due.some((it) => it.type === type));
  const isLeaked = unseen.some(({ type }) => shown.some((it) => it.type === type));
  return tells(shown, due) && same(marks(shown), marks(due)) && !isLeaked;
}

const marks = (events: Members[]) => events.filter((it) => it.seen_by).map((it) => [it.type, it.seen_by]);
