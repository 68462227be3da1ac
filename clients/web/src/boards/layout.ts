/** Which dice lie on the felt of a game from another package. */

import type { Roll } from "dicewright";
import { openedBy } from "../table/playback";
import type { Happening } from "../table/table";
import { type BoardProps, namer } from "./board";

interface Given {
  face: number;
  sides?: number;
  pickable?: boolean;
  hidden?: boolean;
  /** Who holds it, if anybody does. */
  seat?: number;
}

export interface LaidDie extends Given {
  name: string;
  sides: number;
  thrown: boolean;
}

/** The dice in play or, where the game shows none, those of the last move that had any. */
export function layOut({ described, moves }: BoardProps, whole: number[] = []): LaidDie[] {
  const { description, made = Infinity, lag } = described;
  const shown = moves.filter(({ move = 0 }) => move <= made);
  const rolls =
    shown
      .filter((move) => move.rolls.length)
      .at(-1)
      ?.rolls.map(asDie) ?? [];
  const inPlay: Given[] =
    (lag && diceSince(shown.slice(-lag))) || (description?.dice ?? whole.map((face) => ({ face, pickable: true })));
  const last = shown.at(-1);
  const left = last?.events.find((event) => Array.isArray(event.dice))?.dice as number[] | undefined;
  const resting = left && !last?.rolls.length ? left.map((face) => ({ face })) : rolls;
  const dice: Given[] = inPlay.length ? inPlay : resting;
  const fresh = last?.rolls.map((roll) => roll.face) ?? [];
  const name = namer();
  return dice.map(({ face, sides, pickable, hidden, seat }, at) => ({
    name: name(face),
    face,
    sides: sides ?? Math.max(face, (rolls.find((roll) => roll.face === face) ?? rolls[0])?.sides ?? 6),
    pickable,
    hidden,
    seat,
    // Of the dice that show a face, the last are the ones just thrown.
    thrown: dice.slice(at).filter((die) => die.face === face).length <= fresh.filter((it) => it === face).length,
  }));
}

/** The dice that were last opened or thrown in moves that no description tells of. */
function diceSince(moves: Happening[]): Given[] | undefined {
  const last = moves.filter((move) => move.rolls.length || openedBy(move)).at(-1);
  return last && (openedBy(last) ?? last.rolls.map(asDie));
}

/** A roll that one seat alone saw is taken to be that seat's. */
function asDie({ face, sides, seen_by = [] }: Roll): Given {
  return { face, sides, hidden: !face, seat: seen_by.length === 1 ? seen_by[0] : undefined };
}
