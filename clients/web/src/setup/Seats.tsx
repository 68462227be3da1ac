import type { CatalogueEntry } from "dicewright";
import { colourOf, LEVELS, type Level, namesOf } from "../table/table";
import { title } from "../words";
import { allowsComputer, type Entries, fewestSeats, isHosted, type Mode, seatsFor } from "./plan";

interface Props {
  game: CatalogueEntry;
  mode: Mode;
  entries: Entries;
  change(entries: Entries): void;
}

export function Seats({ game, mode, entries, change }: Props) {
  const seats = seatsFor(game, mode, entries);
  const edit = (at: number, edits: Entries["seats"][number]) => {
    const edited = [...entries.seats];
    edited[at] = { ...edited[at], ...edits };
    change({ ...entries, seats: edited });
  };
  const resize = (count: number) => change({ seats: entries.seats.slice(0, count), count });
  // Guests name themselves, and the server's computers have no names.
  const isUnnamed = (at: number) => (mode === "online" ? at > 0 : isHosted(game, mode) && seats[at].computer);
  const names = namesOf(seats.map((seat, at) => (isUnnamed(at) ? {} : seat)));
  return (
    <fieldset class="seats">
      <legend>Who is playing?</legend>
      {seats.map((seat, at) => (
        <div key={at} class={`seat ${colourOf(at)}`}>
          {isUnnamed(at) ? (
            <span class="unnamed">{seat.computer ? names[at] : "Whoever you invite"}</span>
          ) : (
            <input
              aria-label={`Name of player ${at + 1}`}
              placeholder={names[at]}
              maxLength={40}
              autoComplete="off"
              value={seat.name}
              onInput={(event) => edit(at, { name: event.currentTarget.value })}
            />
          )}
          {allowsComputer(mode, at) && (
            <select
              aria-label={`Who plays as player ${at + 1}`}
              value={seat.computer ?? "person"}
              onChange={(event) => edit(at, { who: event.currentTarget.value as Level | "person" })}
            >
              <option value="person">Person</option>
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
            onClick={() => resize(seats.length + 1)}
          >
            Add a player
          </button>
          <button
            type="button"
            class="chip"
            disabled={seats.length <= fewestSeats(game, mode)}
            onClick={() => resize(seats.length - 1)}
          >
            Remove one
          </button>
        </p>
      )}
    </fieldset>
  );
}
