import { type Action, type State, suggest } from "dicewright";
import type { Advice } from "dicewright/client";
import { useRef } from "preact/hooks";
import { useScene } from "../browser/taps";
import { isBuiltIn } from "../games";
import { useAnswer } from "../parts/lifetime";
import { figuresOf } from "../review/figures";
import { advise } from "../service";
import { describe } from "../words";

/** What each move is worth. Pressing one plays it, unless only noise puts it near the top. */
export function Hints({ state, play }: { state?: State; play(action: Action): void }) {
  return (
    <section class="hints panel" aria-label="Hints">
      <h2>Hints</h2>
      {state ? <Odds state={state} play={play} /> : <p class="quiet">The odds appear here on your turn.</p>}
    </section>
  );
}

type Candidate = Advice["candidates"][number];

// More moves than this that are too close to call are counted, and not named.
const MOST_NAMED = 3;
// A picker can have hundreds of moves, and nearly all of them are bad.
const MOST_NUMBERED = 5;

function Odds({ state, play }: { state: State; play(action: Action): void }) {
  const { answer: advice, error } = useAnswer(() => advise(state), state);
  const list = useRef<HTMLOListElement>(null);
  useScene(advice, list);
  if (error) {
    return (
      <p>
        The odds come from the server, which gave none just now.{" "}
        {isBuiltIn(state.game) && `The normal computer would play: ${describe(suggest(state))}.`}
      </p>
    );
  }
  if (!advice) return <p class="quiet">Working out the odds…</p>;
  const { chances, worth, rounded } = figuresOf(advice);
  const [first, ...others] = advice.candidates;
  const nameOf = ({ action, label }: Candidate) => (!isBuiltIn(state.game) && label) || describe(action);
  if (advice.guess) return <p>The odds cannot be worked out here. Only a guess: {nameOf(first)}.</p>;
  const close = others.filter(({ standing }) => standing === "close").map(nameOf);
  const worse = others.filter(({ standing }) => standing !== "close");
  const unlisted = worse.filter(({ action }) => action.numbers).slice(MOST_NUMBERED);
  const top = chances ? 1 : Math.max(1, ...advice.candidates.map(({ value }) => rounded(value)));

  function hint(candidate: Candidate, playable = true) {
    const { action, value, standing } = candidate;
    const shown = (
      <>
        <span>{nameOf(candidate)}</span> <strong>{worth(value)}</strong>
        <span class="track">
          <span style={{ width: `${Math.max(0, (100 * rounded(value)) / top)}%` }} />
        </span>
      </>
    );
    return (
      <li key={JSON.stringify(action)} class={standing}>
        {playable ? (
          <button type="button" class="bare" onClick={() => play(action)}>
            {shown}
          </button>
        ) : (
          <p>{shown}</p>
        )}
      </li>
    );
  }

  return (
    <>
      <ol ref={list} tabIndex={advice.toss_up ? 0 : undefined}>
        {hint(first, !advice.toss_up)}
        {close.length > 0 && (
          <li class="rivals">
            <p>
              <span>Too close to call with</span>{" "}
              <span>{close.length > MOST_NAMED ? `${close.length} other moves` : close.sort().join(" · ")}</span>
            </p>
          </li>
        )}
        {worse.filter((candidate) => !unlisted.includes(candidate)).map((candidate) => hint(candidate))}
      </ol>
      <p class="quiet">
        {chances ? "Your chance of winning" : "Your average score"}
        {advice.exact ? ", exact with best play." : `. ${advice.note}`}{" "}
        {advice.toss_up ? "You choose." : "Tap to play."}
      </p>
    </>
  );
}
