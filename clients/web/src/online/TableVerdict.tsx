import { useScene } from "../browser/taps";
import type { Findings } from "../check/examine";
import { judgeTable } from "../check/judging";
import { Stamp } from "../check/Verdict";
import { useAnswer } from "../parts/lifetime";
import { explain } from "../service";
import type { OnlineTable } from "./online-table";

interface Props {
  table: OnlineTable;
  judge?(): Promise<Findings>;
}

/** Checks a table that has ended, and shows what was found. */
export function TableVerdict({ table, judge = () => judgeTable(table.id, table.key) }: Props) {
  const { answer, error } = useAnswer(judge, table.player);
  useScene(answer ?? error);
  return (
    <div role="status">
      {answer ? <Stamp found={answer.found} /> : <p>{error ? explain(error) : "Checking every roll…"}</p>}
      {answer?.found.verdict === "failed" && <p>{answer.found.summary}</p>}
      {answer?.notes.map((note) => (
        <p key={note} class="quiet">
          {note}
        </p>
      ))}
    </div>
  );
}
