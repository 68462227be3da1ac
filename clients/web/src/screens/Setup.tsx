import type { CatalogueEntry } from "dicewright";
import { NotFound } from "dicewright/client";
import { useState } from "preact/hooks";
import { go } from "../browser/address";
import { myName } from "../browser/preferences";
import { Die } from "../dice/Die";
import { familyOf, games, nameParts } from "../games";
import { newGame } from "../local/saved";
import { openTable } from "../online/sitting";
import { Heading } from "../parts/Heading";
import { explain } from "../service";
import { HouseRules } from "../setup/HouseRules";
import { MODES, type Mode, modesOf, type Plan, seatsFor } from "../setup/plan";
import { Seats } from "../setup/Seats";
import { Rules } from "../table/Rules";
import { defaultName } from "../table/table";

export function Setup({ game, wanted }: { game: CatalogueEntry; wanted?: string }) {
  const modes = modesOf(game);
  const [plan, setPlan] = useState((): Plan => {
    const mode = modes.find((known) => known === wanted) ?? modes[0];
    const seats = seatsFor(game, mode, [{ name: myName.get() }]);
    return { mode, seats, options: game.defaults, seed: "", seconds: 0, onTimeout: "move" };
  });
  const [trouble, setTrouble] = useState("");
  const [busy, setBusy] = useState(false);
  const change = (edits: Partial<Plan>) => setPlan((before) => ({ ...before, ...edits }));
  const choose = (mode: Mode) => change({ mode, seats: seatsFor(game, mode, plan.seats) });
  const [family, variant] = nameParts(game.id);

  async function submit(event: Event) {
    event.preventDefault();
    if (busy) return;
    if (plan.seats.every((seat) => seat.computer)) return setTrouble("Leave at least one seat for a person.");
    setBusy(true);
    try {
      go(await begin(game, plan));
    } catch (error) {
      setTrouble(
        error instanceof NotFound ? "This server hosts no online tables. Pick another way to play." : explain(error),
      );
      setBusy(false);
    }
  }

  return (
    <div class={`setup ${familyOf(game.id)}`}>
      <Heading above={variant && family}>{variant ?? family}</Heading>
      <nav class="tools" aria-label="Other games">
        {games.value.map(({ id }) => (
          <a key={id} class="chip" href={`#/new/${id}/${plan.mode}`} aria-current={id === game.id && "page"}>
            {nameParts(id).at(-1)}
          </a>
        ))}
      </nav>
      <form class="panel" onSubmit={submit}>
        <fieldset class="modes">
          <legend>How will you play?</legend>
          {modes.map((mode) => (
            <label key={mode}>
              <input type="radio" name="mode" checked={plan.mode === mode} onChange={() => choose(mode)} />
              <Die face={MODES[mode].face} />
              <strong>{MODES[mode].name}</strong> <small>{MODES[mode].about}</small>
            </label>
          ))}
        </fieldset>
        <Seats game={game} mode={plan.mode} seats={plan.seats} change={(seats) => change({ seats })} />
        <HouseRules game={game} plan={plan} change={change} />
        <div role="alert">{trouble && <p class="notice">{trouble}</p>}</div>
        <button type="submit" class="primary" aria-disabled={busy}>
          {plan.mode === "online" ? "Open the table" : "Start the game"}
        </button>
      </form>
      <section class="rules">
        <h2>How to play</h2>
        <Rules game={game} />
      </section>
    </div>
  );
}

/** Starts the game, and returns its address. */
async function begin(game: CatalogueEntry, plan: Plan): Promise<string> {
  const { mode, seats, options, seed } = plan;
  if (!seats[0].computer) myName.set(seats[0].name.trim());
  if (mode === "online") return `table/${await openTable(game.id, plan)}`;
  const players = seats.map(({ name, computer }, at) => ({ name: name.trim() || defaultName(at), computer }));
  const dice = mode === "real" ? { table_dice: true } : { seed: seed || undefined };
  return `game/${newGame({ game: game.id, options, ...dice }, players)}`;
}
