/** A table as one caller sees it. A `patience` is the seconds for which each request is tried again. */

import { send } from "./retries.js";
import { type Host, type Request, type Step, sessionPath, stop, type Task, type Viewer } from "./steps.js";
import { viewDefect } from "./view-shape.js";

/** As much of an update as the driver uses. */
export interface Update {
  version: number;
  status: string;
  move?: number;
  lock?: object;
  rolls: unknown[];
  events: { type: string }[];
}

/** As much of a view as the driver uses. */
export interface View {
  id: string;
  version: number;
  status: string;
  to_move?: number;
  lockstep?: boolean;
  rematch?: string;
  queue?: string;
  clock?: { seconds: number };
  state: { moves_made: number };
  seats: { taken?: boolean; resigned?: boolean }[];
  updates: Update[];
}

/** How a look waits for news. */
export interface Poll {
  seconds: number;
  /**
   * Of the caller's last view of a running table. A failed wait is then followed by a look that does not wait, since
   * an outage moves the deadline, and a caller who may hold no more streams can still look.
   */
  outlook?: string;
  mayFollow?: boolean;
}

export class Table {
  /** The seconds for a move, once they are known. */
  clock?: number;
  /** Whether this device must give a share for each throw. */
  givesShares = false;

  constructor(
    readonly host: Host,
    readonly id: string,
    private readonly viewer: Viewer = {},
  ) {}

  /** What each look, follow and stream carries. */
  viewingToken(): string | undefined {
    return this.viewer.token || undefined;
  }

  listen(after: number): Step {
    return { listen: this.pathAfter("/events", after), token: this.viewingToken() };
  }

  /** The view, with every update `after` a version. With `wait`, once there is news or its seconds have gone. */
  *look(patience: number, after: number, wait?: Poll): Task<View> {
    const view = whole(yield* this.since(patience, after, wait));
    this.noteClock(view);
    return view;
  }

  /** A streamed update, even one that is a repeat. An onlooker keeps nothing. */
  *hear(_update: Update): Task<void> {}

  protected noteClock({ clock }: { clock?: { seconds?: unknown } }): void {
    const seconds = clock?.seconds;
    this.clock = typeof seconds === "number" && seconds >= 1 ? seconds : Infinity;
  }

  protected *since(patience: number, after: number, wait?: Poll): Task<View> {
    const atOnce: Request = { method: "GET", path: this.pathAfter("", after), token: this.viewingToken() };
    const { seconds, outlook, mayFollow } = wait ?? {};
    const follow = outlook && mayFollow ? { after, outlook } : undefined;
    const request = wait ? { ...atOnce, path: `${atOnce.path}&wait=${seconds}`, wait: seconds, follow } : atOnce;
    const view = yield* send<View>(this.host, request, patience, this.clock, outlook ? atOnce : undefined);
    return Array.isArray(view.updates) && view.version - view.updates.length === after ? view : whole(view, after);
  }

  protected send<T>(patience: number, route: string, request?: Partial<Request>): Task<T> {
    return send(this.host, { method: "GET", path: sessionPath(this.id, route), ...request }, patience, this.clock);
  }

  private pathAfter(route: string, after: number): string {
    const { user } = this.viewer;
    return sessionPath(
      this.id,
      `${route}?after=${after}${user === undefined ? "" : `&user=${encodeURIComponent(user)}`}`,
    );
  }
}

/** The answer, if it has what the driver relies on and its updates run from `after` to its version. */
export function whole(view: View, after?: number): View {
  const defect = viewDefect(view, after);
  return defect ? stop("bad_answer", defect) : view;
}
