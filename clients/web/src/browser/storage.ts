/** What this browser keeps. Storage may be full, forbidden or damaged, and the page must go on regardless. */

import { signal } from "@preact/signals";

const FORMAT = 1;
const PREFIX = "dicewright:";

/** For what must not go on unless it is stored. */
export class CannotSave extends Error {}

/** Whatever storage refused. It lasts until the tab is closed. */
const unsaved = new Map<string, string>();
export const savingFails = signal(false);
/** False once the browser has promised not to clear its storage by itself. */
export const mayBeCleared = signal(true);

/** Counts the changes, here and in other tabs, so that a screen that lists records is drawn again. */
const changes = signal(0);
addEventListener("storage", ({ key, newValue }) => {
  if (key && newValue === null) unsaved.delete(key); // or what another tab has forgotten would come back
  changes.value++;
});
addEventListener("pageshow", ({ persisted }) => persisted && changes.value++);

// Only https and localhost have `navigator.storage`.
const notePromise = (promised: boolean) => {
  mayBeCleared.value = !promised;
};
navigator.storage?.persisted().then(notePromise, () => undefined);
let asked = false;

/** Asks the browser to keep what is stored. Firefox asks its user in turn, so call this only when there is a game to lose. */
export function askToKeep(): void {
  if (!asked) navigator.storage?.persist().then(notePromise, () => undefined);
  asked = true;
}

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

  /** A screen that asks is drawn again when that changes. */
  has(id: string): boolean {
    void changes.value;
    return unsaved.has(this.prefix + id) || Boolean(attempt(() => localStorage.getItem(this.prefix + id)));
  }

  put(id: string, data: T): void {
    unsaved.set(this.prefix + id, JSON.stringify({ format: FORMAT, saved: Date.now(), data }));
    flush();
  }

  remove(id: string): void {
    unsaved.delete(this.prefix + id);
    attempt(() => localStorage.removeItem(this.prefix + id));
    flush();
  }

  /** Every record that can be read, newest first. One that cannot is left alone: a later page may know its format. */
  all(): { id: string; saved: number; data: T }[] {
    void changes.value;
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
    // A page that the Back button brings out of the browser's cache has missed those events.
    addEventListener("pageshow", (event) => event.persisted && changed(), { signal });
  }

  private read(id: string) {
    const key = this.prefix + id;
    return attempt(() => {
      const { format, saved, data } = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "{}");
      return format === FORMAT && this.isSound(data) ? { id, saved: Number(saved), data: data as T } : undefined;
    });
  }
}

/** Stores all that is waiting, since there may be room by now for what was refused before. */
function flush(): void {
  for (const [key, text] of unsaved) {
    attempt(() => {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    });
  }
  savingFails.value = unsaved.size > 0;
  changes.value = changes.peek() + 1;
}

/** Nothing, if storage refuses the work. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
