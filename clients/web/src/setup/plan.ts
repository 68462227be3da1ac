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

export interface Plan {
  mode: Mode;
  seats: Seat[];
  options: Options;
  /** Empty for a fresh one. */
  seed: string;
  /** For each move online; 0 for no clock. */
  seconds: number;
  onTimeout: "move" | "resign";
}

export function modesOf(game: CatalogueEntry): Mode[] {
  if (!isBuiltIn(game.id)) return ["online"];
  return (Object.keys(MODES) as Mode[]).filter((mode) => mode !== "alone" || game.players.min === 1);
}

export function fewestSeats(game: CatalogueEntry, mode: Mode): number {
  return Math.max(game.players.min, mode === "computer" || mode === "device" ? 2 : 1);
}

export function newSeat(mode: Mode, name = ""): Seat {
  return { name, computer: mode === "computer" ? "normal" : undefined };
}

/** The usual seats for a way of playing, keeping any names that were typed. */
export function seatsFor(game: CatalogueEntry, mode: Mode, before: Seat[]): Seat[] {
  const usual = mode === "online" ? game.players.min : game.players.default;
  const length = mode === "alone" ? 1 : Math.min(game.players.max, Math.max(2, usual));
  return Array.from({ length }, (_, at) => (at ? newSeat(mode, before[at]?.name) : { name: before[0].name }));
}
