/** From a player's token and a queue's name to a seat at a game that has started. */

import type { Ticket } from "../proof/documents.js";
import { POLL_SECONDS } from "./follower.js";
import type { Sitting, Wanted } from "./lobby.js";
import type { SeatDriver } from "./player.js";
import { Backoff, forAThrow, send, setback } from "./retries.js";
import { type Host, isRefusal, type Request, Stop, sessionPath, stop, type Task } from "./steps.js";
import { type View, whole } from "./table.js";

/** A runner drops `leave` or `giveUp` after this long, since whoever cancels will not wait for a dead connection. */
export const LEAVING_SECONDS = 3;

export interface Sought extends Pick<Wanted, "keys" | "lockstep"> {
  /** The player's. */
  token: string;
  queue: string;
}

export type SeekStatus = "waiting" | "matched";

/** `Lobby.join`, with the store for that table. */
export type Join = (patience: number, wanted: Wanted, saved: Ticket | undefined, sitting: Sitting) => Task<SeatDriver>;

type Match = Pick<Wanted, "session" | "invite">;

export const seekPath = (queue: string): string => `/v1/queues/${encodeURIComponent(queue)}/seek`;

/** One quick match. However `find` ends without a seat, its runner goes on to `leave` or `giveUp`. */
export class Seeker {
  private sitting: Sitting = {};
  private mayBeInQueue = false;
  private status?: SeekStatus;

  constructor(
    private readonly host: Host,
    private readonly sought: Sought,
    private readonly join: Join,
    /** The client's. By a player's token, it has the ticket of a quick match that was cut short. */
    private readonly unsettled: Map<string, Ticket>,
  ) {}

  /** Tells each new `status`. A live seat that the `saved` ticket has, or that the last call left, is taken up first. */
  *find(patience: number, saved?: Ticket): Task<SeatDriver> {
    const { unsettled } = this;
    try {
      const player =
        (yield* this.takeUp(patience, saved)) ??
        (yield* this.takeUp(patience, unsettled.get(this.sought.token))) ??
        (yield* this.meet(patience));
      unsettled.delete(this.sought.token);
      return player;
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      error.ticket ??= this.ticket;
      // The service is out of reach, or has refused: any seek or match that is left may be another device's.
      if (error.attempt || error.problem.status) this.mayBeInQueue = false;
      throw error;
    }
  }

  /** Leave the queue, which ends a table that has not started. It never fails. */
  *leave(): Task<void> {
    const { token, queue } = this.sought;
    if (this.ticket) this.unsettled.set(token, this.ticket);
    if (!this.mayBeInQueue) return;
    yield* orNothing(send(this.host, { method: "DELETE", path: seekPath(queue), token }, LEAVING_SECONDS));
  }

  /** As `leave`, but it gives the seat if the game had started by then. */
  *giveUp(): Task<SeatDriver | undefined> {
    yield* this.leave();
    return yield* orNothing(this.seatIfStarted());
  }

  private get ticket(): Ticket | undefined {
    return this.sitting.player?.kept.ticket ?? this.sitting.ticket;
  }

  private *seatIfStarted(): Task<SeatDriver | undefined> {
    const { ticket } = this;
    // A look first, since to resume a join that never arrived would take the seat.
    const table = ticket && (yield* this.look(LEAVING_SECONDS, ticket.session));
    if (!(table && hasStarted(table))) return undefined;
    const player = yield* this.joinAt(LEAVING_SECONDS, ticket, ticket);
    this.unsettled.delete(this.sought.token);
    return player;
  }

  private *takeUp(patience: number, ticket?: Ticket): Task<SeatDriver | undefined> {
    if (!ticket || ticket.result || ticket.left) return undefined;
    // As an onlooker, so that nothing about a table that is over can stand in the way.
    const table = yield* this.look(patience, ticket.session);
    if (!table || table.status === "finished") return undefined;
    if (table.queue !== this.sought.queue) {
      stop(
        "bad_ticket",
        "the ticket's table is not over, and is not this queue's; resume it, or save elsewhere",
        ticket,
      );
    }
    this.mayBeInQueue = true;
    this.sitting = { ticket };
    try {
      return yield* this.sit(patience, ticket, ticket);
    } catch (error) {
      if (this.sitting.player || !isRefusal(error, 401, 409)) throw error;
    }
    this.sitting = {}; // its join took no seat, and another device's has
    return undefined;
  }

