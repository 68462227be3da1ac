/** The computer's three levels, as the service plays them. None of them sees the seed. */

import { type Action, suggest } from "dicewright";
import { advise } from "../service";
import type { Level, Standing } from "../table/table";

/** `best` needs the service's solved tables. Without them it makes the normal move, and says so with `weakened`. */
export async function choose(standing: Standing, level: Level): Promise<{ action: Action; weakened?: boolean }> {
  const { state, legal_moves } = standing;
  if (level === "easy" && Math.random() < 0.5) {
    return { action: legal_moves[Math.floor(Math.random() * legal_moves.length)] };
  }
  if (level !== "best" || legal_moves.length === 1) return { action: suggest(state) };
  try {
    return { action: (await advise(state)).best, weakened: false };
  } catch {
    return { action: suggest(state), weakened: true };
  }
}
