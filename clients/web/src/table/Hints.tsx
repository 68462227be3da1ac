import { type Action, type State, suggest } from "dicewright";
import { isBuiltIn } from "../games";
import { useAnswer } from "../parts/lifetime";
import { advise } from "../service";
import { describe, percent } from "../words";

/** What each move is worth. Pressing one plays it. */
export function Hints({ state, play }: { state?: State; play(action: Action): void }) {
  return (
    <section class="hints panel" aria-label="Hints">
      <h2>Hints</h2>
      {state ? <Odds state={state} play={play} /> : <p class="quiet">The odds appear here on your turn.</p>}
    </section>
  );
}

function Odds({ state, play }: { state: State; play(action: Action): void }) {
  const { answer: advice, error } = useAnswer(() => advise(state), state);
  if (error) {
    return (
      <p>
        The odds come from the server, which gave none just now.{" "}
        {isBuiltIn(state.game) && `The normal computer would play: ${describe(suggest(state))}.`}
      </p>
    );
  }
  if (!advice) return <p class="quiet">Working out the odds…</p>;
  const chance = advice.objective === "win_probability";
  return (
    <>
      <ol>
        {advice.candidates.map(({ action, value }) => (
          <li key={describe(action)}>
            <button type="button" class="bare" onClick={() => play(action)}>
              <span>{describe(action)}</span> <strong>{chance ? percent(value) : value.toFixed(2)}</strong>
              <span class="track">
                <span style={{ width: `${(100 * value) / (chance ? 1 : advice.value || 1)}%` }} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      <p class="quiet">
        {chance ? "Your chance of winning" : "Your average score"} after each move,{" "}
        {advice.exact ? "exact if all play their best." : "estimated."} Tap one to play it.
      </p>
    </>
  );
}
