import { Unauthorized, type View } from "dicewright/client";
import { useState } from "preact/hooks";
import { replace } from "../browser/address";
import { myName } from "../browser/preferences";
import { familyOf, gameOf, goalOf, nameOf } from "../games";
import { AtTable } from "../online/AtTable";
import { Chairs } from "../online/Chairs";
import { ClockWarning } from "../online/Clock";
import { OwnSeats } from "../online/OwnSeats";
import { OnlineTable } from "../online/online-table";
import { savedTables, seatsAt } from "../online/saved";
import { sitDown } from "../online/sitting";
import { useAttempt } from "../parts/attempt";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { useLifetime } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { explain } from "../service";
import { Rules } from "../table/Rules";
import { visible } from "../words";

const BAD_INVITE = "The invite is missing or wrong. Ask for the link again, and open all of it.";

export function Join({ id }: { id: string }) {
  const table = useLifetime((closed) => new OnlineTable(id, "", closed));
  return <AtTable table={table}>{(view) => <Invitation table={table} view={view} />}</AtTable>;
}

function Invitation({ table, view }: { table: OnlineTable; view: View }) {
  const { id, state } = view;
  const { attempt, busy, trouble } = useAttempt((error) =>
    error instanceof Unauthorized ? BAD_INVITE : explain(error),
  );
  // While one's own join is on its way, the table's news of it is no news.
  const [status, held] = busy ? ["waiting", []] : [view.status, seatsAt(id)];
  const [name, setName] = useState(held.length ? "" : myName.get());
  const invite = savedTables.get(id)?.invite;
  const game = gameOf(state.game);
  const welcome = invite ? "There is a seat for you" : "This table is waiting for players";
  const heading = status === "waiting" ? welcome : status === "playing" ? "The game has begun" : "The game is over";
  // An app can send a new invite to a player who has lost their device.
  const canComeBack =
    status === "playing" && invite && !held.length && !view.lockstep && view.seats.some((it) => it.user);
  const refusal = (status === "waiting" || canComeBack) && (invite || held.length ? trouble.text.value : BAD_INVITE);

  function submit(event: Event) {
    event.preventDefault();
    if (!invite) return;
    if (!held.length) myName.set(visible(name));
    void attempt(
      () => sitDown(id, invite, { game: state.game, name }, view.lockstep),
      (key) => replace(`table/${key}`),
    );
  }

  return (
    <div class={`narrow ${familyOf(state.game)}`}>
      <Heading above={nameOf(state.game)}>{heading}</Heading>
      <p class="lead">{goalOf(state.game, state.options)}</p>
      <Chairs table={table} view={view} />
      <form class="panel" onSubmit={submit}>
        {status === "waiting" && <ClockWarning view={view} />}
        {status === "waiting" && invite && (
          <div class="link">
            <Field label="Your name" about="Everyone at the table sees it.">
              <input maxLength={40} value={name} onInput={(event) => setName(event.currentTarget.value)} />
            </Field>
            <button type="submit" class={held.length ? "" : "primary"} aria-disabled={busy}>
              {held.length ? "Take another seat" : "Take a seat"}
            </button>
          </div>
        )}
        {canComeBack && (
          <button type="submit" class="primary" aria-disabled={busy}>
            Take my seat back
          </button>
        )}
        <Notice>{table.trouble.value || refusal}</Notice>
        <p class="row">
          {held.length > 0 && <OwnSeats id={id} />}
          <a class={status === "waiting" || held.length || canComeBack ? "" : "button primary"} href={`#/watch/${id}`}>
            Just watch
          </a>
        </p>
        {game && (
          <details>
            <summary>How to play</summary>
            <Rules game={game} options={state.options} />
          </details>
        )}
      </form>
    </div>
  );
}
