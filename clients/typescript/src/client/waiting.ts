/** Time-outs, cancelling and back-off. They lean on nothing but `setTimeout`, since React Native has little more. */

import { DicewrightError, TimedOut, Unreachable } from "./errors.js";

const PASSING_STATUSES = [408, 429, 502, 503, 504];
const FIRST_PAUSE = 0.1;
const LONGEST_PAUSE = 5;
// A longer timer would ring at once.
const LONGEST_TIMER = 2 ** 31 - 1;

export const now = (): number => Date.now() / 1000;

export function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw abortReason(signal);
}

function abortReason(signal: AbortSignal): unknown {
  return signal.reason ?? Object.assign(new Error("The operation was aborted"), { name: "AbortError" });
}

/** What `work` gives, unless the signal or the end of `seconds` comes first. Then it is what `late` gives or throws. */
function race<T>(work: Promise<T>, seconds: number, signal: AbortSignal | undefined, late: () => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const settle = (outcome: () => T) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      try {
        resolve(outcome());
      } catch (error) {
        reject(error);
      }
    };
    const fail = (error: unknown) => settle(() => raise(error));
    const abort = () => fail(signal && abortReason(signal));
    const timer = setTimeout(() => settle(late), Math.min(seconds * 1000, LONGEST_TIMER));
    work.then((value) => settle(() => value), fail);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
  });
}

function raise(error: unknown): never {
  throw error;
}

/** Waits for the network. It races a timer, because not every `fetch` heeds its signal. */
export function within<T>(work: () => Promise<T>, what: string, seconds: number, signal?: AbortSignal): Promise<T> {
  const tried = new Promise<T>((resolve) => resolve(work())).catch((cause) => {
    const why = cause?.cause?.message || cause?.message || cause;
    throw Object.assign(new Unreachable(`${what} did not get through: ${why}`), { cause });
  });
  return race(tried, seconds, signal, () => raise(new TimedOut(`${what} was not answered within ${seconds} seconds`)));
}

/** The pauses in one run of failures, until `patience` seconds have gone. */
export class Backoff {
  private readonly deadline: number;
  private ceiling = FIRST_PAUSE;

  constructor(
    patience: number,
    private readonly signal?: AbortSignal,
  ) {
    this.deadline = now() + patience;
  }

  async pauseOrThrow(error: unknown): Promise<void> {
    if (!(error instanceof DicewrightError)) throw error;
    // The jitter goes on top of Retry-After too, or all who were turned away would come back together.
    const pause = (error.retryAfter ?? 0) + (this.ceiling * (1 + Math.random())) / 2;
    const passing = error instanceof Unreachable || PASSING_STATUSES.includes(error.status ?? 0);
    if (!passing || now() + pause >= this.deadline) throw error;
    this.ceiling = Math.min(2 * this.ceiling, LONGEST_PAUSE);
    await race(new Promise<void>(() => {}), pause, this.signal, () => {});
  }
}
