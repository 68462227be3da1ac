/** What was chosen in Set up. It is kept here, since each game has a screen of its own. */

import { signal } from "@preact/signals";
import type { CatalogueEntry, Options } from "dicewright";
import { familyOf, isBuiltIn } from "../games";
import type { Entries, Plan } from "./plan";

export type Choices = Omit<Plan, "mode">;

const USUAL: Omit<Choices, "options"> = { seed: "", seconds: 0, onTimeout: "move", lockstep: false };

export const entered = signal<Entries | undefined>(undefined);
const table = signal(USUAL);
const houseRules = signal<Record<string, Options>>({});

/** The duels share their house rules, and so do the pools. A `target` in sevens is not that of a race. */
const kinOf = ({ id }: CatalogueEntry) => (isBuiltIn(id) ? familyOf(id) : `added ${id}`);

export function choicesFor(game: CatalogueEntry): Choices {
  const kept = Object.entries(houseRules.value[kinOf(game)] ?? {}).filter(([name]) => name in game.defaults);
  const lockstep = table.value.lockstep && !game.hidden;
  return { ...table.value, lockstep, options: { ...game.defaults, ...Object.fromEntries(kept) } };
}

/** Its `options` are only those that change. */
export function choose(game: CatalogueEntry, { options, ...edits }: Partial<Choices>): void {
  const kin = kinOf(game);
  table.value = { ...table.value, ...edits };
  houseRules.value = { ...houseRules.value, [kin]: { ...houseRules.value[kin], ...options } };
}

/** Once a game has begun. The house rules stay for the next one. */
export function clearTable(): void {
  entered.value = undefined;
  table.value = USUAL;
}
