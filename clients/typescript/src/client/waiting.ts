/** Time-outs, cancelling and pauses. They lean on nothing but `setTimeout`, since React Native has little more. */

import { TimedOut, Unreachable } from "./errors.js";

// A longer timer would ring at once.
export const LONGEST_TIMER = 2 ** 31 - 1;

export const now = (): number => Date.now() / 1000;

let [latest, setBack] = [0, 0];

/** As `now`, but to set the device's clock back puts off no time-out. */
export function steadyNow(): number {
  const time = now();
  setBack += Math.max(0, latest - time);
  latest = time;
  return time + setBack;
}

export function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw abortReason(signal);
}

export function abortReason(signal: AbortSignal): unknown {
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
    throw Object.assign(unreachable(what, why), { cause });
  });
  return race(tried, seconds, signal, () => raise(timedOut(what, seconds)));
}

export const unreachable = (what: string, why: string) => new Unreachable(`${what} did not get through: ${why}`);

export const timedOut = (what: string, seconds: number) =>
  new TimedOut(`${what} was not answered within ${seconds} seconds`);

export function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  return race(new Promise<void>(() => {}), seconds, signal, () => {});
}

/** Aborts when either does. The caller must `release` it. */
export function either(one?: AbortSignal, other?: AbortSignal): { signal?: AbortSignal; release(): void } {
  if (!(one && other)) return { signal: one ?? other, release() {} };
  const both = new AbortController();
  const abort = () => both.abort();
  for (const signal of [one, other]) signal.addEventListener("abort", abort);
  if (one.aborted || other.aborted) abort();
  return {
    signal: both.signal,
    release() {
      for (const signal of [one, other]) signal.removeEventListener("abort", abort);
    },
  };
}

export function controller(): AbortController | undefined {
  return typeof AbortController === "function" ? new AbortController() : undefined;
}
