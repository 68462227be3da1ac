import { lastQueue } from "../browser/preferences";
import { useScene } from "../browser/taps";
import { nameOf } from "../games";
import { ladderAddress, playStranger, useQueues } from "./queues";
import { me } from "./saved";

const FIRST_CHOICE = "pool-race";

/** The front page's way into a queue, if the house has any. */
export function PlayStranger() {
  const { queues = [] } = useQueues();
  const named = (name: string) => queues.find(({ queue }) => queue === name);
  const chosen = (named(lastQueue.get()) ?? named(FIRST_CHOICE) ?? queues.at(0))?.queue;
  useScene(Boolean(chosen));
  if (!chosen) return null;
  return (
    <section class="stranger" aria-label="Quick match">
      <div class="row">
        <select
          aria-label="Game to play with a stranger"
          value={chosen}
          onChange={(event) => lastQueue.set(event.currentTarget.value)}
        >
          {queues.map(({ queue, game, waiting }) => (
            <option key={queue} value={queue}>
              {nameOf(game) + (waiting ? ` (${waiting} waiting)` : "")}
            </option>
          ))}
        </select>
        <button type="button" class="primary" onClick={() => playStranger(chosen)}>
          Play a stranger
        </button>
      </div>
      <div class="row">
        <a href={`#/${ladderAddress(chosen)}`}>See the ladder</a>
        <a href="#/profile">{me() ? "Your profile" : "I have a profile"}</a>
      </div>
    </section>
  );
}
