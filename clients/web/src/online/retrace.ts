import { type State, step } from "dicewright";
import type { Update, View } from "dicewright/client";
import { isBuiltIn } from "../games";
import { openedBy } from "../table/playback";
import type { Happening, Standing } from "../table/table";

/**
 * The state after a move that the server reported. A view has only the latest state, but several moves may come at
 * once and each is to be shown. The engine needs no seed for that: it takes the reported faces as table dice.
 */
export function retrace(state: State, { action, rolls }: Happening): State {
  if (!action || !isBuiltIn(state.game)) return state;
  const onTableDice = { ...state, seed: undefined, player_seeds: [], table_dice: true };
  return step(onTableDice, { ...action, thrown: rolls.map((roll) => roll.face) }).state;
}

/**
 * How the game stood after an update of the view that is neither its latest nor the end.
 * A state with secrets cannot be retraced. The view's own stands in for it, once no more dice are thrown or opened.
 */
export function standingAfter(state: State, update: Update, view: View): Standing {
  const later = view.updates.filter(({ version }) => version > update.version);
  const isSettled = view.state.seen_as && !later.some((it) => it.rolls.length || openedBy(it));
  const fresh = isSettled && update.rolls.length ? view.state : retrace(state, update);
  return { state: fresh, to_move: update.to_move, legal_moves: [] };
}
