import type { NewPlayer } from "dicewright/client";
import { useState } from "preact/hooks";
import { useAttempt } from "../parts/attempt";
import { Dialog } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { erase, explainForPlayer, removeFromDevice } from "../strangers/profiles";

const WAYS = [
  {
    label: "Remove from this device",
    question: "Remove your profile from this device?",
    cost: "The server keeps it, but only your secret code can bring it back. This browser forgets that code, and its seats and proofs from your games against strangers. If one is still running, you lose it.",
    yes: "Yes, remove it",
    farewell: "Your profile has been removed from this device.",
    leave: removeFromDevice,
  },
  {
    label: "Erase my profile",
    question: "Erase your profile for good?",
    cost: "The server deletes your name, your ratings and your list of games, and this browser forgets its seats and proofs from them. If a game is still running, you lose it. Your secret code stops working on every device. This cannot be undone.",
    yes: "Yes, erase it",
    farewell: "Your profile has been erased.",
    leave: erase,
  },
];

export function Leaving({ player, left }: { player: NewPlayer; left(farewell: string): void }) {
  const [way, setWay] = useState<(typeof WAYS)[number]>();
  const { attempt, busy, trouble } = useAttempt(explainForPlayer);
  const confirm = () =>
    way &&
    attempt(
      () => way.leave(player).then(() => left(way.farewell)),
      () => {},
    );
  function close() {
    setWay(undefined);
    trouble.clear();
  }
  return (
    <section class="panel" aria-label="Leave">
      <h2>Leave</h2>
      <div class="row">
        {WAYS.map((each) => (
          <button key={each.label} type="button" onClick={() => setWay(each)}>
            {each.label}
          </button>
        ))}
      </div>
      {way && (
        <Dialog title={way.question} close={close}>
          <p>{way.cost}</p>
          <Notice>{trouble.text.value}</Notice>
          <button type="button" class="primary" aria-disabled={busy} onClick={confirm}>
            {way.yes}
          </button>
        </Dialog>
      )}
    </section>
  );
}
