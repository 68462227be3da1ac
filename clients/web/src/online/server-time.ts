/** The server's clock, by which deadlines are given. This device's may be wrong. */

import { signal } from "@preact/signals";
import { HOME } from "../browser/address";

// The header counts whole seconds, so a smaller difference is only noise.
const NOISE_MS = 2000;
const FRESH_MS = 60_000;

/** By how many milliseconds the server's clock is ahead. */
const skew = signal(0);
let comparedAt: number | undefined;

/** A time of the server's, by this device's clock. */
export const localTime = (time: string) => Date.parse(time) - skew.value;

/** By a request of its own, since a socket's messages have no date. */
export async function compareClocks(): Promise<void> {
  const began = Date.now();
  if (comparedAt && Math.abs(began - comparedAt) < FRESH_MS) return;
  comparedAt = began;
  const answer = await fetch(`${HOME}healthz`, { cache: "no-store" }).catch(() => undefined);
  const [theirs, ours] = [Date.parse(answer?.headers.get("Date") ?? "") + 500, Date.now()];
  // A slow answer does not say when it was dated.
  if (!theirs || ours - began > NOISE_MS) comparedAt = undefined;
  else skew.value = Math.abs(theirs - ours) > NOISE_MS ? theirs - ours : 0;
}
