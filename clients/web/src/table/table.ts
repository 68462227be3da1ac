/** What the playing screen needs of a game, whether it runs in this browser or on a server. */

import type { ReadonlySignal } from "@preact/signals";
import type { Action, GameEvent, Result, Roll, State } from "dicewright";
import type { Playback } from "./playback";

export const LEVELS = ["easy", "normal", "best"] as const;
export type Level = (typeof LEVELS)[number];

export interface Player {
  name: string;
  /** The level, if a computer has the seat. */
  computer?: string;
  /** Whether the seat is played on this device. */
  here: boolean;
  resigned?: boolean;
}

/** One thing that happened: a move, or at an online table also a join, a resignation and so on. */
export interface Happening {
  move?: number;
  seat?: number;
  action?: Action;
  rolls: Roll[];
  events: GameEvent[];
}

/** How the game stands. */
export interface Standing {
  state: State;
  to_move?: number;
  legal_moves: Action[];
  result?: Result;
}

/** A request and its answer, for the developers' drawer. */
export interface Exchange {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** JSON text. */
  body?: string;
  status?: number;
  answer: unknown;
  /** True if the engine in this page gave the answer, and nothing was sent. */
  embedded?: boolean;
}

export interface Table {
  playback: Playback;
  players: ReadonlySignal<Player[]>;
  /** Whether a move is on its way to the server. */
  sending: ReadonlySignal<boolean>;
  /** What went wrong last, and what to do about it. */
  trouble: ReadonlySignal<string>;
  exchange: ReadonlySignal<Exchange | undefined>;
  play(action: Action): void;
}

// Each is also its seat's colour.
const NAMES = ["Amber", "Jade", "Ruby", "Sky", "Violet", "Olive", "Coral", "Slate"];

export const defaultName = (seat: number) => NAMES[seat] ?? `Player ${seat + 1}`;
export const colourOf = (seat: number) => `seat-${seat % NAMES.length}`;
