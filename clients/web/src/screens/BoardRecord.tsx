import { NotFound } from "dicewright/client";
import { download } from "../browser/sharing";
import { examine, report } from "../check/examine";
import { Report } from "../check/Report";
import { DeadEnd } from "../parts/DeadEnd";
import { Heading } from "../parts/Heading";
import { useAnswer } from "../parts/lifetime";
import { placeAddress } from "../records/addresses";
import { differences } from "../records/claims";
import { explain, service } from "../service";
import { visible } from "../words";

interface Props {
  app: string;
  name: string;
  user: string;
}

/** Nothing, if the user has no record there. */
async function examineRecord({ app, name, user }: Props) {
  const board = await service.getPublicBoard(app, name, { user, limit: 1 });
  const entry = board.entries.find((each) => each.user === user);
  if (!entry?.session) return { entry: undefined };
  const [transcript, keys] = await Promise.all([service.getTranscript(entry.session), service.getKeys()]);
  const given = { proof: { transcript } };
  const findings = report(given, examine(given, keys));
  return { entry, findings, wrong: differences(board, entry, findings.transcript) };
}

/** One user's record on a public board, in the checker. */
export function BoardRecord(props: Props) {
  const { answer, error } = useAnswer(() => examineRecord(props), "once");
  const back = { to: placeAddress(props.app, props.name, { at: props.user }), label: "See the board" };
  if (error instanceof NotFound || (answer && !answer.entry)) {
    return (
      <DeadEnd title="There is no such record" onward={back}>
        It may have been removed. See that you have all of the link.
      </DeadEnd>
    );
  }
  if (error)
    return (
      <DeadEnd title="This record cannot be checked" onward={back}>
        {explain(error)}
      </DeadEnd>
    );
  if (!answer?.entry) return <p class="loading">Checking every roll…</p>;

  const { entry, findings, wrong } = answer;
  const { transcript, found } = findings;
  const name = visible(entry.name) || entry.user;
  const isFalse = found.verdict === "failed" || wrong.length > 0 || found.on_trust.includes("key");
  return (
    <div class="checking leaderboard">
      <Heading above={props.name}>{isFalse ? "Do not trust this record" : `${name}: ${entry.score}`}</Heading>
      {wrong.length > 0 && (
        <section class="panel" aria-label="Against the board">
          <h2>The game below is not what the board says</h2>
          <ul class="findings">
            {wrong.map((words) => (
              <li key={words} class="failed">
                {words}
              </li>
            ))}
          </ul>
        </section>
      )}
      {!isFalse && (
        <p class="lead">
          The game below has the board’s set-up and this score, and is signed as the game of <bdi>{entry.user}</bdi>.
          {entry.by_app && " The app played for that user, so the moves are the app’s word."}
        </p>
      )}
      <p class="row">
        <a class="chip" href={`#/${back.to}`}>
          {back.label}
        </a>
        <button type="button" class="chip" onClick={() => download(`${transcript.game}.json`, transcript)}>
          Save the transcript
        </button>
      </p>
      <Report findings={{ ...findings, names: transcript.players === 1 ? [name] : undefined }} />
    </div>
  );
}
