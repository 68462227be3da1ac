/** Each move and position, in every way that a seat was told it. */

import type { GameEvent, Move } from "../documents.js";
import { alike } from "./facts.js";
import { eventsAsSeen, moveAsSeen } from "./sightings.js";

export interface Telling {
  move?: number;
  moves_made?: number;
  events?: object[];
  seen_as?: string;
}

export class Tellings {
  disagree = false;
  private readonly bySubject = new Map<string, Telling[]>();

  constructor(kept: Telling[]) {
    for (const telling of kept) this.add(telling);
  }

  has(telling: Telling): boolean {
    return !!this.bySubject.get(subject(telling))?.some((known) => alike(telling, known));
  }

  /** The lie, if it was told otherwise before. */
  add(telling: Telling): string | undefined {
    const about = subject(telling);
    const told = this.bySubject.get(about) ?? [];
    const agrees = told.every((known) => isPart(known, telling) || isPart(telling, known));
    told.push(telling);
    this.bySubject.set(about, told);
    if (agrees) return undefined;
    this.disagree = true;
    return `the server has told ${about} in two different ways`;
  }

  /** As it was first told whole, or else as it was first told. */
  move(number: number): object | undefined {
    const told = this.bySubject.get(`move ${number}`);
    return told?.find((it) => !it.seen_as) ?? told?.[0];
  }
}

const subject = (telling: Telling): string =>
  "moves_made" in telling ? `the position after move ${telling.moves_made}` : `move ${telling.move}`;

/** A move that was told to one seat is told again after the end, with nothing hidden. */
function isPart(part: Telling, whole: Telling): boolean {
  const { seen_as } = part;
  if (!seen_as || whole.seen_as || !("rolls" in whole)) return alike(part, whole);
  const events = eventsAsSeen((whole.events ?? []) as GameEvent[], seen_as);
  return alike(part, { ...moveAsSeen(whole as Move, seen_as), events, seen_as });
}
