/** What a view of a table says beyond its fields. */

import type { View } from "dicewright/client";
import { type Summary, summarise } from "../table/summary";
import { namesOf } from "../table/table";

export const freeSeats = (view: View) => view.seats.filter((seat) => !seat.taken).length;

/** Whether the table was cancelled, or expired, before its game began. */
export const neverStarted = (view: View) => view.status === "finished" && freeSeats(view) > 0;

export function summaryOf(view: View): Summary {
  return { ...summarise(view, namesOf(view.seats), view.seats), waiting: freeSeats(view) || undefined };
}
