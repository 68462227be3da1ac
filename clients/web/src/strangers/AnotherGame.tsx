import type { NewPlayer, View } from "dicewright/client";
import { Lazily } from "./Lazily";
import { ladderAddress, playStranger } from "./queues";

/** The end of a game that a queue made: what it did to the player's rating, and the way to the next. */
export function AnotherGame({ player, queue, view }: { player: NewPlayer; queue: string; view: View }) {
  return (
    <>
      <div role="status">
        {view.board && !view.standings && <p>With no winner, no rating changes.</p>}
        {view.board && view.standings && (
          <Lazily>{({ RatingChange }) => <RatingChange player={player} queue={queue} session={view.id} />}</Lazily>
        )}
      </div>
      <div class="moves">
        <button type="button" class="primary" onClick={() => playStranger(queue)}>
          Play another stranger
        </button>
      </div>
      <p class="row">
        <a href={`#/${ladderAddress(queue)}`}>See the ladder</a>
        <a href="#/profile">Your profile</a>
      </p>
    </>
  );
}
