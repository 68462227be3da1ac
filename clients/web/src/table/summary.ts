import { type Standing, scoresOf, winnersOf } from "./table";

/** A game at a glance. It is saved with the game, so that a list of them has none to replay or fetch. */
export interface Summary {
  names: string[];
  scores: number[];
  moves: number;
  toMove?: number;
  /** Present once the game is over. */
  winners?: number[];
  /** How many seats are still free. */
  waiting?: number;
}

export function summarise(standing: Standing, names: string[], seats: { resigned?: boolean }[] = []): Summary {
  const { state, to_move } = standing;
  const winners = winnersOf(standing, seats);
  return { names, scores: scoresOf(standing), moves: state.moves_made, toMove: to_move, winners };
}
