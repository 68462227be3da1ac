import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Field } from "../parts/Field";
import { visible } from "../words";

const WHO_SEES = "Strangers see it at the table, and anybody can see it on the public ladder.";

interface Props {
  name?: string;
  busy: boolean;
  /** Whether the player has no profile yet, and may make one without a name. */
  isFirst?: boolean;
  submit(name: string | undefined): void;
  /** The button's words. */
  children: ComponentChildren;
}

/** The only place where a public name is typed. The name for private tables is never offered here. */
export function NameForm({ name = "", busy, isFirst, submit, children }: Props) {
  const [typed, setTyped] = useState(name);
  function send(event: Event) {
    event.preventDefault();
    submit(visible(typed) || undefined);
  }
  return (
    <form class="link" onSubmit={send}>
      <Field label="Your public name" about={isFirst ? `${WHO_SEES} You may leave it blank.` : WHO_SEES}>
        <input
          maxLength={40}
          autoComplete="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <button type="submit" class={isFirst ? "primary" : ""} aria-disabled={busy}>
        {children}
      </button>
    </form>
  );
}
