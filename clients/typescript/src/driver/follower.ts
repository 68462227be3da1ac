/** Following a table with no gap and no repeat, by its stream or by long-polls, which a socket may answer. */

import { Backoff, setback } from "./retries.js";
import { type ServerEvent, Stop, stop, type Task } from "./steps.js";
import type { Poll, Table, Update, View } from "./table.js";
import { isUpdate, objectIn, outlook } from "./view-shape.js";

// Under the half-minute after which many proxies close a silent connection.
export const POLL_SECONDS = 25;
// Even a caller with no patience should outlast a process that stops, or a stream that is sent to reconnect.
const LEAST_PATIENCE = 0.2;

export interface Following {
  /** The last version that the caller has. The default, 0, asks for everything. */
  after?: number;
  /** Long-poll, even where a socket or a stream would work. */
  poll?: boolean;
  /** Stay on after the game, for word of a rematch. */
  untilRematch?: boolean;
  /** For how many seconds to try to make a lost connection again. The default is for ever. */
  patience?: number;
}

export class Follower {
  private after: number;
  private readonly patience: number;
  private isOver = false;
  private isDone = false;
  private polls: boolean;
  private backoff?: Backoff;
  // Of the stream's present connection.
  private events: ServerEvent[] = [];
  private chunks = 0;

  constructor(
    private readonly table: Table,
    private readonly options: Following,
  ) {
    this.after = options.after ?? 0;
    // As text, from storage or a URL, it would pass the service and then make its answer look wrong.
    if (typeof this.after !== "number") throw new TypeError("`after` must be a number");
    this.patience = Math.max(options.patience ?? Infinity, LEAST_PATIENCE);
    this.polls = !!options.poll || table.givesShares; // each lock needs a view
  }

  /** Tells each view. A short `firstPatience` makes a wrong address an error, and not an endless wait. */
  *views(firstPatience = this.patience): Task<void> {
    let view = yield* this.look(firstPatience);
    for (let shown: string | undefined; ; ) {
      if (view.updates.length || outlook(view) !== shown) {
        shown = outlook(view);
        yield { tell: view };
      }
      if (this.isDone) return;
      if (!this.streams()) view = yield* this.poll(view);
      else if ((yield* this.streamed("move_deadline" in view)) || !this.isDone) view = yield* this.look(this.patience);
      else return;
    }
  }

  /** Tells each update. */
  *updates(firstPatience: number): Task<void> {
    let view = yield* this.look(firstPatience);
    for (const update of view.updates) yield { tell: update };
    while (!this.isDone) {
      if (!this.streams()) {
        view = yield* this.poll(view);
        for (const update of view.updates) yield { tell: update };
        continue;
      }
      const update = yield* this.streamed();
      if (!update) continue;
      // A move's events are the game's own, and may use any word.
      this.reach(update, !update.move && update.events.some((event) => event.type === "rematch"));
      yield { tell: update };
    }
  }

  /** The view once there is news since the `last`, or a long-poll has run out, or no news can come. */
  *poll(last?: View): Task<View> {
    const { host, givesShares, clock } = this.table;
    // A share that a failover has lost makes no update, so look in good time.
    const most = givesShares && clock ? clock / 4 : Infinity;
    const seconds = Math.max(1, Math.floor(Math.min(POLL_SECONDS, host.silence, most)));
    const shown = last && outlook(last);
    if (this.chunks) yield* this.hangUp(); // a socket has become usable
    this.backoff = undefined; // the stream's
    // After the game, only a long-poll tells when no more news can come.
    const wait = this.isOver ? { seconds } : { seconds, outlook: shown, mayFollow: !this.options.poll };
    for (let backoff: Backoff | undefined; ; ) {
      const began = host.now();
      const view = yield* this.look(this.patience, wait);
      const isNews = view.updates.length || (shown && outlook(view) !== shown);
      if (isNews || this.isDone || host.now() - began > seconds / 2) return view;
      // An early answer with no news comes from a process that is stopping, or when there will be no more.
      this.isDone = !!backoff && view.status === "finished";
      if (this.isDone) return view;
      backoff ??= new Backoff(host, this.patience, clock);
      yield* backoff.pauseOrThrow(setback("the service keeps ending long-polls early"));
    }
  }

  private *look(patience: number, wait?: Poll): Task<View> {
    const view = yield* this.table.look(patience, this.after, wait);
    this.reach(view, view.rematch !== undefined);
    return view;
  }

  private reach({ version, status }: View | Update, rematch: boolean): void {
    this.after = version;
    this.isOver = status === "finished";
    this.isDone = this.isOver && (rematch || !this.options.untilRematch);
  }

  private streams(): boolean {
    return !this.polls && this.table.host.canStream();
  }

  /**
   * The stream's next update, which the caller must `reach`.
   * There is none at the end, or if polling must do, or when a broken stream is open again: that calls for a look.
   * So does each heartbeat while a move `isTimed`, since a stream says nothing of the store's outages.
   */
  private *streamed(isTimed = false): Task<Update | undefined> {
    const { host } = this.table;
    while (!this.isDone && this.streams()) {
      try {
        const event = this.events.shift();
        const update = event ? yield* this.read(event) : yield* this.listen();
        if (update || (!event && (this.chunks === 1 ? this.backoff : isTimed && !this.events.length))) return update;
      } catch (error) {
        // The service opens a stream at once, so something on the way is holding it back.
        this.polls = error instanceof Stop && error.problem.code === "timed_out" && !this.chunks;
        yield* this.hangUp();
        if (error instanceof Stop && error.attempt?.status === 401) {
          this.polls = true; // a look tells a seat that was given up from a token that was revoked
          return undefined;
        }
        this.backoff ??= new Backoff(host, this.patience, this.table.clock);
        yield* this.backoff.pauseOrThrow(error);
      }
    }
    return undefined;
  }

  private *hangUp(): Task<void> {
    this.events = [];
    this.chunks = 0;
    yield { hangUp: true };
  }

  private *listen(): Task<undefined> {
    const events = yield this.table.listen(this.after);
    this.isDone = !events;
    this.events = (events ?? []) as ServerEvent[];
    if (++this.chunks > 1) this.backoff = undefined; // the first is only the opening
    return undefined;
  }

  private *read({ name, data }: ServerEvent): Task<Update | undefined> {
    if (name === "reconnect") throw setback("the stream keeps closing");
    if (name || !data) return undefined;
    const update = objectIn(data);
    if (!isUpdate<Update>(update)) return stop("bad_answer", "an event of the stream is not an update");
    yield* this.table.hear(update);
    if (update.version > this.after + 1) throw setback(`the stream skipped update ${this.after + 1}`);
    if (update.version <= this.after) return undefined;
    this.backoff = undefined;
    return update;
  }
}
