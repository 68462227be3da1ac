import type { Verification } from "dicewright";

const RUNGS = {
  unrevealed: "Legal moves",
  consistent: "Dice from the seed",
  committed: "Seed fixed first",
  verified: "Your seed counted",
};

const HEADLINES: Record<Verification["verdict"], [string, string]> = {
  failed: ["Failed", "This record does not hold up."],
  unrevealed: ["Unrevealed", "The moves are legal, but there is no seed to check the dice against."],
  consistent: ["Consistent", "The dice and the moves add up, but anyone could have made up such a game."],
  committed: ["Committed", "The dice come from a seed that was fixed before you kept its commitment."],
  verified: ["Verified", "The dice were fixed before play, and the house could not choose them alone."],
};

/** A verdict as a stamp and one sentence. */
export function Stamp({ found }: { found: Verification }) {
  const [word, meaning] = HEADLINES[found.verdict];
  return (
    <p class={`verdict ${found.verdict}`}>
      <strong class="stamp">{word}</strong> <span>{meaning}</span>
    </p>
  );
}

export function Verdict({ found }: { found: Verification }) {
  const height = Object.keys(RUNGS).indexOf(found.verdict);
  const failures = found.checks.filter((check) => check.status === "failed");
  return (
    <>
      <Stamp found={found} />
      {found.verdict === "failed" ? (
        <Lines title="Nothing is proved, because" kind="failed" lines={failures.map((check) => check.detail)} />
      ) : (
        <>
          <ol class="rungs" aria-hidden="true">
            {Object.values(RUNGS).map((name, at) => (
              <li key={name} class={at <= height ? "reached" : ""}>
                {name}
              </li>
            ))}
          </ol>
          <div class="columns">
            <Lines title="Proved" kind="passed" lines={found.proved} />
            <Lines title="Not proved" kind="skipped" lines={found.not_proved} />
          </div>
        </>
      )}
      <details>
        <summary>All {found.checks.length} checks</summary>
        <ul class="findings">
          {found.checks.map(({ name, status, detail }) => (
            <li key={name} class={status}>
              <span class="unseen">{status}: </span>
              {detail}
            </li>
          ))}
        </ul>
      </details>
    </>
  );
}

function Lines({ title, kind, lines }: { title: string; kind: string; lines: string[] }) {
  return (
    <div>
      <h3>{title}</h3>
      <ul class="findings">
        {lines.map((line) => (
          <li key={line} class={kind}>
            {line}
          </li>
        ))}
      </ul>
    </div>
  );
}
