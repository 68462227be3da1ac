/** What this browser keeps of online tables. */

import type { Ticket, View } from "dicewright/client";
import { replace } from "../browser/address";
import { Shelf } from "../browser/storage";
import type { Summary } from "../table/summary";
import { neverStarted, summaryOf } from "./views";

const MOST_TABLES = 200;

export interface SavedSeat {
  /** The seat's token, and all that is needed to check the game. */
  ticket: Ticket;
  game: string;
  name: string;
  over: boolean;
  /** For whoever opened the table. */
  hostToken?: string;
  /** Whether the table's people all play at this device, and pass it round. */
  shared?: boolean;
  /** The key of the seat taken at the rematch. */
  next?: string;
  summary?: Summary;
  /** The profile whose seat it is, at a queue's table. */
  user?: string;
  /** The queue that made the table. */
  queue?: string;
}

/** By "SESSION/SLOT". The slot tells this browser's seats at that table apart, so that each tab can have its own. */
export const savedSeats = new Shelf<SavedSeat>("seat", ({ ticket, game, name }) =>
  [ticket.session, game, name].every((text) => typeof text === "string"),
);

export const seatsAt = (session: string) => savedSeats.all().filter(({ data }) => data.ticket.session === session);

/** The keys of the seats that pass this device round at a table, by seat. */
export const sharedSeatsAt = (session: string): Record<number, string> =>
  Object.fromEntries(seatsAt(session).flatMap(({ id, data }) => (data.shared ? [[data.ticket.seat, id]] : [])));

/** The key of the seat whose rematch is that table. */
export const seatBefore = (session: string) =>
  savedSeats.all().find(({ data }) => data.next?.startsWith(`${session}/`))?.id;

/** The saved seat, unless another tab has given it up. Its key may then be another seat's. */
function seatOf(key: string, ticket: Ticket): SavedSeat | undefined {
  const seat = savedSeats.get(key);
  return seat?.ticket.player_seed === ticket.player_seed ? seat : undefined;
}

/** Only a real change is written, so that the record's date is that of the game. */
export function amendSeat(key: string, ticket: Ticket, changes: Partial<SavedSeat>): void {
  const seat = seatOf(key, ticket);
  const amended = seat && { ...seat, ...changes };
  if (amended && JSON.stringify(amended) !== JSON.stringify(seat)) savedSeats.put(key, amended);
}

/** Where the seat is `unattended`, another tab may be playing it, and only that one knows what the player did. */
export function saveTicket(key: string, ticket: Ticket, unattended: boolean): void {
  const stored = unattended && seatOf(key, ticket)?.ticket;
  const theirs = stored && { sent: stored.sent, resigned: stored.resigned, caught: stored.caught ?? ticket.caught };
  amendSeat(key, ticket, { ticket: { ...ticket, ...theirs } });
}

export function removeSeat(key: string, ticket: Ticket): void {
  if (seatOf(key, ticket)) savedSeats.remove(key);
}

/** Brings a saved seat up to date with its table. Says whether it is still a seat at a game, played or to come. */
export function noteView(key: string, ticket: Ticket, view: View): boolean {
  const { seat = 0, left, seen, caught } = ticket;
  // The server must not be able to make this browser throw evidence away.
  if ((left || neverStarted(view)) && !seen.length && !caught?.length) {
    removeSeat(key, ticket);
    return false;
  }
  const summary = summaryOf(view);
  amendSeat(key, ticket, { summary, name: summary.names[seat], over: Boolean(view.result) });
  return true;
}

interface SavedTable {
  invite?: string;
  /** As seen before the game ended. It is a watcher's only evidence. */
  commitment?: string;
  /** How many moves had been made by then. */
  since?: string;
}

export const savedTables = new Shelf<SavedTable>("table", (data) =>
  Object.values(data).every((value) => typeof value === "string"),
);

export function rememberTable(id: string, more: SavedTable): void {
  savedTables.put(id, { ...savedTables.get(id), ...more });
  savedTables.trim(MOST_TABLES, () => true);
}

/** An invite comes as `#/join/SESSION/INVITE`. It is kept here, and not left in the address bar or the history. */
export function takeInviteFromAddress([screen, id, invite]: string[]): void {
  if (screen !== "join" || !invite) return;
  rememberTable(id, { invite });
  replace(`join/${id}`);
}
