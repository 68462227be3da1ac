/** The service that this page came from. */

import { signal } from "@preact/signals";
import { RulesError, type State } from "dicewright";
import {
  type Advice,
  Client,
  type ClientOptions,
  DicewrightError,
  ServiceError,
  Unauthorized,
} from "dicewright/client";
import { HOME } from "./browser/address";
import { apiKey } from "./browser/preferences";
import { Unreadable } from "./check/reading";
import { games } from "./games";

/** Someone is waiting for every call, so a failure is soon told, and not retried for long. */
export const connect = (options?: ClientOptions) => new Client(HOME, { patience: 6, apiKey: apiKey.get(), ...options });

export const service = connect();
const hasty = connect({ patience: 0 });

export const needsKey = signal(false);

/** Settles once the server has listed its games, or failed to. */
export const gamesListed = hasty.listGames().then(
  (listed) => {
    games.value = listed;
  },
  (error) => {
    needsKey.value = error instanceof Unauthorized;
  },
);

/** The seed stays here: advice never depends on it. */
export function advise({ seed: _, ...state }: State): Promise<Advice> {
  return hasty.advice(state);
}

const ADVICE: Record<string, string> = {
  not_found: "The server does not know this table. It may have expired. Open a new one.",
  table_full: "Every seat at this table is taken. You can still watch.",
  session_over: "The game at this table is over. You can still look at it.",
  already_started: "The game has just begun, so the table stays as it is.",
  stale_move: "The game had moved on, so your move was not made. Look at the table again, then choose.",
  not_your_turn: "It is not your turn, so your move was not made. Wait for the others.",
  seat_resigned: "You have resigned, and the computer is playing your seat. You can watch it finish.",
  rate_limited: "The server has had too many requests from here. Wait a moment and try again.",
  busy: "The server is busy. Wait a moment and try again.",
  store_unavailable: "The server cannot reach its tables just now. Wait a moment and try again.",
};

/** What happened and what to do about it, for a player. */
export function explain(error: unknown): string {
  if (error instanceof Unreadable) return `The game cannot be checked: ${error.message}.`;
  if (error instanceof RulesError) return `That was refused: ${error.message.replace(/^\S*\/(\w+):/, "the $1")}.`;
  if (error instanceof Unauthorized && needsKey.value)
    return "This server needs an API key. Enter it at the top of the page.";
  if (error instanceof ServiceError) return ADVICE[error.code] ?? `The server refused that: ${error.detail}.`;
  if (!(error instanceof DicewrightError)) throw error;
  if (error.code === "bad_ticket") return "What this browser kept of your seat is damaged. Start a new game.";
  if (error.code === "unfair") return `Do not trust this table: ${error.message}.`;
  return "The server cannot be reached. Check your connection and try again.";
}
