import type { ComponentChildren } from "preact";
import { colourOf, type Player } from "../table/table";
import { count } from "../words";
import type { LaidDie } from "./layout";

interface Props {
  dice: LaidDie[];
  players: Player[];
  /** The seat to move. */
  mover?: number;
  draw(die: LaidDie): ComponentChildren;
}

/** The dice that lie loose, and then each seat's own under its name. */
export function Cups({ dice, players, mover, draw }: Props) {
  const heldBy = (seat?: number) => dice.filter((die) => die.seat === seat);
  const loose = heldBy(undefined);
  const cups = players.map(({ name }, seat) => ({ name, seat, held: heldBy(seat) })).filter(({ held }) => held.length);
  const open = cups.filter(({ held }) => held.some(({ hidden }) => !hidden));
  const all = (held: LaidDie[]) => {
    const down = held.filter(({ hidden }) => hidden).length;
    return (
      <>
        {held.map(draw)}
        {down > 0 && <span class="unseen">{count(down, "die", "dice")} face down</span>}
      </>
    );
  };
  return (
    <>
      {(loose.length > 0 || !cups.length) && <div class={`heap ${dice.length > 15 ? "large" : ""}`}>{all(loose)}</div>}
      {cups.length > 0 && (
        <ul class={`cups ${open.length === 1 ? "one-open" : ""}`} aria-label="Each player’s dice">
          {cups.map((cup) => (
            <li
              key={cup.seat}
              class={`cup ${colourOf(cup.seat)} ${open.includes(cup) ? "open" : ""}`}
              aria-current={cup.seat === mover}
            >
              <bdi class="name">{cup.name}</bdi>
              <div>{all(cup.held)}</div>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
