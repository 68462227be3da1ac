/** A game from another package has no rules in this page, so the server says how each position looks. */

import type { Description, State } from "dicewright";
import { useRef } from "preact/hooks";
import { isBuiltIn } from "../games";
import { useAnswer } from "../parts/lifetime";
import { service } from "../service";
import type { Happening } from "../table/table";

export interface Described {
  /** The latest that has come. There is none before the first, or while the server gives none. */
  description?: Description;
  /** How many moves it stands after. */
  made?: number;
  /** True while that of the position on show is on its way. */
  awaited: boolean;
  /** True if the server gave none when it was last asked. */
  failed?: boolean;
  /** The latest that has come, even if the server has failed since. */
  known?: Description;
}

/** Several moves may come in one view. While those are shown, `state` stays behind, and `moves` go on from it. */
export function useDescription({ seed: _, ...state }: State, moves: Happening[]): Described {
  const last = useRef<Omit<Described, "awaited">>({});
  const ahead = moves.flatMap(({ move = 0, seat = 0, action, rolls }) =>
    action && move > state.moves_made ? { seat, action, rolls } : [],
  );
  const made = state.moves_made + ahead.length;
  const about = isBuiltIn(state.game) ? undefined : `${made} ${JSON.stringify(state.position)}`;
  const { answer, error } = useAnswer(async () => about && service.describe(state, ahead), about);
  if (answer) last.current = { description: answer, known: answer, made };
  else if (error) last.current = { failed: true, known: last.current.known, made };
  return { ...last.current, awaited: Boolean(about && !answer && !error) };
}
