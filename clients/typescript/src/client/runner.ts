/** Carries out the driver's steps with promises. It decides nothing. */

import { type ServerEvent, type Step, Stop, type Task } from "../driver/steps.js";
import type { Ticket } from "../proof/documents.js";
import { type Claim, claimInThisProcess } from "./claims.js";
import { DicewrightError, ServiceError } from "./errors.js";
import { isHopeless, type Link } from "./link.js";
import { publicError } from "./refusals.js";
import { controller, either, sleep, throwIfAborted } from "./waiting.js";

/** Stores a ticket. If it returns a promise, that is awaited, and one save never overtakes another. */
export type Save = (ticket: Ticket) => unknown;

export interface Store {
  /** Gets the ticket before the join is sent and whenever it changes, so that `resume` can always go on. */
  save?: Save;
  /** At a lockstep table, tabs or processes that play one seat must share this. The default covers one of them. */
  claim?: Claim;
}

/** The tasks of one player, or one task of a client's. */
export class Runner {
  private turn: Promise<unknown> = Promise.resolve();
  private closed?: Error;
  private readonly hangUps = new Set<AbortController>();

  constructor(
    readonly link: Link,
    private readonly store: Store = {},
  ) {}

  async run<T, Told>(task: Task<T>, signal?: AbortSignal, hear?: (told: Told) => void): Promise<T> {
    const steps = this.carryOut(task, signal);
    try {
      for (;;) {
        const next = await steps.next();
        if (next.done) return next.value;
        hear?.(next.value as Told);
      }
    } finally {
      await steps.return(undefined as T);
    }
  }

  /** All that the task tells. Closing ends it quietly. */
  async *iterate<Told>(task: Task<void>, signal?: AbortSignal): AsyncGenerator<Told, void> {
    if (this.closed) throw this.closed;
    try {
      yield* this.carryOut(task, signal) as AsyncGenerator<Told, void>;
    } catch (error) {
      if (!this.closed || error !== this.closed) throw error;
    }
  }

  /** Ends once no save is under way. None begins after that. */
  async close(): Promise<void> {
    this.closed ??= new Error("the player is closed");
    for (const hangUp of this.hangUps) hangUp.abort();
    await this.turn;
  }

  private async *carryOut<T>(task: Task<T>, callers?: AbortSignal): AsyncGenerator<unknown, T> {
    const hangUp = controller();
    if (hangUp) this.hangUps.add(hangUp);
    const { signal, release } = either(callers, hangUp?.signal);
    let stream: AsyncGenerator<ServerEvent[], void> | undefined;
    const take = async (step: Step): Promise<unknown> => {
      throwIfAborted(signal);
      if ("request" in step) return this.link.attempt(step.request, signal);
      if ("pause" in step) return sleep(step.pause, signal);
      if ("listen" in step) {
        stream ??= this.link.stream(step.listen, step.token, signal);
        return (await stream.next()).value;
      }
      await stream?.return();
      stream = undefined;
      return undefined;
    };
    const failed = (error: unknown) => {
      if (this.closed) throw this.closed;
      // Not by the joined signal's reason, which some platforms drop.
      throwIfAborted(callers);
      return stopFor(error);
    };
    try {
      for (let outcome: unknown; ; ) {
        const next = await this.advance(task, outcome);
        if (next.done) return next.value;
        outcome = "tell" in next.value ? yield next.value.tell : await take(next.value).catch(failed);
      }
    } catch (error) {
      throw publicError(error);
    } finally {
      await stream?.return();
      release();
      if (hangUp) this.hangUps.delete(hangUp);
    }
  }

  /** To the next step that is not the store's. One task does so at a time, so no ticket overwrites a newer one. */
  private advance<T>(task: Task<T>, outcome: unknown): Promise<IteratorResult<Step, T>> {
    const { save, claim = claimInThisProcess } = this.store;
    const advanced = this.turn.then(async () => {
      if (this.closed) throw this.closed;
      for (let next = outcome instanceof Stop ? task.throw(outcome) : task.next(outcome); ; ) {
        if (next.done) return next;
        if ("save" in next.value) {
          await save?.(next.value.save);
          next = task.next();
        } else if ("claim" in next.value) {
          const stored = await claim(next.value.claim, next.value.text);
          if (typeof stored !== "string")
            throw new TypeError("`claim` must return the text that is stored under the name");
          next = task.next(stored);
        } else {
          return next;
        }
      }
    });
    this.turn = advanced.catch(() => {});
    return advanced;
  }
}

function stopFor(error: unknown): Stop {
  if (!(error instanceof DicewrightError)) throw error;
  const { code, status, retryAfter } = error;
  const problem = { code, status: error instanceof ServiceError ? status : undefined };
  return new Stop(problem, { status, retry_after: retryAfter, hopeless: isHopeless(error) }, error);
}
