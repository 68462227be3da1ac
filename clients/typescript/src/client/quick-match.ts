/** Runs a quick match, and leaves the queue however that is cut short. */

import type { SeatDriver } from "../driver/player.js";
import { LEAVING_SECONDS, type Seeker, type SeekStatus } from "../driver/seeker.js";
import type { Task } from "../driver/steps.js";
import type { Ticket } from "../proof/documents.js";
import type { CallOptions } from "./link.js";
import type { Runner, Store } from "./runner.js";
import { controller, throwIfAborted } from "./waiting.js";

export interface QuickMatchOptions extends CallOptions, Store {
  /** Insist on a lockstep table. */
  lockstep?: boolean;
  /** The last that `save` was given, if any. If its table still waits or runs, that seat is taken up instead. */
  ticket?: Ticket | null;
  /** Hears each change. It is `waiting` again after a match that came to nothing. */
  onStatus?: (status: SeekStatus) => void;
}

export async function runQuickMatch(
  runner: Runner,
  seeker: Seeker,
  saved: Ticket | undefined,
  { signal, onStatus }: QuickMatchOptions,
): Promise<SeatDriver> {
  throwIfAborted(signal);
  try {
    const task = seeker.find(runner.link.patience, saved);
    return await runner.run(task, signal, ({ status }: { status: SeekStatus }) => onStatus?.(status));
  } catch (error) {
    if (signal?.aborted) {
      const started = await briefly(runner, seeker.giveUp());
      if (started) return started;
    } else {
      await briefly(runner, seeker.leave());
    }
    throw error;
  }
}

async function briefly<T>(runner: Runner, task: Task<T>): Promise<T | undefined> {
  const limit = controller();
  const timer = setTimeout(() => limit?.abort(), LEAVING_SECONDS * 1000);
  try {
    return await runner.run(task, limit?.signal);
  } catch {
    return undefined; // the caller has the first error to throw
  } finally {
    clearTimeout(timer);
  }
}
