import type { NewPlayer } from "dicewright/client";
import { useState } from "preact/hooks";
import { CopyButton } from "../parts/CopyButton";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Field";

/** The token is shown as a code, and not as a link, which would stay in histories and previews. */
export function MoveOut({ player: { token } }: { player: NewPlayer }) {
  const [shown, setShown] = useState(false);
  return (
    <section class="panel" aria-label="Another device">
      <h2>Move to another device</h2>
      <p>
        Your profile has no password, only a secret code that this browser keeps. Whoever has the code can play as you,
        and erase you. Save it somewhere safe: if this browser clears its storage, it is the only way back.
      </p>
      <button type="button" onClick={() => setShown(true)}>
        Show my secret code
      </button>
      {shown && (
        <Dialog title="Your secret code" close={() => setShown(false)}>
          <p class="warning">
            <strong>Give it to nobody.</strong> It cannot be changed, and whoever has it is you.
          </p>
          <div class="link">
            <Field label="Secret code">
              <input readOnly value={token} onFocus={(event) => event.currentTarget.select()} />
            </Field>
            <CopyButton text={token} label="Copy the code" />
          </div>
          <p>
            On the other device, open this site, follow <strong>I have a profile</strong> and paste the code. Your name,
            ratings and past games go with it. A game that has begun must be finished here.
          </p>
        </Dialog>
      )}
    </section>
  );
}