  private *meet(firstPatience: number): Task<SeatDriver> {
    const patience = forAThrow(firstPatience);
    const seconds = Math.max(1, Math.floor(Math.min(POLL_SECONDS, this.host.silence)));
    // A short first patience makes a wrong address an error, and not an endless wait.
    let match = yield* this.seek(this.mayBeInQueue ? patience : firstPatience);
    for (let dead: string | undefined, backoff: Backoff | undefined; ; ) {
      if (match && match.session !== dead) {
        const player = yield* this.sit(patience, match);
        if (player) return player;
        dead = match.session;
      }
      yield* this.tell("waiting");
      const began = this.host.now();
      match = yield* this.seek(patience, seconds);
      if ((match && match.session !== dead) || this.host.now() - began > seconds / 2) {
        backoff = undefined;
      } else {
        backoff ??= new Backoff(this.host, patience);
        yield* backoff.pauseOrThrow(setback("the service keeps ending long-polls early"));
      }
    }
  }

  /** After a failure it does not wait, and so keeps the place of a caller who may hold no more long-polls. */
  private *seek(patience: number, wait?: number): Task<Match | undefined> {
    const atOnce: Request = { method: "PUT", path: seekPath(this.sought.queue), token: this.sought.token };
    const request = wait ? { ...atOnce, path: `${atOnce.path}?wait=${wait}`, wait } : atOnce;
    this.mayBeInQueue = true;
    const seek = yield* send<Match & { status: string }>(this.host, request, patience, undefined, atOnce);
    if (seek.status === "waiting") return undefined;
    const isMatch = seek.status === "matched" && typeof seek.session === "string" && typeof seek.invite === "string";
    return isMatch ? seek : stop("bad_answer", "the answer to a seek is malformed");
  }

  /** The seat once its game has started. Nothing means that it never will, and only then is it safe to seek again. */
  private *sit(patience: number, match: Match, saved?: Ticket): Task<SeatDriver | undefined> {
    const lasting = forAThrow(patience);
    yield* this.tell("matched");
    try {
      const player = yield* this.joinAt(lasting, match, saved);
      this.sitting.player = player;
      while (player.latest.status === "waiting") yield* player.waitForNews(lasting);
      if (hasStarted(player.latest)) return player;
    } catch (error) {
      if (!(isRefusal(error, 404) || (isRefusal(error, 409) && error.problem.code === "session_over"))) throw error;
    }
    this.sitting = {};
    return undefined;
  }

  private joinAt(patience: number, { session, invite }: Match, saved?: Ticket): Task<SeatDriver> {
    const { keys, lockstep } = this.sought;
    return this.join(patience, { session, invite, keys, lockstep }, saved, this.sitting);
  }

  /** Nothing, if the table has gone. Where a key is needed for all but an app's tables, that is a 401. */
  private *look(patience: number, session: string): Task<View | undefined> {
    try {
      return whole(yield* send<View>(this.host, { method: "GET", path: sessionPath(session) }, patience));
    } catch (error) {
      if (isRefusal(error, 401, 404) || (error instanceof Stop && error.problem.code === "session_damaged"))
        return undefined;
      throw error;
    }
  }

  private *tell(status: SeekStatus): Task<void> {
    if (status === this.status) return;
    this.status = status;
    yield { tell: { status } };
  }
}

/** The last join starts a game, so a table that was abandoned before that has a free seat. */
const hasStarted = (table: View): boolean => table.seats.every((seat) => seat.taken);

function* orNothing<T>(task: Task<T>): Task<T | undefined> {
  try {
    return yield* task;
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return undefined;
  }
}
