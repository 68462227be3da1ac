/** A game that is being set up. */

import type { CatalogueEntry, Options } from "dicewright";
import { isBuiltIn } from "../games";
import type { Level } from "../table/table";

export const MODES = {
  computer: { name: "Against the computer", about: "Easy, normal or the best there is", face: 2 },
  device: { name: "Round one device", about: "Pass it from hand to hand", face: 4 },
  online: { name: "Online", about: "Send your friends a link", face: 5 },
  alone: { name: "Alone", about: "Just you and the dice", face: 1 },
  real: { name: "With real dice", about: "You throw, the page keeps score", face: 6 },
};
export type Mode = keyof typeof MODES;

export interface Seat {
  name: string;
  computer?: Level;
}

/** What was entered about the players. It outlasts a change of mode or game, even one that has no use for it. */
export interface Entries {
  /** By seat. */
  seats: { name?: string; who?: Level | "person" }[];
  /** Once a player has been added or removed. */
  count?: number;
}

export interface Plan {
  mode: Mode;
  options: Options;
  /** Empty for a fresh one. */
  seed: string;
  /** For each move online; 0 for no clock. */
  seconds: number;
  onTimeout: "move" | "resign";
  /** Online: whether each move is locked before anybody can know its dice. */
  lockstep: boolean;
}

/** The clock of a lockstep table, which must have one, unless another is chosen. */
const LOCKSTEP_SECONDS = 60;

export function clockOf({ seconds, onTimeout, lockstep }: Plan): { seconds: number; on_timeout: string } | undefined {
  if (lockstep) return { seconds: seconds || LOCKSTEP_SECONDS, on_timeout: "resign" };
  return seconds ? { seconds, on_timeout: onTimeout } : undefined;
}

export function modesOf(game: CatalogueEntry): Mode[] {
  if (!isBuiltIn(game.id)) return game.hidden ? ["online", "computer", "device"] : ["online"];
  return (Object.keys(MODES) as Mode[]).filter((mode) => mode !== "alone" || game.players.min === 1);
}

/** Whether the game runs on the server. One with secrets always does, so that none of them is stored in the browser. */
export const isHosted = (game: CatalogueEntry, mode: Mode) => mode === "online" || Boolean(game.hidden);

export function fewestSeats(game: CatalogueEntry, mode: Mode): number {
  return Math.max(game.players.min, mode === "computer" || mode === "device" ? 2 : 1);
}

export const allowsComputer = (mode: Mode, seat: number) =>
  mode === "computer" || mode === "device" || (mode === "online" && seat > 0);

/** The seats as they were entered, and for the rest the usual ones for that way of playing. */
export function seatsFor(game: CatalogueEntry, mode: Mode, { seats, count }: Entries): Seat[] {
  const usual = Math.max(2, mode === "online" ? game.players.min : game.players.default);
  const length = mode === "alone" ? 1 : Math.max(fewestSeats(game, mode), count ?? Math.max(usual, seats.length));
  return Array.from({ length: Math.min(length, game.players.max) }, (_, at) => {
    const { name = "", who = mode === "computer" && at > 0 ? "normal" : "person" } = seats[at] ?? {};
    return { name, computer: who !== "person" && allowsComputer(mode, at) ? who : undefined };
  });
}
