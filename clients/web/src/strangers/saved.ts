/** The players whose tokens this browser keeps. One of them is in use. */

import type { NewPlayer } from "dicewright/client";
import { playerInUse } from "../browser/preferences";
import { askToKeep, Shelf } from "../browser/storage";

/** The app whose guests they are: the service itself. */
export const HOUSE = "~house";

/** By user. The name is only the last that was heard of. */
export const savedPlayers = new Shelf<NewPlayer>("player", ({ user, token, name = "" }) =>
  [user, token, name].every((text) => typeof text === "string"),
);

/** A screen that asks is drawn again when that changes. */
export const me = (): NewPlayer | undefined => savedPlayers.all().find(({ id }) => id === playerInUse.get())?.data;

/** Whoever was in use before stays on the shelf. */
export function become({ user, token, name }: NewPlayer): void {
  askToKeep();
  savedPlayers.put(user, { user, token, name });
  playerInUse.set(user);
}

export function noteName({ user, name }: Omit<NewPlayer, "token">): void {
  const saved = savedPlayers.get(user);
  if (saved && saved.name !== name) savedPlayers.put(user, { ...saved, name });
}

export function dropPlayer(user: string): void {
  savedPlayers.remove(user);
  if (playerInUse.get() === user) playerInUse.set("");
}
