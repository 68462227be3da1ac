/** What this browser keeps of online tables. */

import type { Ticket } from "dicewright/client";
import { replace } from "../browser/address";
import { Shelf } from "../browser/storage";

const MOST_TABLES = 200;

export interface SavedSeat {
  /** The seat's token, and all that is needed to check the game. */
  ticket: Ticket;
  game: string;
  name: string;
  over: boolean;
  /** For whoever opened the table. */
  hostToken?: string;
  /** The key of the seat taken at the rematch. */
  next?: string;
}

/** By "SESSION/SLOT". The slot counts this browser's seats at that table, so that each tab can have its own. */
export const savedSeats = new Shelf<SavedSeat>("seat", ({ ticket, game, name }) =>
  [ticket.session, game, name].every((text) => typeof text === "string"),
);

export const seatsAt = (session: string) => savedSeats.all().filter(({ data }) => data.ticket.session === session);

interface SavedTable {
  invite?: string;
  /** As seen before the game ended. It is a watcher's only evidence. */
  commitment?: string;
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
