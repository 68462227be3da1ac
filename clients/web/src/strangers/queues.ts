/** The house's queues, and the wish to wait in one. */

import { signal } from "@preact/signals";
import type { Queue } from "dicewright/client";
import { go } from "../browser/address";
import { attempt } from "../browser/storage";
import { useAnswer } from "../parts/lifetime";
import { placeAddress } from "../records/addresses";
import { hasty } from "../service";
import { HOUSE, me } from "./saved";

const WISH = "dicewright:wish";
// Time enough for a reload, but not for a tab that a browser restores the next day.
const WISH_MS = 60_000;

const networkChanges = signal(0);
for (const event of ["online", "offline"]) addEventListener(event, () => networkChanges.value++);
let known: Queue[] | undefined;

/** The last list stands while the next is asked for. There is none if the house is off or out of reach. */
export function useQueues(): { queues?: Queue[]; error?: unknown } {
  const { answer, error } = useAnswer(() => hasty.listQueues(), networkChanges.value);
  known = error ? undefined : (answer ?? known);
  return { queues: known, error };
}

export const ladderAddress = (queue: string) => placeAddress(HOUSE, queue, { at: me()?.user });

/** A link or the Back button alone puts nobody in a queue: this tab must have wished for it just now. */
export function wishFor(queue: string): void {
  attempt(() => sessionStorage.setItem(WISH, JSON.stringify({ queue, at: Date.now() })));
}

export function takeWish(queue: string): boolean {
  const wish = attempt(() => JSON.parse(sessionStorage.getItem(WISH) ?? "null"));
  attempt(() => sessionStorage.removeItem(WISH));
  return wish?.queue === queue && Date.now() - wish.at < WISH_MS;
}

export function playStranger(queue: string): void {
  wishFor(queue);
  go(`queue/${queue}`);
}
