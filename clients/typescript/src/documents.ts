/** The documents. They are plain JSON, the same here as in Python and on the wire. */

export const FORMAT = 1;
/** A state as one seat sees it, in a game that hides. */
export const PARTIAL_FORMAT = 2;
/** The transcript of a lockstep table. */
export const LOCKSTEP_FORMAT = 2;
/** The transcript of a game that hides. */
export const HIDDEN_FORMAT = 3;
export const MOVE_LIMIT = 20_000;
export const MOST_SEATS = 64;

export type Numbers = Record<string, number>;

export interface Action {
  type: string;
  faces?: number[];
  rethrow_pairs?: number;
  boost?: number;
  die?: number;
  /** On table dice, the faces that this move threw, in order. */
  thrown?: number[];
  /** What the action chooses by name, such as a category to score in. */
  choice?: string;
  /** Up to eight whole numbers by name, such as a bid's `count` and `face`. */
  numbers?: Numbers;
  /** The tray: what to roll, such as `4d6kh3`. */
  notation?: string;
  /** The tray: what the roll is for. */
  label?: string;
}

/** Who sees a roll or an event, unless everybody does. */
export interface Marks {
  seen_by?: number[];
  /** Beside an empty `seen_by`, which counts as left out without it. */
  seen_by_nobody?: boolean;
}

export interface Roll extends Marks {
  sides: number;
  /** 0 for whoever may not see it. */
  face: number;
}

/** Something that happened, as a line of English and the figures behind it. */
export interface GameEvent extends Marks {
  type: string;
  seat: number;
  text: string;
  [figure: string]: unknown;
}

export interface Result {
  winners: number[];
  scores: number[];
  reason: string;
  /** Who resigned or ran out of time. */
  seat?: number;
}

export interface Move {
  seat: number;
  action: Action;
  rolls: Roll[];
  /** Made for the seat by the server. */
  auto?: boolean;
  /** This and the next are on a lockstep table's move that throws. */
  house_share?: string;
  shares?: string[];
}

/** A move that is chosen and not yet thrown, with the commitments of the shares that will give its dice. */
export interface Lock {
  move: number;
  seat: number;
  action: Action;
  moves_hash: string;
  house_commitment: string;
  commitments: string[];
}

/** A seat that was put out while this move waited for its share. */
export interface Drop {
  move: number;
  seat: number;
}

// Options and positions are aliases, since an interface would not fit the open objects of the API's types.
export type Options = {
  dice?: number;
  record?: number;
  attempts?: number;
  target?: number;
  finish_round?: boolean;
  confirm_crits?: boolean;
  fumble_rolls?: number;
  easy_boosts?: boolean;
};

export interface Setup<Id extends string = string> {
  game: Id;
  players?: number;
  options?: Options;
  seed?: string;
  player_seeds?: string[];
  table_dice?: boolean;
}

/** A setup with its defaults filled in. It has no seed on table dice, or while a server withholds it. */
export interface FullSetup extends Setup {
  players: number;
  options: Options;
  player_seeds: string[];
  table_dice: boolean;
}

/** The position of any game. Each game's own type, such as `SevensPosition`, says which fields it has. */
export type Position = {
  seat: number;
  dice?: number[];
  scores?: number[];
  record?: number;
  holder?: number;
  misses?: number[];
  pairs?: number;
  throws?: number;
  throw_limit?: number;
  leader?: number;
  phase?: string;
  damage_dice?: number[][];
  held?: number[];
  first_roll?: number;
  first_stands?: boolean;
  second_damage?: boolean;
  same_die?: number;
  rolls_left?: number;
  d4_boosts?: number[];
  d6_boosts?: number[];
  ended?: boolean;
};

/** All that is needed to go on with a game, and no history. */
export interface State<P = Position> extends FullSetup {
  format: number;
  moves_made: number;
  position: P;
  /** `seat 2` or `watcher`, if this is only what they see of a running game that hides. */
  seen_as?: string;
}

/** A state or transcript as the engine takes it, from itself or the service: defaults may be left out. */
export type Given<Document extends FullSetup> = Setup & Omit<Document, keyof Setup>;

/** A state, with the `rolls` and `events` of the move that led to it. */
export interface Step<P = Position> {
  state: State<P>;
  /** Absent once the game is over. */
  to_move?: number;
  legal_moves: Action[];
  rolls: Roll[];
  events: GameEvent[];
  result?: Result;
  commitment?: string;
}

export interface Transcript extends FullSetup {
  format: number;
  commitment?: string;
  moves: Move[];
  drops?: Drop[];
  result?: Result;
  session?: string;
  promise?: string;
  receipt?: string;
}

/** The last step of a replay, with the whole game. */
export interface Replay<P = Position> extends Step<P> {
  transcript: Transcript;
}

/** A state in a form that a frontend can draw without knowing the game. */
export interface Description {
  /** Each legal move, in words. */
  labels: { action: Action; label: string }[];
  /**
   * The dice in play. Any of the `pickable` ones make the `faces` of the move that takes a part. `seat` holds the die,
   * and a `hidden` one lies face down.
   */
  dice: { face: number; pickable: boolean; sides?: number; seat?: number; hidden?: boolean }[];
  /** The table of scores, with a cell for each seat. The mover's cell plays `action`, and shows `offer`. */
  rows: { name: string; cells: string[]; action?: Action; offer?: string }[];
  notes: string[];
  scores: number[];
  /** One for each set of legal moves that differ only in their numbers. `labels` says which combinations are legal. */
  pickers?: Picker[];
  /** Absent if the game does not say. */
  low_wins?: boolean;
}

export interface Picker {
  /** Without its `numbers`. */
  action: Action;
  label: string;
  numbers: { name: string; values: number[] }[];
}

export interface CatalogueEntry {
  id: string;
  name: string;
  players: { min: number; max: number; default: number };
  options: { name: string; type: string; description: string; min?: number; max?: number }[];
  defaults: Options;
  /**
   * `any_part` names a list field of which any non-empty part is legal whenever the whole list is. `free_text` names
   * the fields that take text of your own.
   */
  actions: { type: string; description: string; fields: string[]; any_part?: string; free_text?: string[] }[];
  /** Whether the lower score is the better. A game need not say. */
  low_wins?: boolean;
  /** Whether the game keeps anything from some seats. */
  hidden?: boolean;
  /** False for a game that hides and gives no advice. */
  advice?: boolean;
  rules: string;
}

/** A copy without the fields that have no value. */
export function present<T extends object>(document: T): T {
  const copy = {} as T;
  for (const name of Object.keys(document) as (keyof T)[]) {
    if (document[name] !== undefined) copy[name] = document[name];
  }
  return copy;
}

/** Whether two JSON values are equal, as `==` says in Python. */
export function same(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  const names = Object.keys(one) as (keyof object)[];
  return (
    Array.isArray(one) === Array.isArray(other) &&
    names.length === Object.keys(other).length &&
    names.every((name) => same(one[name], other[name]))
  );
}
