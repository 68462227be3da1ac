import type { View } from "dicewright/client";
import { useState } from "preact/hooks";
import { go } from "../browser/address";
import { judgeTable } from "../check/judging";
import { Stamp } from "../check/Verdict";
import { useAnswer } from "../parts/lifetime";
import { explain } from "../service";
import type { OnlineTable } from "./online-table";
import { takeRematch } from "./sitting";

/** The end of an online game: its verdict, and a rematch. */
export function Afterwards({ table, view }: { table: OnlineTable; view: View }) {
  const { id, key, player } = table;
  const { answer, error } = useAnswer(() => judgeTable(id, key), table.connected.value);
  const [asking, setAsking] = useState(false);

  async function rematch() {
    if (asking) return;
    setAsking(true);
    try {
      go(`table/${await takeRematch(key)}`);
    } catch (refusal) {
      table.trouble.value = explain(refusal);
      setAsking(false);
    }
  }

  return (
    <>
      <div role="status">
        {answer ? <Stamp found={answer.found} /> : <p>{error ? explain(error) : "Checking every roll…"}</p>}
        {answer?.found.verdict === "failed" && <p>{answer.found.summary}</p>}
        {answer?.notes.map((note) => (
          <p key={note} class="quiet">
            {note}
          </p>
        ))}
        {view.rematch && !asking && <p>A rematch is open.</p>}
      </div>
      <div class="moves">
        {player && (
          <button type="button" class="primary" aria-disabled={asking} onClick={rematch}>
            {view.rematch && !asking ? "Join the rematch" : "Rematch"}
          </button>
        )}
        {!player && view.rematch && (
          <a class="button primary" href={`#/watch/${view.rematch}`}>
            Watch the rematch
          </a>
        )}
        <a class="button" href={`#/check/table/${player ? key : id}`}>
          Check and review
        </a>
      </div>
    </>
  );
}
