/** What a view of a table says beyond its fields. */

import type { View } from "dicewright/client";
import { type Summary, summarise } from "../table/summary";
import { namesOf } from "../table/table";
import { inkOf } from "../words";

export const freeSeats = (view: Pick<View, "seats">) => view.seats.filter((seat) => !seat.taken).length;

/** Whether the table was cancelled, or expired, before its game began. */
export const neverStarted = (view: { status: string; seats: View["seats"] }) =>
  view.status === "finished" && freeSeats(view) > 0;

/** Whoever came for a stranger must not take a computer for one, nor one for a computer. */
function amongStrangers({ computer, name = "" }: View["seats"][number]): { name: string } {
  if (computer) return { name: "Computer" };
  return { name: /computer/i.test(inkOf(name).normalize("NFKC")) ? `Player “${name.trim()}”` : name };
}

export const namesAt = ({ seats, queue }: Pick<View, "seats" | "queue">) =>
  namesOf(queue ? seats.map(amongStrangers) : seats);

export function summaryOf(view: View): Summary {
  return { ...summarise(view, namesAt(view), view.seats), waiting: freeSeats(view) || undefined };
}
