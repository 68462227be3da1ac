import type { CatalogueEntry, Options } from "dicewright";
import { Field } from "../parts/Field";
import { duration, spoken, title } from "../words";
import { clockOf, isHosted, type Plan } from "./plan";

const CLOCKS = [0, 15, 30, 60, 300, 86_400];
const LOCKSTEP =
  "Nobody can know a roll in advance, not even this server. But everybody must stay online, with this page open, for the whole game.";
const NO_LOCKSTEP = "Not for a game with secrets: in lockstep everybody can work out every roll.";

interface Props {
  game: CatalogueEntry;
  plan: Plan;
  change(edits: Partial<Plan>): void;
}

/** The game's own options, as its catalogue entry lists them, and then the clock or the seed. */
export function HouseRules({ game, plan, change }: Props) {
  const set = (name: string, value: unknown) => change({ options: { [name]: value } });
  return (
    <fieldset class="fields">
      <legend>House rules</legend>
      {game.options.map(({ name, type, description, min, max }) => (
        <Field key={name} label={title(name)} about={spoken(description)}>
          {type === "boolean" ? (
            <input
              type="checkbox"
              checked={Boolean(plan.options[name as keyof Options])}
              onChange={(event) => set(name, event.currentTarget.checked)}
            />
          ) : (
            <input
              type="number"
              required
              min={min}
              max={max}
              defaultValue={String(plan.options[name as keyof Options])}
              onInput={({ currentTarget: input }) => input.validity.valid && set(name, input.valueAsNumber)}
            />
          )}
        </Field>
      ))}
      {plan.mode === "online" && (
        <Field label="Lockstep" about={game.hidden ? NO_LOCKSTEP : LOCKSTEP}>
          <input
            type="checkbox"
            checked={plan.lockstep}
            disabled={game.hidden}
            onChange={(event) => change({ lockstep: event.currentTarget.checked })}
          />
        </Field>
      )}
      {plan.mode === "online" && (
        <Field
          label="Clock"
          about={`The time for each move.${plan.lockstep ? " Whoever is away for longer is out." : ""}`}
        >
          <select
            value={clockOf(plan)?.seconds ?? 0}
            onChange={(event) => change({ seconds: Number(event.currentTarget.value) })}
          >
            {CLOCKS.filter((seconds) => seconds || !plan.lockstep).map((seconds) => (
              <option key={seconds} value={seconds}>
                {seconds ? duration(seconds) : "No clock"}
              </option>
            ))}
          </select>
        </Field>
      )}
      {plan.mode === "online" && plan.seconds > 0 && !plan.lockstep && (
        <Field label="Out of time" about="What happens to a player who is too slow.">
          <select
            value={plan.onTimeout}
            onChange={(event) => change({ onTimeout: event.currentTarget.value as Plan["onTimeout"] })}
          >
            <option value="move">A move is made</option>
            <option value="resign">The player resigns</option>
          </select>
        </Field>
      )}
      {!isHosted(game, plan.mode) && plan.mode !== "real" && (
        <Field label="Seed" about="The same seed and moves give the same dice.">
          <input
            placeholder="A fresh one"
            autoComplete="off"
            autoCapitalize="off"
            value={plan.seed}
            onInput={(event) => change({ seed: event.currentTarget.value })}
          />
        </Field>
      )}
    </fieldset>
  );
}
