import type { PlayerProfile } from "dicewright/client";
import { nameOf } from "../games";
import { ladderAddress } from "../strangers/queues";
import { count } from "../words";

/** The house names each queue after its game. */
export function Ratings({ ratings }: Pick<PlayerProfile, "ratings">) {
  const rows = Object.entries(ratings);
  return (
    <section class="panel" aria-label="Ratings">
      <h2>Ratings</h2>
      {!rows.length && <p class="quiet">None yet. You get one with your first rated game against a stranger.</p>}
      {rows.length > 0 && (
        <ul class="entries">
          {rows.map(([queue, { rating, games, provisional }]) => (
            <li key={queue}>
              <span class="who">
                {nameOf(queue)}
                <small>
                  {count(games, "rated game")}
                  {provisional && " · provisional"}
                </small>
              </span>
              <strong>{rating}</strong>
              <a class="chip" href={`#/${ladderAddress(queue)}`} aria-label={`Ladder of ${nameOf(queue)}`}>
                Ladder
              </a>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
