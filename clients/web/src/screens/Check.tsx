import { download } from "../browser/sharing";
import { Checker } from "../check/Checker";
import type { Findings } from "../check/examine";
import { judge, judgeGame, judgeTable } from "../check/judging";
import { namesIn, Report } from "../check/Report";
import { gameOf } from "../games";
import { DeadEnd } from "../parts/DeadEnd";
import { Heading } from "../parts/Heading";
import { useAnswer } from "../parts/lifetime";
import { Review } from "../review/Review";
import { explain } from "../service";

/** Only a server that has the game's rules can review it. */
const review = (findings: Findings) =>
  findings.found.verdict !== "failed" &&
  gameOf(findings.transcript.game) && (
    <Review
      transcript={findings.transcript}
      names={namesIn(findings)}
      proofSeat={findings.typed?.seat ?? findings.proof.seat}
      profileSeat={findings.profileSeat}
    />
  );

export function Check({ kind, id, slot }: { kind: string; id?: string; slot?: string }) {
  if (id) return <CheckKept ask={() => (kind === "table" ? judgeTable(id, `${id}/${slot}`) : judgeGame(id))} />;
  return (
    <Checker judge={judge} more={review}>
      Your browser works out every roll again from the seed. If you do not trust this site,{" "}
      <a href="checker.html">take the checker away as one file</a>.
    </Checker>
  );
}

function CheckKept({ ask }: { ask(): Promise<Findings> }) {
  const { answer: findings, error } = useAnswer(ask, "once");
  if (error) return <DeadEnd title="Nothing to check">{explain(error)}</DeadEnd>;
  if (!findings) return <p class="loading">Checking every roll…</p>;
  const { transcript, proof } = findings;
  return (
    <div class="checking">
      <Heading>Check and review</Heading>
      <p class="row">
        <button type="button" class="chip" onClick={() => download(`${transcript.game}.json`, transcript)}>
          Save the transcript
        </button>
        {proof.commitment && (
          <button type="button" class="chip" onClick={() => download(`${transcript.game}-proof.json`, proof)}>
            Save the proof
          </button>
        )}
        <a class="chip" href="checker.html">
          Download the checker
        </a>
      </p>
      {/* At one's own device there is nobody to distrust, so the review is the news. */}
      {!transcript.session && review(findings)}
      <Report findings={findings}>{transcript.session && review(findings)}</Report>
    </div>
  );
}
