import type { Action, Description } from "dicewright";
import { colourOf, type Player } from "../table/table";
import { title } from "../words";
import { shortNames } from "./short-names";

// A longer card is cut in two, and the halves stand side by side where there is room.
const MOST_ROWS = 8;

interface Props {
  rows: Description["rows"];
  players: Player[];
  /** The seat whose cells can be pressed, if any can. */
  chooser?: number;
  /** The move that gets the focus. */
  first?: Action;
  /** The move whose cell was pressed. */
  chosen?: Action;
  /** Whether the game has moved on since these rows. */
  outdated?: boolean;
  labelOf(action: Action): string;
  choose(action: Action): void;
}

/** A game's table of scores. Pressing a cell chooses the move that fills it. */
export function ScoreCard({ rows, players, chooser, first, chosen, outdated, labelOf, choose }: Props) {
  const cut = Math.floor(rows.length / 2);
  const halves = rows.length > MOST_ROWS ? [rows.slice(0, cut), rows.slice(cut)] : [rows];
  const heads = shortNames(players.map(({ name }) => name));
  return (
    <section class="score-card" aria-label="Score card" style={{ "--seats": players.length }}>
      {outdated && <p class="quiet">This card is out of date.</p>}
      {halves.map((half, part) => (
        <table key={part}>
          <thead>
            <tr>
              <td />
              {players.map(({ name }, seat) => (
                <th key={seat} scope="col" class={colourOf(seat)} title={name}>
                  <bdi aria-hidden>{heads[seat]}</bdi>
                  <span class="unseen">{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {half.map(({ name, cells, action, offer }, at) => (
              <tr key={at}>
                <th scope="row">{title(name)}</th>
                {cells.map((cell, seat) => (
                  <td key={seat}>
                    {action && seat === chooser ? (
                      <button
                        type="button"
                        class={offer === "0" ? "bare offer nil" : "bare offer"}
                        aria-label={labelOf(action)}
                        aria-pressed={action === chosen}
                        data-first={action === first}
                        onClick={() => choose(action)}
                      >
                        {offer ?? "+"}
                      </button>
                    ) : (
                      cell
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </section>
  );
}
