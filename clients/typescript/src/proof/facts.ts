/** What an honest table keeps to. A seat asks these during play, and the checks ask them again afterwards. */

import type { GameEvent, Move, Result } from "../documents.js";
import { MOST_SEATS } from "../documents.js";
import { Fields, isObject, type Members } from "../fields.js";
import { range } from "../lists.js";
import { NO_PLAYER_SEED, readSeed } from "../seeds.js";

/** The seed of a seat that nobody has. */
export const FREE = "";
export const FIXED: Record<string, string> = {
  session: "session",
  game: "game",
  players: "number of players",
  options: "choice of options",
  commitment: "commitment",
  lockstep: "choice of lockstep",
  hidden: "hiding of dice",
};

export interface Seats {
  seeds: string[];
  /** Each one's level. */
  computers: (string | undefined)[];
}

/** The `seats` of a view. */
export function readSeats(holder: Fields): Seats {
  const seats: Seats = { seeds: [], computers: [] };
  holder.objects("seats", MOST_SEATS, (seat) => {
    seat.integer("seat", seats.seeds.length, seats.seeds.length);
    const seed = seat.has("player_seed") ? readSeed(seat, "player_seed") : NO_PLAYER_SEED;
    const taken = seat.boolean("taken");
    seat.require(taken || !seat.has("player_seed"), "player_seed", "must be left out of a free seat");
    seats.seeds.push(taken ? seed : FREE);
    seats.computers.push(seat.optionalText("computer"));
  });
  return seats;
}

/** A computer's seed would be the house's own second choice. */
export function seededComputer({ computers }: Seats, seeds: unknown[]): number | undefined {
  return range(seeds.length).find((seat) => computers[seat] !== undefined && seeds[seat] !== NO_PLAYER_SEED);
}

/** The seeds as a state has them, where a free seat counts as one that gave none. */
export const forDice = (seeds: unknown[]): unknown[] => seeds.map((seed) => (seed === FREE ? NO_PLAYER_SEED : seed));

/** The seats that were taken, and no longer have that seed. */
export const changedSeats = (before: unknown[], after: unknown[]): number[] =>
  range(before.length).filter((seat) => before[seat] !== FREE && before[seat] !== after[seat]);

/** In words, the first of a table's fixed facts on which two documents differ. */
export function firstDifference(one: Members, other: Members): string | undefined {
  const name = Object.keys(FIXED).find((name) => !alike(one[name], other[name]));
  return name && FIXED[name];
}

export const movesForPlayers = (clock: unknown): boolean =>
  isObject(clock) && (clock.on_timeout ?? "resign") !== "resign";

export const timesPlayersOut = (clock: unknown): boolean => isObject(clock) && (clock.on_timeout ?? "move") !== "move";

/** At a table of one or two, a resignation ends the game. So these are all the seats that can have resigned. */
export const loneResigner = (result?: Result): number[] => (result?.seat === undefined ? [] : [result.seat]);

/** Whether each event that is due was shown, in order, with its figures. Its wording may differ. */
export function tells(shown: Members[], due: GameEvent[]): boolean {
  // Events of other types may be a table's own, or those of a later service.
  const told = shown.filter(({ type }) => due.some((event) => event.type === type));
  if (told.length > due.length && told[0].type === "timeout") told.shift(); // the clock's, in a game that has its own
  const agrees = (event: GameEvent, at: number) =>
    Object.keys(event).every((name) => name === "text" || alike(told[at][name], event[name]));
  return told.length === due.length && due.every(agrees);
}

type Chosen = Pick<Move, "seat" | "action" | "auto"> & { move: number };

/** The server must not record or lock another action, though it drops blank fields. */
export function isAsSent(shown: Chosen | undefined, sent: Chosen): boolean {
  const filled = ({ move, seat, auto, action }: Chosen) => {
    const says = ([name, it]: [string, unknown]) =>
      isObject(it) ? Object.values(it).some(Boolean) : new Fields(action).says(name);
    const said = Object.entries(action).filter(says);
    return [move, seat, auto, Object.fromEntries(said)];
  };
  return !!shown && alike(filled(shown), filled(sent));
}

/** Equal as JSON. Null, `[]` and `{}` are the same as left out, as stores confuse them. */
export function alike(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (isObject(one) && isObject(other)) return alikeMembers(one, other);
  if (Array.isArray(one) && Array.isArray(other) && one.length === other.length) return alikeItems(one, other);
  if (hasRows(one) || hasRows(other)) return alike(byNumber(one), byNumber(other));
  return isVoid(one) && isVoid(other);
}

const alikeItems = (one: unknown[], other: unknown[]): boolean =>
  one.every((item, at) => item === other[at] || alike(item, other[at]));

const hasRows = (value: unknown): boolean => Array.isArray(value) && value.some(Array.isArray);

/** Firebase drops an empty row, and may hand the others back by their numbers. */
const byNumber = (rows: unknown): unknown => (Array.isArray(rows) ? { ...rows } : (rows ?? {}));

const hasOwn = Object.prototype.hasOwnProperty;

function alikeMembers(one: Members, other: Members): boolean {
  return (
    Object.keys(one).every((name) => alike(one[name], hasOwn.call(other, name) ? other[name] : undefined)) &&
    Object.keys(other).every((name) => hasOwn.call(one, name) || alike(undefined, other[name]))
  );
}

const isVoid = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === "object" && !Object.keys(value).length);
