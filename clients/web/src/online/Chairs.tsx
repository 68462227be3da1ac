import type { View } from "dicewright/client";
import { Die } from "../dice/Die";
import { colourOf, defaultName } from "../table/table";

/** Who has sat down so far. */
export function Chairs({ view, mine }: { view: View; mine?: number }) {
  return (
    <ol class="chairs felt" aria-label="Seats" aria-live="polite">
      {view.seats.map(({ seat, taken, name, computer }) => (
        <li key={seat} class={colourOf(seat)}>
          <span class={taken ? "" : "ghost"}>
            <Die face={(seat % 6) + 1} />
          </span>
          <bdi>{taken ? (name ?? defaultName(seat)) : "Free seat"}</bdi>
          <small>{computer ? `${computer} computer` : seat === mine && "you"}</small>
        </li>
      ))}
    </ol>
  );
}
