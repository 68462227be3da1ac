/** A game from another package has no rules in this page, so the server says how each position looks. */

import type { Description } from "dicewright";
import { useRef } from "preact/hooks";
import { gameOf, isBuiltIn } from "../games";
import { useAnswer } from "../parts/lifetime";
import { service } from "../service";
import type { Happening, Standing } from "../table/table";

export interface Described {
  /** The latest that has come. There is none before the first, or while the server gives none. */
  description?: Description;
  /** How many moves it stands after. */
  made?: number;
  /**
   * Present where it tells of another position than the one on show: how many moves it is behind, or 0 if it is ahead.
   * A position with secrets cannot be worked out from its moves, so those between two views have no description.
   */
  lag?: number;
  /** True while that of the position on show is on its way. */
  awaited: boolean;
  /** True if the server gave none when it was last asked. */
  failed?: boolean;
  /** The latest that has come, even if the server has failed since. */
  known?: Description;
}

/** Several moves may come in one view. While those are shown, `state` stays behind, and `moves` go on from it. */
export function useDescription({ state: given, result }: Standing, moves: Happening[]): Described {
  const { seed: _, ...state } = given;
  const last = useRef<Omit<Described, "awaited">>({});
  const ahead = moves.flatMap(({ move = 0, seat = 0, action, rolls }) =>
    action && move > state.moves_made ? { seat, action, rolls } : [],
  );
  const retraced = state.seen_as ? [] : ahead;
  const made = state.seen_as ? (moves.at(-1)?.move ?? 0) : state.moves_made + ahead.length;
  const lag = state.seen_as && made !== state.moves_made ? ahead.length : undefined;
  // A game that was cut short is still running by its own rules, and would keep its secrets.
  const revealed = Boolean(result && gameOf(state.game)?.hidden) || undefined;
  const about = isBuiltIn(state.game)
    ? undefined
    : JSON.stringify([state.moves_made + retraced.length, state.position, state.seen_as, revealed]);
  const { answer, error } = useAnswer(async () => about && service.describe(state, retraced, { revealed }), about);
  if (answer) last.current = { description: answer, known: answer, made, lag };
  else if (error) last.current = { failed: true, known: last.current.known, made };
  return { ...last.current, awaited: Boolean(about && !answer && !error) };
}
