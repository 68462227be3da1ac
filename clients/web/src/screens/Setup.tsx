import type { CatalogueEntry } from "dicewright";
import { NotFound } from "dicewright/client";
import { useState } from "preact/hooks";
import { go } from "../browser/address";
import { myName } from "../browser/preferences";
import { Die } from "../dice/Die";
import { familyOf, games, isBuiltIn, nameParts } from "../games";
import { newGame } from "../local/saved";
import { openRoundDevice, openTable } from "../online/sitting";
import { useAttempt } from "../parts/attempt";
import { Heading } from "../parts/Heading";
import { Notice } from "../parts/Notice";
import { explain } from "../service";
import { choicesFor, choose, clearTable, entered } from "../setup/choices";
import { HouseRules } from "../setup/HouseRules";
import { isHosted, MODES, modesOf, type Plan, type Seat, seatsFor } from "../setup/plan";
import { Seats } from "../setup/Seats";
import { Rules } from "../table/Rules";
import { visible } from "../words";

function reason(error: unknown, game: CatalogueEntry): string {
  if (!(error instanceof NotFound)) return explain(error);
  return `This server hosts no online tables. ${isBuiltIn(game.id) ? "Pick another way to play" : "This game needs one"}.`;
}

export function Setup({ game, wanted }: { game: CatalogueEntry; wanted?: string }) {
  const modes = modesOf(game);
  // A way to play that this game lacks is still wanted for the next.
  const [wish, setWish] = useState(wanted);
  const plan: Plan = { ...choicesFor(game), mode: modes.find((known) => known === wish) ?? modes[0] };
  const { attempt, busy, trouble } = useAttempt((error) => reason(error, game));
  const entries = entered.value ?? { seats: [{ name: myName.get() }] };
  const [family, variant] = nameParts(game.id);

  function change({ mode, ...edits }: Partial<Plan>, players = entered.value) {
    if (mode) setWish(mode);
    choose(game, edits);
    entered.value = players;
    trouble.clear();
  }

  function submit(event: Event) {
    event.preventDefault();
    const seats = seatsFor(game, plan.mode, entries);
    if (seats.every((seat) => seat.computer)) return trouble.tell("Leave at least one seat for a person.");
    void attempt(
      () => begin(game, seats, plan),
      (address) => {
        clearTable();
        go(address);
      },
    );
  }

  return (
    <div class={`setup ${familyOf(game.id)}`}>
      <Heading above={variant && family}>{variant ?? family}</Heading>
      <nav class="tools" aria-label="Other games">
        {games.value.map(({ id }) => (
          <a key={id} class="chip" href={`#/new/${id}/${wish ?? plan.mode}`} aria-current={id === game.id && "page"}>
            {nameParts(id).at(-1)}
          </a>
        ))}
      </nav>
      <form class="panel" onSubmit={submit}>
        <fieldset class="modes">
          <legend>How will you play?</legend>
          {modes.map((mode) => (
            <label key={mode}>
              <input type="radio" name="mode" checked={plan.mode === mode} onChange={() => change({ mode })} />
              <Die face={MODES[mode].face} />
              <strong>{MODES[mode].name}</strong> <small>{MODES[mode].about}</small>
            </label>
          ))}
        </fieldset>
        <Seats game={game} mode={plan.mode} entries={entries} change={(players) => change({}, players)} />
        <HouseRules game={game} plan={plan} change={change} />
        <Notice>{trouble.text.value}</Notice>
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
async function begin(game: CatalogueEntry, seats: Seat[], plan: Plan): Promise<string> {
  const { mode, options, seed } = plan;
  if (!seats[0].computer) myName.set(visible(seats[0].name));
  if (mode === "online") return `table/${await openTable(game.id, seats, plan)}`;
  if (isHosted(game, mode)) return `table/${await openRoundDevice(game.id, seats, options)}`;
  const dice = mode === "real" ? { table_dice: true } : { seed: seed || undefined };
  return `game/${newGame({ game: game.id, options, ...dice }, seats)}`;
}
