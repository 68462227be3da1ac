import { NotFound, Unauthorized } from "dicewright/client";
import { useState } from "preact/hooks";
import { replace } from "../browser/address";
import { myName } from "../browser/preferences";
import { familyOf, gameOf, goalOf, nameOf } from "../games";
import { Chairs } from "../online/Chairs";
import { savedTables, seatsAt } from "../online/saved";
import { sitDown } from "../online/sitting";
import { DeadEnd, Expired } from "../parts/DeadEnd";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { useAnswer } from "../parts/lifetime";
import { explain, service } from "../service";
import { Rules } from "../table/Rules";
import { duration } from "../words";

const BAD_INVITE = "The invite is missing or wrong. Ask for the link again, and open all of it.";

export function Join({ id }: { id: string }) {
  const { answer: view, error } = useAnswer(() => service.getSession(id), id);
  const [name, setName] = useState(seatsAt(id).length ? "" : myName.get());
  const [trouble, setTrouble] = useState("");
  const [busy, setBusy] = useState(false);
  if (error instanceof NotFound) return <Expired />;
  if (error) return <DeadEnd title="No word from the table">{explain(error)}</DeadEnd>;
  if (!view) return <p class="loading">Finding the table…</p>;

  const { state, status, clock } = view;
  const game = gameOf(state.game);
  const held = seatsAt(id);

  async function submit(event: Event) {
    event.preventDefault();
    const invite = savedTables.get(id)?.invite;
    if (!invite) return setTrouble(BAD_INVITE);
    if (busy) return;
    setBusy(true);
    try {
      if (!held.length) myName.set(name.trim());
      replace(`table/${await sitDown(id, invite, { game: state.game, name: name.trim() })}`);
    } catch (refusal) {
      setTrouble(refusal instanceof Unauthorized ? BAD_INVITE : explain(refusal));
      setBusy(false);
    }
  }

  return (
    <div class={`narrow ${familyOf(state.game)}`}>
      <Heading above={nameOf(state.game)}>
        {status === "waiting"
          ? "There is a seat for you"
          : status === "playing"
            ? "The game has begun"
            : "The game is over"}
      </Heading>
      <p class="lead">
        {goalOf(state.game, state.options)} {clock && `Each move has ${duration(clock.seconds)}.`}
      </p>
      <Chairs view={view} />
      <form class="panel" onSubmit={submit}>
        {status === "waiting" && (
          <div class="link">
            <Field label="Your name" about="Everyone at the table sees it.">
              <input maxLength={40} value={name} onInput={(event) => setName(event.currentTarget.value)} />
            </Field>
            <button type="submit" class={held.length ? "" : "primary"} aria-disabled={busy}>
              {held.length ? "Take another seat" : "Take a seat"}
            </button>
          </div>
        )}
        <div role="alert">{trouble && <p class="notice">{trouble}</p>}</div>
        <p class="row">
          {held.map((seat) => (
            <a key={seat.id} class="button primary" href={`#/table/${seat.id}`}>
              <span>
                Go back as <bdi>{seat.data.name}</bdi>
              </span>
            </a>
          ))}
          <a href={`#/watch/${id}`}>Just watch</a>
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
