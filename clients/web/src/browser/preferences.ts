import { signal } from "@preact/signals";
import { Shelf } from "./storage";

const texts = new Shelf<string>("preference", (data) => typeof data === "string");

function preference(name: string) {
  const value = signal(texts.get(name) ?? "");
  return {
    get: () => value.value,
    set(next: string) {
      value.value = next;
      texts.put(name, next);
    },
  };
}

export const myName = preference("name");
/** "on", or empty. */
export const hints = preference("hints");
/** For a server that was started with API keys. */
export const apiKey = preference("api-key");
/** The dice tool whose meaning is taken where tools differ, or empty to be asked. */
export const myDialect = preference("dialect");
/** The queue that was last chosen. */
export const lastQueue = preference("queue");
/** The user who plays strangers from here. Every tab must agree on it, so it is read afresh each time. */
export const playerInUse = {
  get: () => (texts.has("player") ? texts.get("player") : undefined),
  set: (user: string) => (user ? texts.put("player", user) : texts.remove("player")),
};
