/** A table that a socket follows: its latest view, and enough updates for a caller who was busy meanwhile. */

import type { Follow } from "./steps.js";
import type { Update, View } from "./table.js";
import { outlook } from "./view-shape.js";

const MOST_UPDATES = 64;
// What an answer has for its own caller alone.
const PRIVATE = ["seat", "token", "invite", "invites", "host_token"];

export class Feed<Call> {
  /** None until the service has answered. */
  version?: number;
  isFinished = false;
  /** The calls that wait for news, each with the time at which its wait runs out. */
  readonly waiting = new Map<Call, number>();
  /** When a call last waited here. */
  usedAt = 0;
  /** A `follow` message is on its way. */
  isAsking = false;
  private view!: View;
  private updates: Update[] = [];

  constructor(readonly session: string) {}

  /** A whole view, which may repeat updates or skip some. Nobody may change it afterwards. */
  take(view: View): void {
    const known = this.version ?? 0;
    const { version, updates } = view;
    if (version < known) return;
    const repeats = known - (version - updates.length);
    const older = repeats >= 0 ? this.updates.slice(0, Math.max(0, this.updates.length - repeats)) : [];
    this.updates = older.concat(updates).slice(-Math.max(MOST_UPDATES, updates.length));
    this.view = view;
    this.version = version;
    this.isFinished = view.status === "finished";
  }

  /** Whether it has every update since that version. */
  reaches(after: number): boolean {
    return this.version !== undefined && after <= this.version && this.version - after <= this.updates.length;
  }

  hasNews(follow: Follow): boolean {
    return this.version !== follow.after || outlook(this.view) !== follow.outlook;
  }

  /** The view as a `GET` would give it, for one caller to keep. */
  since(after: number): object {
    let { view } = this;
    const count = view.version - after;
    if (count !== view.updates.length) {
      const updates = this.updates.slice(this.updates.length - count);
      const { rolls = [], events = [] } = updates[count - 1] ?? {};
      view = Object.assign({}, view, { updates, rolls, events });
    }
    const copy = JSON.parse(JSON.stringify(view));
    for (const name of PRIVATE) delete copy[name];
    return copy;
  }
}
