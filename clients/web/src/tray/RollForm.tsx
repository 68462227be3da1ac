import { REPEATS } from "../browser/taps";
import { Die } from "../dice/Die";
import { Field } from "../parts/Field";
import { visible } from "../words";
import { draft, type Edge, edgeOf, hasD20, withDie, withEdge } from "./draft";

const USUAL = [4, 6, 8, 10, 12, 20, 100];
const EDGES: Record<string, Edge> = { Advantage: "adv", Disadvantage: "dis" };
const READY_MADE = { "Ability score": "4d6kh3", Fate: "4dF" };

export function RollForm({ roll }: { roll(text: string, label: string): void }) {
  const { text, label, rolled } = draft.value;
  const write = (text: string) => {
    draft.value = { text, label, rolled: false };
  };

  function submit(event: Event) {
    event.preventDefault();
    // The label goes, or the next roll would look like a second try at the same thing.
    draft.value = { text, label: "", rolled: true };
    roll(text, visible(label));
  }

  return (
    <form class="panel roll-form" aria-label="Roll" onSubmit={submit}>
      <fieldset class="usual" aria-label="Add a die">
        {USUAL.map((sides) => (
          <button
            key={sides}
            type="button"
            class="bare"
            data-repeats={REPEATS.freely}
            onClick={() => write(withDie(rolled ? "" : text, `d${sides}`))}
          >
            <Die sides={sides} />d{sides}
          </button>
        ))}
      </fieldset>
      <div class="tools">
        {Object.entries(EDGES).map(([name, edge]) => (
          <button
            key={name}
            type="button"
            class="chip"
            aria-pressed={edgeOf(text) === edge}
            onClick={() => write(withEdge(rolled && !hasD20(text) ? "" : text, edge))}
          >
            {name}
          </button>
        ))}
        {Object.entries(READY_MADE).map(([name, made]) => (
          <button key={name} type="button" class="chip" onClick={() => write(made)}>
            {name}
          </button>
        ))}
      </div>
      <div class="boxes">
        <Field label="Notation">
          <input
            value={text}
            placeholder="1d20+5"
            required
            autoComplete="off"
            autoCapitalize="off"
            autoCorrect="off"
            spellcheck={false}
            onInput={(event) => write(event.currentTarget.value)}
          />
        </Field>
        <Field label="Label">
          <input
            value={label}
            placeholder="What is it for?"
            autoComplete="off"
            dir="auto"
            onInput={(event) => {
              draft.value = { text, rolled, label: event.currentTarget.value };
            }}
          />
        </Field>
        <button type="submit" class="primary" data-repeats={REPEATS.steadily}>
          Roll
        </button>
      </div>
    </form>
  );
}
