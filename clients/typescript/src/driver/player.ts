/** A seat at a table. It carries each answer to the rules, which decide what to keep and what is a lie. */

import type { Transcript } from "../documents.js";
import { range } from "../lists.js";
import type { SeatedTicket } from "../proof/documents.js";
import { type Asked, Seat } from "../proof/seat.js";
import { Follower, type Following } from "./follower.js";
import { Keeper } from "./keeper.js";
import { forAThrow } from "./retries.js";
import { type Host, isRefusal, readingAnAnswer, stop, type Task, unless } from "./steps.js";
import { type Poll, Table, type Update, type View, whole } from "./table.js";
import { viewDefect } from "./view-shape.js";

interface Move {
  action: unknown;
  moves_made: number;
}

export class SeatDriver extends Table {
  readonly seat: number;
  readonly token: string;
  readonly kept: Seat;
  readonly keeper: Keeper;
  latest!: View;
  /** At a lockstep table, by version. */
  private readonly sinceAct = new Map<number, Update>();

  constructor(host: Host, ticket: SeatedTicket, store: unknown) {
    super(host, ticket.session);
    this.seat = ticket.seat;
    this.token = ticket.token;
    this.kept = new Seat(ticket);
    this.keeper = new Keeper(this.id, this.kept, store);
    this.givesShares = this.kept.isLockstep;
    this.noteClock(ticket.table ?? {});
  }

  get myTurn(): boolean {
    return this.latest.to_move === this.seat && !this.latest.seats[this.seat]?.resigned && !this.kept.hasLeft;
  }

  override viewingToken(): string | undefined {
    return this.kept.isHidden && !this.kept.hasLeft ? this.token : undefined;
  }

  override *look(patience: number, after = this.kept.version, wait?: Poll): Task<View> {
    // The caller may skip updates, but the ticket must not.
    if (after > this.kept.version) yield* this.look(patience);
    if (wait) yield* this.answerLocks(patience); // in case the last attempt failed
    return yield* this.see(patience, yield* this.fetch(patience, after, wait));
  }

  *refresh(patience: number): Task<View> {
    return yield* this.see(forAThrow(patience), yield* this.fetch(patience, this.kept.version));
  }

  override *hear(update: Update): Task<void> {
    yield* this.keeper.settle(readingAnAnswer(() => this.kept.hear(update)));
  }

  *see(patience: number, view: View, asked?: Asked): Task<View> {
    yield* this.take(view, asked);
    yield* this.answerLocks(patience);
    return view;
  }

  /** With `wait`, a locked move ends once it is made or the game is over, with every update from the lock on. */
  *act(patience: number, move: Move, key: string, wait: boolean): Task<View> {
    this.keeper.playOn();
    if (this.givesShares && this.keeper.isRetired && !this.kept.hasLeft) {
      stop("bad_ticket", "after `leave`, this seat's store went to another seat; resume its ticket to play on");
    }
    const sent = this.kept.send(move.action, move.moves_made);
    this.sinceAct.clear();
    yield* this.keeper.settle();
    let view: View;
    try {
      view = yield* this.postMove(patience, move, key);
    } catch (error) {
      // After any other failure, an earlier attempt may have been carried out.
      if (sent && isRefusal(error, 409, 422)) this.kept.refused(sent);
      yield* this.keeper.settle();
      throw error;
    }
    yield* this.see(forAThrow(patience), view, { sent });
    return wait && this.givesShares && view.updates[0]?.lock ? yield* this.thrown(forAThrow(patience), view) : view;
  }

  *resign(patience: number, key: string): Task<View> {
    return yield* this.see(patience, yield* this.post(patience, "/resign", undefined, key), { resigned: true });
  }

  *leave(patience: number, key: string): Task<View> {
    const hadLeft = this.kept.hasLeft;
    if (this.latest.status === "waiting" && !hadLeft) this.keeper.leave();
    let view: View;
    try {
      view = yield* this.post(patience, "/leave", undefined, key);
    } catch (error) {
      if (isRefusal(error, 409)) this.keeper.stay();
      throw error;
    }
    this.keeper.stay(); // the view now says how things stand
    yield* this.see(patience, view);
    if (!hadLeft) yield* this.keeper.save();
    this.keeper.isRetired ||= this.kept.hasLeft;
    return view;
  }

  /** Tells the view whenever this seat is to move, until the game ends. If no move is made, it tells it again. */
  *turns(patience = Infinity): Task<void> {
    while (this.latest.status !== "finished") {
      const view = this.latest;
      if (!this.myTurn) {
        yield* this.waitForNews(patience);
        continue;
      }
      yield { tell: view };
      if (this.latest === view) yield* this.look(patience);
    }
  }

  watch(options: Following): Task<void> {
    return new Follower(this, options).views();
  }

  /** The ticket first: a move that is seen meanwhile might not be in the transcript yet. */
  *evidence(patience: number): Task<[SeatedTicket, Transcript]> {
    let { ticket } = this.kept;
    if (!ticket.result || ticket.version < this.latest.version) {
      const seat = this.kept.fork(); // so that the app's next look still brings it those updates
      // A table that has gone back has no news, and the checks will judge it.
      const view = yield* unless(422, this.since(patience, seat.version));
      if (view) readingAnAnswer(() => seat.see(view));
      ticket = seat.ticket;
    }
    return [ticket, yield* this.send<Transcript>(patience, "/transcript")];
  }

