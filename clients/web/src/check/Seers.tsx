import type { Roll } from "dicewright";

/** A blank `seen_by` without the mark for nobody is one that was left out. */
export const isSecret = ({ seen_by, seen_by_nobody }: Roll) => Boolean(seen_by?.length || seen_by_nobody);

/** Who saw a roll as it fell. */
export function Seers({ roll, names }: { roll: Roll; names: string[] }) {
  if (!isSecret(roll)) return "everybody";
  if (!roll.seen_by?.length) return "nobody";
  return roll.seen_by.map((seat, at) => [at > 0 && ", ", <bdi key={seat}>{names[seat] ?? `Seat ${seat}`}</bdi>]);
}
