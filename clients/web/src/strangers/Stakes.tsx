import type { View } from "dicewright/client";

export const isRated = ({ queue, board }: View) => Boolean(queue && board);

/** Whether a queue's game counts for its players' ratings, and why not. */
export function Stakes({ view }: { view: View }) {
  if (!view.queue) return null;
  return <p class="quiet stakes">{isRated(view) ? "This game is rated." : `Not rated: ${whyNot(view)}.`}</p>;
}

function whyNot({ seats }: View): string {
  if (seats.some(({ computer }) => computer)) return "a computer stepped in";
  // The view does not say which limit it was.
  return "a limit was reached, such as three rated games a day between the same two players";
}
