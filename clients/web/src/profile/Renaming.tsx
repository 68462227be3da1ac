import { type NewPlayer, ServiceError } from "dicewright/client";
import { useState } from "preact/hooks";
import { useAttempt } from "../parts/attempt";
import { Notice } from "../parts/Notice";
import { service } from "../service";
import { NameForm } from "../strangers/NameForm";
import { explainForPlayer } from "../strangers/profiles";
import { noteName } from "../strangers/saved";

function reason(error: unknown): string {
  const isForToday = error instanceof ServiceError && error.status === 429 && (error.retryAfter ?? 0) > 60;
  return isForToday ? "A name can be changed five times a day. Try again tomorrow." : explainForPlayer(error);
}

export function Renaming({ player }: { player: NewPlayer }) {
  const { attempt, busy, trouble } = useAttempt(reason);
  const [done, setDone] = useState(false);
  function rename(name = "") {
    setDone(false);
    void attempt(
      () => service.renamePlayer(player.token, name).then(noteName),
      () => setDone(true),
    );
  }
  return (
    <section class="panel" aria-label="Name">
      <h2>Name</h2>
      <NameForm name={player.name} busy={busy} submit={rename}>
        Rename
      </NameForm>
      <p role="status">{done && "Saved. Your past games and the ladders show it too."}</p>
      <Notice>{trouble.text.value}</Notice>
    </section>
  );
}
