/** What the playing screen needs of a game, whether it runs in this browser or on a server. */

import type { ReadonlySignal } from "@preact/signals";
import { type Action, standings } from "dicewright";
import { gameOf } from "../games";
import { tamed, visible } from "../words";
import type { Happening, Playback, Standing } from "./playback";

export type { Happening, Standing } from "./playback";

export const LEVELS = ["easy", "normal", "best"] as const;
export type Level = (typeof LEVELS)[number];

export interface Player {
  name: string;
  /** The level, if a computer has the seat. */
  computer?: string;
  /** Whether the seat is played on this device. */
  here: boolean;
  /** Whether its player is out, by choice or not. */
  resigned?: boolean;
  exit?: Exit;
}

export type Exit = "resigned" | "out of time" | "dropped";

/** How a seat went out, if it did. A view says only `resigned`, and the table's own events say why. */
export function exitOf(seat: number, history: Happening[]): Exit | undefined {
  const events = history.flatMap(({ move, events }) => (move ? [] : events));
  const has = (type: string) => events.some((event) => event.type === type && event.seat === seat);
  if (has("timeout")) return has("dropped") ? "dropped" : "out of time";
  return has("resigned") ? "resigned" : undefined;
}

export function scoresOf({ state: { position }, result }: Standing): number[] {
  return result?.scores ?? position.scores ?? position.damage_dice?.map((dice) => dice.length) ?? [];
}

type Seats = Pick<Player, "resigned">[];

/** Each seat's place, once the game has a winner. A seat that is out cannot win, whatever the rules made of it. */
export function placesOf(standing: Standing, seats: Seats): number[] | undefined {
  const { result, state } = standing;
  const out = Array.from({ length: state.players }, (_, seat) => Boolean(seats[seat]?.resigned));
  if (!result || out.every(Boolean)) return undefined;
  return standing.standings ?? standings(result, out, gameOf(state.game)?.low_wins);
}

/** Who has won, once the game is over. */
export function winnersOf(standing: Standing, seats: Seats): number[] | undefined {
  return standing.result && (placesOf(standing, seats) ?? []).flatMap((place, seat) => (place === 1 ? [seat] : []));
}

/** The computer that plays out the seat of someone who is out. */
export const standIn = (name: string) => `${name}’s stand-in`;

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
  /** Whether each roll that has shares was checked against them before it was shown. */
  checksRolls?: ReadonlySignal<boolean>;
  play(action: Action): void;
}

// Each is also its seat's colour.
const NAMES = ["Amber", "Jade", "Ruby", "Sky", "Violet", "Olive", "Coral", "Slate"];

export const defaultName = (seat: number) => NAMES[seat] ?? `Player ${seat + 1}`;

/** What to call each seat. No two get the same name: a default gives way to a chosen one, and twins are numbered. */
export function namesOf(given: { name?: string }[]): string[] {
  const seats = given.map(({ name }) => ({ name: tamed(visible(name)) }));
  const plain = (name: string) => name.trim().toLowerCase();
  const chosen = seats.map(({ name }) => plain(name));
  const used = new Set(chosen);
  const take = (candidates: string[]) => {
    const name = candidates.find((candidate) => !used.has(plain(candidate))) as string;
    used.add(plain(name));
    return name;
  };
  const numbered = (name: string) => seats.map((_, at) => `${name} ${at + 2}`);
  return seats.map(({ name }, seat) => {
    if (!chosen[seat]) return take([defaultName(seat), ...NAMES.slice(seats.length), ...numbered(defaultName(seat))]);
    return chosen.indexOf(chosen[seat]) === seat ? name.trim() : take(numbered(name.trim()));
  });
}

export const colourOf = (seat: number) => `seat-${seat % NAMES.length}`;
