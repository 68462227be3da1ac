import type { CatalogueEntry } from "dicewright";
import { colourOf, defaultName, LEVELS, type Level } from "../table/table";
import { title } from "../words";
import { fewestSeats, type Mode, newSeat, type Seat } from "./plan";

interface Props {
  game: CatalogueEntry;
  mode: Mode;
  seats: Seat[];
  change(seats: Seat[]): void;
}

export function Seats({ game, mode, seats, change }: Props) {
  const edit = (at: number, edits: Partial<Seat>) =>
    change(seats.map((seat, n) => (n === at ? { ...seat, ...edits } : seat)));
  const withComputers = mode !== "alone" && mode !== "real";
  const online = mode === "online";
  return (
    <fieldset class="seats">
      <legend>Who is playing?</legend>
      {seats.map((seat, at) => (
        <div key={at} class={`seat ${colourOf(at)}`}>
          {online && at > 0 ? (
            <span class="unnamed">{seat.computer ? defaultName(at) : "Whoever you invite"}</span>
          ) : (
            <input
              aria-label={`Name of player ${at + 1}`}
              placeholder={defaultName(at)}
              maxLength={40}
              autoComplete="off"
              value={seat.name}
              onInput={(event) => edit(at, { name: event.currentTarget.value })}
            />
          )}
          {withComputers && !(online && at === 0) && (
            <select
              aria-label={`Who plays as player ${at + 1}`}
              value={seat.computer ?? ""}
              onChange={(event) => edit(at, { computer: (event.currentTarget.value || undefined) as Level })}
            >
              <option value="">Person</option>
              {LEVELS.map((level) => (
                <option key={level} value={level}>
                  {title(level)} computer
                </option>
              ))}
            </select>
          )}
        </div>
      ))}
      {mode !== "alone" && game.players.min < game.players.max && (
        <p class="row">
          <button
            type="button"
            class="chip"
            disabled={seats.length >= game.players.max}
            onClick={() => change([...seats, newSeat(mode)])}
          >
            Add a player
          </button>
          <button
            type="button"
            class="chip"
            disabled={seats.length <= fewestSeats(game, mode)}
            onClick={() => change(seats.slice(0, -1))}
          >
            Remove one
          </button>
        </p>
      )}
    </fieldset>
  );
}
