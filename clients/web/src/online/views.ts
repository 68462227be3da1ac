/** What a view of a table says beyond its fields. */

import type { View } from "dicewright/client";
import { type Summary, summarise } from "../table/summary";
import { namesOf } from "../table/table";

export const freeSeats = (view: Pick<View, "seats">) => view.seats.filter((seat) => !seat.taken).length;

/** Whether the table was cancelled, or expired, before its game began. */
export const neverStarted = (view: { status: string; seats: View["seats"] }) =>
  view.status === "finished" && freeSeats(view) > 0;

/** Whoever came for a stranger must not take a computer for one, so there it gets no person's name. */
export const namesAt = ({ seats, queue }: Pick<View, "seats" | "queue">) =>
  namesOf(seats.map((seat) => (queue && seat.computer ? { name: "Computer" } : seat)));

export function summaryOf(view: View): Summary {
  return { ...summarise(view, namesAt(view), view.seats), waiting: freeSeats(view) || undefined };
}