  protected override since(patience: number, after: number, wait?: Poll): Task<View> {
    const look = super.since(patience, after, wait);
    return this.viewingToken() ? this.orAsWatcher(look, patience, after) : look;
  }

  /** A seat that was given up goes on as a watcher, even if this device did not know. A revoked one cannot. */
  private *orAsWatcher(look: Task<View>, patience: number, after: number): Task<View> {
    try {
      return yield* look;
    } catch (error) {
      if (!isRefusal(error, 401)) throw error;
      const view = yield* new Table(this.host, this.id).look(patience, after);
      const seat = this.kept.fork(); // a watcher's view must not reach the ticket of a seat that still plays
      readingAnAnswer(() => seat.see(view));
      if (!seat.hasLeft) throw error;
      return view;
    }
  }

  private post(patience: number, route: string, body?: object, key?: string): Task<View> {
    return this.send(patience, route, { method: "POST", body, key, token: this.token });
  }

  private *postMove(patience: number, move: Move, key: string): Task<View> {
    try {
      return yield* this.post(patience, "/actions", move, key);
    } catch (error) {
      if (!(this.givesShares && isRefusal(error, 409))) throw error;
      const view = yield* this.catchUp(patience);
      if (view.to_move !== this.seat || view.state.moves_made !== move.moves_made) throw error;
      return yield* this.post(patience, "/actions", move, key);
    }
  }

  private *thrown(patience: number, locked: View): Task<View> {
    while (this.latest.status === "playing" && this.latest.state.moves_made <= locked.state.moves_made) {
      yield* this.waitForNews(patience);
    }
    const view = this.latest;
    const before = locked.updates[0].version - 1;
    const updates = range(view.version - before).flatMap((at) => this.sinceAct.get(before + at + 1) ?? []);
    if (before + updates.length < view.version) return yield* this.look(patience, before);
    const { rolls, events } = updates[updates.length - 1];
    return Object.assign({}, view, { updates, rolls, events });
  }

  waitForNews(patience: number): Task<View> {
    return new Follower(this, { after: Math.min(this.kept.version, this.latest.version), patience }).poll(this.latest);
  }

  private *fetch(patience: number, after: number, wait?: Poll): Task<View> {
    if (!this.givesShares) return yield* this.since(patience, after, wait);
    const view = yield* unless(422, this.since(patience, after, wait)); // the table is not as far as `after`
    if (view) return view;
    yield* this.catchUp(patience);
    return yield* this.since(patience, after);
  }

  /**
   * The table, once it has ended or is as far as it had been. A failover can set it back.
   * Meanwhile the seat gives again what it gave. The same locks throw the same dice, and anything else is a lie.
   */
  private *catchUp(patience: number): Task<View> {
    const { host, keeper } = this;
    const reached = Math.max(this.kept.version, this.latest?.version ?? 0);
    for (let deadline = host.now() + patience; ; ) {
      const view = whole(yield* this.send<View>(patience, ""));
      if (view.version < reached) yield* this.take(view);
      yield* keeper.claim(); // for the locks that only the claims have
      const body = readingAnAnswer(() => this.kept.repeat(view));
      yield* keeper.settle();
      const route = body && "share" in body ? "/shares" : "/actions";
      if (body && keeper.holdsStore) yield* unless(409, this.post(patience, route, body));
      if (view.version >= reached || view.status === "finished") return view;
      const began = host.now();
      const news = yield* unless(
        422,
        this.since(patience, view.version, began < deadline ? { seconds: 1 } : undefined),
      );
      if (news?.updates.length) deadline = host.now() + patience;
      else if (began >= deadline)
        stop("unreachable", `the table has gone back to version ${view.version}, from ${reached}`);
      else if (host.now() - began < 0.5) yield { pause: 0.5 }; // the service cut the long-poll short
    }
  }

  /** Claim each lock that waits for the seat, save it, and only then share. One share's answer may bring the next. */
  private *answerLocks(patience: number): Task<void> {
    for (let last = 0; this.givesShares && this.keeper.holdsStore; ) {
      yield* this.keeper.claim();
      // Before the save, or a lock that came meanwhile could be answered unsaved.
      const share = this.kept.share();
      yield* this.keeper.settle();
      if (!share || share.move === last) return;
      last = share.move;
      const view = yield* unless(409, this.post(patience, "/shares", share)); // the table has gone on without it
      yield* this.take(view ?? (yield* this.fetch(patience, this.kept.version)));
    }
  }

  private *take(view: View, asked?: Asked): Task<void> {
    const lie = readingAnAnswer(() => this.kept.see(view, asked));
    const defect = viewDefect(view);
    if (defect && !lie) stop("bad_answer", defect); // a lie is kept, whatever else is wrong
    if (!defect) {
      if (!this.latest || view.version >= this.latest.version) this.latest = view;
      if (this.givesShares) for (const update of view.updates) this.sinceAct.set(update.version, update);
      // A game that has begun with this seat in it cannot be left any more.
      if (view.status === "playing" && this.kept.version >= view.version && !this.kept.hasLeft) {
        this.keeper.isLeaving = false;
      }
      this.noteClock(view);
    }
    yield* this.keeper.settle(lie);
  }
}
