/** What every board is given. A board draws one family of games, and offers its moves. */

import type { Action, GameEvent, State } from "dicewright";
import type { ComponentChildren } from "preact";
import type { Happening, Player } from "../table/table";
import type { Described } from "./description";

export interface BoardProps {
  state: State;
  /** How a game from another package says that it looks. */
  described: Described;
  /** The moves so far. */
  moves: Happening[];
  /** The legal moves, if they are for someone at this device to choose now; otherwise none. */
  offered: Action[];
  /** A move whose real dice are being tapped in. */
  begun?: Action;
  /** True while the last move's dice are in the air. */
  landing: boolean;
  players: Player[];
  /** The seat whose turn is on show. */
  mover?: number;
  /** Who had a seat at the last move: its player, or their stand-in. */
  nameOfLast(seat: number): string;
  play(action: Action): void;
  /** What stands under the tray while no move is offered. */
  children: ComponentChildren;
}

export const eventOf = (move: Happening | undefined, type: string): GameEvent | undefined =>
  move?.events.find((event) => event.type === type);

/** The moves of the turn under way or, between turns, of the one just ended. */
export function lastTurn(moves: Happening[]): Happening[] {
  let first = moves.length - 1;
  while (first > 0 && !eventOf(moves[first - 1], "turn_end")) first--;
  return moves.slice(Math.max(first, 0));
}

/** Returns a function that names dice by their faces: "4.0", "4.1", "6.0". A die keeps its name as it moves. */
export function namer(): (face: number) => string {
  const seen: number[] = [];
  return (face) => {
    seen[face] = (seen[face] ?? -1) + 1;
    return `${face}.${seen[face]}`;
  };
}
