import type { View } from "dicewright/client";
import { savedSeats } from "../online/saved";

/** Whether a game among players who have ratings counts for them, and why not. */
export function Stakes({ view, seat }: { view: View; seat: string }) {
  if (!view.queue && !savedSeats.get(seat)?.user) return null;
  return <p class="quiet stakes">{view.queue && view.board ? "This game is rated." : `Not rated: ${whyNot(view)}.`}</p>;
}

function whyNot({ queue, seats }: View): string {
  if (!queue) return "this is a rematch";
  if (seats.some(({ computer }) => computer)) return "nobody else came, so a computer stepped in";
  return "only three games a day count between the same two players";
}
