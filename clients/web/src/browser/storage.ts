/** What this browser keeps. Storage may be full, forbidden or damaged, and the page must go on regardless. */

import { signal } from "@preact/signals";

const FORMAT = 1;
const PREFIX = "dicewright:";

/** Whatever storage refused. It lasts until the tab is closed. */
const unsaved = new Map<string, string>();
export const savingFails = signal(false);

/** One kind of record, each stored as `{format, saved, data}` under `dicewright:KIND:ID`. */
export class Shelf<T> {
  private readonly prefix: string;

  constructor(
    kind: string,
    private readonly isSound: (data: T) => boolean,
  ) {
    this.prefix = `${PREFIX}${kind}:`;
  }

  get(id: string): T | undefined {
    return this.read(id)?.data;
  }

  put(id: string, data: T): void {
    const key = this.prefix + id;
    const text = JSON.stringify({ format: FORMAT, saved: Date.now(), data });
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
    savingFails.value = unsaved.size > 0;
  }

  remove(id: string): void {
    unsaved.delete(this.prefix + id);
    attempt(() => localStorage.removeItem(this.prefix + id));
  }

  /** Every record that can be read, newest first. One that cannot is left alone: a later page may know its format. */
  all(): { id: string; saved: number; data: T }[] {
    const keys = new Set([...unsaved.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])]);
    return [...keys]
      .filter((key) => key.startsWith(this.prefix))
      .flatMap((key) => this.read(key.slice(this.prefix.length)) ?? [])
      .sort((one, other) => other.saved - one.saved);
  }

  /** Removes all but the newest `most` of the records that can be spared. */
  trim(most: number, spare: (data: T) => boolean): void {
    const spares = this.all().filter(({ data }) => spare(data));
    for (const { id } of spares.slice(most)) this.remove(id);
  }

  /** Calls back when another tab changes a record, until the signal aborts. */
  watch(id: string, changed: () => void, signal: AbortSignal): void {
    addEventListener("storage", (event) => event.key === this.prefix + id && changed(), { signal });
  }

  private read(id: string) {
    const key = this.prefix + id;
    return attempt(() => {
      const { format, saved, data } = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "{}");
      return format === FORMAT && this.isSound(data) ? { id, saved: Number(saved), data: data as T } : undefined;
    });
  }
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
