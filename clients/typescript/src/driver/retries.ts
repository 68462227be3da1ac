/** When a request is made again, and how soon. */

import { type Host, type Request, Stop, type Task } from "./steps.js";

const PASSING_STATUSES = [408, 429, 502, 503, 504];
const FIRST_PAUSE = 0.1;
const LONGEST_PAUSE = 5;
// A call that knows no table may still be a move at one with a short clock.
const LONGEST_BLIND_PAUSE = 1;
export const DEFAULT_PATIENCE = 30;

/**
 * A call's patience for a share that is due, and for the dice. Only a caller who asked for little keeps a limit.
 * To give up would lose on time. The clock stands still in an outage, so only the service knows when it is late.
 */
export const forAThrow = (patience: number): number => (patience < DEFAULT_PATIENCE ? patience : Infinity);

/** A failure that may pass. */
export const setback = (detail: string): Stop => new Stop({ code: "unreachable", detail }, {});

/**
 * The pauses in one run of failures, until `patience` seconds have gone.
 * They leave most of a table's `clock` for the move. It is infinite at a table that is known to have none.
 */
export class Backoff {
  private readonly deadline: number;
  private ceiling = FIRST_PAUSE;

  constructor(
    private readonly host: Host,
    patience: number,
    private readonly clock?: number,
  ) {
    this.deadline = host.now() + patience;
  }

  *pauseOrThrow(error: unknown): Task<void> {
    if (!(error instanceof Stop && error.attempt) || error.attempt.hopeless) throw error;
    const { status, retry_after = 0 } = error.attempt;
    if (status ? !PASSING_STATUSES.includes(status) : error.problem.code === "bad_answer") throw error;
    // An outage may end sooner than was said, and the clock then runs. A rate limit does not.
    const asked = status === 429 ? retry_after : Math.min(retry_after, (this.clock ?? Infinity) / 4);
    // The jitter goes on top, or all who were turned away would come back together.
    const pause = asked + (this.ceiling * (1 + this.host.chance())) / 2;
    if (this.host.now() + pause >= this.deadline) throw error;
    this.ceiling = Math.min(2 * this.ceiling, LONGEST_PAUSE, this.clock ? this.clock / 8 : LONGEST_BLIND_PAUSE);
    yield { pause };
  }
}

/**
 * The answer's document. Every attempt has the same idempotency key, so the request is carried out once.
 * After a failure it asks for `instead`, if there is one.
 */
export function* send<T>(host: Host, request: Request, patience: number, clock?: number, instead?: Request): Task<T> {
  const backoff = new Backoff(host, patience, clock);
  for (let next = request; ; next = instead ?? request) {
    try {
      return (yield { request: next }) as T;
    } catch (error) {
      yield* backoff.pauseOrThrow(error);
    }
  }
}
