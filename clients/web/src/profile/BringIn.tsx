import { type NewPlayer, Unauthorized } from "dicewright/client";
import { useState } from "preact/hooks";
import { useAttempt } from "../parts/attempt";
import { Field } from "../parts/Field";
import { Notice } from "../parts/Notice";
import { service } from "../service";
import { explainForPlayer } from "../strangers/profiles";
import { become, me, savedPlayers } from "../strangers/saved";
import { inkOf, tamed, visible } from "../words";

const UNKNOWN =
  "This server knows no profile with that code. See that you have all of it, and that it is for this site.";

/** Takes in a profile from another device. */
export function BringIn() {
  const [code, setCode] = useState("");
  const { attempt, busy, trouble } = useAttempt((error) =>
    error instanceof Unauthorized ? UNKNOWN : explainForPlayer(error),
  );
  const present = me();
  function submit(event: Event) {
    event.preventDefault();
    const token = inkOf(code);
    if (!/^[\w-]{1,200}$/.test(token)) return trouble.tell(UNKNOWN);
    if (token === present?.token) return trouble.tell("That is the profile which is in use here already.");
    void attempt(
      () => service.getPlayer(token),
      (profile) => become({ ...profile, token }),
    );
  }
  return (
    <section class="panel" aria-label="Bring a profile here">
      <h2>Bring a profile here</h2>
      {present && <p>Your present profile stays on this device, and you can switch back to it.</p>}
      <form class="link" onSubmit={submit}>
        <Field label="Code from another device" about="There, it is under “Your profile”.">
          <input
            type="password"
            autoComplete="off"
            required
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </Field>
        <button type="submit" aria-disabled={busy}>
          Use this profile
        </button>
      </form>
      <Notice>{trouble.text.value}</Notice>
    </section>
  );
}

const labelOf = ({ name, user }: NewPlayer) => tamed(visible(name)) || user;

/** Those that another has taken the place of. */
export function OtherProfiles() {
  const others = savedPlayers.all().filter(({ id }) => id !== me()?.user);
  if (!others.length) return null;
  return (
    <section class="panel" aria-label="Other profiles">
      <h2>Also on this device</h2>
      {others.map(({ id, data }) => (
        <button key={id} type="button" onClick={() => become(data)}>
          <span>
            Switch to <bdi>{labelOf(data)}</bdi>
          </span>
        </button>
      ))}
    </section>
  );
}
