/** What a game is. Its words for people (name, rules, descriptions) are in the catalogue. */

import type { Dice } from "./dice.js";
import { type Action, type GameEvent, type Marks, type Options, type Position, present } from "./documents.js";
import { MAY_HIDE } from "./features.js";
import type { Fields } from "./fields.js";
import { range } from "./lists.js";
import { type Audience, marksFor } from "./secrets.js";

/** One kind of action. `anyPart` names a list of which any non-empty part is legal whenever the whole is. */
export interface ActionType {
  type: string;
  fields?: (keyof Action)[];
  anyPart?: "faces";
  /** Those of `notation` and `label` in which any text is legal, or none, unless `apply` refuses it before it throws. */
  freeText?: (keyof Action)[];
}

export type Range = readonly [byDefault: number, low: number, high: number];

/** A game before its options are chosen. An option is a range, or a boolean's default. */
export interface Ruleset {
  readonly id: string;
  readonly seats: Range;
  readonly options?: { readonly [Name in keyof Options]: Range | boolean };
  new (players: number, options: Required<Options>): Game;
}

/** A line of the table of scores, with a cell for each seat. While `action` is legal, the mover's shows `offer`. */
export interface Row {
  name: string;
  cells: (number | string | undefined)[];
  action?: Action;
  offer?: number | string;
}

/** A position as a player sees it. `sides` is one number for all the `dice`, or one for each. */
export interface Picture {
  /** In a game that hides, a die whose face is 0 lies face down. */
  dice?: number[];
  sides?: number | number[];
  /** The seat that holds each die, if seats do. */
  holders?: (number | undefined)[];
  rows?: Row[];
  notes?: string[];
}

/** What a game's `read` may ask of a position that a stranger sent. */
export type PositionFields = Pick<
  Fields,
  "integer" | "integers" | "rows" | "boolean" | "text" | "has" | "require" | "refuse" | "isPartial"
>;

/** The rules of one game, for one number of players and one choice of options. */
export abstract class Game<P extends Position = Position, O = Required<Options>> {
  /** Whether the lower score is the better. A game that does not say is judged by its winners' scores. */
  declare readonly lowWins?: boolean;
  /** @internal The field of an action in which a 0 means that it is left out. */
  declare readonly _blankMeansNone?: keyof Action;

  constructor(
    readonly players: number,
    readonly options: O,
  ) {}

  abstract actions(): ActionType[];

  /** The position before the first move. It names every field, if only as `undefined`. */
  abstract start(): P;

  /** Every legal action of a running game, once each, in its shortest form. */
  abstract legalMoves(position: P): Action[];

  /** The position after an action that the engine has found legal. Appends what happened to `events`. */
  abstract apply(position: P, action: Action, dice: Dice, events: GameEvent[]): P;

  /** The winning seats, ascending and perhaps none, or `undefined` while the game runs. */
  abstract winners(position: P): number[] | undefined;

  abstract scores(position: P): number[];

  /** The built-in player's move. */
  abstract suggest(position: P): Action;

  /** The position in a state document. It must take all that `apply` returns, and nothing that breaks it. */
  abstract read(fields: PositionFields, movesMade: number): P;

  /** The last position of a game that the move limit ends, with the unfinished turn cleared away. */
  cutShort(position: P): P {
    return position;
  }

  /** The position as that seat sees it, or a watcher, with 0 for each hidden face. To write this is to hide. */
  seenBy?(position: P, seat: number | undefined): P;

  /** A legal move in a few words, as a button shows it, or nothing for the usual words. */
  labelOf?(position: P, action: Action): string | undefined;

  /** The position as a player sees it. */
  pictureOf?(position: P): Picture;
}

export const hides = (game: Game): boolean => MAY_HIDE && !!game.seenBy;

/**
 * Something that happened, as a line of English about `seat` and the figures behind it.
 * With `seenBy` among those, only those seats get it.
 */
export function event(type: string, seat: number, text: string, figures?: object): GameEvent {
  const told = { type, seat, text: `Seat ${seat} ${text}.`, ...figures };
  // The document's own spelling is taken too, since as a plain figure it would lack the mark for nobody.
  if (!(MAY_HIDE && ("seenBy" in told || "seen_by" in told))) return told;
  const { seen_by, seenBy = seen_by } = told as Marks & Audience;
  return present({ ...told, seenBy: undefined, seen_by: undefined, ...marksFor({ seenBy }) });
}

export function spell(faces: number[]): string {
  return faces.join(" ");
}

/** A per-seat list with one seat's value changed. */
export function withSeat<T>(values: T[], seat: number, value: T): T[] {
  return values.map((old, other) => (other === seat ? value : old));
}

export function seatsWith(scores: number[], score: number): number[] {
  return range(scores.length).filter((seat) => scores[seat] === score);
}
